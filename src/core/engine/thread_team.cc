#include "core/engine/thread_team.h"

#include <omp.h>

#include <thread>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

namespace mlpviz {
namespace {

#if defined(__x86_64__)
constexpr unsigned kFlushBits = 0x8040;  // flush to zero, denormals are zero
unsigned float_mode() { return _mm_getcsr(); }
void set_float_mode(unsigned mode) { _mm_setcsr(mode); }
#elif defined(__aarch64__)
constexpr unsigned kFlushBits = 1U << 24;
unsigned float_mode() { return __builtin_aarch64_get_fpcr(); }
void set_float_mode(unsigned mode) { __builtin_aarch64_set_fpcr(mode); }
#else
#error "mlpviz runs on x86-64 and AArch64"
#endif

}  // namespace

FlushDenormals::FlushDenormals() : callers_mode_(float_mode()) { set_float_mode(callers_mode_ | kFlushBits); }
FlushDenormals::~FlushDenormals() { set_float_mode(callers_mode_); }

void Worker::in_crew(std::size_t threads, const std::function<void(const Worker&)>& work) {
  alignas(64) std::atomic<std::size_t> arrivals = 0;
#pragma omp parallel num_threads(static_cast <int>(threads))
  {
    const FlushDenormals flush;
    Worker worker;
    worker.rank_ = static_cast<std::size_t>(omp_get_thread_num());
    worker.crew_size_ = static_cast<std::size_t>(omp_get_num_threads());
    worker.arrivals_ = &arrivals;
    work(worker);
  }
}

// Meetings are microseconds apart: too close to sleep, as std::barrier does. OpenMP's barrier spins for
// milliseconds, which starves the awaited thread when other programs want the cores. So spin briefly, then
// yield.
void Worker::meet() const {
  const std::size_t everyone = (arrivals_->fetch_add(1) / crew_size_ + 1) * crew_size_;
  for (int spins = 0; arrivals_->load() < everyone; ++spins) {
    if (spins > 10000) std::this_thread::yield();
  }
}

}  // namespace mlpviz
