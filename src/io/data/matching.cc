#include "io/data/matching.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

// Names that nobody chose say nothing about another table's header.
bool are_made_up(std::span<const std::string> names) {
  return std::ranges::all_of(names, [](std::string_view name) {
    const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
    return to_count(name.substr(digits)) &&
           (name.substr(0, digits) == "column" || name.substr(0, digits) == "x");
  });
}

std::vector<std::size_t> places_by_name(const Table& table, std::span<const std::string> names) {
  const ColumnIndex index(table);
  std::vector<std::size_t> places;
  for (const std::string& name : names) {
    const auto place = index.find(name);
    if (!place) break;
    places.push_back(*place);
  }
  return places;
}

// Where the inputs and targets stand once the trained table has lost its unused columns, or its targets.
ColumnPlaces places_among(const ColumnPlaces& trained, std::size_t inputs, bool has_unused,
                          bool has_targets) {
  std::vector<bool> stays(trained.width, has_unused);
  for (std::size_t k = 0; k < trained.places.size(); ++k)
    stays[trained.places[k]] = k < inputs || has_targets;
  std::vector<std::size_t> before(trained.width + 1);
  for (std::size_t place = 0; place < trained.width; ++place)
    before[place + 1] = before[place] + (stays[place] ? 1 : 0);
  ColumnPlaces now{before.back(), {}};
  for (const std::size_t place : trained.places) now.places.push_back(before[place]);
  return now;
}

// The table is laid out as the trained one, or holds the inputs alone. Otherwise its width must tell.
std::vector<std::size_t> places_by_width(const Table& table, const Coding& coding,
                                         std::span<const std::string> names) {
  const std::size_t width = table.columns.size();
  const std::size_t inputs = coding.inputs.size();
  const std::size_t used = column_names(coding).size();
  const ColumnPlaces trained = coding.columns.width > 0 ? coding.columns : ColumnPlaces{used, all_rows(used)};
  std::set<std::vector<std::size_t>> readings;
  const auto consider = [&](ColumnPlaces layout) {
    layout.places.resize(names.size());
    if (layout.width == width) readings.insert(std::move(layout.places));
  };
  consider(trained);
  if (names.size() == inputs) consider({inputs, all_rows(inputs)});
  if (readings.empty()) {
    consider({used, all_rows(used)});
    consider(places_among(trained, inputs, false, true));
    if (names.size() == inputs) consider(places_among(trained, inputs, true, false));
  }
  if (readings.size() == 1) return *readings.begin();
  const std::string needed = listed(names.first(std::min<std::size_t>(names.size(), 20)), "and");
  if (readings.empty())
    refuse("the table has {} columns, but {} are needed: {}. Under a header they are found by name", width,
           names.size(), needed);
  refuse(
      "the table has {} columns, and the one that was trained on had {}, so it is not clear which are {}; "
      "give it a header",
      width, trained.width, needed);
}

}  // namespace

ColumnChoice match_columns(const Table& table, const Coding& coding, bool with_targets, Notes& notes) {
  const std::vector<std::string> all_names = column_names(coding);
  const std::size_t inputs = coding.inputs.size();
  const auto names = std::span(all_names).first(with_targets ? all_names.size() : inputs);
  const bool has_header = table.format.header != false;
  // Without a header the columns are named by their places, which is all that some weights know of theirs.
  std::vector<std::size_t> places;
  if (has_header || coding.columns.width == 0) places = places_by_name(table, names);
  if (places.size() < names.size()) {
    const bool by_place = !has_header || (places.empty() && are_made_up(names.first(inputs)));
    if (!by_place) refuse_column(table, names[places.size()]);
    places = places_by_width(table, coding, names);
    if (has_header || table.columns.size() > inputs) {
      Rows numbers(places.begin(), places.begin() + static_cast<std::ptrdiff_t>(inputs));
      for (std::size_t& number : numbers) ++number;
      notes.push_back(fmt::format("Matched the columns by place: the network reads {}.",
                                  numbered_text("column", numbers)));
    }
  }
  const auto first_target = places.begin() + static_cast<std::ptrdiff_t>(inputs);
  return {{places.begin(), first_target}, {first_target, places.end()}};
}

std::vector<double> category_places(const TableColumn& column, const std::vector<std::string>& categories) {
  std::map<double, double> of_number;
  std::unordered_map<std::string, double> of_word;
  std::unordered_map<std::string, double> of_folded_word;
  for (std::size_t k = 0; k < categories.size(); ++k) {
    const auto place = static_cast<double>(k);
    if (const auto number = number_in(categories[k], '.')) of_number.emplace(*number, place);
    of_word.emplace(categories[k], place);
    const auto entry = of_folded_word.emplace(folded(categories[k]), place);
    if (!entry.second) entry.first->second = kNoNumber;
  }
  const auto place_in = [](const auto& places, const auto& key) {
    const auto found = places.find(key);
    return found == places.end() ? kNoNumber : found->second;
  };
  std::vector<double> of_word_number{kNoNumber};
  for (const std::string& word : column.vocabulary.words()) {
    const auto number = column.is_nominal ? to_number(word) : std::nullopt;
    of_word_number.push_back(of_word.contains(word) ? of_word[word]
                             : number               ? place_in(of_number, *number)
                                                    : place_in(of_folded_word, folded(word)));
  }
  std::vector<double> places(column.numbers.size(), place_in(of_word, std::string(kGapCategory)));
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (column.has_word(row)) places[row] = of_word_number[column.words[row]];
    if (column.has_number(row)) places[row] = place_in(of_number, column.numbers[row]);
  }
  return places;
}

}  // namespace mlpviz
