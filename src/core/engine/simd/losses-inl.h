// The output layer: softmax, the losses and their deltas.
#if defined(MLPVIZ_ENGINE_LOSSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_LOSSES_INL_H
#undef MLPVIZ_ENGINE_LOSSES_INL_H
#else
#define MLPVIZ_ENGINE_LOSSES_INL_H
#endif

#include "core/engine/simd/activations-inl.h"
#include "core/engine/simd/layer_buffers.h"
#include "mlpviz/learning.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// `layout.each_group` hands over a layer's neurons for one pattern; `group.neuron` reads one of them, and
// `group.each` visits their vectors. `group.number` says which neurons a vector holds, and `group.row` which
// pattern.

template <class Group, class V = typename Group::V>
V largest(const Group& group, const float* values) {
  V peak = group.neuron(values, 0);
  for (std::size_t j = 1; j < group.neurons; ++j) peak = larger(group.neuron(values, j), peak);
  return peak;
}

template <class Layout, class Group, class V = typename Group::V>
void apply_softmax(const Layout& layout, const Group& group, const LayerBuffers& last) {
  float* const outputs = last.outputs;
  const V peak = largest(group, last.sums);
  group.each([&](std::size_t at) { store(exp_plus<1>(load<V>(last.sums + at) - peak, 0), outputs + at); });
  V total = all<V>(0);
  for (std::size_t j = 0; j < group.neurons; ++j) total = total + group.neuron(outputs, j);
  group.each([&](std::size_t at) { layout.pass_on(load<V>(outputs + at) / total, outputs + at); });
}

// delta = -dloss/dsum
template <class Layout, class Group, class V = typename Group::V>
void set_output_deltas(const Layout& layout, const Group& group, const LayerBuffers& last,
                       const float* targets, Loss loss, V flat_spot) {
  const float* const outputs = last.outputs;
  float* const deltas = last.deltas;
  const auto set = [&](auto delta_of) {
    group.each([&](std::size_t at) {
      layout.pass_on(delta_of(load<V>(targets + at), layout.fetch(outputs + at)), deltas + at);
    });
  };

  // Cross-entropy's derivative cancels the softmax's or the sigmoid's.
  if (loss == Loss::cross_entropy && last.activation == Activation::softmax) {
    // Target levels such as 0.1 and 0.9 need not add up to 1.
    V total = all<V>(0);
    for (std::size_t j = 0; j < group.neurons; ++j) total = total + group.neuron(targets, j);
    set([&](V target, V output) { return mul_add(hn::Neg(total), output, target); });
  } else if (loss == Loss::cross_entropy) {
    set([](V target, V output) { return target - output; });
  } else if (last.activation == Activation::softmax) {
    V mean_miss = all<V>(0);
    for (std::size_t j = 0; j < group.neurons; ++j) {
      const V output = group.neuron(outputs, j);
      mean_miss = mul_add(group.neuron(targets, j) - output, output, mean_miss);
    }
    set([&](V target, V output) { return (target - output - mean_miss) * output; });
  } else {
    with_activation<V>(last.activation, [&](auto f) {
      set([&](V target, V output) { return (target - output) * f.slope(output, flat_spot); });
    });
  }
}

template <class Layout, class Group, class V = typename Group::V>
void weigh_deltas(const Layout& layout, const Group& group, const LayerBuffers& last, float weight) {
  group.each(
      [&](std::size_t at) { layout.pass_on(load<V>(last.deltas + at) * all<V>(weight), last.deltas + at); });
}

// Replaces each weighted sum by that output's share of the cross-entropy. It is computed from the sums,
// because an output that has rounded to 0 has no logarithm.
template <class Group, class V = typename Group::V>
void sums_to_cross_entropy(const Group& group, const LayerBuffers& last, const float* targets) {
  const auto set = [&](auto loss_of) {
    group.each([&](std::size_t at) {
      store(loss_of(load<V>(last.sums + at), load<V>(targets + at)), last.sums + at);
    });
  };

  if (last.activation == Activation::softmax) {
    const V peak = largest(group, last.sums);
    const V log_total = log(all<V>(1) / largest(group, last.outputs));
    set([&](V sum, V target) { return target * (peak - sum + log_total); });
  } else {
    set([](V sum, V target) {
      const V wrong_side = hn::IfThenElseZero(sum > all<V>(0), all<V>(1)) - target;
      return mul_add(wrong_side, sum, log_1_plus(exp_plus<-1>(hn::Abs(sum), 0)));
    });
  }
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
