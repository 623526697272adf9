// Training a sweep's runs on all threads.
#pragma once

#include <span>

#include "commands/sweep/setup.h"

namespace mlpviz {

// Trains the runs with these rising numbers. After a stop, it gives those that had finished.
SweepRuns train_sweep(const PreparedSweep& sweep, std::span<const std::size_t> chosen,
                      const Monitor& monitor);

}  // namespace mlpviz
