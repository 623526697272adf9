#include "commands/explain/explain_request.h"

#include <nlohmann/json.hpp>

#include "commands/explain/explanation_limits.h"
#include "commands/explain/own_pattern.h"
#include "commands/settings/number_ranges.h"
#include "commands/settings/training.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

constexpr std::uint64_t kMostSheets = 1000;

// The program's own --json means the same as --as json, which has other limits than a text.
void read_json_flag(Options& options) {
  if (take_option(options, "json") != "true") return;
  if (const auto form = take_option(options, "as"); form && lowercase(*form) != "json")
    refuse("--json and --as {} exclude each other", *form);
  options.push_back({"as", "json"});
}

void check_output_flags(const ExplainRequest& request) {
  const ExplanationSettings& explanation = request.experiment.settings.explanation;
  for (const char* flag : {"size", "theme", "overwrite", "bare", "background", "text-scale"}) {
    if (!request.writes_files && request.has(flag))
      refuse("--{} has no effect without --out or --video", flag);
  }
  if (!request.needs_words() && request.has("digits"))
    refuse("--digits has no effect on JSON, which holds every digit");
  if (!request.needs_words() && !explanation.formulas)
    refuse("--no-formulas has no effect on JSON, which has none; --exercise leaves out the results");
  if (!request.writes_files) return;
  if (request.answers) refuse("--answers only marks, and draws no frames for --out, --format or --video");
  if (!request.seeds.empty())
    refuse(
        "--seeds prints one document, and draws no frames for --out, --format or --video; save it with > "
        "FILE");
  if (explanation.style == SheetStyle::matrix)
    refuse("--style matrix has no frames, as they show single neurons; save the sheet with > FILE");
}

void check_lesson_flags(const ExplainRequest& request) {
  const Settings& settings = request.experiment.settings;
  const ExplanationSettings& explanation = settings.explanation;
  if (explanation.style == SheetStyle::matrix && explanation.notation == Notation::threshold)
    refuse("--style matrix adds a vector of biases, and so excludes --notation threshold");
  if (explanation.style == SheetStyle::chain_rule && settings.network.output_activation == Activation::step)
    refuse("--style chain-rule needs derivatives, and a step has none");
  if (!explanation.formulas && request.has("exercise") && !explanation.exercise)
    refuse("--no-formulas makes an exercise, and so excludes --no-exercise");
  if (explanation.input.empty()) return;
  if (explanation.pattern) refuse("--pattern and --input exclude each other");
  if (request.has("batch") && settings.learning.batch > 1 && explanation.at_epoch == 0)
    refuse("--batch has no effect on the one pattern of --input");
}

void check_homework_flags(const ExplainRequest& request) {
  if (request.seeds.empty()) return;
  const Experiment& experiment = request.experiment;
  const std::string_view reason = setting_for_key("seed").why_unused(experiment.settings, experiment.dataset);
  if (!reason.empty()) refuse("--seeds has no effect {}", reason);
  if (request.has("seed"))
    refuse("--seed and --seeds exclude each other; --seeds N prints or marks sheet N alone");
}

}  // namespace

bool ExplainRequest::has(std::string_view flag) const {
  return std::ranges::contains(flags, flag, &Option::name);
}

ExplainRequest explain_request(Options options, const Monitor& monitor) {
  read_json_flag(options);
  ExplainRequest request;
  if (const auto seeds = take_option(options, "seeds"))
    request.seeds = with_context("--seeds", [&] { return distinct_seeds_in(*seeds, kMostSheets); });
  if (const auto file = take_option(options, "answers"))
    request.answers = with_context("--answers", [&] { return path_in(filled_text_in(*file)); });
  request.flags = options;
  request.experiment = experiment_to_explain(std::move(options), monitor);
  Settings& settings = request.experiment.settings;
  request.writes_files = settings.output.out || settings.pictures.video || request.has("format");
  check_output_flags(request);
  check_lesson_flags(request);
  check_homework_flags(request);

  ExplanationSettings& explanation = settings.explanation;
  request.wants_keys = !explanation.exercise;
  explanation.exercise = explanation.exercise || !explanation.formulas;
  const Patterns& patterns = request.experiment.dataset.train;
  check_explainable(starting_network(settings.network, patterns.inputs.columns, patterns.targets.columns),
                    explanation, explanation.input.empty() ? settings.learning.batch : 1, patterns.size(),
                    request.needs_words(), request.seeds.size());
  return request;
}

}  // namespace mlpviz
