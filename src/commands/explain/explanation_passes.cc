#include <algorithm>

#include "commands/explain/explanation.h"

// The forward pass, the error and the backward pass. The engine's rules are in
// core/engine/simd/activations-inl.h and core/engine/simd/losses-inl.h.
namespace mlpviz::algebra {
namespace {

using Phase = Focus::Phase;

Term one() { return constant(1); }
Term zero() { return constant(0); }

Activation activation_of(const StepTerms& terms, std::size_t layer) {
  return terms.network().layers[layer].activation;
}

Term masked(Term term, const StepTerms& terms, std::size_t layer, std::size_t neuron) {
  if (!terms.is_masked(layer)) return term;
  return std::move(term) * (terms.mask(layer, neuron) / (one() - dropout_term(terms.learning())));
}

Term weighted_sum(const StepTerms& terms, std::size_t layer, std::size_t neuron) {
  const auto weight = [&](const Parameter& each) {
    return terms.is_after_update() ? terms.new_weight(each) : terms.weight(each);
  };
  const Term weighted = sum_of(terms.network().layers[layer].inputs(), [&](std::size_t input) {
    return weight({layer, neuron, input}) * terms.input(layer, input);
  });
  const Term offset = weight({layer, neuron});
  return terms.uses_thresholds() ? weighted - offset : weighted + offset;
}

// The exponents of a softmax. Where they would overflow, each is lessened by the largest.
std::vector<Term> softmax_exponents(const std::vector<Term>& sums, Equations& helpers) {
  constexpr double kSafeExponent = 30;
  if (std::ranges::all_of(sums, [](const Term& sum) { return std::abs(sum.value) < kSafeExponent; }))
    return sums;
  Term largest = sums.front();
  for (std::size_t k = 1; k < sums.size(); ++k) largest = larger_of(largest, sums[k]);
  const Term peak = define(helpers, {"M", "M"}, largest);
  std::vector<Term> exponents = sums;
  for (Term& exponent : exponents) exponent = exponent - peak;
  return exponents;
}

Term sum_of_exponentials(const std::vector<Term>& exponents) {
  return sum_of(exponents.size(), [&](std::size_t k) { return exponential(exponents[k]); });
}

Equations softmax_equations(const StepTerms& terms, std::size_t layer, const std::vector<Term>& sums) {
  Equations equations;
  const std::vector<Term> exponents = softmax_exponents(sums, equations);
  const Term total = define(equations, {"S", "S"}, sum_of_exponentials(exponents));
  for (std::size_t k = 0; k < sums.size(); ++k)
    equations.push_back({terms.output(layer, k), exponential(exponents[k]) / total});
  return equations;
}

// An output that rounds to 0 or 1 has no logarithm that would give the loss, so the sums stand in for it.
Equations cross_entropy_from_sums(const StepTerms& terms, const std::vector<Term>& sums) {
  if (activation_of(terms, terms.last_layer()) == Activation::sigmoid) {
    return {{terms.loss(), sum_of(sums.size(), [&](std::size_t k) {
               const Term target = terms.target(k);
               return sums[k].value > 0
                          ? logarithm(one() + exponential(-sums[k])) + (one() - target) * sums[k]
                          : logarithm(one() + exponential(sums[k])) - target * sums[k];
             })}};
  }
  Equations equations;
  const std::vector<Term> exponents = softmax_exponents(sums, equations);
  const Term log_total = define(equations, {"L", "L"}, logarithm(sum_of_exponentials(exponents)));
  equations.push_back({terms.loss(), sum_of(sums.size(), [&](std::size_t k) {
                         return terms.target(k) * (log_total - exponents[k]);
                       })});
  return equations;
}

// After the step, the outputs come first, as no earlier equation has them.
Equations loss_equations(const StepTerms& terms) {
  const std::size_t last = terms.last_layer();

  std::vector<Term> sums;
  std::vector<Term> outputs;
  for (std::size_t k = 0; k < terms.network().outputs(); ++k) {
    sums.push_back(terms.sum(last, k));
    outputs.push_back(terms.output(last, k));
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
  if (terms.is_after_update()) {
    for (const Term& known : saturated ? sums : outputs) equations.push_back({known});
  }

  if (saturated) {
    for (Equation& each : cross_entropy_from_sums(terms, sums)) equations.push_back(std::move(each));
  } else {
    const Term total = sum_of(outputs.size(), share);
    equations.push_back({terms.loss(), squared ? half_of(total) : -total});
  }
  equations.back().formula = terms.weighted(std::move(equations.back().formula).value());
  return equations;
}

// A slope with cases gets an equation of its own among `helpers`.
Term times_slope(Term factor, Activation activation, const Term& output, const Term& slope,
                 Equations& helpers) {
  if (slope.operation == nullptr) return factor;
  if (activation == Activation::relu || activation == Activation::leaky_relu)
    return std::move(factor) * define(helpers, indexed({"f′", "f'"}, output.symbol), slope);
  // As a chain of factors, so that a line may break before the last.
  if (activation == Activation::sigmoid && slope.parts.front().operation == nullptr)
    return std::move(factor) * slope.parts.front() * slope.parts.back();
  return std::move(factor) * slope;
}

// A hidden neuron's delta, or an output's under the squared loss.
Equations delta_by_slope(Term factor, const StepTerms& terms, std::size_t layer, std::size_t neuron) {
  const Activation activation = activation_of(terms, layer);
  const Term net = terms.sum(layer, neuron);
  const Term output = terms.output(layer, neuron);
  const Term slope = slope_of(activation, net, output, flat_spot_term(terms.learning()));
  Equations equations;
  Term formula;
  if (terms.by_chain_rule()) {
    formula = define(equations, partial(terms.loss().symbol, output.symbol),
                     masked(std::move(factor), terms, layer, neuron));
    formula = formula * define(equations, partial(output.symbol, net.symbol), slope);
  } else {
    formula =
        masked(times_slope(std::move(factor), activation, output, slope, equations), terms, layer, neuron);
  }
  equations.push_back({terms.delta(layer, neuron), std::move(formula)});
  return equations;
}

Section output_deltas(const StepTerms& terms, Section section) {
  const std::size_t last = terms.last_layer();
  const std::size_t count = terms.network().outputs();
  const auto output = [&](std::size_t k) { return terms.output(last, k); };
  const auto miss_by = [&](std::size_t k, const Term& reached) {
    return terms.by_recipe() ? terms.target(k) - reached : reached - terms.target(k);
  };
  const auto miss = [&](std::size_t k) { return miss_by(k, output(k)); };
  const auto add_deltas = [&](const auto& formula) {
    for (std::size_t k = 0; k < count; ++k)
      section.groups.push_back({{terms.delta(last, k), terms.weighted(formula(k))}});
  };
  const bool squared = terms.learning().loss == Loss::squared;
  const bool softmax = activation_of(terms, last) == Activation::softmax;
  const Term targets = sum_of(count, [&](std::size_t k) { return terms.target(k); });
  if (!squared && softmax && decimal_sum(targets.value, -1) != 0) {
    section.remark = {
        "The cross-entropy's derivative cancels the softmax's. These targets do not add up to 1, so each "
        "output is scaled to their sum."};
    const Term total = define(section.groups.emplace_back(), {"T", "T"}, targets);
    add_deltas([&](std::size_t k) { return miss_by(k, total * output(k)); });
  } else if (!squared) {
    section.remark = {"The cross-entropy's derivative cancels the activation's, so the delta is the miss."};
    add_deltas(miss);
  } else if (softmax) {
    section.remark = {"Under a softmax each sum moves every output, so each delta draws on every miss."};
    const Term mean_miss = define(section.groups.emplace_back(), {"R", "R"},
                                  sum_of(count, [&](std::size_t k) { return miss(k) * output(k); }));
    add_deltas([&](std::size_t k) { return (miss(k) - mean_miss) * output(k); });
  } else {
    section.remark = {
        terms.is_perceptron()
            ? "A step has no slope to follow. The perceptron rule takes the miss itself as the delta."
        : terms.by_chain_rule() ? "The error depends on an output, and the output on its sum. The chain rule "
                                  "multiplies the two derivatives."
                                : "An output's delta is its miss, times the slope of its activation."};
    for (std::size_t k = 0; k < count; ++k)
      section.groups.push_back(delta_by_slope(terms.weighted(miss(k)), terms, last, k));
  }
  if (terms.is_weighted()) section.remark.emplace_back(" The class's weight multiplies it.");
  return section;
}

Section hidden_deltas(const StepTerms& terms, Section section) {
  const std::size_t layer = section.focus.layer;
  section.remark = {terms.by_chain_rule()
                        ? "A hidden neuron reaches the error through each sum that it feeds, whose "
                          "derivative by it is the old weight. The chain rule adds up these paths."
                        : "A hidden neuron gathers the deltas of the neurons that it feeds, each through the "
                          "old weight, and "
                          "multiplies by its own slope."};
  if (terms.is_masked(layer)) section.remark.emplace_back(" The mask acts as it did on the way forward.");
  for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
    Term passed_back = sum_of(terms.network().layers[layer + 1].neurons(), [&](std::size_t above) {
      return terms.weight({layer + 1, above, neuron}) * terms.delta(layer + 1, above);
    });
    section.groups.push_back(delta_by_slope(std::move(passed_back), terms, layer, neuron));
  }
  return section;
}

Term loss_of_pattern(const StepTerms& terms, std::size_t pattern) {
  return of_pattern(terms.at(pattern).loss(), terms.at(pattern).pattern_number());
}

Equation mean_loss(const StepTerms& terms) {
  const Term total = sum_of(terms.batch_size(), [&](std::size_t k) { return loss_of_pattern(terms, k); });
  return {quantity(terms.loss().symbol, terms.losses().batch, false), mean_of(total, terms.batch_size())};
}

}  // namespace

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

Term slope_of(Activation activation, const Term& net, const Term& output, const Term& flat_spot) {
  switch (activation) {
    case Activation::sigmoid:
      return flat_spot.value == 0 ? output * (one() - output) : output * (one() - output) + flat_spot;
    case Activation::tanh:
      return one() - raised(output, constant(2));
    case Activation::relu:
    case Activation::leaky_relu:
      return cases({{one(), is_above(net, zero())}},
                   constant(activation == Activation::relu ? 0 : decimal_of(kLeak)));
    case Activation::linear:
    case Activation::step:
    case Activation::softmax:
      break;
  }
  return one();
}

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
    if (terms.is_masked(layer))
      section.groups.back().push_back(
          {terms.input(layer + 1, neuron), masked(terms.output(layer, neuron), terms, layer, neuron)});
  }
  if (terms.is_masked(layer))
    section.remark.emplace_back(
        " Dropout silences those whose mask is 0, and enlarges the others, so that the mean stays.");
  if (activation == Activation::softmax) section.groups.push_back(softmax_equations(terms, layer, sums));
  return section;
}

Section error_section(const StepTerms& terms) {
  Section section{terms.focus(Phase::error, terms.last_layer()), "The error"};
  section.remark = {terms.learning().loss == Loss::squared
                        ? "Half the squared distance between the targets and the outputs."
                        : "The cross-entropy between the targets and the outputs."};
  if (terms.is_weighted()) section.remark.emplace_back(" The weight of the pattern's class multiplies it.");
  section.groups.push_back(loss_equations(terms));
  return section;
}

Section backward_section(const StepTerms& terms, std::size_t layer) {
  Section section{terms.focus(Phase::backward, layer), "Backward: the deltas of " + terms.layer_title(layer)};
  section = (layer == terms.last_layer() ? output_deltas : hidden_deltas)(terms, std::move(section));
  if (!terms.by_chain_rule()) return section;
  // The last groups are the neurons'.
  const std::size_t neurons = terms.network().layers[layer].neurons();
  for (std::size_t k = 0; k < neurons; ++k) {
    section.groups[section.groups.size() - neurons + k].push_back(
        {terms.in_style(SheetStyle::recipe).delta(layer, k), -terms.delta(layer, k)});
  }
  return section;
}

Section result_section(const StepTerms& terms, std::size_t training_patterns) {
  const WorkedStep& step = terms.step();
  const bool dropout = terms.is_masked(0);
  const auto shown = [](double error) { return ValueOf{quantity({}, error, false)}; };
  Section section{terms.focus(Phase::result, terms.last_layer()), "The error after the step"};
  section.remark = {fmt::format("A second forward pass, with the new weights{}. The error goes from ",
                                dropout ? " and the same masks" : ""),
                    shown(step.before.batch), " to ", shown(step.after.batch), "."};
  if (terms.batch_size() < training_patterns && !terms.is_exercise()) {
    section.remark.insert(section.remark.end(),
                          {fmt::format(" Its mean over all {} patterns{} goes from ", training_patterns,
                                       dropout ? ", without dropout," : ""),
                           shown(step.before.all), " to ", shown(step.after.all), "."});
  }
  if (terms.batch_size() == 1) {
    section.groups.push_back(loss_equations(terms.after_update()));
    return section;
  }
  Equations each;
  for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern)
    each.push_back({loss_of_pattern(terms.after_update(), pattern)});
  section.groups = {{mean_loss(terms)}, std::move(each), {mean_loss(terms.after_update())}};
  return section;
}

}  // namespace mlpviz::algebra
