#pragma once

#include <stop_token>

namespace mlpviz::cli {

// Takes over Ctrl-C and SIGTERM, and makes a closed pipe or a file size limit an error of the write.
// Call it before any thread starts.
std::stop_token watch_signals();

// Until this is called there is nothing to save, and a signal ends the program at once.
// From then on it asks the work to stop, and only a repeated signal ends the program.
void finish_before_leaving();

// 130 or 143.
int status_of_signal();

}  // namespace mlpviz::cli
