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

// What the optimizer has kept of a parameter from earlier steps.
std::vector<Symbol> kept_stems(const Learning& learning);
std::vector<Term> kept_terms(const StepTerms& terms, const Parameter& parameter);

// The weights into a neuron, and then its bias.
std::vector<Parameter> parameters_of(const StepTerms& terms, std::size_t layer, std::size_t neuron);

}  // namespace mlpviz::algebra
