#include "commands/explain/explanation.h"

// The gradients and the new weights. The engine's rules are in core/engine/simd/optimizers-inl.h; they work
// with the descent, and these with the gradient g, as most books do.
namespace mlpviz::algebra {
namespace {

Term momentum_term(const Learning& learning) { return setting_term("α", R"(\alpha)", learning.momentum); }
Term decay_term(const Learning& learning) { return setting_term("λ", R"(\lambda)", learning.decay); }
Term l1_term(const Learning& learning) { return setting_term("κ", R"(\kappa)", learning.l1); }
Term eta_before_term(const StepTerms& terms) {
  return setting_term("η′", R"(\eta')", terms.step().eta_before);
}
bool eta_has_changed(const StepTerms& terms) { return terms.step().eta_before != terms.learning().eta; }
Term update_number(const StepTerms& terms) {
  return quantity({"k", "k"}, static_cast<double>(terms.step().trace.update), true);
}
Term rule_constant(float value) { return constant(decimal_of(value)); }

Term with_its_value(const Term& term) { return is_equal(term, constant(term.value)); }

bool follows_plain_perceptron_rule(const StepTerms& terms) {
  return terms.is_perceptron() && terms.by_recipe() && terms.batch_size() == 1 &&
         is_plain_descent(terms.learning());
}

// Writes the equations that take one parameter to its new value.
class WeightUpdate {
 public:
  WeightUpdate(const StepTerms& terms, const Parameter& parameter)
      : terms_(terms),
        learning_(terms.learning()),
        parameter_(parameter),
        eta_(eta_term(learning_)),
        old_(memory_terms(terms, parameter)),
        new_(memory_terms(terms.after_update(), parameter)) {}

  Equations equations() && {
    const Term formula = follows_plain_perceptron_rule(terms_) ? perceptron() : moved(penalized(gradient()));
    add(terms_.new_weight(parameter_), formula);
    return std::move(equations_);
  }

 private:
  Term weight() const { return terms_.weight(parameter_); }

  Term add(const Term& result, Term formula) {
    equations_.push_back({result, std::move(formula)});
    return result;
  }

  Term add_helper(const Symbol& stem, const Term& formula) {
    return define(equations_, indexed(stem, terms_.place(parameter_)), formula);
  }

  Term perceptron() const {
    const Term change = eta_ * terms_.delta(parameter_.layer, parameter_.neuron);
    if (parameter_.input) return weight() + change * terms_.input(parameter_.layer, *parameter_.input);
    return terms_.uses_thresholds() ? weight() - change : weight() + change;
  }

  // The last link of the chain, for one pattern.
  Term sum_by_weight(const StepTerms& one, const auto& marked) {
    const Symbol link = partial(one.sum(parameter_.layer, parameter_.neuron).symbol, weight().symbol);
    if (!parameter_.input) return quantity(link, terms_.sign(parameter_), true);
    return define(equations_, marked(named(link)).symbol,
                  marked(one.input(parameter_.layer, *parameter_.input)));
  }

  Term gradient() {
    const std::size_t count = terms_.batch_size();
    Term total = sum_of(count, [&](std::size_t pattern) {
      const StepTerms one = terms_.at(pattern);
      const auto marked = [&](const Term& term) {
        return count == 1 ? term : of_pattern(term, one.pattern_number());
      };
      const Term delta = marked(one.delta(parameter_.layer, parameter_.neuron));
      if (terms_.by_chain_rule()) return delta * sum_by_weight(one, marked);
      return parameter_.input ? delta * marked(one.input(parameter_.layer, *parameter_.input)) : delta;
    });
    if (count > 1) total = mean_of(total, count);
    return add(terms_.gradient(parameter_),
               terms_.by_recipe() && terms_.sign(parameter_) > 0 ? -total : total);
  }

  Term penalized(Term gradient) {
    if (!parameter_.input || (learning_.decay == 0 && learning_.l1 == 0)) return gradient;
    if (learning_.decay != 0) gradient = gradient + decay_term(learning_) * weight();
    if (learning_.l1 != 0) gradient = gradient + l1_term(learning_) * sign_of(weight());
    return add_helper({"g", "g"}, gradient);
  }

  Term moved(Term gradient) {
    // A derivative's long name would not read well as a part of a longer formula.
    if (!has_velocity(learning_.optimizer) && !equations_.back().helper)
      gradient = add_helper({"g", "g"}, gradient);
    switch (learning_.optimizer) {
      case Optimizer::nesterov:
        return weight() + momentum_term(learning_) * velocity(gradient) - eta_ * gradient;
      case Optimizer::rmsprop:
        return scaled_step(gradient, running_mean(0, raised(gradient, constant(2)), kRmsPropPersistence));
      case Optimizer::adam:
        return adam(gradient);
      case Optimizer::rprop:
        return rprop(gradient);
      case Optimizer::quickprop:
        return quickprop(gradient);
      case Optimizer::sgd:
        break;
    }
    return old_.empty() ? weight() - eta_ * gradient : weight() + velocity(gradient);
  }

  Term velocity(const Term& gradient) {
    Term kept = momentum_term(learning_) * old_[0];
    if (eta_has_changed(terms_)) kept = std::move(kept) * (eta_ / eta_before_term(terms_));
    return add(new_[0], std::move(kept) - eta_ * gradient);
  }

  Term running_mean(std::size_t slot, const Term& value, double persistence) {
    return add(new_[slot], constant(persistence) * old_[slot] +
                               rule_constant(static_cast<float>(1 - persistence)) * value);
  }

  Term scaled_step(const Term& direction, const Term& square) const {
    return weight() - eta_ * (direction / (square_root(square) + rule_constant(kEpsilon)));
  }

  Term adam(const Term& gradient) {
    const Term update = update_number(terms_);
    const auto corrected = [&](const Symbol& stem, const Term& mean, double persistence) {
      return add_helper(stem, mean / (constant(1) - raised(constant(persistence), update)));
    };
    const Term mean = running_mean(0, gradient, kAdamBeta1);
    const Term square = running_mean(1, raised(gradient, constant(2)), kAdamBeta2);
    const Term direction = corrected({"M", "M"}, mean, kAdamBeta1);
    return scaled_step(direction, corrected({"S", "S"}, square, kAdamBeta2));
  }

  Term rprop(const Term& gradient) {
    const Term overshot = is_above(gradient * old_[0], constant(0));
    const Term factor = add_helper(
        {"r", "r"}, cases({{rule_constant(kRpropGrowth), is_below(gradient * old_[0], constant(0))},
                           {rule_constant(kRpropShrinkage), overshot}},
                          constant(1)));
    const Term size = add(new_[1], smaller_of(larger_of(factor * old_[1], rule_constant(kRpropLeastStep)),
                                              rule_constant(kRpropLargestStep)));
    return weight() + add(new_[0], cases({{constant(0), overshot}}, -sign_of(gradient))) * size;
  }

  Term quickprop(const Term& gradient) {
    const Term& previous = old_[0];
    const Term& change = old_[1];
    const Term most = rule_constant(kQuickpropGrowth);
    const Term too_far =
        is_below((rule_constant(1 + kQuickpropGrowth) * gradient - most * previous) * change, constant(0));
    const Term growth =
        add_helper({"r", "r"}, cases({{most, too_far}, {constant(0), is_equal(gradient, previous)}},
                                     gradient / (previous - gradient)));
    const Term push = add_helper(
        {"u", "u"}, cases({{constant(0), is_above(gradient * change, constant(0))}}, eta_ * gradient));
    add(new_[0], gradient);
    return weight() + add(new_[1], growth * change - push);
  }

  const StepTerms& terms_;
  const Learning& learning_;
  Parameter parameter_;
  Term eta_;
  std::vector<Term> old_;  // the optimizer's memory
  std::vector<Term> new_;
  Equations equations_;
};

}  // namespace

std::vector<MemorySlot> printed_memory(const Learning& learning) {
  const double eta = decimal_of(learning.eta);
  const MemorySlot square{{"s", "s"}, "the running mean of its squared gradient", 1, false};
  switch (learning.optimizer) {
    case Optimizer::sgd:
      if (learning.momentum == 0) break;
      return {{{"v", "v"}, learning.schedule == Schedule() ? "its last change" : "its velocity", eta}};
    case Optimizer::nesterov:
      return {{{"v", "v"}, "its velocity", eta}};
    case Optimizer::rmsprop:
      return {square};
    case Optimizer::adam:
      return {{{"m", "m"}, "the running mean of its gradient", -1}, square};
    case Optimizer::rprop:
      return {{{"d", "d"}, "the direction of its last change"},
              {{"Δ", R"(\Delta)"}, "the size of its step", 1, false, eta}};
    case Optimizer::quickprop:
      return {{{"p", "p"}, "its previous gradient", -1}, {{"v", "v"}, "its last change"}};
  }
  return {};
}

bool is_plain_descent(const Learning& learning) {
  return printed_memory(learning).empty() && learning.decay == 0 && learning.l1 == 0;
}

std::vector<Term> memory_terms(const StepTerms& terms, const Parameter& parameter) {
  const bool after = terms.is_after_update();
  std::vector<Term> kept;
  const std::vector<Network>& memory = after ? terms.step().trace.memory : terms.step().memory_before;
  Learning then = terms.learning();
  if (!after) then.eta = terms.step().eta_before;
  for (const MemorySlot& slot : printed_memory(then)) {
    const double stored = decimal_of(StepTerms::entry(memory[kept.size()], parameter));
    const double value = stored * slot.factor * (slot.directed ? terms.sign(parameter) : 1);
    kept.push_back(quantity(indexed(after ? renewed(slot.stem) : slot.stem, terms.place(parameter)),
                            stored == 0 ? slot.start : value, !after && terms.starts_given()));
  }
  return kept;
}

Phrase rule_phrase(const StepTerms& terms) {
  const Learning& learning = terms.learning();
  const bool plain = learning.optimizer == Optimizer::sgd;
  const std::string rule = terms.is_perceptron() ? "the perceptron rule" : "gradient descent";
  Phrase phrase{"It learns by " + (plain ? rule : name_of(learning.optimizer))};
  std::vector<std::pair<std::string, Term>> rates{
      {learning.optimizer == Optimizer::rprop ? "first step" : "learning rate", eta_term(learning)}};
  if (learning.optimizer == Optimizer::nesterov || (plain && learning.momentum != 0))
    rates.emplace_back("momentum", momentum_term(learning));
  if (learning.decay != 0) rates.emplace_back("weight decay", decay_term(learning));
  if (learning.l1 != 0) rates.emplace_back("L1 penalty", l1_term(learning));
  if (learning.flat_spot != 0) rates.emplace_back("flat-spot term", flat_spot_term(learning));
  if (learning.dropout != 0) rates.emplace_back("dropout", dropout_term(learning));
  for (std::size_t k = 0; k < rates.size(); ++k) {
    const std::string joint = k == 0 ? ", with" : k + 1 == rates.size() ? " and" : ",";
    phrase.insert(phrase.end(), {joint + " the " + rates[k].first + " ", with_its_value(rates[k].second)});
  }
  phrase.emplace_back(".");
  if (learning.schedule != Schedule())
    phrase.emplace_back(
        fmt::format(" A {} schedule sets the rate of each epoch.", name_of(learning.schedule.kind)));
  if (terms.is_weighted())
    phrase.insert(phrase.end(), {" Each pattern's loss has the weight ", named(terms.class_weight().symbol),
                                 " of its class."});
  if (learning.freeze_biases)
    phrase.emplace_back(terms.uses_thresholds() ? " The thresholds stay fixed." : " The biases stay fixed.");
  for (const MemorySlot& slot : printed_memory(learning)) {
    phrase.insert(phrase.end(),
                  {" Each weight keeps ", named(slot.stem),
                   ", " + slot.meaning + ", which training starts at ", constant(slot.start), "."});
  }
  return phrase;
}

Section update_section(const StepTerms& terms, std::size_t layer) {
  Section section{terms.focus(Focus::Phase::update, layer), "New weights into " + terms.layer_title(layer)};
  section.remark = {
      follows_plain_perceptron_rule(terms)
          ? "A wrong output moves each weight by its input, towards the target. A right one moves none."
      : terms.by_chain_rule() ? "A weight reaches the error through its neuron's sum, whose derivative by it "
                                "is the signal at its start."
      : terms.by_matrices()
          ? "A weight's gradient is the delta at its end, times the signal at its start."
          : "A weight's gradient is minus the delta at its end, times the signal at its start."};
  if (!terms.learning().freeze_biases)
    section.remark.emplace_back(terms.uses_thresholds() ? " A threshold is a weight from a constant -1."
                                                        : " A bias is a weight from a constant 1.");
  if (terms.batch_size() > 1) section.remark.emplace_back(" A batch takes the mean over its patterns.");
  if (terms.learning().schedule != Schedule())
    section.remark.insert(section.remark.end(),
                          {" In this epoch, ", with_its_value(eta_term(terms.learning())), "."});
  if (eta_has_changed(terms) && has_velocity(terms.learning().optimizer) &&
      !printed_memory(terms.learning()).empty())
    section.remark.insert(section.remark.end(), {" The velocity shrinks with the rate, which was ",
                                                 with_its_value(eta_before_term(terms)), "."});
  if (terms.learning().optimizer == Optimizer::adam)
    section.remark.insert(section.remark.end(),
                          {" This is update ", with_its_value(update_number(terms)), "."});
  for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
    for (const Parameter& parameter : terms.parameters(layer, neuron)) {
      if (parameter.input || !terms.learning().freeze_biases)
        section.groups.push_back(WeightUpdate(terms, parameter).equations());
    }
  }
  return section;
}

}  // namespace mlpviz::algebra
