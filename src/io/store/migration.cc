#include "io/store/migration.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/model/limits.h"
#include "io/files/csv_reader.h"
#include "io/files/json_values.h"
#include "io/store/problems.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

// The note on a column that was left out quoted one of its values.
std::string without_example(const std::string& decision) {
  const std::size_t example =
      decision.starts_with("Left out column") ? decision.find(", such as '") : decision.npos;
  return example == decision.npos ? decision : decision.substr(0, example) + ".";
}

}  // namespace

bool is_version_1(const Json& document) { return document.value("version", Json()) == 1; }

void migrate_settings(Json& keys) {
  keys["migrated_from"] = 1;
  if (!keys.contains("gaps")) keys["gaps"] = name_of(Gaps::drop);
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
    if (std::ranges::count(flags, name, &Option::name) == 0) flags.push_back({name, value});
  };
  if (const bool has_table = base.contains("encoding"); has_table) {
    add("gaps", name_of(Gaps::drop));
    add("comments", "true");
    if (base.contains("inputs")) add("inputs", fmt::to_string(fmt::join(items_in(base["inputs"]), ",")));
  }
  if (!is_built_in && base.value("scale", Json()) == name_of(Scale::none)) add("scale", name_of(Scale::none));
}

void migrate_coding(Coding& coding, const std::filesystem::path& weights_file) {
  const auto file = run_file_beside(weights_file);
  if (!file) return;
  const Json run = read_json(*file);
  if (run.contains("missing"))
    coding.format.missing = with_context(file->string(), [&] { return items_in(run["missing"]); });
}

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

}  // namespace mlpviz
