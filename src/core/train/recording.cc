#include "core/train/recording.h"

#include <algorithm>

#include "core/train/diagnosis.h"
#include "core/train/start.h"

namespace mlpviz {
namespace {

// Epochs whose gaps grow in proportion, so that their number grows only with the logarithm of the run's
// length.
class GeometricSchedule {
 public:
  explicit GeometricSchedule(Epoch density) : density_(density) {}

  Epoch next() const { return next_; }

  bool take(Epoch epoch) {
    if (epoch < next_) return false;
    next_ = epoch + std::max(least_gap_, epoch / density_);
    return true;
  }

  void halve() {
    density_ = std::max<Epoch>(1, density_ / 2);
    least_gap_ *= 2;
  }

 private:
  Epoch density_;
  Epoch least_gap_ = 1;
  Epoch next_ = 0;
};

template <class Item>
void drop_every_other(std::vector<Item>& items) {
  for (std::size_t k = 2; k < items.size(); k += 2) items[k / 2] = std::move(items[k]);
  items.resize((items.size() + 1) / 2);
}

// Keeps what an animation needs of a run.
class SnapshotRecorder {
 public:
  explicit SnapshotRecorder(bool animated) : animated_(animated) {}

  Epoch next() const { return animated_ ? std::min(curve_.next(), path_.next()) : kLastEpoch; }

  void note(const Snapshot& snapshot, const RunState& state) {
    const bool last = state.status != Status::running;
    if (!animated_ && !last && state.epoch > 0) return;
    History& history = recording_.history;
    // A run that ends on a noted epoch, by interruption or overflow, comes a second time.
    if (!history.curve.empty() && history.curve.back().epoch == state.epoch) history.curve.pop_back();
    if (curve_.take(state.epoch) || last) history.curve.push_back(snapshot.score);
    if (!path_.take(state.epoch) && !last) return;
    if (!history.path.empty() && history.path.back().score.epoch == state.epoch) return;

    if (!last && !history.path.empty() && !make_room(state)) return;
    history.path.push_back(snapshot);
    if (!last || state.epoch == 0) recording_.checkpoints.push_back(state);
  }

  Recording finish(Outcome outcome, Outputs outputs) && {
    recording_.outputs = std::move(outputs);
    recording_.history.outcome = std::move(outcome);
    return std::move(recording_);
  }

 private:
  bool make_room(const RunState& state) {
    constexpr std::size_t kFloatsKept = 12'000'000;
    const std::size_t most = kFloatsKept / (2 * state.network.parameter_count() + state.memory.size());
    if (most < 2) return false;
    if (recording_.history.path.size() >= most) {
      drop_every_other(recording_.history.path);
      drop_every_other(recording_.checkpoints);
      path_.halve();
    }
    return true;
  }

  bool animated_;
  GeometricSchedule curve_{256};
  GeometricSchedule path_{64};
  Recording recording_;
};

Epoch epochs_between_progress_reports(const Network& network, const Dataset& dataset) {
  constexpr std::size_t kProducts = 200'000'000;
  return std::max<Epoch>(1, kProducts / ((network.parameter_count() + 100) * dataset.train.size()));
}

}  // namespace

Recording record_run(const Settings& settings, const Dataset& dataset, const Logger& log,
                     const Monitor& monitor) {
  const Learning& learning = settings.learning;
  const PictureSettings& pictures = settings.pictures;
  const Epoch log_every = settings.output.log_every;
  const Patterns& patterns = dataset.train;
  SingleTrainer trainer(
      {starting_network(settings.network, patterns.inputs.columns, patterns.targets.columns)}, dataset,
      learning, settings.output.threads);
  SnapshotRecorder recorder(pictures.frames > 0 || !pictures.frame_epochs.empty() || pictures.frame_every);
  const Epoch stride = epochs_between_progress_reports(trainer.state().network, dataset);
  const std::vector<Epoch> trend_at = trend_epochs(learning);
  std::vector<Score> trend;

  for (Epoch next_logged = 0;;) {
    const Epoch epoch = trainer.epoch();
    const auto next_trend = [&] {
      return trend.size() < trend_at.size() ? trend_at[trend.size()] : kLastEpoch;
    };
    const bool ended = trainer.status() != Status::running;
    if (ended || epoch == std::min({next_logged, recorder.next(), next_trend()})) {
      const Snapshot snapshot = trainer.snapshot();
      const bool logged_already = epoch % log_every == 0 && epoch < next_logged;
      if (epoch == next_logged || (ended && !logged_already)) log(snapshot);
      if (epoch == next_logged) next_logged += log_every;
      if (epoch == next_trend()) trend.push_back(snapshot.score);
      recorder.note(snapshot, trainer.state());
      if (ended) return std::move(recorder).finish({trainer.status(), snapshot, trend}, trainer.outputs());
    }
    monitor.progress("Training", static_cast<double>(epoch) / static_cast<double>(learning.epochs));
    trainer.advance_to(std::min({next_logged, recorder.next(), next_trend(), epoch + stride}), monitor.stop);
  }
}

Replay::Replay(const Recording& recording, const Dataset& dataset, const Learning& learning,
               std::stop_token stop)
    : recording_(recording), dataset_(dataset), learning_(learning), stop_(std::move(stop)) {
  learning_.stop = {};  // the run's end is known, so no epoch needs judging
}

Snapshot Replay::at(Epoch epoch) {
  const std::vector<Snapshot>& path = recording_.history.path;
  const auto after =
      std::upper_bound(path.begin(), path.end(), epoch,
                       [](Epoch wanted, const Snapshot& kept) { return wanted < kept.score.epoch; });
  const Snapshot& nearest = after[-1];
  if (nearest.score.epoch == epoch || after == path.end()) return nearest;
  if (!trainer_ || trainer_->epoch() > epoch || trainer_->epoch() < nearest.score.epoch) {
    trainer_.emplace(recording_.checkpoints[static_cast<std::size_t>(&nearest - path.data())], dataset_,
                     learning_);
  }
  trainer_->advance_to(epoch, stop_);
  return trainer_->snapshot();
}

}  // namespace mlpviz
