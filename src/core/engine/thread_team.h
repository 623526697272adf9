// Threads that share the matrix products of one network.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace mlpviz {

// One thread of a team. By default, the only one.
class Worker {
 public:
  struct Share {
    std::size_t begin;
    std::size_t end;
  };

  bool leads() const { return rank_ == 0; }
  std::size_t team_size() const { return team_size_; }
  Share share_of(std::size_t count) const {
    return team_size_ == 1 ? Share{0, count}
                           : Share{count * rank_ / team_size_, count * (rank_ + 1) / team_size_};
  }
  void wait_for_team() const {
    if (team_size_ > 1) meet();
  }

 private:
  friend class ThreadTeam;

  void meet() const;

  std::size_t rank_ = 0;
  std::size_t team_size_ = 1;
  std::atomic<std::size_t>* arrivals_ = nullptr;
};

class ThreadTeam {
 public:
  explicit ThreadTeam(std::size_t threads) : threads_(threads) {}

  // Runs `work` on every thread at once, each with its denormals flushed.
  void run(const std::function<void(const Worker&)>& work) const;

 private:
  std::size_t threads_;
};

}  // namespace mlpviz
