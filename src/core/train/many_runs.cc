#include "core/train/many_runs.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "core/base/parallel.h"
#include "core/engine/flush_denormals.h"
#include "core/engine/layout_choice.h"
#include "core/train/diagnosis.h"

namespace mlpviz {
namespace {

struct TrackedRun : RunInFlight {
  std::size_t index;
};

bool stand_together(const Run& one, const Run& other) {
  return one.state.epoch == other.state.epoch && one.latest().position == other.latest().position;
}

// Runs that can go in lockstep, trained by one thread.
using RunGroup = std::vector<TrackedRun>;

// Hands out the runs in groups. A larger group refills its lanes better; the last are small, so that the
// threads end together.
class RunQueue {
 public:
  RunQueue(const Dataset& dataset, std::size_t count, const std::function<QueuedRun(std::size_t)>& run_at,
           std::size_t threads)
      : dataset_(dataset), count_(count), run_at_(run_at), threads_(threads) {}

  RunGroup next_group() {
    const std::lock_guard lock(mutex_);
    if (!has_waiting(0)) return {};
    const std::size_t lanes = Backend::network_lanes();
    const std::size_t left = count_ - waiting_.front().index;
    const std::size_t least = least_runs_for_lanes(waiting_.front().run, dataset_);
    const std::size_t most =
        least > lanes ? 1 : lanes * std::clamp<std::size_t>(left / lanes / (2 * threads_), 1, 16);
    std::size_t size = 1;
    const auto key = key_at(0);
    while (size < most && has_waiting(size) && key_at(size) == key) ++size;

    const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(size < least ? 1 : size);
    RunGroup group(std::make_move_iterator(waiting_.begin()), std::make_move_iterator(end));
    waiting_.erase(waiting_.begin(), end);
    return group;
  }

  // Those that it has looked at, and not handed out.
  std::deque<TrackedRun>& waiting() { return waiting_; }

 private:
  std::pair<LockstepKey, Epoch> key_at(std::size_t place) const {
    const Run& run = waiting_[place].run;
    return {lockstep_key(run.state.network, run.learning), waiting_[place].round_end};
  }

  bool has_waiting(std::size_t place) {
    if (place == waiting_.size() && queued_ < count_) {
      QueuedRun next = run_at_(queued_);
      if (!next.begun) next.begun = RunInFlight{Run{RunState{std::move(next.start)}, {}}};
      next.begun->run.learning = next.learning;
      waiting_.push_back({std::move(*next.begun), queued_++});
    }
    return place < waiting_.size();
  }

  const Dataset& dataset_;
  std::size_t count_;
  const std::function<QueuedRun(std::size_t)>& run_at_;
  std::size_t threads_;
  std::mutex mutex_;
  std::deque<TrackedRun> waiting_;
  std::size_t queued_ = 0;
};

// Trains a group in rounds. After each, the runs that go on are packed anew, so that few lanes are idle.
class GroupTrainer {
 public:
  GroupTrainer(RunGroup& group, const Dataset& dataset, std::span<const Epoch> sampled_epochs)
      : dataset_(dataset), example_(group.front().run), sampled_epochs_(sampled_epochs) {
    trend_epochs_ = trend_epochs(example_.learning);
    for (TrackedRun& tracked : group) {
      tracked.trend.reserve(trend_epochs_.size());
      tracked.errors.reserve(sampled_epochs_.size());
      running_.push_back(&tracked);
    }
  }

  // Returns the runs that a stop has left in flight.
  std::vector<TrackedRun*> train(const std::function<void(std::size_t, const FinishedRun&)>& finished,
                                 const std::stop_token& stop) {
    for (Epoch epoch = running_.front()->round_end; !running_.empty(); epoch = end_of_round(epoch)) {
      if (!advance(epoch, stop)) break;
      if (std::ranges::binary_search(trend_epochs_, epoch)) extend_trends();
      const bool sampled = std::ranges::binary_search(sampled_epochs_, epoch);
      std::erase_if(running_, [&](TrackedRun* tracked) {
        if (sampled && tracked->run.state.epoch == epoch)
          tracked->errors.push_back(measured(tracked->run, dataset_).error);
        const bool ended = tracked->run.state.status != Status::running;
        if (ended) finished(tracked->index, result_of(*tracked));
        return ended;
      });
    }
    return running_;
  }

 private:
  static Epoch first_after(Epoch epoch, std::span<const Epoch> epochs) {
    const auto found = std::ranges::upper_bound(epochs, epoch);
    return found == epochs.end() ? kLastEpoch : *found;
  }

  Epoch end_of_round(Epoch epoch) const {
    constexpr Epoch kUpdatesThatHideRepacking = 1000;
    const Epoch length = std::max(1 + kUpdatesThatHideRepacking / dataset_.train.size(), epoch / 16);
    return std::min({epoch + length, first_after(epoch, sampled_epochs_), first_after(epoch, trend_epochs_)});
  }

  // Says whether the round is complete. If not, its runs stand at different points, and some have ended.
  bool advance(Epoch until, const std::stop_token& stop) {
    std::vector<Run*> runs;
    for (TrackedRun* tracked : running_) {
      tracked->round_end = until;
      RunState& state = tracked->run.state;
      if (state.status == Status::interrupted) state.status = Status::running;
      if (state.status == Status::running && (state.epoch < until || until == 0))
        runs.push_back(&tracked->run);
    }
    const std::size_t least = least_runs_for_lanes(example_, dataset_);
    for (std::span<Run* const> left = runs; !left.empty();) {
      const std::size_t most = std::min(left.size(), Backend::network_lanes());
      std::size_t in_lanes = 1;
      while (in_lanes < most && stand_together(*left.front(), *left[in_lanes])) ++in_lanes;
      const bool together = in_lanes >= least;
      std::optional<LockstepTrainer>& lockstep = together ? together_ : alone_;
      if (!lockstep)
        lockstep.emplace(together ? Layout::networks : layout_alone(example_, dataset_), example_, dataset_);
      const std::size_t size = together ? in_lanes : 1;
      lockstep->advance(left.first(size), until, stop);
      const auto is_interrupted = [](const Run* run) { return run->state.status == Status::interrupted; };
      if (std::ranges::any_of(left.first(size), is_interrupted)) return false;
      left = left.subspan(size);
    }
    return true;
  }

  // Runs that share lanes are tested together: one by one, their tests would outlast their training.
  void extend_trends() {
    for (std::span<TrackedRun* const> left = running_; !left.empty();) {
      const std::span<TrackedRun* const> in_lanes =
          left.first(std::min(left.size(), Backend::network_lanes()));
      left = left.subspan(in_lanes.size());
      if (dataset_.test.size() > 0 && in_lanes.size() >= least_runs_for_lanes(example_, dataset_)) {
        test_together(in_lanes);
      } else {
        for (TrackedRun* tracked : in_lanes) tracked->trend.push_back(score_of(tracked->run, dataset_));
      }
    }
  }

  void test_together(std::span<TrackedRun* const> runs) {
    const FlushDenormals flush;
    const Learning& learning = example_.learning;
    if (!tester_)
      tester_ = Backend::build({Layout::networks, example_.state.network, learning, dataset_.test.size()});
    for (std::size_t k = 0; k < runs.size(); ++k) tester_->load(k, runs[k]->run.state, learning);
    std::vector<Metrics> tests(runs.size());
    tester_->measure(dataset_.test, dataset_.coding, tests, nullptr);
    for (std::size_t k = 0; k < runs.size(); ++k) {
      Run& run = runs[k]->run;
      runs[k]->trend.push_back({run.state.epoch, measured(run, dataset_), if_finite(tests[k])});
    }
  }

  FinishedRun result_of(TrackedRun& tracked) const {
    RunState& state = tracked.run.state;
    const bool is_scored = tracked.trend.back().epoch == state.epoch && dataset_.validation.size() == 0;
    const Score score = is_scored ? tracked.trend.back() : score_of(tracked.run, dataset_);
    std::optional<Snapshot> best = best_snapshot(tracked.run, dataset_);
    Outcome outcome{state.status,
                    {score, std::move(state.network), {}, {}},
                    std::move(tracked.trend),
                    std::move(best),
                    tracked.run.learning.keep};
    tracked.errors.resize(sampled_epochs_.size(), score.train.error);
    return {std::move(outcome), std::move(tracked.errors)};
  }

  const Dataset& dataset_;
  const Run example_;
  std::span<const Epoch> sampled_epochs_;
  std::vector<Epoch> trend_epochs_;
  std::vector<TrackedRun*> running_;
  std::optional<LockstepTrainer> together_;
  std::optional<LockstepTrainer> alone_;
  std::unique_ptr<Backend> tester_;
};

}  // namespace

std::map<std::size_t, RunInFlight> train_many(
    const Dataset& dataset, std::size_t count, const std::function<QueuedRun(std::size_t)>& run_at,
    std::span<const Epoch> sampled_epochs,
    const std::function<void(std::size_t, const FinishedRun&)>& finished, std::size_t threads,
    const std::stop_token& stop) {
  RunQueue queue(dataset, count, run_at, threads);
  std::map<std::size_t, RunInFlight> in_flight;
  std::mutex mutex;
  // There are at most as many groups as runs.
  parallel_for(count, threads, [&](std::size_t /*turn*/) {
    if (stop.stop_requested()) return;
    RunGroup group = queue.next_group();
    if (group.empty()) return;
    for (TrackedRun* tracked : GroupTrainer(group, dataset, sampled_epochs).train(finished, stop)) {
      const std::lock_guard lock(mutex);
      in_flight.emplace(tracked->index, std::move(*tracked));
    }
  });
  for (TrackedRun& tracked : queue.waiting()) in_flight.emplace(tracked.index, std::move(tracked));
  return in_flight;
}

}  // namespace mlpviz
