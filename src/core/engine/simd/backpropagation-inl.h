// Backpropagation on vectors, for every layout. Read ../backpropagation.cc first: it is the plain version.
#if defined(MLPVIZ_ENGINE_BACKPROPAGATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#undef MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#else
#define MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#endif

#include "core/engine/simd/dropout-inl.h"
#include "core/engine/simd/losses-inl.h"
#include "core/engine/simd/optimizers-inl.h"
#include "core/engine/simd/workspace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// output = f(bias + sum of weight * input)
template <VectorLayout Layout>
void propagate_forward(const Layout& layout, const Workspace<Layout>& space,
                       const PassPlace* dropout = nullptr) {
  using V = typename Layout::V;
  const LayerBuffers* const last = &space.layers.back();
  for (const LayerBuffers* layer = &space.layers[1]; layer <= last; ++layer) {
    with_activation<V>(layer->activation, [&](auto f) {
      layout.forward(layer[-1], *layer,
                     [&layout, f, sums = layer->sums, outputs = layer->outputs](V sum, std::size_t at) {
                       store(sum, sums + at);
                       layout.pass_on(f.output(sum), outputs + at);
                     });
    });
    layout.wait_for_team();
    if (dropout != nullptr && layer < last) drop_outputs(layout, space, *layer, *dropout);
  }
  if (last->activation == Activation::softmax) {
    layout.each_group(*last,
                      [&](const auto& group, std::size_t /*chain*/) { apply_softmax(layout, group, *last); });
  }
}

// delta = f'(sum) * sum of weight * delta above
template <VectorLayout Layout>
void set_hidden_deltas(const Layout& layout, const LayerBuffers& layer, const LayerBuffers& above,
                       const float* flat_spot, bool dropout) {
  using V = typename Layout::V;
  if (dropout) {
    return layout.backward(layer, above,
                           [&layout, slopes = layer.masked_slopes, deltas = layer.deltas](
                               V sum, std::size_t at, std::size_t /*chain*/) {
                             layout.pass_on(sum * load<V>(slopes + at), deltas + at);
                           });
  }
  with_activation<V>(layer.activation, [&](auto f) {
    layout.backward(layer, above,
                    [=, &layout, outputs = layer.outputs, deltas = layer.deltas](V sum, std::size_t at,
                                                                                 std::size_t chain) {
                      layout.pass_on(sum * f.slope(load<V>(outputs + at), Layout::rate(flat_spot, chain)),
                                     deltas + at);
                    });
  });
}

// What the deltas of a pass depend on.
struct DeltaRule {
  Loss loss = Loss::squared;
  bool weighted = false;  // by the workspace's pattern weights
  bool dropout = false;
};

// Sets the deltas from the top down. `learn(below, layer)` may change a layer's weights, which have served by
// then.
template <VectorLayout Layout, class Learn>
void propagate_backward(const Layout& layout, const Workspace<Layout>& space, DeltaRule rule,
                        const Learn& learn) {
  const float* const flat_spot = space.rates.flat_spot.data();
  const LayerBuffers* const first = &space.layers[1];
  const LayerBuffers* const last = &space.layers.back();
  layout.each_group(*last, [&](const auto& group, std::size_t chain) {
    set_output_deltas(layout, group, *last, space.targets, rule.loss, Layout::rate(flat_spot, chain));
    if (rule.weighted) weigh_deltas(layout, group, *last, space.pattern_weights[group.row]);
  });
  layout.wait_for_team();

  for (const LayerBuffers* layer = last; layer >= first; --layer) {
    if (layer > first) {
      set_hidden_deltas(layout, layer[-1], *layer, flat_spot, rule.dropout);
      layout.wait_for_team();
    }
    learn(layer[-1], *layer);
  }
}

// A weight's descent is the sum over the patterns of delta * input. If `carry` is not 0, each sum goes on
// from the value that many floats behind its weight.
struct Update {
  std::size_t carry = 0;
  std::size_t patterns = 1;
  bool penalized = false;
  bool freeze_biases = false;
};

// Keeps the sums of a batch that is not yet complete.
template <VectorLayout Layout>
auto carrying_descents(const Layout& layout, const Workspace<Layout>& space, std::size_t carry) {
  return [&, carry](const LayerBuffers& below, const LayerBuffers& layer) {
    const auto keep = [behind = space.carry()](typename Layout::V sum, float* weight, std::size_t /*chain*/) {
      store(sum, weight + behind);
    };
    layout.weight_descents(below, layer, carry, keep);
    layout.bias_descents(layer, carry, keep);
  };
}

// Averages the descents, adds the penalties, and lets the optimizer's rule move each weight.
template <VectorLayout Layout, class Rule>
auto updating_weights(const Layout& layout, const Workspace<Layout>& space, Update update, Rule rule) {
  using V = typename Layout::V;
  const bool averaged = update.patterns > 1;
  const float share = 1 / static_cast<float>(update.patterns);
  const auto mover = [&](bool penalized) {
    // A copy of the rates can stay in registers, as no store changes it.
    return [=, rates = space.rates, block = space.block](V descent, float* place, std::size_t chain) {
      const auto rate = [chain](const auto& of_each_network) {
        return Layout::rate(of_each_network.data(), chain);
      };
      const V weight = load<V>(place);
      if (Layout::kManyRows || averaged) descent = descent * all<V>(share);
      if (penalized)
        descent =
            flushed(descent - flushed(mul_add(rate(rates.decay), weight, rate(rates.l1) * sign(weight))));
      const V moved =
          rule.moved({weight, descent, rate(rates.eta), rate(rates.momentum), place + block, block});
      store(penalized ? flushed(moved) : moved, place);
    };
  };
  return [&layout, update, move_weight = mover(update.penalized), move_bias = mover(false)](
             const LayerBuffers& below, const LayerBuffers& layer) {
    if (!update.freeze_biases) layout.bias_descents(layer, update.carry, move_bias);
    layout.weight_descents(below, layer, update.carry, move_weight);
  };
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
