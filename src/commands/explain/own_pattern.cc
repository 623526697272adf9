#include "commands/explain/own_pattern.h"

#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "core/model/checks.h"

namespace mlpviz {
namespace {

// The keys of a problem file with this one row.
Json problem_of(const Settings& settings) {
  const ExplanationSettings& explanation = settings.explanation;
  const Coding coding = plain_coding(explanation.input.size(), explanation.want.size());
  Json row = Json::array();
  for (const float value : explanation.input) row.push_back(json_of(value));
  for (const float value : explanation.want) row.push_back(json_of(value));
  Names targets;
  for (const Column& column : coding.targets) targets.push_back(column.name);
  return {{"title", "Backpropagation"},
          {"columns", column_names(coding)},
          {"rows", Json::array({row})},
          {"target", targets},
          {"task", settings.network.output_activation == Activation::softmax ? "classify" : "regress"},
          {"scale", "none"},
          {"hidden", 2},
          {"output_activation", "sigmoid"},
          {"eta", 0.5}};
}

void check_one_each(std::string_view flag, std::size_t values, std::size_t neurons, std::string_view kind) {
  if (values != neurons)
    refuse("{} has {}, but the network has {}", flag, counted(values, "value"), counted(neurons, kind));
}

}  // namespace

Experiment experiment_to_explain(Options options, const Monitor& monitor) {
  const Choices choices = choices_from(options, kExplain);
  if (choices.has("input") != choices.has("want"))
    refuse("a pattern of one's own needs both --input and --want");
  if (!choices.has("input") || !choices.problem_name.empty() || choices.has("data") || choices.has("formula"))
    return chosen_experiment(choices, kExplain, monitor);
  Choices problem{{}, "pattern", {}};
  add_keys(problem, problem_of(settings_from(choices)), "--input", kTyped - 1);
  return chosen_experiment(choices_over(std::move(problem), std::move(options), kExplain), kExplain, monitor);
}

Dataset with_own_pattern(Dataset dataset, const Settings& settings) {
  const std::vector<float>& input = settings.explanation.input;
  const std::vector<float>& want = settings.explanation.want;
  check_one_each("--input", input.size(), dataset.train.inputs.columns, "input");
  check_one_each("--want", want.size(), dataset.train.targets.columns, "output");
  if (!dataset.train.weights.empty()) refuse("--class-weights cannot weigh a pattern of one's own");
  dataset.train = {Matrix::zeros(1, input.size()), Matrix::zeros(1, want.size())};
  dataset.train.inputs.values = input;
  dataset.train.targets.values = want;
  const Activation output = settings.network.output_activation;
  if (const auto target = unreachable_target(output, dataset))
    refuse("--want: a {} output cannot reach {}; choose another --output-activation", name_of(output),
           short_text(*target, 6));
  return dataset;
}

}  // namespace mlpviz
