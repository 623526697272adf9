#include "signals.h"

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace mlpviz::cli {
namespace {

std::atomic<bool> has_work_to_save = false;
std::atomic<int> caught_signal = 0;

void wait_for_signals(sigset_t signals, const std::stop_source& stop) {
  using Clock = std::chrono::steady_clock;
  int signal = 0;
  sigwait(&signals, &signal);
  caught_signal = signal;
  if (has_work_to_save) {
    stop.request_stop();
    // `timeout` and shells send one signal twice: to the process, and to its group. A closing terminal
    // may repeat SIGHUP later, which is nobody's impatience.
    const Clock::time_point distinct = Clock::now() + std::chrono::milliseconds(500);
    do sigwait(&signals, &signal);
    while (Clock::now() < distinct || signal == SIGHUP);
  }
  die_if_signalled();
}

}  // namespace

std::stop_token watch_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const std::stop_source stop;
  std::thread(wait_for_signals, signals, stop).detach();
  return stop.get_token();
}

void finish_before_leaving() { has_work_to_save = true; }

void die_if_signalled() {
  const int signal = caught_signal;
  if (signal == 0) return;
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  std::raise(signal);
  std::_Exit(128 + signal);  // the first process of a container survives its own signals
}

}  // namespace mlpviz::cli
