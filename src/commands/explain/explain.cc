#include "mlpviz/explain.h"

#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "commands/animation/animation_files.h"
#include "commands/animation/frame_writer.h"
#include "commands/explain/answers.h"
#include "commands/explain/explain_request.h"
#include "commands/explain/explanation.h"
#include "commands/explain/homework.h"
#include "commands/explain/marking.h"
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

std::string printed(std::span<const algebra::Sheet> sheets, SheetForm form) {
  if (form == SheetForm::latex) return sheets_latex(sheets);
  return form == SheetForm::markdown ? sheets_markdown(sheets) : sheets_text(sheets);
}

std::string sheet_file_name(SheetForm form) {
  return "explanation." + Names{"txt", "md", "tex", "json"}.at(static_cast<std::size_t>(form));
}

Report verdict_on_steps(const Walkthrough& walk, const Learning& learning, const Monitor& monitor) {
  if (monitor.stop.stop_requested()) return {.verdict = Verdict::interrupted};
  if (!walk.diverged) return {};
  return {.verdict = Verdict::diverged,
          .complaints = {fmt::format(
              "the numbers overflowed before the end of step {}. Try a learning rate below --eta {}",
              walk.steps.size() + 1, short_text(learning.eta))}};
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
  report.text = form == SheetForm::json ? report.json : printed({&sheet, 1}, form);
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

// `subject` is "sheet" or "key".
Settings settings_of_sheet(Settings settings, std::string_view subject, std::uint64_t seed, bool exercise) {
  settings.pictures.title += fmt::format(", {} {}", subject, seed);
  settings.explanation.exercise = exercise;
  settings.explanation.formulas = settings.explanation.formulas || !exercise;
  return settings;
}

std::vector<Walkthrough> distinct_sheets(const std::vector<std::uint64_t>& seeds,
                                         const Experiment& experiment, const Monitor& monitor) {
  std::vector<Walkthrough> walks;
  for (const std::uint64_t seed : seeds) {
    Homework homework = homework_for(seed, experiment.settings, experiment.dataset, monitor);
    if (monitor.stop.stop_requested()) return {};
    if (!homework.flaw.empty()) refuse("--seeds: {}", homework.flaw);
    const WorkedStep& step = homework.walk.steps.front();
    for (std::size_t k = 0; k < walks.size(); ++k) {
      const WorkedStep& other = walks[k].steps.front();
      if (other.trace.before == step.trace.before && other.trace.after == step.trace.after)
        refuse("--seeds: sheets {} and {} would be alike; leave one out, or take a finer --init", seeds[k],
               seed);
    }
    walks.push_back(std::move(homework.walk));
  }
  return walks;
}

// All the exercises, and then all their keys.
Report set_homework(const ExplainRequest& request, const Monitor& monitor) {
  const Settings& settings = request.experiment.settings;
  const Dataset& dataset = request.experiment.dataset;
  const std::vector<Walkthrough> walks = distinct_sheets(request.seeds, request.experiment, monitor);
  if (walks.empty()) return {.verdict = Verdict::interrupted};
  Json list = Json::array();
  std::vector<algebra::Sheet> sheets;
  std::vector<algebra::Sheet> keys;
  for (std::size_t k = 0; k < walks.size(); ++k) {
    const std::uint64_t seed = request.seeds[k];
    list.push_back(
        walkthrough_json(walks[k], settings_of_sheet(settings, "sheet", seed, !request.wants_keys), dataset));
    list.back()["seed"] = seed;
    if (!request.needs_words()) continue;
    const Walkthrough walk = true_on_paper(walks[k], settings, dataset).walk;
    if (walk.steps.empty()) refuse("--seeds: the numbers of sheet {} overflow; try a lower --eta", seed);
    sheets.push_back(
        algebra::explanation_of(walk, settings_of_sheet(settings, "sheet", seed, true), dataset));
    if (request.wants_keys)
      keys.push_back(algebra::explanation_of(walk, settings_of_sheet(settings, "key", seed, false), dataset));
  }
  if (!request.wants_keys) monitor.note("Without --exercise, the keys come with the sheets.");
  std::ranges::move(keys, std::back_inserter(sheets));
  Report report{.json = json_text(list)};
  report.text = request.needs_words() ? printed(sheets, settings.explanation.form) : report.json;
  return report;
}

// The sheet of --seeds that the answers belong to.
std::uint64_t answered_sheet(const Json& answers, const std::vector<std::uint64_t>& seeds) {
  if (!answers.contains("seed")) {
    if (seeds.size() > 1) refuse("it names no sheet; give it a key such as \"seed\": 7, or pass --seeds 7");
    return seeds.front();
  }
  const auto found = std::ranges::find_if(seeds, [&](std::uint64_t seed) { return answers["seed"] == seed; });
  if (found == seeds.end())
    refuse("its seed {:.40} is not among --seeds", answers["seed"].dump(-1, ' ', true));
  return *found;
}

Report mark_answers(const ExplainRequest& request, const std::filesystem::path& file,
                    const Monitor& monitor) {
  const Json answers = read_answers(file);
  Settings settings = request.experiment.settings;
  settings.explanation.exercise = false;
  const Dataset& dataset = request.experiment.dataset;
  const auto marks_of = [&](const Walkthrough& walk, const Settings& titled) {
    return with_context(file.string(), [&] { return marks_for(answers, walk, titled, dataset); });
  };
  const auto marks_of_sheet = [&](const Walkthrough& walk, std::uint64_t seed) {
    return marks_of(walk, settings_of_sheet(settings, "sheet", seed, false));
  };
  if (!request.seeds.empty()) {
    const std::uint64_t seed =
        with_context(file.string(), [&] { return answered_sheet(answers, request.seeds); });
    const std::vector<Walkthrough> sheets = distinct_sheets({seed}, request.experiment, monitor);
    if (sheets.empty()) return {.verdict = Verdict::interrupted};
    return marking_report(marks_of_sheet(sheets.front(), seed), settings.explanation);
  }

  const Walkthrough walk = walk_through(settings, dataset, monitor);
  if (walk.steps.size() < settings.explanation.steps)
    return verdict_on_steps(walk, settings.learning, monitor);
  Marks marks = marks_of(walk, settings);
  // --seed N is easily typed for --seeds N, whose sheet may have another pattern and other weights.
  if (marks.first_mistake && request.has("seed")) {
    const std::uint64_t seed = settings.network.seed;
    const Homework homework = homework_for(seed, settings, dataset, monitor);
    if (monitor.stop.stop_requested()) return {.verdict = Verdict::interrupted};
    Marks of_sheet = homework.flaw.empty() ? marks_of_sheet(homework.walk, seed) : marks;
    if (fits_better(of_sheet, marks)) {
      monitor.note(
          fmt::format("These answers fit the sheet of --seeds {}, and are marked by its key.", seed));
      marks = std::move(of_sheet);
    }
  }
  return marking_report(marks, settings.explanation);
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
