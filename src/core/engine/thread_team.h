#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace mlpviz {

// While it lives, this thread treats denormal numbers as zero; they would slow a saturated network tenfold.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  unsigned callers_mode_;
};

// One of the threads that share a network's products.
class Worker {
 public:
  struct Share {
    std::size_t begin;
    std::size_t end;
  };

  // Runs `work` on every thread of a crew at once.
  static void in_crew(std::size_t threads, const std::function<void(const Worker&)>& work);

  bool leads() const { return rank_ == 0; }
  std::size_t crew_size() const { return crew_size_; }
  Share share_of(std::size_t count) const {
    return crew_size_ == 1 ? Share{0, count}
                           : Share{count * rank_ / crew_size_, count * (rank_ + 1) / crew_size_};
  }
  void wait_for_crew() const {
    if (crew_size_ > 1) meet();
  }

 private:
  void meet() const;

  std::size_t rank_ = 0;
  std::size_t crew_size_ = 1;
  std::atomic<std::size_t>* arrivals_ = nullptr;
};

}  // namespace mlpviz
