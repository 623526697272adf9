// --expect: conditions on the figures of a run or a sweep.
#pragma once

#include <string>
#include <vector>

#include "core/model/summary.h"

namespace mlpviz {

// Refuses a formula of --expect that cannot be read, or that names no figure. Only the names count.
void check_expectations(const std::vector<std::string>& formulas, const Figures& figures);

// A sentence for each formula that is false, or that needs a figure without a value.
std::vector<std::string> unmet_expectations(const std::vector<std::string>& formulas, const Figures& figures);

}  // namespace mlpviz
