// Success rates, quartiles and curves over the seeds of each combination.
#pragma once

#include <optional>
#include <vector>

#include "commands/sweep/plan.h"

namespace mlpviz {

// Wilson's 95% interval for the share of successes.
Interval wilson_interval(std::size_t successes, std::size_t trials);

// Interpolated between neighbours, as NumPy and R do by default. NaN stands for no value.
std::optional<Quartiles> quartiles_of(std::vector<double> values);

// A summary for each combination that has a finished run.
std::vector<GroupSummary> summarize_groups(const SweepPlan& plan, const SweepRuns& runs);

// Up to a few dozen round epochs below `limit`, about evenly spaced on a logarithmic axis.
std::vector<Epoch> usual_curve_epochs(Epoch limit);

}  // namespace mlpviz
