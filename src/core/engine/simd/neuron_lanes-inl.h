// The base of the layouts with a neuron in each vector lane.
#if defined(MLPVIZ_ENGINE_NEURON_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_NEURON_LANES_INL_H
#undef MLPVIZ_ENGINE_NEURON_LANES_INL_H
#else
#define MLPVIZ_ENGINE_NEURON_LANES_INL_H
#endif

#include <algorithm>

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
  static constexpr bool kTransposes = true;

  static std::size_t floats_for(std::size_t neurons) { return hwy::RoundUpTo(neurons, kPanel); }
  static std::size_t place(std::size_t input, std::size_t inputs, std::size_t neuron) {
    return (neuron / kPanel * inputs + input) * kPanel + neuron % kPanel;
  }
  static V rate(const float* of_each_network, std::size_t /*chain*/) { return all<V>(*of_each_network); }

  template <class Visit>
  static void each_vector(std::size_t columns, Visit visit) {
    std::size_t column = 0;
    do {
      visit(column);
    } while ((column += kLanes) < columns);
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
};

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
