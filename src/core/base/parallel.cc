#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>

namespace mlpviz {

void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work) {
  const int team = static_cast<int>(std::min(count, threads));
  if (team <= 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel num_threads(team)
  try {
    for (std::size_t index = 0; !failed && (index = next++) < count;) work(index);
  } catch (...) {
    if (!failed.exchange(true)) failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mlpviz
