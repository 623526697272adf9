// A run's settings and result in words, for the terminal.
#pragma once

#include <string>

#include "commands/settings/settings.h"
#include "core/model/summary.h"

namespace mlpviz {

// The settings in effect, the outcome, and a few given patterns beside the network's outputs.
std::string run_report(const Settings& settings, const Dataset& dataset, const Network& network,
                       const RunSummary& summary);

// How the run ended, its figures and the diagnosis.
std::string outcome_report(const RunSummary& summary, const Learning& learning);

// For a run that diverged: when, and what to change.
std::string divergence_advice(const RunSummary& summary);

}  // namespace mlpviz
