// The numbers of a step under the names that an explanation gives them.
#pragma once

#include <optional>

#include "commands/explain/algebra.h"
#include "commands/explain/decimals.h"
#include "commands/explain/worked_step.h"
#include "core/model/settings.h"

namespace mlpviz::algebra {

// A weight, or without an input the neuron's bias.
struct Parameter {
  std::size_t layer = 0;
  std::size_t neuron = 0;
  std::optional<std::size_t> input = {};
};

Term setting_term(std::string text, std::string tex, float value);
inline Term flat_spot_term(const Learning& learning) { return setting_term("c", "c", learning.flat_spot); }

// "b" and "h1" give b(h1) in plain text, and a subscript in TeX.
Symbol indexed(const Symbol& stem, const Symbol& index);

// The mark of a value after the step: w⁺.
Symbol renewed(const Symbol& stem);

// The mark of one pattern of a batch.
Term of_pattern(Term term, std::size_t pattern);

class StepTerms {
 public:
  StepTerms(const Settings& settings, const Walkthrough& walk, std::size_t step);

  const WorkedStep& step() const { return *step_; }
  const Network& network() const { return step_->trace.before; }
  const Learning& learning() const { return settings_->learning; }
  std::size_t last_layer() const { return network().layers.size() - 1; }
  std::size_t batch_size() const { return step_->batch.size(); }
  bool uses_thresholds() const { return settings_->explanation.notation == Notation::threshold; }
  bool is_exercise() const { return settings_->explanation.exercise; }
  bool is_perceptron() const { return network().layers.back().activation == Activation::step; }

  // What the first step starts from is given; what later ones start from is a result.
  bool starts_given() const { return index_ == 0; }

  Focus focus(Focus::Phase phase, std::size_t layer = 0) const { return {phase, index_, pattern_, layer}; }
  std::string layer_title(std::size_t layer) const;

  // The signals below are those of this pattern of the batch.
  StepTerms at(std::size_t pattern) const;
  std::size_t pattern_number() const { return step_->trace.patterns[pattern_] + 1; }

  Symbol name(std::size_t layer, std::size_t neuron) const;
  Term input(std::size_t layer, std::size_t index) const;
  Term sum(std::size_t layer, std::size_t neuron) const;
  Term output(std::size_t layer, std::size_t neuron) const;
  Term delta(std::size_t layer, std::size_t neuron) const;
  Term target(std::size_t neuron) const;
  Term loss() const;

  Term new_sum(std::size_t neuron) const;
  Term new_output(std::size_t neuron) const;
  Term new_loss() const;

  // In the threshold notation, a bias and all that has its sign are negated.
  double sign(const Parameter& parameter) const;
  static float entry(const Network& network, const Parameter& parameter);

  // "x1→h1", or "h1" for a bias.
  Symbol place(const Parameter& parameter) const;
  Symbol stem(const Parameter& parameter) const;
  Term weight(const Parameter& parameter) const;
  Term new_weight(const Parameter& parameter) const;
  Term gradient(const Parameter& parameter) const;

 private:
  const Settings* settings_;
  const WorkedStep* step_;
  std::size_t index_;
  std::size_t pattern_ = 0;
};

}  // namespace mlpviz::algebra
