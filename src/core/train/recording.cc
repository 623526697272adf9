#include "core/train/recording.h"

#include "core/train/diagnosis.h"

namespace mlpviz {
namespace {

template <class Item>
void drop_every_other(std::vector<Item>& items) {
  for (std::size_t k = 2; k < items.size(); k += 2) items[k / 2] = std::move(items[k]);
  items.resize((items.size() + 1) / 2);
}

}  // namespace

Recorder::Recorder(const Learning& learning, bool whole, std::size_t most_bytes)
    : trend_epochs_(trend_epochs(learning)), most_floats_(most_bytes / sizeof(float)) {
  recording_.whole = whole;
}

void Recorder::save(TrainerState& into) const {
  into.recording = recording_;
  into.curve = curve_;
  into.path = path_;
}

void Recorder::restore(TrainerState&& saved) {
  recording_ = std::move(saved.recording);
  curve_ = saved.curve;
  path_ = saved.path;
}

Epoch Recorder::next_of_trend() const {
  const std::size_t kept = recording_.history.outcome.trend.size();
  return kept < trend_epochs_.size() ? trend_epochs_[kept] : kLastEpoch;
}

Epoch Recorder::next() const {
  return recording_.whole ? std::min({curve_.next, path_.next, next_of_trend()}) : next_of_trend();
}

void Recorder::note(SingleTrainer& run) {
  History& history = recording_.history;
  const Epoch epoch = run.epoch();
  if (epoch == next_of_trend()) history.outcome.trend.push_back(run.score());
  // The end of the run needs no checkpoint, and `finish` adds it.
  if (epoch > 0 && (!recording_.whole || run.status() != Status::running)) return;
  if (curve_.take(epoch)) history.curve.push_back(run.score());
  if (!path_.take(epoch) || (epoch > 0 && !make_room(run.state()))) return;
  history.path.push_back(run.snapshot());
  const RunState& state = run.state();
  recording_.checkpoints.push_back({state.network, state.memory, epoch});
}

void Recorder::forget_from(Epoch epoch) {
  History& history = recording_.history;
  std::erase_if(history.outcome.trend, [&](const Score& score) { return score.epoch >= epoch; });
  std::erase_if(history.curve, [&](const Score& score) { return score.epoch >= epoch; });
  std::erase_if(history.path, [&](const Snapshot& kept) { return kept.score.epoch >= epoch; });
  recording_.checkpoints.resize(history.path.size());
  curve_.next = path_.next = epoch;
}

const RunState& Recorder::checkpoint_before(Epoch epoch) const {
  return std::ranges::upper_bound(recording_.checkpoints, epoch, {}, &RunState::epoch)[-1];
}

bool Recorder::make_room(const RunState& state) {
  const std::size_t most = most_floats_ / (2 * state.network.parameter_count() + state.memory.size());
  if (most < 2) return false;
  if (recording_.history.path.size() >= most) {
    drop_every_other(recording_.history.path);
    drop_every_other(recording_.checkpoints);
    path_.halve();
  }
  return true;
}

Recording Recorder::finish(const RunState& state, Snapshot now) && {
  History& history = recording_.history;
  if (state.position == 0) {
    if (history.curve.back().epoch < state.epoch) history.curve.push_back(now.score);
    if (history.path.back().score.epoch < state.epoch)
      history.path.push_back({now.score, now.network, {}, {}});
  }
  history.outcome.status = state.status;
  history.outcome.last = std::move(now);
  return std::move(recording_);
}

Replay::Replay(const Recording& recording, const Dataset& dataset, const Learning& learning,
               std::stop_token stop)
    : recording_(recording), dataset_(dataset), learning_(learning), stop_(std::move(stop)) {
  // The run's end is known, so no epoch needs judging. Steps may have taken it past its limit.
  learning_ = ending_only_at(learning_, recording.history.outcome.last.score.epoch);
}

Snapshot Replay::at(Epoch epoch) {
  const std::vector<Snapshot>& path = recording_.history.path;
  const auto after =
      std::ranges::upper_bound(path, epoch, {}, [](const Snapshot& kept) { return kept.score.epoch; });
  const Snapshot& nearest = after[-1];
  if (nearest.score.epoch == std::min(epoch, learning_.epochs)) return nearest;
  if (!trainer_ || trainer_->epoch() > epoch || trainer_->epoch() < nearest.score.epoch) {
    trainer_.emplace(recording_.checkpoints[static_cast<std::size_t>(&nearest - path.data())], dataset_,
                     learning_);
  }
  trainer_->advance_to(epoch, stop_);
  // Scoring can take longer than the epochs since the last frame did.
  const std::vector<Score>& curve = recording_.history.curve;
  const auto known = std::ranges::lower_bound(curve, trainer_->epoch(), {}, &Score::epoch);
  if (known == curve.end() || known->epoch != trainer_->epoch()) return trainer_->snapshot();
  return {*known, trainer_->state().network, {}, {}};
}

void suit_trend(TrainerState& saved, std::vector<Score> known, const Dataset& dataset,
                const Learning& learning) {
  History& history = saved.recording.history;
  std::vector<Score>& trend = history.outcome.trend;
  known.append_range(trend);
  known.append_range(history.curve);
  history.outcome.last.score.epoch = saved.run.epoch;
  Replay replay(saved.recording, dataset, learning);
  trend.clear();
  for (const Epoch epoch : trend_epochs(learning)) {
    if (epoch >= saved.run.epoch) break;
    const auto found = std::ranges::find(known, epoch, &Score::epoch);
    trend.push_back(found != known.end() ? *found : replay.at(epoch).score);
  }
}

}  // namespace mlpviz
