#if defined(MLPVIZ_ENGINE_TILED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_TILED_INL_H
#undef MLPVIZ_ENGINE_TILED_INL_H
#else
#define MLPVIZ_ENGINE_TILED_INL_H
#endif

#include <array>
#include <utility>

#include "engine/neuron_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// As many sums as the registers hold beside their factors: AVX-512 and NEON have 32, AVX2 has 16.
inline constexpr bool kHas32Registers = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64;
inline constexpr std::size_t kTileRows = kHas32Registers ? 8 : 6;
inline constexpr std::size_t kTileVectors = kHas32Registers ? 3 : 2;

// One network on many patterns at once. All three products are one matrix product, computed in tiles
// that stay in registers. Threads split the tiles, never a sum.
class Tiled : public NeuronLanes<hn::ScalableTag<float>, kTileVectors> {
 public:
  static constexpr bool kManyRows = true;

  Tiled(std::size_t rows, const Worker& worker) : rows_(rows), worker_(worker) {}

  template <class Emit>
  void forward(const Stage& below, const Stage& stage, Emit emit) const {
    multiply({.start = {stage.biases, {0, kPanel}},
              .left = {below.outputs, below.stride, 1},
              .right = {stage.weights, matrix_steps(below)},
              .result = signal_steps(stage),
              .size = {rows_, stage.neurons, below.neurons}},
             emit);
  }

  template <class Emit>
  void backward(const Stage& below, const Stage& stage, Emit emit) const {
    multiply({.start = zeros(),
              .left = {stage.deltas, stage.stride, 1},
              .right = {stage.transposed, matrix_steps(stage)},
              .result = signal_steps(below),
              .size = {rows_, below.neurons, stage.neurons}},
             [=](V sum, std::size_t at) { emit(sum, at, 0); });
  }

  template <class Emit>
  void weight_descents(const Stage& below, const Stage& stage, std::size_t carry, Emit emit) const {
    descents({below.outputs, 1, below.stride}, below.neurons, stage.deltas, stage, stage.weights, carry,
             emit);
    if (stage.transposed) {
      descents({stage.deltas, 1, stage.stride}, stage.neurons, below.outputs, below, stage.transposed, carry,
               emit);
    }
  }

  template <class Emit>
  void bias_descents(const Stage& stage, std::size_t carry, Emit emit) const {
    static constexpr float kOne = 1;
    descents({&kOne, 0, 0}, 1, stage.deltas, stage, stage.biases, carry, emit);
  }

  template <class Visit>
  void each_row(Visit visit) const {
    const Worker::Share share = worker_.share_of(rows_);
    for (std::size_t row = share.begin; row < share.end; ++row) visit(row);
  }

  template <class Visit>
  void each_group(const Stage& stage, Visit visit) const {
    each_row([&](std::size_t row) { visit(Group{stage.neurons, row * stage.stride}, 0); });
  }

  void wait_for_crew() const { worker_.wait_for_crew(); }

 private:
  struct Steps {
    std::size_t row;
    std::size_t panel;
  };
  struct Panels {
    const float* first;
    Steps steps;
  };
  struct Scalars {
    const float* first;
    std::size_t row_step;
    std::size_t depth_step;
  };
  struct Size {
    std::size_t rows;
    std::size_t columns;
    std::size_t depth;
  };
  // result[row][column] = start[row][column] + sum over k of left[row][k] * right[k][column]
  struct Product {
    Panels start;
    Scalars left;
    Panels right;
    Steps result;
    Size size;
  };

  static Steps signal_steps(const Stage& stage) { return {stage.stride, kPanel}; }
  static Steps matrix_steps(const Stage& along_rows) { return {kPanel, along_rows.neurons * kPanel}; }
  static Panels zeros() {
    HWY_ALIGN_MAX static constexpr float kZeros[kPanel] = {};
    return {kZeros, {0, 0}};
  }

  template <class Emit>
  void descents(Scalars left, std::size_t rows, const float* signals, const Stage& columns, float* matrix,
                std::size_t carry, Emit emit) const {
    const Steps steps{kPanel, rows * kPanel};
    multiply({.start = carry == 0 ? zeros() : Panels{matrix + carry, steps},
              .left = left,
              .right = {signals, signal_steps(columns)},
              .result = steps,
              .size = {rows, columns.neurons, rows_}},
             [=](V sum, std::size_t at) { emit(sum, matrix + at, 0); });
  }

  template <std::size_t kRows, std::size_t kVectors>
  static HWY_NOINLINE HWY_FLATTEN void tile(const Product& product, std::size_t row, std::size_t panel,
                                            float* result) {
    const Steps start_steps = product.start.steps;
    const float* const start = product.start.first + row * start_steps.row + panel * start_steps.panel;
    const float* left = product.left.first + row * product.left.row_step;
    const float* right = product.right.first + panel * product.right.steps.panel;

    V sums[kRows][kVectors];
    each_cell<kRows, kVectors>(
        [&](auto r, auto v) { sums[r][v] = load<V>(start + r * start_steps.row + v * kLanes); });
    for (std::size_t k = product.size.depth; k > 0; --k) {
      each_cell<kRows, kVectors>([&](auto r, auto v) {
        sums[r][v] =
            mul_add(all<V>(left[r * product.left.row_step]), load<V>(right + v * kLanes), sums[r][v]);
      });
      left += product.left.depth_step;
      right += product.right.steps.row;
    }
    each_cell<kRows, kVectors>([&](auto r, auto v) { store(sums[r][v], result + r * kPanel + v * kLanes); });
  }

  template <std::size_t... kIndex>
  static constexpr auto tiles_of_every_size(std::index_sequence<kIndex...>) {
    return std::array{&tile<kIndex / kTileVectors + 1, kIndex % kTileVectors + 1>...};
  }

  template <class Emit>
  HWY_NOINLINE HWY_FLATTEN void multiply(const Product& product, Emit emit) const {
    static constexpr auto kTiles = tiles_of_every_size(std::make_index_sequence<kTileRows * kTileVectors>());
    const Size size = product.size;
    const Steps steps = product.result;
    // Tiles of nearly equal height: a last one of a row or two would leave the processor waiting.
    const std::size_t tiles_down = hwy::DivCeil(size.rows, kTileRows);
    const std::size_t least_rows = size.rows / tiles_down;
    const std::size_t taller_tiles = size.rows % tiles_down;
    const Worker::Share share = worker_.share_of(tiles_down * hwy::DivCeil(size.columns, kPanel));

    std::size_t panel = share.begin / tiles_down;
    std::size_t down = share.begin % tiles_down;
    for (std::size_t left = share.end - share.begin; left > 0; --left) {
      const std::size_t row = down * least_rows + std::min(down, taller_tiles);
      const std::size_t rows = least_rows + (down < taller_tiles ? 1 : 0);
      const std::size_t vectors = std::min(kTileVectors, hwy::DivCeil(size.columns - panel * kPanel, kLanes));
      HWY_ALIGN_MAX float sums[kTileRows * kPanel];
      kTiles[(rows - 1) * kTileVectors + vectors - 1](product, row, panel, sums);
      for (std::size_t r = 0; r < rows; ++r) {
        const std::size_t at = (row + r) * steps.row + panel * steps.panel;
        for (std::size_t v = 0; v < vectors; ++v)
          emit(load<V>(sums + r * kPanel + v * kLanes), at + v * kLanes);
      }
      if (++down == tiles_down) {
        down = 0;
        ++panel;
      }
    }
  }

  std::size_t rows_;
  const Worker& worker_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
