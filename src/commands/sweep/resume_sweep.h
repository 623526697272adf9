// `mlpviz resume` for a sweep or a shard.
#pragma once

#include <optional>

#include "commands/sweep/setup.h"
#include "io/store/saved_state.h"
#include "mlpviz/sweep.h"

namespace mlpviz {

// Nothing if the sweep is complete.
std::optional<FinishedSweep> resume_sweep(const std::filesystem::path& folder, Options options,
                                          const Monitor& monitor);

// All that `sweep` does once it has its folder. It goes on from the `earlier` state, if there is one.
FinishedSweep sweep_into(StagedFolder& folder, const PreparedSweep& sweep, SavedState* earlier,
                         const Monitor& monitor);

}  // namespace mlpviz
