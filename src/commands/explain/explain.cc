#include "mlpviz/explain.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "commands/animation/animation_files.h"
#include "commands/animation/frame_writer.h"
#include "commands/explain/explain_request.h"
#include "commands/explain/explanation.h"
#include "commands/explain/homework_reports.h"
#include "commands/explain/on_paper.h"
#include "commands/explain/slide_composer.h"
#include "commands/explain/walkthrough.h"
#include "commands/explain/walkthrough_json.h"
#include "commands/settings/experiment.h"
#include "core/base/numbers.h"
#include "io/files/files.h"
#include "io/render/text_measure.h"

namespace mlpviz {
namespace {

std::string sheet_file_name(SheetForm form) {
  return "explanation." + Names{"txt", "md", "tex", "json"}.at(static_cast<std::size_t>(form));
}

FrameEntry entry_for(const Slide& slide, const Walkthrough& walk) {
  const WorkedStep& step = walk.steps[slide.focus.step];
  return {step.trace.epoch, (slide.focus.phase == Focus::Phase::result ? step.after : step.before).batch,
          fmt::format("step {}", slide.focus.step + 1)};
}

// Writes a picture for each slide, and a video in which the signals travel from one to the next.
Animation write_step_frames(const Walkthrough& walk, const std::vector<Slide>& slides,
                            const Experiment& experiment, const PictureSettings& staged,
                            const std::filesystem::path& folder, const Monitor& monitor) {
  constexpr double kSecondsOnASlide = 2;
  constexpr double kTravellingShare = 0.4;  // of that time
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

Report explain_steps(const ExplainRequest& request, const Monitor& monitor) {
  const Experiment& experiment = request.experiment;
  const Settings& settings = experiment.settings;
  const Dataset& dataset = experiment.dataset;
  const SheetForm form = settings.explanation.form;
  const bool needs_words = request.needs_words();

  std::optional<StagedFolder> folder;
  PictureSettings pictures = settings.pictures;
  if (request.writes_files) {
    monitor.before_writing();
    folder.emplace(settings.output.out, settings.output.overwrite, experiment.name, experiment.sources);
    pictures.frames = 1;  // or more, whatever the problem says of training's frames
    std::vector<std::string> names = animation_file_names(pictures);
    names.push_back(sheet_file_name(form));
    folder->check_free(names);
    pictures = staged_pictures(pictures, *folder);
  }

  const Walkthrough computed = walk_through(settings, dataset, monitor);
  const PrintedWalkthrough shown =
      needs_words ? true_on_paper(computed, settings, dataset) : PrintedWalkthrough{computed};
  const Walkthrough& walk = shown.walk;
  if (shown.leaves_training) {
    monitor.note(
        "These results are exact for the printed numbers. Rounding leads train and --json to other weights.");
  }
  Report report = verdict_on_steps(walk, settings.learning, monitor);
  if (walk.steps.empty()) return report;
  const algebra::Sheet sheet =
      needs_words ? algebra::explanation_of(walk, settings, dataset) : algebra::Sheet();
  report.json = json_text(walkthrough_json(computed, settings, dataset));
  report.text = form == SheetForm::json ? report.json : algebra::printed({&sheet, 1}, form);
  if (!folder) return report;

  write_file(folder->draft() / sheet_file_name(form), report.text);
  const Animation animation =
      write_step_frames(walk, sheet_slides(sheet), experiment, pictures, folder->draft(), monitor);
  write_player(animation, settings.pictures, *folder, training_flags(settings, dataset),
               "mlpviz explain --out again" + flags_to_repeat(request.flags, *folder));
  folder->commit();
  monitor.note(fmt::format("The files are in {}.", folder->path().string()));
  if (monitor.stop.stop_requested()) report.verdict = Verdict::interrupted;
  return report;
}

}  // namespace

Report explain(Options options, const Monitor& monitor) {
  const ExplainRequest request = explain_request(std::move(options), monitor);
  if (request.answers) return mark_answers(request, *request.answers, monitor);
  return request.seeds.empty() ? explain_steps(request, monitor) : set_homework(request, monitor);
}

OptionInfos explain_options() {
  OptionInfos infos = options_of(kExplain);
  infos.insert(infos.begin(), problem_option());
  const std::string group = name_of(Group::explanations);
  infos.push_back({"seeds", group, "A..B", "A homework: an exercise for each seed, and then their keys."});
  infos.push_back({"answers",
                   group,
                   "FILE",
                   "Mark the numbers in this JSON file. A wrong one gives exit status 1.",
                   {},
                   false,
                   true});
  infos.push_back({"json", group, "", "The same as --as json."});
  return infos;
}

}  // namespace mlpviz
