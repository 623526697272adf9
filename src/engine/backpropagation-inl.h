#if defined(MLPVIZ_ENGINE_BACKPROPAGATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#undef MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#else
#define MLPVIZ_ENGINE_BACKPROPAGATION_INL_H
#endif

#include "engine/losses-inl.h"
#include "engine/optimizers-inl.h"
#include "engine/workspace-inl.h"

HWY_BEFORE_NAMESPACE();
namespace mlpviz::HWY_NAMESPACE {

// Backpropagation, for every layout. A layout supplies the three products and hands each finished vector
// of sums to a function written here, with its place `at` and the `chain` that says whose rates apply.

// output = f(bias + sum of weight * input)
template <class Layout>
void propagate_forward(const Layout& layout, const Workspace<Layout>& space) {
  using V = typename Layout::V;
  const Stage* const last = &space.stages.back();
  for (const Stage* stage = &space.stages[1]; stage <= last; ++stage) {
    with_activation<V>(stage->activation, [&](auto f) {
      layout.forward(stage[-1], *stage,
                     [&layout, f, sums = stage->sums, outputs = stage->outputs](V sum, std::size_t at) {
                       store(sum, sums + at);
                       layout.pass_on(f.output(sum), outputs + at);
                     });
    });
    layout.wait_for_crew();
  }
  if (last->activation == Activation::softmax) {
    layout.each_group(*last,
                      [&](const auto& group, std::size_t /*chain*/) { apply_softmax(layout, group, *last); });
  }
}

// delta = f'(sum) * sum of weight * delta above
template <class Layout>
void set_hidden_deltas(const Layout& layout, const Stage& stage, const Stage& above, const float* flat_spot) {
  using V = typename Layout::V;
  with_activation<V>(stage.activation, [&](auto f) {
    layout.backward(stage, above,
                    [=, &layout, outputs = stage.outputs, deltas = stage.deltas](V blame, std::size_t at,
                                                                                 std::size_t chain) {
                      layout.pass_on(blame * f.slope(load<V>(outputs + at), Layout::rate(flat_spot, chain)),
                                     deltas + at);
                    });
  });
}

// Sets the deltas from the top down. `learn(below, stage)` may change a stage's weights, which have served by
// then.
template <class Layout, class Learn>
void propagate_backward(const Layout& layout, const Workspace<Layout>& space, Loss loss, Learn learn) {
  const float* const flat_spot = space.rates.flat_spot.data();
  const Stage* const first = &space.stages[1];
  const Stage* const last = &space.stages.back();
  layout.each_group(*last, [&](const auto& group, std::size_t chain) {
    set_output_deltas(layout, group, *last, space.targets, loss, Layout::rate(flat_spot, chain));
  });
  layout.wait_for_crew();

  for (const Stage* stage = last; stage >= first; --stage) {
    if (stage > first) {
      set_hidden_deltas(layout, stage[-1], *stage, flat_spot);
      layout.wait_for_crew();
    }
    learn(stage[-1], *stage);
  }
  layout.wait_for_crew();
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
template <class Layout>
auto carrying_descents(const Layout& layout, const Workspace<Layout>& space, std::size_t carry) {
  return [&, carry](const Stage& below, const Stage& stage) {
    const auto keep = [behind = space.carry()](typename Layout::V sum, float* weight, std::size_t /*chain*/) {
      store(sum, weight + behind);
    };
    layout.weight_descents(below, stage, carry, keep);
    layout.bias_descents(stage, carry, keep);
  };
}

// Averages the descents, adds the penalties, and lets the optimizer's rule move each weight.
template <class Layout, class Rule>
auto updating_weights(const Layout& layout, const Workspace<Layout>& space, Update update, Rule rule) {
  using V = typename Layout::V;
  const bool averaged = update.patterns > 1;
  const float share = 1 / static_cast<float>(update.patterns);
  const auto mover = [&](bool penalized) {
    return [=, &rates = space.rates, block = space.block](V descent, float* place, std::size_t chain) {
      const auto rate = [chain](const auto& of_each_network) {
        return Layout::rate(of_each_network.data(), chain);
      };
      const V weight = load<V>(place);
      if (averaged) descent = descent * all<V>(share);
      if (penalized) descent = descent - mul_add(rate(rates.decay), weight, rate(rates.l1) * sign(weight));
      store(rule.moved({weight, descent, rate(rates.eta), rate(rates.momentum), place + block, block}),
            place);
    };
  };
  return [&layout, update, move_weight = mover(update.penalized), move_bias = mover(false)](
             const Stage& below, const Stage& stage) {
    if (!update.freeze_biases) layout.bias_descents(stage, update.carry, move_bias);
    layout.weight_descents(below, stage, update.carry, move_weight);
  };
}

}  // namespace mlpviz::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
