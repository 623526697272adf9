#include "signals.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace mlpviz::cli {
namespace {

std::atomic<bool> has_work_to_save = false;
std::atomic<int> caught_signal = SIGINT;

[[noreturn]] void wait_for_signals(sigset_t signals, const std::stop_source& stop) {
  using Clock = std::chrono::steady_clock;
  int signal = 0;
  sigwait(&signals, &signal);
  caught_signal = signal;
  if (has_work_to_save) {
    stop.request_stop();
    // `timeout` and shells send one signal twice: to the process, and to its group.
    const Clock::time_point distinct = Clock::now() + std::chrono::milliseconds(500);
    do sigwait(&signals, &signal);
    while (Clock::now() < distinct);
  }
  std::_Exit(status_of_signal());
}

}  // namespace

std::stop_token watch_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source stop;
  std::thread(wait_for_signals, signals, stop).detach();
  return stop.get_token();
}

void finish_before_leaving() { has_work_to_save = true; }

int status_of_signal() { return 128 + caught_signal; }

}  // namespace mlpviz::cli
