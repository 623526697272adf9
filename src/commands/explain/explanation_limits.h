// What is too large to explain.
#pragma once

#include "core/model/settings.h"

namespace mlpviz {

// Refuses steps that cannot be taken, or that are too large, and says what would fit. What people are to
// read has narrower limits than JSON.
void check_explainable(const Network& network, const Settings& settings, const Dataset& dataset,
                       bool for_people);

}  // namespace mlpviz
