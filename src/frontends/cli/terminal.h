// All that the program prints: results, notes, errors and progress.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace mlpviz::cli {

// Writes to standard output. Throws OutputError if that fails, but gives false where the reader has left,
// as `head` does on purpose.
bool print_result(std::string_view text);

// Standard error: notes, errors, and a progress bar that makes way for them.
class Terminal {
 public:
  Terminal();

  void note(std::string_view text);
  void error(std::string_view text);

  // The bar appears only on a terminal, and only once a task has lasted.
  void progress(std::string_view task, double share_done);
  void clear_progress();

 private:
  using Clock = std::chrono::steady_clock;

  void print_line(std::string_view label, std::string_view colour, std::string_view text);

  bool interactive_;
  bool coloured_;
  bool bar_shown_ = false;
  std::string task_;
  Clock::time_point task_began_;
  Clock::time_point next_bar_;
};

}  // namespace mlpviz::cli
