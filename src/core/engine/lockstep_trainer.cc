#include "core/engine/lockstep_trainer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/engine/layout_choice.h"
#include "core/engine/thread_team.h"

namespace mlpviz {
namespace {

using LaneSet = std::uint64_t;

template <class Visit>
void each_lane(LaneSet lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

bool is_finite(const Metrics& metrics) { return std::isfinite(metrics.error) && std::isfinite(metrics.sse); }

bool is_finite(const Network& network) {
  const std::vector<float> parameters = network.parameters();
  return std::all_of(parameters.begin(), parameters.end(), [](float value) { return std::isfinite(value); });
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

bool keep_step(const Runner& one, const Runner& other) {
  const auto shared = [](const Learning& l) {
    return std::tuple(l.loss, l.optimizer, l.batch, l.shuffle, l.freeze_biases, l.epochs,
                      l.stop.figure == StopRule::Figure::none);
  };
  const auto& layers = one.state.network.layers;
  const auto& other_layers = other.state.network.layers;
  return shared(one.learning) == shared(other.learning) &&
         std::equal(layers.begin(), layers.end(), other_layers.begin(), other_layers.end(),
                    [](const Layer& a, const Layer& b) {
                      return a.activation == b.activation && a.neurons() == b.neurons();
                    });
}

// One call of `advance`. A runner's state stays as it came until its run or the round ends,
// so that a run that overflows can be repeated up to the epoch before.
class Squad::Round {
 public:
  Round(Squad& squad, std::span<Runner* const> runners)
      : squad_(squad),
        runners_(runners),
        epoch_(runners.front()->state.epoch),
        position_(runners.front()->state.position),
        running_(~LaneSet{0} >> (64 - runners.size())),
        metrics_(runners.size()) {
    for (std::size_t lane = 0; lane < runners.size(); ++lane) {
      squad.machine_->load(lane, runners[lane]->state, runners[lane]->learning);
    }
  }

  void run(Epoch until, const std::stop_token& stop) {
    until = std::min(until, squad_.learning_.epochs);
    if (epoch_ == 0 && position_ == 0 && !runners_.front()->metrics) close_epoch(running_, true, true);
    // A long epoch may be interrupted, so the state before it is kept.
    const bool long_epochs = squad_.has_long_epochs();
    const bool has_goal = squad_.learning_.stop.figure != StopRule::Figure::none;
    while (running_ != 0 && epoch_ < until) {
      if (!learn_epoch(stop)) return interrupt(long_epochs);
      const LaneSet suspects = running_ & squad_.machine_->lanes_beyond(squad_.safe_square_sum(shape()));
      const bool pause = epoch_ == until || long_epochs;
      const bool measure = has_goal || suspects != 0 || (pause && runners_.size() > 1);
      if (measure || pause) close_epoch(suspects, measure, pause);
    }
  }

 private:
  const Network& shape() const { return runners_.front()->state.network; }

  bool learn_epoch(const std::stop_token& stop) {
    const std::size_t patterns = squad_.dataset_.train.size();
    for (; position_ < patterns; position_ += squad_.slice_) {
      if (stop.stop_requested()) return false;
      squad_.learn(epoch_, position_, std::min(squad_.slice_, patterns - position_));
    }
    position_ = 0;
    ++epoch_;
    return true;
  }

  void close_epoch(LaneSet suspects, bool measure, bool pause) {
    const bool keeps_outputs = runners_.size() == 1 && squad_.has_long_epochs();
    if (measure)
      squad_.machine_->measure(squad_.dataset_.train, squad_.dataset_.coding, metrics_,
                               keeps_outputs ? &outputs_ : nullptr);
    each_lane(suspects, [&](std::size_t lane) {
      if (has_overflowed(lane)) fall_back(lane);
    });
    each_lane(running_, [&](std::size_t lane) {
      const bool converged = measure && is_met(runners_[lane]->learning.stop, metrics_[lane]);
      if (converged || pause) keep(lane, measure ? std::optional(metrics_[lane]) : std::nullopt);
      if (converged || epoch_ >= squad_.learning_.epochs)
        end(lane, converged ? Status::converged : Status::epoch_limit);
    });
  }

  bool has_overflowed(std::size_t lane) const {
    if (!is_finite(metrics_[lane])) return true;
    if (epoch_ == 0) return false;
    RunState now{shape()};
    squad_.machine_->store(lane, now, runners_[lane]->learning);
    return !is_finite(now.network);
  }

  void fall_back(std::size_t lane) {
    if (epoch_ == 0)
      refuse("the starting weights give outputs too large for float32; use smaller weights or inputs");
    Runner* const runner = runners_[lane];
    if (runner->state.epoch + 1 < epoch_) {
      Squad(layout_alone(*runner, squad_.dataset_), *runner, squad_.dataset_, squad_.threads_)
          .advance({&runner, 1}, epoch_ - 1, {});
    }
    end(lane, Status::diverged);
  }

  void interrupt(bool kept_already) {
    each_lane(running_, [&](std::size_t lane) {
      if (!kept_already) keep(lane, std::nullopt);
      end(lane, Status::interrupted);
    });
  }

  void keep(std::size_t lane, const std::optional<Metrics>& metrics) {
    Runner& runner = *runners_[lane];
    if (runner.state.epoch != epoch_) squad_.machine_->store(lane, runner.state, runner.learning);
    runner.state.epoch = epoch_;
    runner.state.position = position_;
    runner.metrics = metrics;
    runner.outputs = metrics ? std::exchange(outputs_, {}) : Matrix();
  }

  void end(std::size_t lane, Status status) {
    runners_[lane]->state.status = status;
    running_ &= ~(LaneSet{1} << lane);
  }

  Squad& squad_;
  std::span<Runner* const> runners_;
  Epoch epoch_;
  std::size_t position_;
  LaneSet running_;
  std::vector<Metrics> metrics_;
  Matrix outputs_;
};

Squad::Squad(Layout layout, const Runner& model, const Dataset& dataset, std::size_t threads)
    : dataset_(dataset),
      learning_(model.learning),
      threads_(threads),
      batch_(std::min(learning_.batch, dataset.train.size())),
      batches_((dataset.train.size() + batch_ - 1) / batch_),
      machine_(Machine::build({layout, model.state.network, learning_, dataset.train.size(), threads})),
      order_(dataset.train.size()) {
  constexpr std::size_t kProductsInASlice = 1'000'000'000;
  const std::size_t products_in_a_batch = (model.state.network.parameter_count() + 500) * (batch_ + 8);
  slice_ = batch_ * std::max<std::size_t>(1, kProductsInASlice / products_in_a_batch);
  std::iota(order_.begin(), order_.end(), 0);
}

void Squad::advance(std::span<Runner* const> runners, Epoch until, const std::stop_token& stop) {
  const FlushDenormals flush;
  Round(*this, runners).run(until, stop);
}

std::vector<std::size_t> Squad::step(Runner& runner) {
  const FlushDenormals flush;
  RunState& state = runner.state;
  const auto batch =
      order_of(state.epoch).subspan(state.position, std::min(batch_, order_.size() - state.position));
  machine_->load(0, state, runner.learning);
  learn(state.epoch, state.position, batch.size());
  machine_->store(0, state, runner.learning);
  state.position = (state.position + batch.size()) % order_.size();
  if (state.position == 0) ++state.epoch;
  runner.metrics.reset();
  runner.outputs = {};
  return {batch.begin(), batch.end()};
}

std::span<const PatternIndex> Squad::order_of(Epoch epoch) {
  if (learning_.shuffle && ordered_epoch_ != epoch) {
    std::iota(order_.begin(), order_.end(), 0);
    Random(dataset_.seed, Stream::order, epoch).shuffle(std::span(order_));
    ordered_epoch_ = epoch;
  }
  return order_;
}

void Squad::skip_to(RunState& state, std::size_t pattern) {
  const auto order = order_of(state.epoch);
  state.position =
      static_cast<std::size_t>(std::ranges::find(order, pattern) - order.begin()) / batch_ * batch_;
  skipped_updates_ += state.position / batch_;
}

std::uint64_t Squad::updates_before(Epoch epoch, std::size_t position) const {
  return epoch * batches_ + (position == 0 ? 0 : position / batch_) - skipped_updates_;
}

void Squad::learn(Epoch epoch, std::size_t position, std::size_t count) {
  const std::uint64_t updates = updates_before(epoch, position);
  machine_->learn(dataset_.train, order_of(epoch).subspan(position, count), updates);
}

// While the squares of all parameters add up to less than this, no weighted sum can overflow, so the network
// need not be evaluated to know that it is finite. A layer lengthens its input by at most the root of that
// sum, and a bounded activation starts afresh.
float Squad::safe_square_sum(const Network& shape) {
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
