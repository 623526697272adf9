// What a signal does to the program: it saves its work, and then dies by that signal.
#pragma once

#include <stop_token>

namespace mlpviz::cli {

// Takes over Ctrl-C, SIGTERM and SIGHUP, unless they were inherited as ignored, and makes a closed pipe or a
// file size limit an error of the write. Call it before any thread starts.
std::stop_token watch_signals();

// Until this is called there is nothing to save, and a signal ends the program at once.
// From then on it asks the work to stop, and only a repeated signal ends the program.
void finish_before_leaving();

// Returns only if no signal has come. A shell leaves its loop for a command that died by Ctrl-C, and not for
// one that exited with 130.
void die_if_signalled();

}  // namespace mlpviz::cli
