#include "terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <utility>

#include "core/base/error.h"

namespace mlpviz::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string duration_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

// Where standard error is broken, there is nobody to tell.
void print_aside(const std::string& text) { std::fputs(text.c_str(), stderr); }

}  // namespace

bool print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return true;
  if (errno == EPIPE) return false;
  fail_output("cannot write to standard output: {}", std::strerror(errno));
}

Terminal::Terminal()
    : interactive_(isatty(STDERR_FILENO) != 0 && environment("TERM") != "dumb"),
      coloured_(interactive_ && environment("NO_COLOR").empty()) {}

void Terminal::note(std::string_view text) { print_line("note:", "36", text); }
void Terminal::error(std::string_view text) { print_line("mlpviz:", "1;31", text); }

void Terminal::progress(std::string_view task, double share_done) {
  using namespace std::chrono_literals;
  if (!interactive_) return;
  const Clock::time_point now = Clock::now();
  if (task != task_) {
    task_ = task;
    task_began_ = now;
    next_bar_ = now + (bar_shown_ ? 0ms : 500ms);
  }
  if (now < next_bar_ || !(share_done > 0)) return;
  next_bar_ = now + 100ms;

  constexpr int kBarWidth = 30;
  const double share = std::min(share_done, 1.0);
  const int filled = static_cast<int>(share * kBarWidth);
  const double seconds_left = std::chrono::duration<double>(now - task_began_).count() * (1 - share) / share;
  print_aside(fmt::format("\r{} [{:#<{}}{:<{}}] {:3.0f}%, about {} left\x1b[K", task, "", filled, "",
                          kBarWidth - filled, 100 * share, duration_text(seconds_left)));
  bar_shown_ = true;
}

void Terminal::clear_progress() {
  if (std::exchange(bar_shown_, false)) print_aside("\r\x1b[K");
}

void Terminal::print_line(std::string_view label, std::string_view colour, std::string_view text) {
  clear_progress();
  // Messages quote users' files, whose control characters must not steer the terminal.
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
  print_aside(coloured_ ? fmt::format("\x1b[{}m{}\x1b[0m {}\n", colour, label, shown)
                        : fmt::format("{} {}\n", label, shown));
}

}  // namespace mlpviz::cli
