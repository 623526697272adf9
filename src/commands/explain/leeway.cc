#include "commands/explain/leeway.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/explain/explanation.h"

namespace mlpviz::algebra {

Leeway::Leeway(const Walkthrough& walk, Settings settings, const Dataset& dataset)
    : digits_(std::min(static_cast<int>(settings.explanation.digits), std::numeric_limits<float>::digits10)) {
  settings.explanation.style = SheetStyle::recipe;
  settings.explanation.formulas = true;
  for (const Chapter& chapter : explanation_of(walk, settings, dataset).chapters) {
    for (const Section& section : chapter.sections) {
      // A sheet does not spell out its second forward pass.
      const StepTerms after =
          StepTerms(walk, section.focus.step, settings.learning, settings.explanation).after_update();
      for (std::size_t k = 0; section.focus.phase == Focus::Phase::result && k < after.batch_size(); ++k) {
        for (std::size_t layer = 0; layer <= after.last_layer(); ++layer)
          follow(forward_section(after.at(k), layer));
        follow(error_section(after.at(k)));
      }
      follow(section);
    }
  }
}

double Leeway::of(const Term& term) const {
  double drift = 0;
  if (term.operation != nullptr) {
    const Term& left = term.parts.front();
    const Term& right = term.parts.back();
    const double left_drift = of(left);
    const double right_drift = &right == &left ? 0 : of(right);
    for (const double a : {left.value - left_drift, left.value + left_drift}) {
      for (const double b : {right.value - right_drift, right.value + right_drift}) {
        const double moved = std::abs(value_from(term, a, b) - term.value);
        if (std::isfinite(moved)) drift = std::max(drift, moved);
      }
    }
  } else if (const auto known = drifts_.find(std::abs(term.value)); !term.given && known != drifts_.end()) {
    return known->second;
  }
  return after_rounding(term.value, drift);
}

double Leeway::rough_share() const { return std::clamp(30 * std::pow(10.0, -digits_), 0.001, 0.1); }

void Leeway::follow(const Section& section) {
  for (const Equations& group : section.groups) {
    for (const Equation& equation : group) {
      if (!equation.formula) continue;
      const double size = std::abs(equation.result.value);
      const double drift = of(*equation.formula) + std::abs(equation.formula->value - equation.result.value);
      // Over many steps the worst case outgrows all that really happens, and would let any number pass.
      const double most = std::min(100 * std::pow(10.0, -digits_), 0.5) * std::max(size, 1.0);
      drifts_[size] = std::max(drifts_[size], std::min(drift, most));
    }
  }
}

// A program may work in float32, and a student rounds each number that is written down.
double Leeway::after_rounding(double value, double drift) const {
  if (!std::isfinite(value)) return 0;
  drift += 2 * std::numeric_limits<float>::epsilon() * std::abs(value);
  const double rounded = std::max(std::abs(rounded_to(digits_, value - drift) - value),
                                  std::abs(rounded_to(digits_, value + drift) - value));
  return std::max(drift, rounded * (1 + 1e-6));
}

}  // namespace mlpviz::algebra
