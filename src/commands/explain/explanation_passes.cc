#include <algorithm>

#include "commands/explain/explanation.h"

// The forward pass, the error and the backward pass. The engine's rules are in
// core/engine/simd/activations-inl.h and core/engine/simd/losses-inl.h.
namespace mlpviz::algebra {
namespace {

using Phase = Focus::Phase;

Term one() { return constant(1); }
Term zero() { return constant(0); }

// A quantity that the engine does not keep, and that shortens the formulas after it.
Equation helper(Symbol symbol, Term formula) {
  return {quantity(std::move(symbol), formula.value, false), std::move(formula)};
}

Activation activation_of(const StepTerms& terms, std::size_t layer) {
  return terms.network().layers[layer].activation;
}

Term weighted_sum(const StepTerms& terms, std::size_t layer, std::size_t neuron) {
  const Term weighted = sum_of(terms.network().layers[layer].inputs(), [&](std::size_t input) {
    return terms.weight({layer, neuron, input}) * terms.input(layer, input);
  });
  const Term offset = terms.weight({layer, neuron});
  return terms.uses_thresholds() ? weighted - offset : weighted + offset;
}

Term activated(Activation activation, const Term& net) {
  switch (activation) {
    case Activation::sigmoid:
      return one() / (one() + exponential(-net));
    case Activation::tanh:
      return hyperbolic_tangent(net);
    case Activation::relu:
      return larger_of(zero(), net);
    case Activation::leaky_relu:
      return larger_of(constant(decimal_of(kLeak)) * net, net);
    case Activation::step:
      return cases({{one(), is_at_least(net, zero())}}, zero());
    case Activation::linear:
    case Activation::softmax:
      break;
  }
  return net;
}

// The exponents of a softmax. Where they would overflow, each is lessened by the largest.
std::vector<Term> softmax_exponents(const std::vector<Term>& sums, Equations& helpers) {
  constexpr double kSafeExponent = 30;
  if (std::ranges::all_of(sums, [](const Term& sum) { return std::abs(sum.value) < kSafeExponent; }))
    return sums;
  Term largest = sums.front();
  for (std::size_t k = 1; k < sums.size(); ++k) largest = larger_of(largest, sums[k]);
  helpers.push_back(helper({"M", "M"}, largest));
  std::vector<Term> exponents = sums;
  for (Term& exponent : exponents) exponent = exponent - helpers.back().result;
  return exponents;
}

Term sum_of_exponentials(const std::vector<Term>& exponents) {
  return sum_of(exponents.size(), [&](std::size_t k) { return exponential(exponents[k]); });
}

Equations softmax_equations(const StepTerms& terms, std::size_t layer, const std::vector<Term>& sums) {
  Equations equations;
  const std::vector<Term> exponents = softmax_exponents(sums, equations);
  equations.push_back(helper({"S", "S"}, sum_of_exponentials(exponents)));
  const Term total = equations.back().result;
  for (std::size_t k = 0; k < sums.size(); ++k)
    equations.push_back({terms.output(layer, k), exponential(exponents[k]) / total});
  return equations;
}

// An output that rounds to 0 or 1 has no logarithm that would give the loss, so the sums stand in for it.
Equations cross_entropy_from_sums(const StepTerms& terms, const Term& loss, const std::vector<Term>& sums) {
  if (activation_of(terms, terms.last_layer()) == Activation::sigmoid) {
    return {{loss, sum_of(sums.size(), [&](std::size_t k) {
               const Term target = terms.target(k);
               return sums[k].value > 0
                          ? logarithm(one() + exponential(-sums[k])) + (one() - target) * sums[k]
                          : logarithm(one() + exponential(sums[k])) - target * sums[k];
             })}};
  }
  Equations equations;
  const std::vector<Term> exponents = softmax_exponents(sums, equations);
  equations.push_back(helper({"L", "L"}, logarithm(sum_of_exponentials(exponents))));
  const Term log_total = equations.back().result;
  equations.push_back({loss, sum_of(sums.size(), [&](std::size_t k) {
                         return terms.target(k) * (log_total - exponents[k]);
                       })});
  return equations;
}

enum class When { before, after };

// After the step, the outputs come first, as no earlier equation has them.
Equations loss_equations(const StepTerms& terms, When when) {
  const std::size_t last = terms.last_layer();
  const bool after = when == When::after;
  std::vector<Term> sums;
  std::vector<Term> outputs;
  for (std::size_t k = 0; k < terms.network().outputs(); ++k) {
    sums.push_back(after ? terms.new_sum(k) : terms.sum(last, k));
    outputs.push_back(after ? terms.new_output(k) : terms.output(last, k));
  }
  const bool squared = terms.learning().loss == Loss::squared;
  const bool saturated = !squared && std::ranges::any_of(outputs, [](const Term& output) {
    return std::min(output.value, 1 - output.value) < 1e-4;
  });
  const auto share = [&](std::size_t k) {
    const Term target = terms.target(k);
    if (squared) return raised(target - outputs[k], constant(2));
    Term hit = target * logarithm(outputs[k]);
    if (activation_of(terms, last) == Activation::softmax) return hit;
    return hit + (one() - target) * logarithm(one() - outputs[k]);
  };

  Equations equations;
  if (after) {
    for (const Term& known : saturated ? sums : outputs) equations.push_back({known});
  }
  const Term loss = after ? terms.new_loss() : terms.loss();
  if (saturated) {
    for (Equation& each : cross_entropy_from_sums(terms, loss, sums)) equations.push_back(std::move(each));
  } else {
    const Term total = sum_of(outputs.size(), share);
    equations.push_back({loss, squared ? half_of(total) : -total});
  }
  return equations;
}

// Multiplies by the activation's derivative. One with cases gets an equation of its own.
Term times_slope(Term factor, const StepTerms& terms, std::size_t layer, std::size_t neuron,
                 Equations& helpers) {
  const Activation activation = activation_of(terms, layer);
  const Term output = terms.output(layer, neuron);
  switch (activation) {
    case Activation::sigmoid:
      if (terms.learning().flat_spot == 0) return std::move(factor) * output * (one() - output);
      return std::move(factor) * (output * (one() - output) + flat_spot_term(terms.learning()));
    case Activation::tanh:
      return std::move(factor) * (one() - raised(output, constant(2)));
    case Activation::relu:
    case Activation::leaky_relu:
      helpers.push_back(helper(indexed({"f′", "f'"}, output.symbol),
                               cases({{one(), is_above(terms.sum(layer, neuron), zero())}},
                                     constant(activation == Activation::relu ? 0 : decimal_of(kLeak)))));
      return std::move(factor) * helpers.back().result;
    case Activation::linear:
    case Activation::step:
    case Activation::softmax:
      break;
  }
  return factor;
}

Section output_deltas(const StepTerms& terms, Section section) {
  const std::size_t last = terms.last_layer();
  const std::size_t count = terms.network().outputs();
  const auto miss = [&](std::size_t k) { return terms.target(k) - terms.output(last, k); };
  const bool squared = terms.learning().loss == Loss::squared;
  std::optional<Term> mean_miss;
  const Term total = sum_of(count, [&](std::size_t k) { return terms.target(k); });
  std::optional<Term> target_total;
  if (!squared && activation_of(terms, last) == Activation::softmax && decimal_sum(total.value, -1) != 0) {
    section.remark = {
        "The cross-entropy's derivative cancels the softmax's. These targets do not add up to 1, so each "
        "output is scaled to their sum."};
    section.groups.push_back({helper({"T", "T"}, total)});
    target_total = section.groups.back().back().result;
  } else if (!squared) {
    section.remark = {"The cross-entropy's derivative cancels the activation's, so the delta is the miss."};
  } else if (activation_of(terms, last) == Activation::softmax) {
    section.remark = {"Under a softmax each sum moves every output, so each delta draws on every miss."};
    section.groups.push_back(
        {helper({"R", "R"}, sum_of(count, [&](std::size_t k) { return miss(k) * terms.output(last, k); }))});
    mean_miss = section.groups.back().back().result;
  } else if (terms.is_perceptron()) {
    section.remark = {
        "A step has no slope to follow. The perceptron rule takes the miss itself as the delta."};
  } else {
    section.remark = {"An output's delta is its miss, times the slope of its activation."};
  }
  for (std::size_t k = 0; k < count; ++k) {
    Equations& group = section.groups.emplace_back();
    Term formula = miss(k);
    if (target_total) {
      formula = terms.target(k) - *target_total * terms.output(last, k);
    } else if (mean_miss) {
      formula = (formula - *mean_miss) * terms.output(last, k);
    } else if (squared) {
      formula = times_slope(formula, terms, last, k, group);
    }
    group.push_back({terms.delta(last, k), formula});
  }
  return section;
}

Equation mean_loss(const StepTerms& terms, When when) {
  const auto loss_of = [&](const StepTerms& one) {
    return when == When::after ? one.new_loss() : one.loss();
  };
  Term mean = loss_of(terms);
  mean.value = (when == When::after ? terms.step().after : terms.step().before).batch;
  const Term total = sum_of(terms.batch_size(), [&](std::size_t pattern) {
    return of_pattern(loss_of(terms.at(pattern)), terms.at(pattern).pattern_number());
  });
  return {mean, mean_of(total, terms.batch_size())};
}

}  // namespace

Section forward_section(const StepTerms& terms, std::size_t layer) {
  const Activation activation = activation_of(terms, layer);
  Section section{terms.focus(Phase::forward, layer), "Forward: " + terms.layer_title(layer)};
  section.remark = {fmt::format("Each neuron adds up its weighted inputs, {}, and applies the {} function.",
                                terms.uses_thresholds() ? "subtracts its threshold" : "adds its bias",
                                name_of(activation))};
  std::vector<Term> sums;
  for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
    sums.push_back(terms.sum(layer, neuron));
    section.groups.push_back({{sums.back(), weighted_sum(terms, layer, neuron)}});
    if (activation != Activation::softmax)
      section.groups.back().push_back({terms.output(layer, neuron), activated(activation, sums.back())});
  }
  if (activation == Activation::softmax) section.groups.push_back(softmax_equations(terms, layer, sums));
  return section;
}

Section error_section(const StepTerms& terms) {
  Section section{terms.focus(Phase::error, terms.last_layer()), "The error"};
  section.remark = {terms.learning().loss == Loss::squared
                        ? "Half the squared distance between the targets and the outputs."
                        : "The cross-entropy between the targets and the outputs."};
  section.groups.push_back(loss_equations(terms, When::before));
  return section;
}

Section backward_section(const StepTerms& terms, std::size_t layer) {
  Section section{terms.focus(Phase::backward, layer), "Backward: the deltas of " + terms.layer_title(layer)};
  if (layer == terms.last_layer()) return output_deltas(terms, std::move(section));
  section.remark = {
      "A hidden neuron gathers the deltas of the neurons that it feeds, each through the old weight, and "
      "multiplies by its own slope."};
  for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
    Term passed_back = sum_of(terms.network().layers[layer + 1].neurons(), [&](std::size_t above) {
      return terms.weight({layer + 1, above, neuron}) * terms.delta(layer + 1, above);
    });
    Equations& group = section.groups.emplace_back();
    Term formula = times_slope(std::move(passed_back), terms, layer, neuron, group);
    group.push_back({terms.delta(layer, neuron), std::move(formula)});
  }
  return section;
}

Section result_section(const StepTerms& terms, std::size_t training_patterns) {
  const WorkedStep& step = terms.step();
  const auto shown = [](double error) { return ValueOf{quantity({}, error, false)}; };
  Section section{terms.focus(Phase::result, terms.last_layer()), "The error after the step"};
  section.remark = {"A second forward pass, with the new weights. The error goes from ",
                    shown(step.before.batch), " to ", shown(step.after.batch), "."};
  if (terms.batch_size() < training_patterns && !terms.is_exercise()) {
    section.remark.insert(section.remark.end(),
                          {fmt::format(" Its mean over all {} patterns goes from ", training_patterns),
                           shown(step.before.all), " to ", shown(step.after.all), "."});
  }
  if (terms.batch_size() == 1) {
    section.groups.push_back(loss_equations(terms, When::after));
    return section;
  }
  Equations each;
  for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern)
    each.push_back({of_pattern(terms.at(pattern).new_loss(), terms.at(pattern).pattern_number())});
  section.groups = {{mean_loss(terms, When::before)}, std::move(each), {mean_loss(terms, When::after)}};
  return section;
}

}  // namespace mlpviz::algebra
