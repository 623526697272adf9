// Work on several threads. No other file starts any for its work, and without OpenMP this one starts none.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace mlpviz {

// One thread of a team. By default, the only one.
struct Worker {
  struct Share {
    std::size_t begin;
    std::size_t end;
  };

  std::size_t rank = 0;
  std::size_t team_size = 1;
  std::atomic<std::size_t>* arrivals = nullptr;  // of the whole team, at all its meetings so far

  bool leads() const { return rank == 0; }
  Share share_of(std::size_t count) const {
    return team_size == 1 ? Share{0, count} : Share{count * rank / team_size, count * (rank + 1) / team_size};
  }
  void wait_for_team() const {
    if (team_size > 1) wait_for_arrivals((arrivals->fetch_add(1) / team_size + 1) * team_size);
  }

  // A team that never meets can take turns instead, which count from 0.
  bool has_turn(std::size_t turn) const { return team_size == 1 || turn % team_size == rank; }
  void wait_for_turns_before(std::size_t turn) const {
    if (team_size > 1) wait_for_arrivals(turn);
  }
  void end_turn() const {
    if (team_size > 1) arrivals->fetch_add(1);
  }

 private:
  void wait_for_arrivals(std::size_t count) const;
};

// The cores that this process may run on, within OMP_NUM_THREADS.
std::size_t usable_cores();

// Runs `work` on each thread of a team at once. The team may be smaller than `threads`. `work` may not throw.
void run_team(std::size_t threads, const std::function<void(const Worker&)>& work);

// A team whose cores other programs take mostly waits for its own members, and one thread would be faster. So
// after such work it rests ten times as long.
class Team {
 public:
  bool rests() const;
  void run(std::size_t threads, const std::function<void(const Worker&)>& work);

 private:
  double rests_until_ = 0;
};

// Calls `work(index)` for each index below `count`, handing the indices out in order.
// After an exception no new call starts, and the first exception is thrown again.
void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work);

}  // namespace mlpviz
