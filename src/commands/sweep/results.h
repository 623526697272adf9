// The last step of a sweep or a merge: summing up, writing the folder and reporting.
#pragma once

#include "commands/sweep/sweep_file.h"
#include "io/store/staged_folder.h"
#include "mlpviz/sweep.h"

namespace mlpviz {

// Refuses now, before the work, a formula of --expect that cannot be read.
void check_sweep_expectations(const SweepPlan& plan);

// The files that the sweep may write.
std::vector<std::string> sweep_file_names(const SweepFile& sweep);

// Writes all that follows from the runs, commits the folder and judges the expectations.
FinishedSweep conclude_sweep(const SweepFile& sweep, const SweepRuns& runs, StagedFolder& folder,
                             const Monitor& monitor);

}  // namespace mlpviz
