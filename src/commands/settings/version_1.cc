#include "commands/settings/version_1.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>

#include "core/model/limits.h"
#include "io/data/formula_text.h"
#include "io/data/holdout.h"
#include "io/files/csv_reader.h"
#include "io/files/json_values.h"
#include "io/store/problems.h"

namespace mlpviz {
namespace {

bool uses_a_mended_function(const DataSettings& data) {
  const std::string formulas = data.all_formulas();
  const Names mended{"log2", "asinh", "acosh", "atanh", "rint"};
  return std::ranges::any_of(mended, [&](const std::string& name) { return mentions(formulas, name); });
}

// The engine adds them in the same order and precision.
bool targets_sum_to_1(const Matrix& targets) {
  for (std::size_t row = 0; row < targets.rows; ++row) {
    if (std::accumulate(targets.row(row).begin(), targets.row(row).end(), 0.0F) != 1) return false;
  }
  return true;
}

std::string why_other_patterns(const DataSettings& data, const Dataset& dataset, bool has_recorded_split) {
  if (uses_a_mended_function(data))
    return "it computed log2, rint and the inverse hyperbolic functions inexactly";
  if (has_recorded_split) return "it took values for one that differ in letter case, such as bit and bIt";
  if (data.test_split > 0.0 && has_repeats(dataset)) return "it kept identical rows on one side of the split";
  if (dataset.source != Source::table_file) return "";
  return "it dropped a row as totals, joined values by letter case or held out more than the share, and the "
         "folder does not record its rows";
}

// The note on a column that was left out quoted one of its values.
std::string without_example(const std::string& decision) {
  const std::size_t example =
      decision.starts_with("Left out column") ? decision.find(", such as '") : decision.npos;
  return example == decision.npos ? decision : decision.substr(0, example) + ".";
}

// The split that a run folder's predictions.csv records, if it has one.
std::optional<RowSplit> recorded_split(const std::filesystem::path& folder) {
  std::error_code unreadable;
  if (!is_regular_file(folder / "predictions.csv", unreadable)) return std::nullopt;
  CsvReader csv(folder / "predictions.csv");
  if (csv.header().size() < 2) refuse("{}: the header is not one that mlpviz writes", csv.place());
  RowSplit split;
  while (csv.next()) {
    const std::size_t row =
        with_context(csv.place(), [&] { return count_in(csv.row()[0], 1, kMostPatterns); });
    (csv.row()[1] == "test" ? split.test : split.train).push_back(row);
  }
  return split;
}

}  // namespace

void migrate_settings(Json& keys) {
  keys["migrated_from"] = 1;
  if (!keys.contains("gaps")) keys["gaps"] = name_of(Gaps::drop);
  if (const bool has_table = keys.contains("encoding"); has_table) keys["dates"] = keys["sentinels"] = false;
  if (keys.contains("data")) {
    keys.emplace("schedule", name_of(Schedule::Kind::constant));
    keys.emplace("dropout", 0);
  }
  const bool is_generated = !keys.contains("data") && !keys.contains("base");
  if (is_generated && !keys.contains("scale") && !keys.contains("weights"))
    keys["scale"] = name_of(Scale::none);
  if (!keys.contains("decisions")) return;
  for (Json& decision : keys["decisions"]) decision = without_example(text_in(decision));
}

void migrate_flags(Options& flags, const Json& base) {
  bool is_built_in = false;
  for (Option& flag : flags) {
    if (flag.name == "data" || flag.name == "test-data")
      flag.value = text_in(required(base, replaced(flag.name, "-", "_")));
    is_built_in = is_built_in || (flag.name == "problem" && built_in_problem(flag.value));
  }
  const auto add = [&](const std::string& name, const std::string& value) {
    if (!std::ranges::contains(flags, name, &Option::name)) flags.push_back({name, value});
  };
  const bool has_rate = base.value("optimizer", Json()) != name_of(Optimizer::rprop);
  if (const bool has_table = base.contains("encoding"); has_table) {
    add("gaps", name_of(Gaps::drop));
    add("comments", "true");
    add("dates", "false");
    add("sentinels", "false");
    for (const char* key : {"eta", "decay", "batch", "epochs"}) add(key, text_in(required(base, key)));
    if (has_rate) add("schedule", "constant");
    if (const Json hidden = base.value("hidden", Json()); !hidden.empty()) {
      add("hidden", fmt::to_string(fmt::join(items_in(hidden), ",")));
      add("dropout", "0");
    }
    if (base.contains("inputs")) add("inputs", fmt::to_string(fmt::join(items_in(base["inputs"]), ",")));
  }
  if (std::ranges::contains(flags, Option{"problem", "hole-in-square"})) {
    for (const char* key : {"points", "epochs"}) add(key, text_in(required(base, key)));
    if (base.contains("stop")) add("stop", text_in(base["stop"]));
    if (has_rate) add("schedule", "constant");
  }
  if (!is_built_in && base.value("scale", Json()) == name_of(Scale::none)) add("scale", name_of(Scale::none));
}

LoadedData load_version_1_data(const Settings& stored, const Demands& demands,
                               const std::filesystem::path& folder) {
  const auto stored_patterns = [&](const DataSettings& reading) -> std::optional<LoadedData> {
    try {
      LoadedData data = load_data(reading, demands);
      if (data.patterns_checksum == stored.record.patterns_checksum) return data;
    } catch (const InputError&) {  // if no reading fits, today's says why
    }
    return std::nullopt;
  };
  DataSettings reading = stored.data;
  std::error_code unreadable;
  const auto can_be_read_again = [&](const auto& file) {
    return !file || is_regular_file(*file, unreadable);
  };
  if (!can_be_read_again(reading.data) || !can_be_read_again(reading.test_data))
    return load_data(reading, demands);
  reading.format.comments = true;
  if (auto data = stored_patterns(reading)) return std::move(*data);
  reading.split = recorded_split(folder);
  for (const auto ignore_case : {std::optional<bool>(), std::optional(true)}) {
    for (const auto comments : {std::optional(true), std::optional<bool>()}) {
      reading.ignore_case = ignore_case;
      reading.format.comments = comments;
      if (auto data = stored_patterns(reading)) return std::move(*data);
    }
  }
  reading = stored.data;
  reading.format.separator = ',';  // it read the rows of an ARFF file as a table under a title
  if (auto data = stored_patterns(reading)) return std::move(*data);
  return load_data(stored.data, demands);
}

OldFaults old_faults(const Choices& choices, const Settings& settings, const Dataset& dataset) {
  if (!choices.has("migrated_from")) return {};
  const DataRecord stored = settings_from(choices).record;
  const std::filesystem::path folder = choices.problem_files.back().parent_path();
  const Coding& coding = dataset.coding;
  const bool softmax = settings.network.output_activation == Activation::softmax;
  const bool has_sum_of_1 = targets_sum_to_1(dataset.train.targets);
  const bool by_other_rule =
      coding.classes.empty() ? softmax && !has_sum_of_1 : !softmax && dataset.train.targets.columns > 1;
  OldFaults faults{"", by_other_rule};
  if (stored.patterns_checksum && stored.patterns_checksum != settings.record.patterns_checksum) {
    faults.training = why_other_patterns(settings.data, dataset, exists(folder / "predictions.csv"));
  } else if (softmax && settings.learning.loss == Loss::cross_entropy && !has_sum_of_1) {
    faults.training = "its gradient for softmax took the targets to sum to 1, which these do not";
  } else if (faults.accuracy && settings.learning.stop.figure == StopRule::Figure::accuracy) {
    faults.training = "it stopped at an accuracy that did not go by the largest output";
  }
  return faults;
}

std::string unrepeatable_text(const std::filesystem::path& folder, const OldFaults& faults) {
  const std::string_view rest = exists(folder / "weights.json") ? " Its weights still predict." : "";
  return fmt::format("{} cannot be repeated, because mlpviz 0.1.0 was wrong there: {}.{}", folder.string(),
                     faults.training, rest);
}

}  // namespace mlpviz
