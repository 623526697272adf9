#include "core/base/parallel.h"

#include <algorithm>
#include <exception>

#ifdef _OPENMP
#include <omp.h>

#include <ctime>
#include <thread>
#endif

namespace mlpviz {

#ifdef _OPENMP

std::size_t usable_cores() {
  return static_cast<std::size_t>(std::min(omp_get_num_procs(), omp_get_max_threads()));
}

void run_team(std::size_t threads, const std::function<void(const Worker&)>& work) {
  alignas(64) std::atomic<std::size_t> arrivals = 0;
#pragma omp parallel num_threads(static_cast<int>(threads))
  work({static_cast<std::size_t>(omp_get_thread_num()), static_cast<std::size_t>(omp_get_num_threads()),
        &arrivals});
}

// Meetings are microseconds apart: too close to sleep, as std::barrier does. OpenMP's barrier spins for
// milliseconds, which starves the awaited thread when other programs want the cores. So spin briefly, then
// yield.
void Worker::wait_for_arrivals(std::size_t count) const {
  for (int spins = 0; arrivals->load() < count; ++spins) {
    if (spins > 10000) std::this_thread::yield();
  }
}

bool Team::rests() const { return omp_get_wtime() < rests_until_; }

void Team::run(std::size_t threads, const std::function<void(const Worker&)>& work) {
  constexpr double kTimeSlice = 0.003;
  const double start = omp_get_wtime();
  const std::clock_t used_before = std::clock();
  run_team(threads, work);
  const double used = static_cast<double>(std::clock() - used_before) / CLOCKS_PER_SEC;
  const double seconds = omp_get_wtime() - start;
  const double offered = seconds * static_cast<double>(std::min(threads, usable_cores()));
  if (used + kTimeSlice < 0.7 * offered) rests_until_ = start + 11 * seconds;
}

#else

std::size_t usable_cores() { return 1; }
void run_team(std::size_t /*threads*/, const std::function<void(const Worker&)>& work) { work({}); }
void Worker::wait_for_arrivals(std::size_t /*count*/) const {}
bool Team::rests() const { return rests_until_ > 0; }
void Team::run(std::size_t threads, const std::function<void(const Worker&)>& work) {
  run_team(threads, work);
}

#endif

void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work) {
  const std::size_t team = std::min(count, threads);
  if (team <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  run_team(team, [&](const Worker& /*worker*/) {
    try {
      for (std::size_t index = 0; !failed && (index = next++) < count;) work(index);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mlpviz
