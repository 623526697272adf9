#include "core/engine/lockstep_trainer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/engine/flush_denormals.h"
#include "core/engine/layout_choice.h"
#include "core/model/checks.h"

namespace mlpviz {
namespace {

using LaneSet = std::uint64_t;

template <class Visit>
void each_lane(LaneSet lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

[[noreturn]] void refuse_start(const Patterns& patterns) {
  check_finite(patterns);
  refuse("the starting weights give outputs too large for float32; use smaller weights or inputs");
}

float largest_magnitude(std::span<const float> values) {
  float largest = 0;
  const std::size_t count = values.size();
#pragma omp simd reduction(max : largest)
  for (std::size_t k = 0; k < count; ++k)
    largest = std::abs(values[k]) > largest ? std::abs(values[k]) : largest;
  return largest;
}

}  // namespace

LockstepKey lockstep_key(const std::vector<std::size_t>& hidden_widths,
                         const std::vector<Activation>& hidden_activations, Activation output,
                         const Learning& learning) {
  const bool has_goal = learning.stop.figure != StopRule::Figure::none;
  return {hidden_widths,    hidden_activations,     output,
          learning.loss,    learning.optimizer,     learning.batch,
          learning.shuffle, learning.freeze_biases, learning.epochs,
          has_goal,         learning.schedule,      learning.dropout > 0};
}

LockstepKey lockstep_key(const Network& network, const Learning& learning) {
  std::vector<std::size_t> widths;
  std::vector<Activation> activations;
  for (const Layer& layer : std::span(network.layers).first(network.layers.size() - 1)) {
    widths.push_back(layer.neurons());
    activations.push_back(layer.activation);
  }
  return lockstep_key(widths, activations, network.layers.back().activation, learning);
}

// One call of `advance`. A run's state stays as it came until its run or the round ends,
// so that a run that overflows can be repeated up to the epoch before.
class LockstepTrainer::Round {
 public:
  Round(LockstepTrainer& lockstep, std::span<Run* const> runs)
      : lockstep_(lockstep),
        runs_(runs),
        epoch_(runs.front()->state.epoch),
        position_(runs.front()->latest().position),
        running_(~LaneSet{0} >> (64 - runs.size())),
        metrics_(runs.size()),
        validation_(validates() ? runs.size() : 0),
        new_best_(validation_.size()) {}

  void train(Epoch until, const std::stop_token& stop) {
    until = std::min(until, lockstep_.learning_.epochs);
    if (epoch_ == 0 && position_ == 0 && !runs_.front()->metrics) close_epoch(running_, true, true);
    // A long epoch may be interrupted, so the state before it is kept.
    const bool long_epochs = lockstep_.has_long_epochs();
    const bool has_goal = lockstep_.learning_.stop.figure != StopRule::Figure::none;
    while (running_ != 0 && epoch_ < until) {
      if (!learn_epoch(stop)) return interrupt();
      const LaneSet suspects =
          running_ & lockstep_.backend_->lanes_beyond(lockstep_.safe_square_sum(shape()));
      const bool pause = epoch_ == until || long_epochs;
      const bool measure = has_goal || suspects != 0 || (pause && runs_.size() > 1);
      if (measure || pause || validates()) close_epoch(suspects, measure, pause);
    }
  }

 private:
  const Network& shape() const { return runs_.front()->state.network; }
  bool validates() const { return lockstep_.dataset_.validation.size() > 0; }
  bool has_new_best(std::size_t lane) const { return validates() && new_best_[lane]; }
  const std::optional<BestEpoch>& best(std::size_t lane) const {
    return has_new_best(lane) ? new_best_[lane] : runs_[lane]->state.best;
  }

  bool learn_epoch(const std::stop_token& stop) {
    const std::size_t patterns = lockstep_.dataset_.train.size();
    for (; position_ < patterns; position_ += lockstep_.slice_) {
      if (stop.stop_requested()) return false;
      lockstep_.learn(epoch_, position_, std::min(lockstep_.slice_, patterns - position_));
    }
    position_ = 0;
    ++epoch_;
    return true;
  }

  void close_epoch(LaneSet suspects, bool measure, bool pause) {
    const bool keeps_outputs = runs_.size() == 1 && lockstep_.has_long_epochs();
    if (measure)
      lockstep_.backend_->measure(lockstep_.dataset_.train, lockstep_.dataset_.coding, metrics_,
                                  keeps_outputs ? &outputs_ : nullptr);
    each_lane(suspects, [&](std::size_t lane) {
      if (has_overflowed(lane)) fall_back(lane);
    });
    const LaneSet out_of_patience = validates() ? validate() : 0;
    const LaneSet converged = !measure ? 0 : running_lanes([&](std::size_t lane) {
      return is_met(runs_[lane]->learning.stop, metrics_[lane]);
    });
    each_lane(pause ? running_ : converged | out_of_patience,
              [&](std::size_t lane) { keep(lane, measure ? std::optional(metrics_[lane]) : std::nullopt); });
    end(converged, Status::converged);
    end(out_of_patience & running_, Status::stopped_early);
    if (epoch_ >= lockstep_.learning_.epochs) end(running_, Status::epoch_limit);
  }

  template <class Test>
  LaneSet running_lanes(Test test) const {
    LaneSet lanes = 0;
    each_lane(running_, [&](std::size_t lane) { lanes |= LaneSet{test(lane)} << lane; });
    return lanes;
  }

  // Gives the lanes whose patience is used up.
  LaneSet validate() {
    lockstep_.backend_->measure(lockstep_.dataset_.validation, lockstep_.dataset_.coding, validation_,
                                nullptr);
    return running_lanes([&](std::size_t lane) {
      if (improves_on(best(lane), validation_[lane]))
        new_best_[lane] = {epoch_, validation_[lane].error, network_in(lane)};
      return is_out_of_patience(runs_[lane]->learning, epoch_, best(lane));
    });
  }

  Network network_in(std::size_t lane) const {
    RunState now{shape()};
    lockstep_.backend_->store(lane, now, Learning());
    return std::move(now.network);
  }

  bool has_overflowed(std::size_t lane) const {
    if (!if_finite(metrics_[lane])) return true;
    return epoch_ > 0 && !all_finite(network_in(lane).parameters());
  }

  void fall_back(std::size_t lane) {
    if (epoch_ == 0) refuse_start(lockstep_.dataset_.train);
    Run* const run = runs_[lane];
    if (run->state.epoch + 1 < epoch_) {
      LockstepTrainer(layout_alone(*run, lockstep_.dataset_), *run, lockstep_.dataset_, lockstep_.threads_)
          .advance({&run, 1}, epoch_ - 1, {});
    }
    run->ahead.reset();
    end(LaneSet{1} << lane, Status::diverged);
  }

  void interrupt() {
    each_lane(running_, [&](std::size_t lane) {
      Run& run = *runs_[lane];
      if (run.state.epoch != epoch_) keep(lane, std::nullopt);
      if (position_ > run.latest().position) {
        run.ahead = {.network = shape(), .epoch = epoch_, .position = position_};
        lockstep_.backend_->store(lane, *run.ahead, run.learning);
      }
    });
    end(running_, Status::interrupted);
  }

  void keep(std::size_t lane, const std::optional<Metrics>& metrics) {
    Run& run = *runs_[lane];
    if (run.state.epoch != epoch_) lockstep_.backend_->store(lane, run.state, run.learning);
    run.state.epoch = epoch_;
    run.state.position = position_;
    run.ahead.reset();
    if (has_new_best(lane)) run.state.best = std::exchange(new_best_[lane], std::nullopt);
    run.metrics = metrics;
    run.outputs = metrics ? std::exchange(outputs_, {}) : Matrix();
  }

  void end(LaneSet lanes, Status status) {
    each_lane(lanes, [&](std::size_t lane) { runs_[lane]->state.status = status; });
    running_ &= ~lanes;
  }

  LockstepTrainer& lockstep_;
  std::span<Run* const> runs_;
  Epoch epoch_;
  std::size_t position_;
  LaneSet running_;
  std::vector<Metrics> metrics_;
  std::vector<Metrics> validation_;
  std::vector<std::optional<BestEpoch>> new_best_;  // since the run's state was kept
  Matrix outputs_;
};

LockstepTrainer::LockstepTrainer(Layout layout, const Run& model, const Dataset& dataset, std::size_t threads,
                                 std::size_t products_in_a_slice)
    : dataset_(dataset),
      learning_(model.learning),
      threads_(threads),
      batch_(std::min(learning_.batch, dataset.train.size())),
      batches_((dataset.train.size() + batch_ - 1) / batch_),
      backend_(Backend::build({layout, model.state.network, learning_, dataset.train.size(), threads})),
      order_(dataset.train.size()) {
  const std::size_t products_in_a_batch = (model.state.network.parameter_count() + 500) * (batch_ + 8);
  slice_ = batch_ * std::max<std::size_t>(1, products_in_a_slice / products_in_a_batch);
  std::iota(order_.begin(), order_.end(), 0);
}

void LockstepTrainer::advance(std::span<Run* const> runs, Epoch until, const std::stop_token& stop,
                              bool are_loaded) {
  const FlushDenormals flush;
  for (std::size_t lane = 0; !are_loaded && lane < runs.size(); ++lane)
    backend_->load(lane, runs[lane]->latest(), runs[lane]->learning);
  Round(*this, runs).train(until, stop);
}

Metrics LockstepTrainer::measure(const Patterns& patterns, Matrix* outputs) {
  const FlushDenormals flush;
  Metrics metrics;
  backend_->measure(patterns, dataset_.coding, {&metrics, 1}, outputs);
  return metrics;
}

std::vector<std::size_t> LockstepTrainer::next_batch(const RunState& state) {
  const auto batch = order_of(state.epoch).subspan(state.position, batch_size_at(state.position));
  return {batch.begin(), batch.end()};
}

std::size_t LockstepTrainer::learn_batches(Run& run, std::uint64_t most) {
  const FlushDenormals flush;
  RunState& state = run.state;
  const std::size_t left = order_.size() - state.position;
  const std::size_t patterns = most > left / batch_ ? left : most * batch_;
  backend_->load(0, state, run.learning);
  learn(state.epoch, state.position, patterns);
  backend_->store(0, state, run.learning);
  return patterns;
}

std::span<const PatternIndex> LockstepTrainer::order_of(Epoch epoch) {
  if (learning_.shuffle && ordered_epoch_ != epoch) {
    std::iota(order_.begin(), order_.end(), 0);
    Random(dataset_.seed, Stream::order, epoch).shuffle(std::span(order_));
    ordered_epoch_ = epoch;
  }
  return order_;
}

void LockstepTrainer::skip_to(RunState& state, std::size_t pattern) {
  if (pattern >= order_.size())
    refuse("there is no pattern {} among {}, which count from 0", pattern, order_.size());
  const auto order = order_of(state.epoch);
  state.position =
      static_cast<std::size_t>(std::ranges::find(order, pattern) - order.begin()) / batch_ * batch_;
  skipped_updates_ += state.position / batch_;
}

std::uint64_t LockstepTrainer::updates_before(Epoch epoch, std::size_t position) const {
  return epoch * batches_ + (position == 0 ? 0 : position / batch_) - skipped_updates_;
}

void LockstepTrainer::learn(Epoch epoch, std::size_t position, std::size_t count) {
  const std::uint64_t updates = updates_before(epoch, position);
  if (learning_.schedule.kind != Schedule::Kind::constant) backend_->scale_eta(eta_share(learning_, epoch));
  backend_->learn(dataset_.train, order_of(epoch).subspan(position, count), updates);
}

// While the squares of all parameters add up to less than this, no weighted sum can overflow, so the network
// need not be evaluated to know that it is finite. A layer lengthens its input by at most the root of that
// sum, and a bounded activation starts afresh.
float LockstepTrainer::safe_square_sum(const Network& shape) {
  if (!safe_square_sum_) {
    double unbounded_layers = 1;
    double most_unbounded = 1;
    for (const Layer& layer : shape.layers) {
      most_unbounded = std::max(most_unbounded, unbounded_layers);
      unbounded_layers = std::isinf(range_of(layer.activation).high) ? unbounded_layers + 1 : 1;
    }
    const double longest_input = (1.0 + largest_magnitude(dataset_.train.inputs.values)) *
                                 std::sqrt(static_cast<double>(shape.parameter_count()));
    const double safe = std::pow(1e35 / (longest_input + most_unbounded), 2 / most_unbounded);
    safe_square_sum_ = safe < 1 ? 0 : static_cast<float>(std::min(safe, 1e35));
  }
  return *safe_square_sum_;
}

}  // namespace mlpviz
