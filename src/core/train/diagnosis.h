// Whether a run failed, and why. docs/diagnoses.md states the rules.
#pragma once

#include <optional>
#include <vector>

#include "core/model/diagnosis.h"
#include "core/train/baselines.h"
#include "mlpviz/results.h"

namespace mlpviz {

// The epochs whose scores `diagnose` wants in an outcome's trend, rising.
std::vector<Epoch> trend_epochs(const Learning& learning);

// How a run falls short of the baselines.
enum class Shortfall { none, constant, neighbour, test_constant };
Shortfall shortfall_of(const Score& score, const Baselines& baselines);

// Of the trained epochs in the trend, the one with the lowest test error. The last must have test figures.
const Score& test_optimum(const Outcome& outcome);

struct Cause {
  Finding finding = Finding::stuck;
  std::size_t layer = 0;  // the one that is dead, saturated or alike
};

// Nothing for a run that did well, was interrupted or was not trained.
std::optional<Cause> diagnose(const Outcome& outcome, const Baselines& baselines, const Learning& learning);

}  // namespace mlpviz
