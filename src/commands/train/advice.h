// A diagnosis in words, with flags that suit the run.
#pragma once

#include <optional>

#include "commands/settings/settings.h"
#include "core/model/diagnosis.h"
#include "core/model/summary.h"
#include "core/train/recording.h"
#include "mlpviz/results.h"

namespace mlpviz {

// The flags after the sentence's "try" go together, and take the place of any of the same name.
std::optional<Diagnosis> diagnosis_with_advice(const Outcome& outcome, const Dataset& dataset,
                                               const Settings& settings);

// If most patterns of a rare class are missed: a sentence that says so, with what to try.
std::string rare_class_note(const RunSummary& summary, const Dataset& dataset);

// A run's figures, with both of those.
RunSummary advised_summary(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                           const Dataset& dataset);

}  // namespace mlpviz
