#include "commands/playground/timeline.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/model/checks.h"
#include "core/model/limits.h"
#include "core/train/diagnosis.h"

namespace mlpviz {
namespace {

Learning as_long_again(const Learning& learning, Epoch epoch) {
  return ending_only_at(learning, std::clamp<Epoch>(2 * epoch, 10, kMostEpochs));
}

SingleTrainer trainer_of(RunState state, const Dataset& dataset, const Learning& learning) {
  check_can_learn(state.network, dataset, learning);
  state.status = Status::running;
  SingleTrainer trainer(state, dataset, learning);
  trainer.judge();
  if (trainer.status() == Status::diverged) refuse("with these weights, the outputs overflow");
  return trainer;
}

}  // namespace

// The recorder keeps no trend, since the epochs of that depend on where a diagnosis is asked for.
Timeline::Timeline(Stretch first) : recorder_({.epochs = 0}, true) { change(std::move(first)); }

void Timeline::advance_to(Epoch epoch) {
  while (status() == Status::running && end() < epoch) {
    trainer_->advance_to(std::min(epoch, recorder_.next()));
    recorder_.note(*trainer_);
  }
}

void Timeline::go_on() {
  if (status() == Status::running || status() == Status::diverged) return;
  const Learning learning = as_long_again(learning_, end());
  trainer_ = trainer_of(trainer_->state(), *stretches_.back().dataset, learning);
  learning_ = learning;
  passed_end_ = passed_end_.value_or(end());
}

void Timeline::change(Stretch stretch) {
  const Epoch epoch = stretch.start.epoch;
  const bool is_past_the_end = passed_end_ && *passed_end_ < epoch;
  const Learning learning = is_past_the_end ? as_long_again(stretch.learning, epoch) : stretch.learning;
  trainer_ = trainer_of(stretch.start, *stretch.dataset, learning);
  learning_ = learning;
  if (!is_past_the_end) passed_end_.reset();
  replay_.reset();
  std::erase_if(stretches_, [&](const Stretch& later) { return later.start.epoch >= epoch; });
  stretches_.push_back(std::move(stretch));
  recorder_.forget_from(epoch);
  recorder_.note(*trainer_);
}

const Timeline::Stretch& Timeline::stretch_at(Epoch epoch) const {
  return std::ranges::upper_bound(stretches_, epoch, {},
                                  [](const Stretch& its) { return its.start.epoch; })[-1];
}

SingleTrainer& Timeline::trainer_at(Epoch epoch) {
  if (epoch >= end()) return *trainer_;
  const Stretch& stretch = stretch_at(epoch);
  const RunState& checkpoint = recorder_.checkpoint_before(epoch);
  const RunState& nearest = checkpoint.epoch > stretch.start.epoch ? checkpoint : stretch.start;
  if (!replay_ || replay_->epoch() > epoch || replay_->epoch() <= nearest.epoch)
    replay_ = trainer_of(nearest, *stretch.dataset, ending_only_at(stretch.learning, kMostEpochs));
  replay_->advance_to(epoch);
  return *replay_;
}

Timeline::Stretch Timeline::from(Epoch epoch) {
  const Stretch& stretch = stretch_at(epoch);
  return {trainer_at(epoch).state(), &stretch == &stretches_.back() ? learning_ : stretch.learning,
          stretch.dataset};
}

Snapshot Timeline::snapshot_at(Epoch epoch) { return trainer_at(epoch).snapshot(); }

Recording Timeline::recording() {
  return Recorder(recorder_).finish(trainer_->state(), trainer_->snapshot());
}

std::pair<Outcome, Learning> Timeline::outcome_at(Epoch epoch) {
  const bool has_ended = epoch == end() && status() != Status::running;
  const Learning learning = has_ended ? learning_ : with_epoch_limit(from(epoch).learning, epoch);
  Outcome outcome{.status = has_ended ? status() : Status::epoch_limit, .last = {}, .keep = Keep::last};
  for (const Epoch wanted : trend_epochs(learning)) {
    if (wanted <= epoch) outcome.trend.push_back(trainer_at(wanted).score());
  }
  outcome.last = snapshot_at(epoch);
  return {std::move(outcome), learning};
}

}  // namespace mlpviz
