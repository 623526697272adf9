// The base of the layouts with a neuron in each vector lane.
#if defined(MLPVIZ_ENGINE_NEURON_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_NEURON_LANES_INL_H
#undef MLPVIZ_ENGINE_NEURON_LANES_INL_H
#else
#define MLPVIZ_ENGINE_NEURON_LANES_INL_H
#endif

#include <algorithm>
#include <array>

#include "core/base/parallel.h"
#include "core/engine/simd/layer_buffers.h"
#include "core/engine/simd/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// What the layouts for a single network share: a layer's neurons lie across the lanes. A matrix is cut
// into panels of a few vectors' width, each stored row after row. Padding enters no sum.
template <class Tag, std::size_t kPanelVectors>
struct NeuronLanes : ThroughMemory<hn::Vec<Tag>> {
  using V = hn::Vec<Tag>;
  static constexpr std::size_t kLanes = hn::MaxLanes(Tag());
  static constexpr std::size_t kPanel = kPanelVectors * kLanes;
  static constexpr std::size_t kNetworks = 1;
  static constexpr std::size_t kChains = 1;

  static std::size_t floats_for(std::size_t neurons) { return hwy::RoundUpTo(neurons, kPanel); }
  // The backward pass reads whole vectors of rows.
  static std::size_t floats_for(std::size_t inputs, std::size_t neurons) {
    return hwy::RoundUpTo(inputs, kLanes) * floats_for(neurons);
  }
  static std::size_t place(std::size_t input, std::size_t inputs, std::size_t neuron) {
    return neuron / kPanel * floats_for(inputs, 1) + input * kPanel + neuron % kPanel;
  }
  static V rate(const float* of_each_network, std::size_t /*chain*/) { return all<V>(*of_each_network); }

  template <class Visit>
  static void each_vector(std::size_t columns, Visit visit) {
    std::size_t column = 0;
    do {
      visit(column);
    } while ((column += kLanes) < columns);
  }

  // The backward pass sums over a row of weights, so it wants their columns across the lanes. This gives a
  // few, from a vector's count of rows in a panel.
  static constexpr std::size_t kColumnsAtOnce = kLanes == 1 ? 1 : 4;
  static std::array<V, kColumnsAtOnce> load_columns(const float* first) {
#if HWY_TARGET == HWY_SCALAR
    return {load<V>(first)};
#else
    const auto zip = [](V a, V b) {
      return std::array{hn::InterleaveLower(Tag(), a, b), hn::InterleaveUpper(Tag(), a, b)};
    };
    const auto row = [&](std::size_t k) { return load_fours(Tag(), first + k * kPanel); };
    const auto even = zip(row(0), row(2));
    const auto odd = zip(row(1), row(3));
    const auto low = zip(even[0], odd[0]);
    const auto high = zip(even[1], odd[1]);
    return {low[0], low[1], high[0], high[1]};
#endif
  }

  struct Group {
    using V = NeuronLanes::V;
    std::size_t neurons;
    std::size_t first;
    std::size_t row = 0;

    V neuron(const float* signals, std::size_t j) const { return all<V>(signals[first + j]); }
    V number(std::size_t at) const { return hn::Iota(Tag(), 0) + all<V>(static_cast<float>(at - first)); }
    template <class Visit>
    void each(Visit visit) const {
      each_vector(neurons, [&](std::size_t column) { visit(first + column); });
    }
  };

 private:
#if HWY_TARGET != HWY_SCALAR
  // Four floats from each fourth row.
  template <class Part>
  static hn::Vec<Part> load_fours(Part part, const float* first) {
    if constexpr (hn::MaxLanes(Part()) == 4) {
      return hn::Load(part, first);
    } else {
      const hn::Half<Part> half;
      return hn::Combine(part, load_fours(half, first + hn::MaxLanes(half) * kPanel),
                         load_fours(half, first));
    }
  }
#endif
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
