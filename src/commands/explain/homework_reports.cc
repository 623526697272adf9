#include "commands/explain/homework_reports.h"

#include <iterator>
#include <nlohmann/json.hpp>

#include "commands/explain/answers.h"
#include "commands/explain/explanation.h"
#include "commands/explain/homework.h"
#include "commands/explain/marking.h"
#include "commands/explain/on_paper.h"
#include "commands/explain/walkthrough.h"
#include "commands/explain/walkthrough_json.h"

namespace mlpviz {
namespace {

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

}  // namespace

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

}  // namespace mlpviz
