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
    multiply(Forward{{below.outputs, below.neurons, layer.weights, layer.neurons, layer.sums}, layer.biases},
             emit);
  }

  template <class Emit>
  void backward(const LayerBuffers& below, const LayerBuffers& layer, Emit emit) const {
    multiply(Backward{{layer.deltas, layer.neurons, layer.weights, below.neurons, below.deltas}},
             [=](V sum, std::size_t at) { emit(sum, at, 0); });
  }

  template <class Emit>
  void weight_descents(const LayerBuffers& below, const LayerBuffers& layer, std::size_t /*carry*/,
                       Emit emit) const {
    const float* const inputs = below.outputs;
    const std::size_t count = below.neurons;
    float* weights = layer.weights;
    each_vector(layer.neurons, [&, deltas = layer.deltas](std::size_t column) {
      const V delta = fetch(deltas + column);
      each_of<1>(count, [&](std::size_t k) { emit(all<V>(inputs[k]) * delta, weights + k * kLanes, 0); });
      weights += floats_for(count, 1);
    });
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
  // sums[column] = start[column] + sum over k of scalars[k] * factor[k][column]
  struct Row {
    const float* scalars;
    std::size_t depth;
    const float* weights;
    std::size_t columns;
    float* sums;
  };

  // `factors` gives those of the next few terms.
  struct Forward : Row {
    static constexpr std::size_t kTerms = 1;
    const float* biases;

    V start(std::size_t column) const { return load<V>(biases + column); }
    std::array<V, 1> factors(std::size_t k, std::size_t column) const {
      return {load<V>(weights + column * hwy::RoundUpTo(depth, kLanes) + k * kLanes)};
    }
  };

  struct Backward : Row {
    static constexpr std::size_t kTerms = kColumnsAtOnce;

    static V start(std::size_t /*column*/) { return all<V>(0); }
    std::array<V, kTerms> factors(std::size_t k, std::size_t column) const {
      return load_columns(weights + place(column, columns, k));
    }
  };

  template <class Product, class ScalarAt>
  static V add_terms(V sum, const Product& row, std::size_t k, std::size_t column, ScalarAt scalar) {
    const auto factors = row.factors(k, column);
    each_cell<Product::kTerms, 1>([&](auto term, auto /*one*/) {
      if (term == 0 || k + term < row.depth) sum = mul_add(scalar(k + term), factors[term], sum);
    });
    return sum;
  }

  static constexpr std::size_t kAbreast = 4;

  // Long sums advance side by side, so that none waits for its own last term. The last few may be summed
  // twice.
  template <class Product>
  static HWY_NOINLINE MLPVIZ_FLATTEN void sum_abreast(Product row) {
    const auto scalar = [&](std::size_t k) { return all<V>(row.scalars[k]); };
    for (std::size_t next = 0; next < row.columns; next += kAbreast * kLanes) {
      const std::size_t first = std::min(next, floats_for(row.columns) - kAbreast * kLanes);
      V sums[kAbreast];
      const auto each_sum = [&](auto visit) {
        each_cell<kAbreast, 1>([&](auto v, auto /*one*/) { visit(sums[v], first + v * kLanes); });
      };
      each_sum([&](V& sum, std::size_t column) { sum = row.start(column); });
      for (std::size_t k = 0; k < row.depth; k += Product::kTerms)
        each_sum([&](V& sum, std::size_t column) { sum = add_terms(sum, row, k, column, scalar); });
      each_sum([&](V& sum, std::size_t column) { store(sum, row.sums + column); });
    }
  }

  template <class Product, class Emit>
  void multiply(Product row, Emit emit) const {
    const V first = row.scalars == latest_place_ ? all<V>(hn::GetLane(latest_)) : all<V>(row.scalars[0]);
    const bool wide = HWY_UNLIKELY(row.columns > (kAbreast - 1) * kLanes && row.depth > 16);
    if (wide) sum_abreast(row);
    const auto scalar = [&](std::size_t k) { return k == 0 ? first : all<V>(row.scalars[k]); };
    each_vector(row.columns, [&](std::size_t column) {
      V sum = wide ? load<V>(row.sums + column) : row.start(column);
      if (!wide)
        each_of<Product::kTerms>(row.depth,
                                 [&](std::size_t k) { sum = add_terms(sum, row, k, column, scalar); });
      emit(sum, column);
    });
  }

  // A counting loop would spend as many instructions on counting as on its work. `end` is above 0.
  template <std::size_t kStep, class Visit>
  static void each_of(std::size_t end, Visit visit) {
    constexpr std::size_t kUnrolled = 8;
    const bool ended = [&]<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
      return ((visit(kIndex * kStep), (kIndex + 1) * kStep >= end) || ...);
    }(std::make_index_sequence<kUnrolled / kStep>());
    if (ended) return;
#pragma GCC unroll 4
    for (std::size_t k = kUnrolled; k < end; k += kStep) visit(k);
  }

  mutable V latest_ = all<V>(0);
  mutable const float* latest_place_ = nullptr;
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
