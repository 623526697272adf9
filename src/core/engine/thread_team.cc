#include "core/engine/thread_team.h"

#include <omp.h>

#include <thread>

#include "core/engine/flush_denormals.h"

namespace mlpviz {

void ThreadTeam::run(const std::function<void(const Worker&)>& work) const {
  alignas(64) std::atomic<std::size_t> arrivals = 0;
#pragma omp parallel num_threads(static_cast <int>(threads_))
  {
    const FlushDenormals flush;
    Worker worker;
    worker.rank_ = static_cast<std::size_t>(omp_get_thread_num());
    worker.team_size_ = static_cast<std::size_t>(omp_get_num_threads());
    worker.arrivals_ = &arrivals;
    work(worker);
  }
}

// Meetings are microseconds apart: too close to sleep, as std::barrier does. OpenMP's barrier spins for
// milliseconds, which starves the awaited thread when other programs want the cores. So spin briefly, then
// yield.
void Worker::meet() const {
  const std::size_t everyone = (arrivals_->fetch_add(1) / team_size_ + 1) * team_size_;
  for (int spins = 0; arrivals_->load() < everyone; ++spins) {
    if (spins > 10000) std::this_thread::yield();
  }
}

}  // namespace mlpviz
