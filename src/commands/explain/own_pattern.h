// A pattern of one's own, from --input and --want.
#pragma once

#include "commands/settings/experiment.h"

namespace mlpviz {

// What `explain` works on. Without other data, the pattern is all the data that there is.
Experiment experiment_to_explain(Options options, const Monitor& monitor);

// The data with that pattern as its only one. Refuses a pattern that does not fit it.
Dataset with_own_pattern(Dataset dataset, const Settings& settings);

}  // namespace mlpviz
