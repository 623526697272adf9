#include "commands/animation/animation.h"

#include <algorithm>
#include <deque>
#include <set>

#include "commands/animation/frame_writer.h"
#include "commands/animation/pacing.h"
#include "core/base/numbers.h"
#include "core/train/stepper.h"
#include "core/views/common/headings.h"
#include "core/views/frame_composer.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

// Where the frames lie, counted in epochs or in updates, and how to get there.
struct FramePlan {
  std::vector<std::uint64_t> marks;
  std::function<std::vector<Snapshot>(std::uint64_t mark)> moments;  // one for each run; marks must rise
};

template <class Player>
auto moments_from(std::shared_ptr<std::deque<Player>> players) {
  return [players = std::move(players)](std::uint64_t mark) {
    std::vector<Snapshot> moments;
    for (Player& player : *players) moments.push_back(player.at(mark));
    return moments;
  };
}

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

// Gives each run its first updates.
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
  if (count > updates + 1) {
    monitor.note(
        fmt::format("Training ended after {} updates, so there is one frame for each: {} instead of {}.",
                    grouped_text(updates), grouped_text(updates + 1), grouped_text(count)));
    count = updates + 1;
  }
  return {perceptron != nullptr ? perceptron_updates(*perceptron, updates, count)
                                : linear_epochs(count - 1, count),
          moments_from(std::move(steppers))};
}

// Whoever interrupts training wants to see how far it came, but not to wait for a long animation.
void cut_short(std::vector<std::uint64_t>& marks, bool keep_start, const Monitor& monitor) {
  const std::size_t count = PictureSettings().frames;
  if (marks.size() <= count) return;
  monitor.note(fmt::format("After the interruption only {} of {} frames are drawn.", count,
                           grouped_text(marks.size())));
  std::vector<std::uint64_t> kept = linear_epochs(keep_start ? count - 1 : marks.size() - 1, count);
  for (std::uint64_t& place : kept) place = marks[place];
  marks = std::move(kept);
}

// In a race, the figures of the first run that is still running.
FrameEntry entry_of(const std::vector<Snapshot>& moments) {
  const auto earlier = [](const Snapshot& a, const Snapshot& b) { return a.score.epoch < b.score.epoch; };
  const Snapshot& latest = *std::max_element(moments.begin(), moments.end(), earlier);
  return {latest.score.epoch, latest.score.train.error, time_text(latest)};
}

}  // namespace

Animation animate(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                  const std::filesystem::path& folder, std::size_t threads, const Monitor& monitor) {
  const bool epochs_named = !pictures.frame_epochs.empty() || pictures.frame_every;
  if (pictures.frames == 0 && !epochs_named) return {};
  std::vector<RecordedRun> shown(runs.begin(), runs.end());
  const bool by_updates = pictures.by_updates();
  FramePlan plan =
      by_updates ? plan_of_updates(shown, pictures.frames, monitor) : plan_of_epochs(runs, pictures, monitor);
  if (monitor.stop.stop_requested())
    cut_short(plan.marks, by_updates && std::ranges::none_of(runs, &RecordedRun::is_perceptron), monitor);

  const FrameComposer composer(std::move(shown), pictures, text_measure());
  Animation animation;
  const FrameSource source = [&](std::size_t frame) -> Drawing {
    std::vector<Snapshot> moments = plan.moments(plan.marks[frame]);
    animation.frames.push_back(entry_of(moments));
    return [&composer, frame, moments = std::move(moments)] {
      return composer.draw(frame, moments, text_measure());
    };
  };
  animation.files = write_frames(plan.marks.size(), source, pictures, folder, threads, monitor).files;
  return animation;
}

}  // namespace mlpviz
