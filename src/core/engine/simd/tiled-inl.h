// The layout for batches and large networks.
#if defined(MLPVIZ_ENGINE_TILED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_TILED_INL_H
#undef MLPVIZ_ENGINE_TILED_INL_H
#else
#define MLPVIZ_ENGINE_TILED_INL_H
#endif

#include "core/engine/simd/transposed_product-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// One network on many patterns at once. Each of the three products is a product of matrices.
// Threads split its tiles, never a sum.
class Tiled : public Wide {
 public:
  static constexpr bool kManyRows = true;

  Tiled(std::size_t rows, const Worker& worker) : rows_(rows), worker_(worker) {}

  template <class Emit>
  void forward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply({.start = {layer.biases, {0, kPanel}},
              .left = {below.outputs, below.stride, 1},
              .right = {layer.weights, matrix_steps(below.neurons)},
              .rows = rows_,
              .vectors = vectors_of(layer),
              .depth = below.neurons},
             worker_, Emitter(signal_steps(layer), emit));
  }

  template <class Emit>
  void backward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    const Steps steps = signal_steps(below);
    multiply_by_transpose({.start = zeros(),
                           .left = {layer.deltas, layer.stride, 1},
                           .right = {layer.weights, matrix_steps(below.neurons)},
                           .rows = rows_,
                           .vectors = vectors_of(below),
                           .depth = layer.neurons},
                          worker_, Emitter(steps, [=](V sum, std::size_t at) { emit(sum, at, 0); }),
                          Keeper(steps, {below.deltas}), {below.deltas, steps});
  }

  template <class Emit>
  void weight_descents(const LayerBuffers& below, const LayerBuffers& layer, std::size_t carry,
                       Emit emit) const {
    if (rows_ == 1 && carry == 0) return descents_of_one_row(below, layer, emit);
    descents({below.outputs, 1, below.stride}, below.neurons, layer, layer.weights,
             matrix_steps(below.neurons), carry, emit);
  }

  template <class Emit>
  void bias_descents(const LayerBuffers& layer, std::size_t carry, Emit emit) const {
    static constexpr float kOne = 1;
    descents({&kOne, 0, 0}, 1, layer, layer.biases, {0, kPanel}, carry, emit);
  }

  template <class Visit>
  void each_row(Visit visit) const {
    const Worker::Share share = worker_.share_of(rows_);
    for (std::size_t row = share.begin; row < share.end; ++row) visit(row);
  }

  template <class Visit>
  void each_group(const LayerBuffers& layer, Visit visit) const {
    each_row([&](std::size_t row) { visit(Group{layer.neurons, row * layer.stride, row}, 0); });
  }

  void wait_for_team() const { worker_.wait_for_team(); }

 private:
  using Steps = Product::Steps;

  template <class Emit>
  class Emitter final : public TileSink {
   public:
    Emitter(Steps steps, Emit emit) : steps_(steps), emit_(emit) {}

    MLPVIZ_FLATTEN void take(const Tile& tile, const float* sums) const override {
      // Copies, which the compiler knows that no store changes.
      const Emit emit = emit_;
      const Steps steps = steps_;
      const Tile part = tile;
      for (std::size_t v = 0; v < part.vectors; v += kTileVectors) {
        const std::size_t vectors = part.vectors - v;
        const float* row = sums + v * kLanes;
        std::size_t at = part.row * steps.row + steps.to_vector(part.vector + v);
        for (std::size_t r = 0; r < part.rows; ++r, row += part.vectors * kLanes, at += steps.row) {
          each_cell<kTileVectors, 1>([&](auto k, auto /*one*/) {
            if (k == 0 || k < vectors) emit(load<V>(row + k * kLanes), at + k * kLanes);
          });
        }
      }
    }

   private:
    Steps steps_;
    Emit emit_;
  };

  struct Store {
    float* signals;
    void operator()(V sum, std::size_t at) const { store(sum, signals + at); }
  };
  using Keeper = Emitter<Store>;

  static std::size_t vectors_of(const LayerBuffers& layer) { return hwy::DivCeil(layer.neurons, kLanes); }
  static Steps signal_steps(const LayerBuffers& layer) { return {layer.stride, kPanel}; }
  static Steps matrix_steps(std::size_t rows) { return {kPanel, floats_for(rows, 1)}; }
  static Product::Panels zeros() {
    HWY_ALIGN_MAX static constexpr float kZeros[kPanel] = {};
    return {kZeros, {0, 0}};
  }

  template <class Emit>
  void descents(Product::Scalars left, std::size_t rows, const LayerBuffers& layer, float* matrix,
                Steps steps, std::size_t carry, Emit emit) const {
    multiply({.start = carry == 0 ? zeros() : Product::Panels{matrix + carry, steps},
              .left = left,
              .right = {layer.deltas, signal_steps(layer)},
              .rows = rows,
              .vectors = vectors_of(layer),
              .depth = rows_},
             worker_, Emitter(steps, [=](V sum, std::size_t at) { emit(sum, matrix + at, 0); }));
  }

  // These are no sums, so nothing is gained by tiles.
  template <class Emit>
  HWY_NOINLINE MLPVIZ_FLATTEN void descents_of_one_row(const LayerBuffers& below, const LayerBuffers& layer,
                                                       Emit emit) const {
    const std::span<const float> inputs(below.outputs, below.neurons);
    const Worker::Share share = worker_.share_of(hwy::DivCeil(layer.neurons, kPanel));
    for (std::size_t first = share.begin * kPanel; first < share.end * kPanel; first += kPanel) {
      V deltas[kTileVectors];
      each_cell<kTileVectors, 1>(
          [&](auto v, auto /*one*/) { deltas[v] = load<V>(layer.deltas + first + v * kLanes); });
      const std::size_t neurons = layer.neurons - first;
      float* weights = layer.weights + place(0, inputs.size(), first);
      for (const float input : inputs) {
        each_cell<kTileVectors, 1>([&](auto v, auto /*one*/) {
          if (v == 0 || v * kLanes < neurons) emit(all<V>(input) * deltas[v], weights + v * kLanes, 0);
        });
        weights += kPanel;
      }
    }
  }

  std::size_t rows_;
  const Worker& worker_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
