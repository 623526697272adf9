// A loop over several threads.
#pragma once

#include <cstddef>
#include <functional>

namespace mlpviz {

// Calls `work(index)` for each index below `count`, handing the indices out in order.
// After an exception no new call starts, and the first exception is thrown again.
void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work);

}  // namespace mlpviz
