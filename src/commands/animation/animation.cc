#include "commands/animation/animation.h"

#include <algorithm>

#include "commands/animation/frame_plan.h"
#include "commands/animation/frame_writer.h"
#include "commands/animation/pacing.h"
#include "core/base/numbers.h"
#include "core/views/common/headings.h"
#include "core/views/frame_composer.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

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
FrameEntry entry_of(const std::vector<Snapshot>& moments, std::string time) {
  const auto earlier = [](const Snapshot& a, const Snapshot& b) { return a.score.epoch < b.score.epoch; };
  const Snapshot& latest = *std::ranges::max_element(moments, earlier);
  return {latest.score.epoch, latest.score.train.error, std::move(time)};
}

}  // namespace

Animation animate(std::span<const RecordedRun> runs, const PictureSettings& pictures,
                  const std::filesystem::path& folder, std::size_t threads, const Monitor& monitor) {
  const bool epochs_named = !pictures.frame_epochs.empty() || pictures.frame_every;
  if (pictures.frames == 0 && !epochs_named) return {};
  std::vector<RecordedRun> shown(runs.begin(), runs.end());
  const bool by_updates = pictures.by_updates();
  const bool within_epochs = !monitor.stop.stop_requested() && needs_frames_within_epochs(runs, pictures);
  FramePlan plan = by_updates      ? plan_of_updates(shown, pictures.frames, monitor)
                   : within_epochs ? plan_within_epochs(shown, pictures, threads, monitor)
                                   : plan_of_epochs(runs, pictures, monitor);
  if (monitor.stop.stop_requested())
    cut_short(plan.marks, by_updates && std::ranges::none_of(runs, &RecordedRun::is_perceptron), monitor);

  const FrameComposer composer(shown, pictures, text_measure());
  Animation animation;
  const FrameSource source = [&](std::size_t frame) -> Drawing {
    std::vector<Snapshot> moments = plan.moments(plan.marks[frame]);
    animation.frames.push_back(entry_of(moments, time_text(shown, moments)));
    return [&composer, frame, moments = std::move(moments)] {
      return composer.draw(frame, moments, text_measure());
    };
  };
  WrittenFrames written = write_frames(plan.marks.size(), source, pictures, folder, threads, monitor);
  animation.files = std::move(written.files);
  animation.pngs = std::move(written.pngs);
  return animation;
}

}  // namespace mlpviz
