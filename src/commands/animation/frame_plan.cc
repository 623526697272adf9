#include "commands/animation/frame_plan.h"

#include <algorithm>
#include <deque>
#include <set>

#include "commands/animation/pacing.h"
#include "core/base/numbers.h"
#include "core/train/stepper.h"

namespace mlpviz {
namespace {

template <class Player>
auto moments_from(std::shared_ptr<std::deque<Player>> players) {
  return [players = std::move(players)](std::uint64_t mark) {
    std::vector<Snapshot> moments;
    for (Player& player : *players) moments.push_back(player.at(mark));
    return moments;
  };
}

// The end, the start and the first corrections. Frames that are left go to the first updates that changed
// nothing.
std::vector<std::uint64_t> perceptron_updates(const FirstUpdates& first, std::uint64_t last,
                                              std::size_t count) {
  std::set<std::uint64_t> chosen{last};
  const auto choose = [&](std::uint64_t update) {
    if (chosen.size() < count) chosen.insert(update);
  };
  choose(0);
  for (const Correction& correction : first.corrections) choose(correction.update);
  for (std::uint64_t update = 1; chosen.size() < count; ++update) choose(update);
  return {chosen.begin(), chosen.end()};
}

std::size_t frames_for(std::uint64_t updates, std::size_t wanted, const Monitor& monitor) {
  if (wanted <= updates + 1) return wanted;
  monitor.note(
      fmt::format("Training ended after {} updates, so there is one frame for each: {} instead of {}.",
                  grouped_text(updates), grouped_text(updates + 1), grouped_text(wanted)));
  return updates + 1;
}

}  // namespace

FramePlan plan_of_epochs(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                         const Monitor& monitor) {
  auto replays = std::make_shared<std::deque<Replay>>();
  const std::stop_token stop =
      monitor.stop.stop_requested() ? std::stop_token() : monitor.stop;  // a new one only
  for (const RecordedRun& run : runs) replays->emplace_back(run.recording, run.dataset, run.learning, stop);
  const auto moments = [runs, replayed = moments_from(std::move(replays))](Epoch epoch) {
    std::vector<Snapshot> all = replayed(epoch);
    // Once a run is over, it shows its result.
    for (std::size_t k = 0; k < runs.size(); ++k) {
      if (epoch > runs[k].last().score.epoch) all[k] = runs[k].history().outcome.kept();
    }
    return all;
  };
  return {frame_epochs(runs, pictures, monitor), moments};
}

FramePlan plan_of_updates(std::span<RecordedRun> runs, std::size_t count, const Monitor& monitor) {
  auto steppers = std::make_shared<std::deque<Stepper>>();
  std::uint64_t updates = 0;
  const FirstUpdates* perceptron = nullptr;
  for (RecordedRun& run : runs) {
    const FirstUpdates& first = run.first_updates.emplace(first_updates(run, count));
    if (run.is_perceptron() && perceptron == nullptr) perceptron = &first;
    steppers->emplace_back(run);
    updates = std::max(updates, run.updates());
  }
  count = frames_for(updates, count, monitor);
  return {perceptron != nullptr ? perceptron_updates(*perceptron, updates, count)
                                : linear_epochs(count - 1, count),
          moments_from(std::move(steppers))};
}

// The marks count the updates of the run that has most in an epoch; a mark past the end shows the results.
// The error chart needs all scores before the first frame is drawn, so the runs are gone through twice.
FramePlan plan_within_epochs(std::span<RecordedRun> runs, const PictureSettings& pictures,
                             std::size_t threads, const Monitor& monitor) {
  constexpr std::size_t kMostKeptWeights = 12'000'000;
  const auto per_epoch = [](const RecordedRun& run) {
    return updates_per_epoch(run.learning, run.dataset.train.size());
  };
  std::uint64_t finest = 1;
  Epoch epochs = 0;
  bool returns = false;
  for (const RecordedRun& run : runs) {
    finest = std::max<std::uint64_t>(finest, per_epoch(run));
    epochs = std::max(epochs, run.last().score.epoch);
    returns = returns || run.history().outcome.kept().score.epoch < run.last().score.epoch;
  }
  const std::uint64_t last = epochs * finest;
  const auto update_at = [=](const RecordedRun& run, std::uint64_t mark) {
    return std::min(mark / finest * per_epoch(run) + mark % finest * per_epoch(run) / finest, run.updates());
  };
  std::vector<std::uint64_t> marks =
      spaced_updates(last, frames_for(last, pictures.frames - (returns ? 1 : 0), monitor), pictures.spacing);

  auto steppers = std::make_shared<std::deque<Stepper>>();
  for (RecordedRun& run : runs) {
    WithinEpochs& within = run.within_epochs.emplace();
    const std::size_t stride = marks.size() * run.last().network.parameter_count() / kMostKeptWeights + 1;
    Stepper stepper(run, threads);
    for (std::size_t frame = 0; frame < marks.size(); ++frame) {
      if (frame > 0 && monitor.stop.stop_requested()) marks.resize(frame + 1);
      monitor.progress("Scoring", static_cast<double>(frame) / static_cast<double>(marks.size()));
      Snapshot moment = stepper.at(update_at(run, marks[frame]));
      within.scores.push_back({run.epochs_at(moment), moment.score});
      if (frame % stride == 0 || frame + 1 == marks.size()) within.path.push_back(std::move(moment));
    }
    steppers->emplace_back(run, threads);
  }
  const auto moments = [=, runs = std::vector(runs.begin(), runs.end())](std::uint64_t mark) {
    const auto frame = static_cast<std::size_t>(std::ranges::lower_bound(marks, mark) - marks.begin());
    std::vector<Snapshot> all;
    for (std::size_t k = 0; k < runs.size(); ++k) {
      const std::uint64_t update = update_at(runs[k], mark);
      if (mark > runs[k].last().score.epoch * finest)
        all.push_back(runs[k].history().outcome.kept());
      else
        all.push_back({runs[k].within_epochs.value().scores.at(frame).score,
                       (*steppers)[k].network_at(update),
                       update,
                       {}});
    }
    return all;
  };
  if (returns) marks.push_back(last + 1);
  return {std::move(marks), moments};
}

}  // namespace mlpviz
