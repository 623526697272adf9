// The sections of a worked example, from the forward pass to the new weights.
#pragma once

#include "commands/explain/notation.h"
#include "commands/explain/sheet.h"

namespace mlpviz::algebra {

// The worked example of one or more steps. The results are the engine's; the formulas say how they arose.
Sheet explanation_of(const Walkthrough& walk, const Settings& settings, const Dataset& dataset);

// Its parts. Those of the two passes are for one pattern.
Section forward_section(const StepTerms& terms, std::size_t layer);
Section error_section(const StepTerms& terms);
Section backward_section(const StepTerms& terms, std::size_t layer);
Section update_section(const StepTerms& terms, std::size_t layer);
Section result_section(const StepTerms& terms, std::size_t training_patterns);

// The optimizer with its rates, as a sentence.
Phrase rule_phrase(const StepTerms& terms);

// A step moves each weight by the rate times its gradient, and by nothing else.
bool is_plain_descent(const Learning& learning);

// One number that an optimizer keeps for each weight.
struct MemorySlot {
  Symbol stem;
  std::string meaning;
  double factor = 1;     // from the engine's units
  bool directed = true;  // changes its sign with the weight's
  double start = 0;      // what the engine's 0 stands for
};
std::vector<MemorySlot> printed_memory(const Learning& learning);
std::vector<Term> memory_terms(const StepTerms& terms, const Parameter& parameter);

// Adds the equation of a quantity that the engine does not keep, and that shortens the formulas after it.
inline Term define(Equations& equations, Symbol symbol, Term formula) {
  equations.push_back({quantity(std::move(symbol), formula.value, false), std::move(formula), true});
  return equations.back().result;
}

// Any activation but softmax.
Term activated(Activation activation, const Term& net);

// Its derivative. That of a step or a softmax is no factor of a delta, and so is 1.
Term slope_of(Activation activation, const Term& net, const Term& output, const Term& flat_spot);

// A section's equations for whole matrices; none where it is too large for that, or has more to it than
// plain backpropagation.
std::vector<MatrixEquation> matrix_equations(const StepTerms& terms, const Focus& focus);

}  // namespace mlpviz::algebra
