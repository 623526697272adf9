#include "commands/explain/step_frames.h"

#include <cmath>

#include "commands/animation/frame_writer.h"
#include "commands/explain/slide_composer.h"
#include "core/base/numbers.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

constexpr double kSecondsOnASlide = 2;
constexpr double kTravellingShare = 0.4;  // of that time

FrameEntry entry_for(const Slide& slide, const Walkthrough& walk) {
  const WorkedStep& step = walk.steps[slide.focus.step];
  return {step.trace.epoch, (slide.focus.phase == Focus::Phase::result ? step.after : step.before).batch};
}

}  // namespace

Animation write_step_frames(const Walkthrough& walk, const std::vector<Slide>& slides,
                            const Experiment& experiment, const PictureSettings& staged,
                            const std::filesystem::path& folder, const Monitor& monitor) {
  const SlideComposer composer(walk, experiment.settings, experiment.dataset, text_measure());
  const auto write = [&](const PictureSettings& pictures, std::size_t frames_each) {
    if (slides.size() * frames_each > kMostFrames)
      refuse("the limit is {} frames; take fewer --steps or a lower --fps", grouped_text(kMostFrames));
    const FrameSource source = [&](std::size_t frame) -> Drawing {
      const double share = static_cast<double>(frame % frames_each + 1) / static_cast<double>(frames_each);
      return [&composer, &slide = slides[frame / frames_each],
              arrival = std::min(share / kTravellingShare, 1.0)] {
        return composer.draw(slide, arrival, text_measure());
      };
    };
    return write_frames(slides.size() * frames_each, source, pictures, folder,
                        experiment.settings.output.threads, monitor);
  };

  if (staged.video) {
    PictureSettings video = staged;
    video.formats.clear();
    write(video, static_cast<std::size_t>(std::ceil(kSecondsOnASlide * staged.fps)));
  }
  PictureSettings stills = staged;
  stills.video.reset();
  const WrittenFrames written = stills.formats.empty() ? WrittenFrames{slides.size(), {}} : write(stills, 1);
  Animation animation{{}, written.files};
  for (std::size_t frame = 0; frame < written.frames; ++frame)
    animation.frames.push_back(entry_for(slides[frame], walk));
  return animation;
}

}  // namespace mlpviz
