#include "core/train/cohort.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "core/base/parallel.h"
#include "core/engine/layout_choice.h"
#include "core/engine/thread_team.h"
#include "core/model/settings.h"
#include "core/train/diagnosis.h"

namespace mlpviz {
namespace {

struct Member {
  std::size_t index;
  Runner runner;
  std::vector<double> errors = {};
  std::vector<Score> trend = {};
};

// Runs that keep step, trained by one thread.
using Pool = std::vector<Member>;

// Hands out the runs in pools. A larger pool refills its lanes better; the last are small, so that the
// threads end together.
class Dealer {
 public:
  Dealer(const Dataset& dataset, std::size_t count, const std::function<Entrant(std::size_t)>& entrant,
         std::size_t threads)
      : dataset_(dataset), count_(count), entrant_(entrant), threads_(threads) {}

  Pool next_pool() {
    const std::lock_guard lock(mutex_);
    if (!has_waiting(0)) return {};
    const std::size_t lanes = Machine::network_lanes();
    const std::size_t left = count_ - waiting_.front().index;
    const std::size_t least = least_runs_for_lanes(waiting_.front().runner, dataset_);
    const std::size_t most =
        least > lanes ? 1 : lanes * std::clamp<std::size_t>(left / lanes / (2 * threads_), 1, 16);
    std::size_t size = 1;
    while (size < most && has_waiting(size) && keep_step(waiting_.front().runner, waiting_[size].runner))
      ++size;

    const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(size < least ? 1 : size);
    Pool pool(std::make_move_iterator(waiting_.begin()), std::make_move_iterator(end));
    waiting_.erase(waiting_.begin(), end);
    return pool;
  }

 private:
  bool has_waiting(std::size_t place) {
    if (place == waiting_.size() && entered_ < count_) {
      Entrant entrant = entrant_(entered_);
      waiting_.push_back({entered_++, {{std::move(entrant.start)}, entrant.learning}});
    }
    return place < waiting_.size();
  }

  const Dataset& dataset_;
  std::size_t count_;
  const std::function<Entrant(std::size_t)>& entrant_;
  std::size_t threads_;
  std::mutex mutex_;
  std::deque<Member> waiting_;
  std::size_t entered_ = 0;
};

// Trains a pool in rounds. After each, the runs that go on close ranks, so that few lanes are idle.
class Heat {
 public:
  Heat(Pool& pool, const Dataset& dataset, std::span<const Epoch> sampled_epochs)
      : dataset_(dataset), model_(pool.front().runner), sampled_epochs_(sampled_epochs) {
    trend_epochs_ = trend_epochs(model_.learning);
    for (Member& member : pool) {
      member.trend.reserve(trend_epochs_.size());
      member.errors.reserve(sampled_epochs_.size());
      running_.push_back(&member);
    }
  }

  void run(const std::function<void(std::size_t, const Finisher&)>& finished, const std::stop_token& stop) {
    for (Epoch epoch = 0; !running_.empty(); epoch = end_of_round(epoch)) {
      advance(epoch, stop);
      if (stop.stop_requested()) return;
      if (std::ranges::binary_search(trend_epochs_, epoch)) extend_trends();
      const bool sampled = std::ranges::binary_search(sampled_epochs_, epoch);
      std::erase_if(running_, [&](Member* member) {
        if (sampled) member->errors.push_back(measured(member->runner, dataset_).error);
        const bool ended = member->runner.state.status != Status::running;
        if (ended) finished(member->index, finisher(*member));
        return ended;
      });
    }
  }

 private:
  static Epoch first_after(Epoch epoch, std::span<const Epoch> epochs) {
    const auto found = std::upper_bound(epochs.begin(), epochs.end(), epoch);
    return found == epochs.end() ? kLastEpoch : *found;
  }

  Epoch end_of_round(Epoch epoch) const {
    constexpr Epoch kUpdatesThatHideRepacking = 1000;
    const Epoch length = std::max(1 + kUpdatesThatHideRepacking / dataset_.train.size(), epoch / 16);
    return std::min({epoch + length, first_after(epoch, sampled_epochs_), first_after(epoch, trend_epochs_)});
  }

  void advance(Epoch until, const std::stop_token& stop) {
    std::vector<Runner*> runners;
    for (Member* member : running_) runners.push_back(&member->runner);
    const std::size_t least = least_runs_for_lanes(model_, dataset_);
    for (std::span<Runner* const> left = runners; !left.empty();) {
      const std::size_t abreast = std::min(left.size(), Machine::network_lanes());
      const bool together = abreast >= least;
      std::optional<Squad>& squad = together ? together_ : alone_;
      if (!squad)
        squad.emplace(together ? Layout::networks : layout_alone(model_, dataset_), model_, dataset_);
      const std::size_t size = together ? abreast : 1;
      squad->advance(left.first(size), until, stop);
      left = left.subspan(size);
    }
  }

  // Runs that train abreast are tested abreast: one by one, their tests would outlast their training.
  void extend_trends() {
    for (std::span<Member* const> left = running_; !left.empty();) {
      const std::span<Member* const> abreast = left.first(std::min(left.size(), Machine::network_lanes()));
      left = left.subspan(abreast.size());
      if (dataset_.test.size() > 0 && abreast.size() >= least_runs_for_lanes(model_, dataset_)) {
        test_abreast(abreast);
      } else {
        for (Member* member : abreast) member->trend.push_back(score_of(member->runner, dataset_));
      }
    }
  }

  void test_abreast(std::span<Member* const> members) {
    const FlushDenormals flush;
    const Learning& learning = model_.learning;
    if (!tester_)
      tester_ = Machine::build({Layout::networks, model_.state.network, learning, dataset_.test.size()});
    for (std::size_t k = 0; k < members.size(); ++k) tester_->load(k, members[k]->runner.state, learning);
    std::vector<Metrics> tests(members.size());
    tester_->measure(dataset_.test, dataset_.coding, tests, nullptr);
    for (std::size_t k = 0; k < members.size(); ++k) {
      Runner& runner = members[k]->runner;
      members[k]->trend.push_back({runner.state.epoch, measured(runner, dataset_), if_finite(tests[k])});
    }
  }

  Finisher finisher(Member& member) const {
    RunState& state = member.runner.state;
    const Score score =
        member.trend.back().epoch == state.epoch ? member.trend.back() : score_of(member.runner, dataset_);
    member.errors.resize(sampled_epochs_.size(), score.train.error);
    return {{state.status, {score, std::move(state.network), {}, {}}, std::move(member.trend)},
            std::move(member.errors)};
  }

  const Dataset& dataset_;
  const Runner model_;
  std::span<const Epoch> sampled_epochs_;
  std::vector<Epoch> trend_epochs_;
  std::vector<Member*> running_;
  std::optional<Squad> together_;
  std::optional<Squad> alone_;
  std::unique_ptr<Machine> tester_;
};

}  // namespace

void train_cohort(const Dataset& dataset, std::size_t count,
                  const std::function<Entrant(std::size_t)>& entrant, std::span<const Epoch> sampled_epochs,
                  const std::function<void(std::size_t, const Finisher&)>& finished, std::size_t threads,
                  const std::stop_token& stop) {
  Dealer dealer(dataset, count, entrant, threads);
  // There are at most as many pools as runs.
  parallel_for(count, threads, [&](std::size_t /*turn*/) {
    if (stop.stop_requested()) return;
    Pool pool = dealer.next_pool();
    if (!pool.empty()) Heat(pool, dataset, sampled_epochs).run(finished, stop);
  });
}

}  // namespace mlpviz
