#include "commands/sweep/variations.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "commands/settings/number_ranges.h"
#include "commands/settings/setting.h"
#include "commands/sweep/statistics.h"
#include "core/base/numbers.h"
#include "io/files/json_values.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

// log:LOW..HIGH:COUNT or linear:LOW..HIGH:COUNT. Six digits keep the commands that replay a run short.
Names spaced_values(const std::string& item, bool whole) {
  const std::vector<std::string_view> parts = split(item, ":");
  if (parts.size() != 3) refuse("'{}' is not like log:0.05..5:12 or linear:0..0.9:10", item);
  const bool log = lowercase(parts[0]) == "log";
  const Interval range = interval_in(parts[1], "..");
  const std::uint64_t count = count_in(parts[2], 2, kMostCombinations);
  if (log && range.low <= 0) refuse("in '{}' both ends must be above 0", item);
  Names values;
  for (std::uint64_t step = 0; step < count; ++step) {
    const double share = static_cast<double>(step) / static_cast<double>(count - 1);
    double value =
        log ? range.low * std::pow(range.high / range.low, share) : std::lerp(range.low, range.high, share);
    if (!log && std::abs(value) < 1e-12 * range.length()) value = 0;
    values.push_back(whole ? exact_text(std::round(value)) : short_text(value, 6));
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

Names values_of_item(const std::string& item, bool whole) {
  const std::string lower = lowercase(item);
  if (lower.starts_with("log:") || lower.starts_with("linear:")) return spaced_values(item, whole);
  const std::size_t dots = item.find("..");
  if (dots == item.npos || !to_number(trimmed(std::string_view(item).substr(0, dots)))) return {item};
  if (!to_count(trimmed(item.substr(0, dots))) || !to_count(trimmed(item.substr(dots + 2)))) {
    refuse(
        "'{}' is not a range of whole numbers, like 1..6; for others write linear:0.1..0.5:5 or "
        "log:0.05..5:12",
        item);
  }
  std::vector<std::uint64_t> numbers;
  add_whole_numbers(numbers, item, kMostCombinations);
  Names values;
  for (const std::uint64_t number : numbers) values.push_back(std::to_string(number));
  return values;
}

Names varied_values(std::string text, bool whole) {
  const bool semicolons = text.contains(';');
  if (text.ends_with(';')) text.pop_back();  // "8,8;" is one value
  Names items = items_in(text, semicolons ? ";" : ",");
  if (items.empty()) items = {"none"};
  Names values;
  std::set<std::string> seen;
  for (const std::string& item : items) {
    for (std::string& value : values_of_item(item, whole)) {
      if (!seen.insert(varied_json(value).dump()).second) refuse("the value {} comes twice", value);
      values.push_back(std::move(value));
    }
    if (values.size() > kMostCombinations) refuse("the limit is {} values", grouped_text(kMostCombinations));
  }
  return values;
}

const Setting* variable_setting(const std::string& flag) {
  if (flag == "seed" || flag == "seeds") refuse("seeds have their own flag, as in --seeds 1..100");
  if (flag == "set") refuse("a parameter is varied by its own name, as in radius=0.4,0.6");
  for (const Setting& setting : all_settings()) {
    if (setting.flag != flag || setting.commands == kFileOnly) continue;
    if (setting.group > Group::learning)
      refuse("'{}' changes no result; vary a data, network or learning setting, or a parameter", flag);
    return &setting;
  }
  return nullptr;
}

// A varied setting's column must not have the name of a result's.
std::string varied_column(const std::string& key) {
  if (key == "epochs") return "epoch_limit";
  const Figures results = figures_of(GroupSummary());
  const bool taken = metric_named(key) < kMetricNames.size() || key == "status" || key == "diagnosis" ||
                     key == "epoch" || std::ranges::contains(results, key, &Figure::name);
  return taken ? "parameter_" + key : key;
}

Varied one_varied(const std::string& text) {
  const std::size_t equals = text.find('=');
  const std::string name(trimmed(std::string_view(text).substr(0, equals)));
  if (equals == text.npos || name.empty()) refuse("NAME=VALUES is needed, like eta=0.1,0.5,2");
  std::string flag = name;
  std::ranges::replace(flag, '_', '-');
  const Setting* setting = variable_setting(flag);
  const bool whole = setting != nullptr && setting->whole_numbers;
  Variation variation{varied_column(setting != nullptr ? setting->key : name),
                      varied_values(text.substr(equals + 1), whole)};
  // The values go into the folder's files and charts.
  for (std::string& value : variation.values) {
    const bool is_path = setting != nullptr ? setting->form == Form::path : flag == "problem";
    if (is_path && value.starts_with('/')) value = path_from(".", value);
  }
  if (setting != nullptr || flag == "problem") return {std::move(variation), flag, ""};
  return {std::move(variation), "set", name};
}

}  // namespace

Json varied_json(const std::string& value) {
  if (const auto count = to_count(value)) return *count;
  if (const auto number = to_number(value)) return *number;
  return value;
}

std::string varied_column_of(const Option& option) {
  std::string key(option.name == "set" ? split(option.value, "=").front() : option.name);
  std::ranges::replace(key, '-', '_');
  return varied_column(key);
}

std::vector<Varied> varied_in(const std::vector<std::string>& texts, const Options& typed) {
  std::vector<Varied> all;
  std::uint64_t combinations = 1;
  for (const std::string& text : texts) {
    with_context(fmt::format("--vary {:.80}", text), [&] {
      Varied varied = one_varied(text);
      for (const Varied& earlier : all) {
        if (earlier.variation.name == varied.variation.name)
          refuse("it is varied twice; list its values once");
      }
      for (const Option& option : typed) {
        if (varied_column_of(option) == varied.variation.name)
          refuse("--{} {} sets it too; give one of them", option.name, option.value);
      }
      combinations *= varied.variation.values.size();
      if (combinations > kMostCombinations) {
        refuse("that makes {} combinations; the limit is {}", grouped_text(combinations),
               grouped_text(kMostCombinations));
      }
      all.push_back(std::move(varied));
    });
  }
  return all;
}

std::vector<std::uint64_t> seeds_in(std::string_view text) { return distinct_seeds_in(text, kMostSweepRuns); }

std::string seeds_text(const std::vector<std::uint64_t>& seeds) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < seeds.size(); first = ++last) {
    while (last + 1 < seeds.size() && seeds[last + 1] > 0 && seeds[last + 1] - 1 == seeds[last]) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", seeds[first]);
    if (last > first) text += fmt::format("..{}", seeds[last]);
  }
  return text;
}

Shard shard_in(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, "/");
  if (parts.size() != 2) refuse("'{}' is not I/N, like 2/8 for the second of eight parts", text);
  const std::uint64_t count = count_in(parts[1], 1, kMostShards);
  return {count_in(parts[0], 1, count), count};
}

void check_sweep_size(std::size_t combinations, std::size_t seeds, std::size_t curve_epochs) {
  if (combinations * seeds > kMostSweepRuns) {
    refuse("{} combinations with {} seeds make {} runs; the limit is {}", grouped_text(combinations),
           grouped_text(seeds), grouped_text(combinations * seeds), grouped_text(kMostSweepRuns));
  }
  const std::uint64_t most =
      std::min({kMostCurveEpochs, kMostKeptErrors / (combinations * seeds), kMostCurveRows / combinations});
  if (curve_epochs > most) {
    refuse(
        "the curves would have {} points each, and the limit for this many runs is {}; give a larger "
        "--log-every",
        grouped_text(curve_epochs), grouped_text(most));
  }
}

}  // namespace mlpviz
