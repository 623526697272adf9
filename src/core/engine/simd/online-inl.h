// The layout for online learning, which updates after each pattern.
#if defined(MLPVIZ_ENGINE_ONLINE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_ONLINE_INL_H
#undef MLPVIZ_ENGINE_ONLINE_INL_H
#else
#define MLPVIZ_ENGINE_ONLINE_INL_H
#endif

#include "core/engine/simd/neuron_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// One small network, one pattern at a time. Every step waits for the one before, so the time goes to
// latency: short vectors, and nothing between a sum and its use.
struct Online : NeuronLanes<hn::CappedTag<float, 8>, 1> {
  static constexpr bool kManyRows = false;

  static void put(float value, float* signal) { *signal = value; }

  Online(std::size_t /*rows*/, const Worker& /*worker*/) {}

  // The latest vector stays in a register too: reading back what was just stored takes ten cycles.
  void pass_on(V signals, float* to) const {
    store(signals, to);
    latest_ = signals;
    latest_place_ = to;
  }
  V fetch(const float* from) const { return from == latest_place_ ? latest_ : load<V>(from); }

  template <class Emit>
  void forward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply({layer.biases, below.outputs, below.neurons, layer.weights, layer.neurons, layer.sums}, emit);
  }

  template <class Emit>
  void backward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply({nullptr, layer.deltas, layer.neurons, layer.transposed, below.neurons, below.deltas},
             [=](V sum, std::size_t at) { emit(sum, at, 0); });
  }

  template <class Emit>
  void weight_descents(const LayerBuffers& below, const LayerBuffers& layer, std::size_t /*carry*/,
                       Emit emit) const {
    outer(below.outputs, below.neurons, layer.deltas, layer.neurons, layer.weights, emit);
    if (layer.transposed)
      outer(layer.deltas, layer.neurons, below.outputs, below.neurons, layer.transposed, emit);
  }

  template <class Emit>
  void bias_descents(const LayerBuffers& layer, std::size_t /*carry*/, Emit emit) const {
    each_vector(layer.neurons,
                [&](std::size_t at) { emit(load<V>(layer.deltas + at), layer.biases + at, 0); });
  }

  template <class Visit>
  void each_row(Visit visit) const {
    visit(0);
  }

  template <class Visit>
  void each_group(const LayerBuffers& layer, Visit visit) const {
    visit(Group{layer.neurons, 0}, 0);
  }

  void wait_for_team() const {}

 private:
  // sums[column] = biases[column] + sum over k of scalars[k] * matrix[k][column]
  struct Row {
    const float* biases;  // or null
    const float* scalars;
    std::size_t depth;
    const float* matrix;
    std::size_t columns;
    float* sums;

    V start(std::size_t column) const { return biases != nullptr ? load<V>(biases + column) : all<V>(0); }
    V weights(std::size_t k, std::size_t column) const {
      return load<V>(matrix + column * depth + k * kLanes);
    }
  };

  static constexpr std::size_t kAbreast = 4;

  // Long sums advance side by side, so that none waits for its own last term. The last few may be summed
  // twice.
  static HWY_NOINLINE MLPVIZ_FLATTEN void sum_abreast(Row row) {
    for (std::size_t next = 0; next < row.columns; next += kAbreast * kLanes) {
      const std::size_t first = std::min(next, floats_for(row.columns) - kAbreast * kLanes);
      V sums[kAbreast];
      const auto each_sum = [&](auto visit) {
        each_cell<kAbreast, 1>([&](auto v, auto /*one*/) { visit(sums[v], first + v * kLanes); });
      };
      each_sum([&](V& sum, std::size_t column) { sum = row.start(column); });
      for (std::size_t k = 0; k < row.depth; ++k) {
        each_sum([&](V& sum, std::size_t column) {
          sum = mul_add(all<V>(row.scalars[k]), row.weights(k, column), sum);
        });
      }
      each_sum([&](V& sum, std::size_t column) { store(sum, row.sums + column); });
    }
  }

  template <class Emit>
  void multiply(Row row, Emit emit) const {
    const V first = row.scalars == latest_place_ ? all<V>(hn::GetLane(latest_)) : all<V>(row.scalars[0]);
    const bool wide = HWY_UNLIKELY(row.columns > (kAbreast - 1) * kLanes && row.depth > 16);
    if (wide) sum_abreast(row);
    each_vector(row.columns, [&](std::size_t column) {
      V sum = wide ? load<V>(row.sums + column) : mul_add(first, row.weights(0, column), row.start(column));
      if (!wide)
        each_of(1, row.depth,
                [&](std::size_t k) { sum = mul_add(all<V>(row.scalars[k]), row.weights(k, column), sum); });
      emit(sum, column);
    });
  }

  template <class Emit>
  void outer(const float* scalars, std::size_t depth, const float* vectors, std::size_t columns,
             float* matrix, Emit emit) const {
    each_vector(columns, [&](std::size_t column) {
      const V factor = fetch(vectors + column);
      each_of(0, depth, [&](std::size_t k) { emit(all<V>(scalars[k]) * factor, matrix + k * kLanes, 0); });
      matrix += depth * kLanes;
    });
  }

  // A counting loop would spend as many instructions on counting as on its work.
  template <class Visit>
  static void each_of(std::size_t first, std::size_t end, Visit visit) {
    const bool ended = [&]<std::size_t... kStep>(std::index_sequence<kStep...>) {
      return ((first + kStep >= end || (visit(first + kStep), false)) || ...);
    }(std::make_index_sequence<8>());
    if (!ended)
      for (std::size_t k = first + 8; k < end; ++k) visit(k);
  }

  mutable V latest_ = all<V>(0);
  mutable const float* latest_place_ = nullptr;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
