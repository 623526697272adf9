#pragma once

#include <optional>
#include <vector>

#include "model/dataset.h"
#include "model/diagnosis.h"
#include "model/results.h"

namespace mlpviz {

// The epochs whose errors `diagnose` wants in an outcome's trend, rising.
std::vector<Epoch> trend_epochs(const Learning& learning);

// For a run that trained until its epoch limit. Without a stop rule it has missed no goal, and gets a
// diagnosis only for a fault that no training mends.
std::optional<Diagnosis> diagnose(const Outcome& outcome, const Dataset& dataset, const Learning& learning);

}  // namespace mlpviz
