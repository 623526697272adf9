// What is too large to explain.
#pragma once

#include "commands/settings/settings.h"

namespace mlpviz {

// Refuses steps that cannot be taken, or that are too large, and says what would fit. What people are to
// read has narrower limits than JSON.
void check_explainable(const Network& network, const ExplanationSettings& explanation, std::size_t batch,
                       std::size_t patterns, bool for_people, std::size_t sheets);

}  // namespace mlpviz
