// The layout for batches and large networks.
#if defined(MLPVIZ_ENGINE_TILED_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_TILED_INL_H
#undef MLPVIZ_ENGINE_TILED_INL_H
#else
#define MLPVIZ_ENGINE_TILED_INL_H
#endif

#include "core/engine/simd/dense_product-inl.h"
#include "core/engine/simd/sparse_product-inl.h"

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
             signal_steps(layer), emit);
  }

  template <class Emit>
  void backward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply({.start = zeros(),
              .left = {layer.deltas, layer.stride, 1},
              .right = {layer.transposed, matrix_steps(layer.neurons)},
              .rows = rows_,
              .vectors = vectors_of(below),
              .depth = layer.neurons},
             signal_steps(below), [=](V sum, std::size_t at) { emit(sum, at, 0); });
  }

  template <class Emit>
  void weight_descents(const LayerBuffers& below, const LayerBuffers& layer, std::size_t carry,
                       Emit emit) const {
    descents({below.outputs, 1, below.stride}, below.neurons, layer.deltas, layer, layer.weights, carry,
             emit);
    if (layer.transposed) {
      descents({layer.deltas, 1, layer.stride}, layer.neurons, below.outputs, below, layer.transposed, carry,
               emit);
    }
  }

  template <class Emit>
  void bias_descents(const LayerBuffers& layer, std::size_t carry, Emit emit) const {
    static constexpr float kOne = 1;
    descents({&kOne, 0, 0}, 1, layer.deltas, layer, layer.biases, carry, emit);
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
      for (std::size_t v = 0; v < part.vectors; ++v) {
        const std::size_t at = part.row * steps.row + steps.to_vector(part.vector + v);
        for (std::size_t r = 0; r < part.rows; ++r)
          emit(load<V>(sums + (r * part.vectors + v) * kLanes), at + r * steps.row);
      }
    }

   private:
    Steps steps_;
    Emit emit_;
  };

  static std::size_t vectors_of(const LayerBuffers& layer) { return hwy::DivCeil(layer.neurons, kLanes); }
  static Steps signal_steps(const LayerBuffers& layer) { return {layer.stride, kPanel}; }
  static Steps matrix_steps(std::size_t rows) { return {kPanel, rows * kPanel}; }
  static Product::Panels zeros() {
    HWY_ALIGN_MAX static constexpr float kZeros[kPanel] = {};
    return {kZeros, {0, 0}};
  }

  template <class Emit>
  void descents(Product::Scalars left, std::size_t rows, const float* signals, const LayerBuffers& columns,
                float* matrix, std::size_t carry, Emit emit) const {
    multiply({.start = carry == 0 ? zeros() : Product::Panels{matrix + carry, matrix_steps(rows)},
              .left = left,
              .right = {signals, signal_steps(columns)},
              .rows = rows,
              .vectors = vectors_of(columns),
              .depth = rows_},
             matrix_steps(rows), [=](V sum, std::size_t at) { emit(sum, matrix + at, 0); });
  }

  template <class Emit>
  void multiply(const Product& product, Steps result, Emit emit) const {
    compute(product, Emitter<Emit>(result, emit));
  }

  HWY_NOINLINE void compute(const Product& product, const TileSink& sink) const {
    (gains_by_skipping_zeros(product, worker_) ? multiply_sparsely : multiply_densely)(product, worker_,
                                                                                       sink);
  }

  std::size_t rows_;
  const Worker& worker_;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
