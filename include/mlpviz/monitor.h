// Progress, notes and stopping, for work that takes long.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

namespace mlpviz {

// How a caller follows and ends long work. The callbacks are never called by two threads at once.
struct Monitor {
  std::function<void(std::string_view note)> note = [](std::string_view) {};
  std::function<void(std::string_view task, double share_done)> progress = [](std::string_view, double) {};
  std::stop_token stop = {};
  // Called before the first file is made. Until then, ending the process loses nothing and leaves nothing
  // behind; from then on, `stop` is the way to end the work.
  std::function<void()> before_writing = [] {};
};

}  // namespace mlpviz
