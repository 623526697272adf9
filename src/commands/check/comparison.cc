#include "commands/check/comparison.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "io/files/csv_reader.h"
#include "io/files/json.h"

namespace mlpviz {
namespace {

// A value as it is written, and as a number if it is one.
struct Reading {
  std::string text;
  std::optional<double> number;
};

class Comparer {
 public:
  explicit Comparer(const Leniency& leniency) : leniency_(leniency) {}

  void compare_json(const Json& stored, const Json& repeated, const std::string& path) {
    if (result.difference) return;
    if (stored.is_object() && repeated.is_object()) {
      for (const auto& item : stored.items()) {
        if (counts(item.key()) && repeated.contains(item.key()))
          compare_json(item.value(), repeated[item.key()], path + (path.empty() ? "" : ".") + item.key());
      }
    } else if (stored.is_array() && repeated.is_array() && stored.size() == repeated.size()) {
      for (std::size_t k = 0; k < stored.size(); ++k)
        compare_json(stored[k], repeated[k], fmt::format("{}[{}]", path, k));
    } else {
      compare_values(reading_of(stored), reading_of(repeated), [&] { return path; });
    }
  }

  void compare_csv(CsvReader& stored, CsvReader& repeated, std::string_view last_key) {
    const std::vector<std::pair<std::size_t, std::size_t>> columns = shared_columns(stored, repeated);
    while (!result.difference) {
      const bool has_stored = stored.next();
      const bool has_repeated = repeated.next();
      if (!has_stored || !has_repeated) {
        if (has_stored)
          result.difference = row_name(stored, last_key) + " is stored, but the repeat ends before it";
        if (has_repeated)
          result.difference = row_name(repeated, last_key) + " comes in the repeat, but is not stored";
        return;
      }
      for (const auto& column : columns) {
        compare_values({stored.row()[column.first], stored.number(column.first)},
                       {repeated.row()[column.second], repeated.number(column.second)}, [&] {
                         return fmt::format("at {}, {}", row_name(stored, last_key),
                                            stored.header()[column.first]);
                       });
      }
    }
  }

  Comparison result;

 private:
  bool counts(const std::string& name) const { return !std::ranges::contains(leniency_.ignored, name); }

  static Reading reading_of(const Json& value) {
    if (value.is_number_float()) return {exact_text(value.get<double>()), value.get<double>()};
    if (value.is_number()) return {value.dump(), value.get<double>()};
    return {
        value.is_array() ? fmt::format("a list of {}", value.size()) : fmt::format("{:.80}", value.dump()),
        {}};
  }

  static std::string row_name(const CsvReader& csv, std::string_view last_key) {
    std::string name;
    for (std::size_t k = 0; k < csv.header().size() && (k == 0 || csv.header()[k - 1] != last_key); ++k)
      name += fmt::format("{}{} {}", k == 0 ? "" : ", ", csv.header()[k], csv.row()[k]);
    return name;
  }

  std::vector<std::pair<std::size_t, std::size_t>> shared_columns(const CsvReader& stored,
                                                                  const CsvReader& repeated) const {
    std::map<std::string_view, std::size_t> places;
    for (std::size_t k = 0; k < repeated.header().size(); ++k) places.emplace(repeated.header()[k], k);
    std::vector<std::pair<std::size_t, std::size_t>> columns;
    for (std::size_t k = 0; k < stored.header().size(); ++k) {
      const auto place = places.find(stored.header()[k]);
      if (place != places.end() && counts(stored.header()[k])) columns.emplace_back(k, place->second);
    }
    if (columns.size() < 2) refuse("{}: the header is not one that mlpviz writes", stored.place());
    return columns;
  }

  template <class Namer>
  void compare_values(const Reading& stored, const Reading& repeated, Namer name) {
    const bool numeric = stored.number && repeated.number;
    result.numbers += numeric ? 1 : 0;
    const double gap = numeric ? std::abs(*stored.number - *repeated.number) : 0;
    if (result.difference || (numeric ? gap <= leniency_.tolerance : stored.text == repeated.text)) return;
    const auto shown = [](const Reading& reading) { return reading.text.empty() ? "empty" : reading.text; };
    result.difference = fmt::format("{} was {} and is now {}{}", name(), shown(stored), shown(repeated),
                                    numeric ? ", off by " + short_text(gap) : "");
  }

  const Leniency& leniency_;
};

}  // namespace

Comparison compare_files(const std::filesystem::path& stored, const std::filesystem::path& repeated,
                         std::string_view last_key, const Leniency& leniency) {
  Comparer comparer(leniency);
  if (stored.extension() == ".json") {
    comparer.compare_json(read_json(stored), read_json(repeated), "");
    if (comparer.result.numbers == 0 && !comparer.result.difference)
      refuse("{} holds none of the numbers that mlpviz writes there", stored.string());
  } else {
    CsvReader stored_rows(stored);
    CsvReader repeated_rows(repeated);
    comparer.compare_csv(stored_rows, repeated_rows, last_key);
  }
  return comparer.result;
}

}  // namespace mlpviz
