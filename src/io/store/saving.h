// Training may have taken hours, and is not lost to whatever follows it.
#pragma once

#include <functional>
#include <string_view>

#include "io/store/staged_folder.h"
#include "mlpviz/monitor.h"

namespace mlpviz {

// Saves the folder's files so far, and then does `work`. Any failure of that becomes an OutputError, which
// says where `what` is kept, and ends with `advice`.
void save_before(const std::function<void()>& work, StagedFolder& folder, std::string_view what,
                 std::string_view advice, const Monitor& monitor);

// Calls `work` until it says that it is done. Every so many seconds its token asks it to pause for `save`;
// after a slow save, later. A stop ends the work after a last save.
void work_and_save(const std::function<bool(const std::stop_token&)>& work, const std::function<void()>& save,
                   double seconds, const std::stop_token& stop);

}  // namespace mlpviz
