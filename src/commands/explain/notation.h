// The numbers of a step under the names that an explanation gives them.
#pragma once

#include <optional>

#include "commands/explain/algebra.h"
#include "commands/explain/decimals.h"
#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"
#include "core/model/parameter_names.h"
#include "core/views/common/naming.h"

namespace mlpviz::algebra {

Term setting_term(std::string text, std::string tex, float value);
inline Term eta_term(const Learning& learning) { return setting_term("η", R"(\eta)", learning.eta); }
inline Term flat_spot_term(const Learning& learning) { return setting_term("c", "c", learning.flat_spot); }

inline Term dropout_term(const Learning& learning) { return setting_term("P", "P", learning.dropout); }

// A symbol without a value, for a sentence or a heading.
inline Term named(Symbol symbol) { return {.symbol = std::move(symbol)}; }

// "b" and "h1" give b(h1) in plain text, and a subscript in TeX.
Symbol indexed(const Symbol& stem, const Symbol& index);

// The mark of a value after the step: w⁺.
Symbol renewed(const Symbol& stem);

// "W" and layer 0 give W⁽¹⁾.
Symbol in_layer(const Symbol& stem, std::size_t layer);

// ∂of/∂by.
Symbol partial(const Symbol& of, const Symbol& by);

// The mark of one pattern of a batch.
Term of_pattern(Term term, std::size_t pattern);

class StepTerms {
 public:
  StepTerms(const Walkthrough& walk, std::size_t step, const Learning& learning,
            const ExplanationSettings& explanation)
      : step_(&walk.steps[step]),
        index_(step),
        learning_(learning),
        explanation_(&explanation),
        style_(explanation.style) {
    learning_.eta = step_->trace.eta;
  }

  const WorkedStep& step() const { return *step_; }
  const Network& network() const { return step_->trace.before; }
  const Learning& learning() const { return learning_; }  // with this step's rate
  std::size_t last_layer() const { return network().layers.size() - 1; }
  std::size_t batch_size() const { return step_->batch.size(); }
  bool uses_thresholds() const { return explanation_->notation == Notation::threshold; }
  bool is_exercise() const { return explanation_->exercise; }
  std::size_t digits() const { return explanation_->digits; }
  bool has_formulas() const { return explanation_->formulas; }
  bool is_perceptron() const { return network().layers.back().activation == Activation::step; }

  StepTerms in_style(SheetStyle style) const;
  bool by_recipe() const { return style_ == SheetStyle::recipe; }
  bool by_chain_rule() const { return style_ == SheetStyle::chain_rule; }
  bool by_matrices() const { return style_ == SheetStyle::matrix; }

  // What the first step starts from is given; what later ones start from is a result.
  bool starts_given() const { return index_ == 0; }

  Focus focus(Focus::Phase phase, std::size_t layer = 0) const { return {phase, index_, pattern_, layer}; }
  std::string layer_title(std::size_t layer) const { return name_of_layer(network(), layer); }

  // The signals below are those of this pattern of the batch.
  StepTerms at(std::size_t pattern) const;
  std::size_t pattern_number() const { return step_->trace.patterns[pattern_] + 1; }
  bool is_own_pattern() const { return step_->trace.patterns.empty(); }

  // The sums, outputs and losses below are those under the new weights.
  StepTerms after_update() const;
  bool is_after_update() const { return after_update_; }

  Symbol name(std::size_t layer, std::size_t neuron) const;
  Term input(std::size_t layer, std::size_t index) const;
  Term sum(std::size_t layer, std::size_t neuron) const;
  Term output(std::size_t layer, std::size_t neuron) const;
  bool is_masked(std::size_t layer) const { return signals(layer).masks.rows > 0; }
  Term mask(std::size_t layer, std::size_t neuron) const;   // 0 or 1
  Term delta(std::size_t layer, std::size_t neuron) const;  // -∂E/∂net by the recipe, else +∂E/∂net
  Term target(std::size_t neuron) const;
  Term loss() const;
  bool is_weighted() const { return !step_->batch.weights.empty(); }
  Term class_weight() const;
  Term weighted(Term term) const { return is_weighted() ? class_weight() * std::move(term) : term; }
  const Losses& losses() const { return after_update_ ? step_->after : step_->before; }

  // The weights into a neuron, and then its bias.
  std::vector<Parameter> parameters(std::size_t layer, std::size_t neuron) const;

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
  const Signals& signals(std::size_t layer) const {
    return (after_update_ ? step_->layers_after : step_->trace.layers)[layer];
  }
  Symbol dated(const Symbol& stem) const { return after_update_ ? renewed(stem) : stem; }
  Symbol symbol_of(const Parameter& parameter, bool renew) const;

  const WorkedStep* step_;
  std::size_t index_;
  Learning learning_;
  const ExplanationSettings* explanation_;
  SheetStyle style_;
  std::size_t pattern_ = 0;
  bool after_update_ = false;
};

}  // namespace mlpviz::algebra
