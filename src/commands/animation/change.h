// How much a run's pictures change from epoch to epoch, so that frames go where things happen.
#pragma once

#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// For each snapshot of the history's path: the share of the run's visible change that lies behind it.
// It rises strictly, from 0 to 1.
std::vector<double> change_along(const History& history, const Dataset& dataset);

}  // namespace mlpviz
