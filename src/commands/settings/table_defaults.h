// The defaults for a table file: size, regularization and length follow its training part.
// docs/table-defaults.md gives the reasons, and the scores.
#pragma once

#include "commands/settings/settings.h"

namespace mlpviz {

// From 0, where near rows agree on the target, to 1, where they say nothing of each other. In hundredths.
double noise_of(const Dataset& dataset);

Settings defaults_for_a_table(const Dataset& dataset, double noise);

// The default dropout was meant for wide layers that learn from the start, and for steps that bear noise.
bool suits_dropout(const Settings& settings);

}  // namespace mlpviz
