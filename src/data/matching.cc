#include "data/matching.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "base/error.h"
#include "base/numbers.h"
#include "data/cells.h"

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

// A table without a header has its places as names, so the layout of a like table carries over.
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

}  // namespace

std::vector<std::string> column_names(const Coding& coding) {
  std::vector<std::string> names;
  for (const auto* columns : {&coding.inputs, &coding.targets}) {
    for (const Column& column : *columns) names.push_back(column.name);
  }
  return names;
}

ColumnChoice match_columns(const Table& table, const Coding& coding, bool with_targets, Notes& notes) {
  const std::vector<std::string> all_names = column_names(coding);
  const std::size_t inputs = coding.inputs.size();
  const auto names = std::span(all_names).first(with_targets ? all_names.size() : inputs);
  const std::size_t width = table.columns.size();
  const bool has_header = table.format.header != false;
  std::vector<std::size_t> places = places_by_name(table, names);
  if (places.size() < names.size()) {
    const bool by_place = !has_header || (places.empty() && are_made_up(names.first(inputs)));
    if (!by_place) refuse_column(table, names[places.size()]);
    if (width != names.size() && width != all_names.size())
      refuse("the table has {} columns, but {} are needed: {}{}", width, names.size(),
             listed(names.first(std::min<std::size_t>(names.size(), 20)), "and"),
             has_header ? "" : ". Under a header they are found by name");
    places.resize(names.size());
    std::iota(places.begin(), places.end(), 0);
    if (has_header || width > inputs)
      notes.push_back(fmt::format("Matched the columns by place: the first {} the network's input{}.",
                                  inputs == 1 ? "is" : fmt::format("{} are", inputs),
                                  inputs == 1 ? "" : "s"));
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
    if (const auto number = to_number(categories[k])) of_number.emplace(*number, place);
    of_word.emplace(categories[k], place);
    const auto entry = of_folded_word.emplace(folded(categories[k]), place);
    if (!entry.second) entry.first->second = kNoNumber;
  }
  const auto place_in = [](const auto& places, const auto& key) {
    const auto found = places.find(key);
    return found == places.end() ? kNoNumber : found->second;
  };
  std::vector<double> of_word_number{kNoNumber};
  for (std::uint32_t number = 1; number <= column.vocabulary.size(); ++number) {
    const std::string& word = column.vocabulary.word(number);
    of_word_number.push_back(of_word.contains(word) ? of_word[word] : place_in(of_folded_word, folded(word)));
  }
  std::vector<double> places(column.numbers.size(), kNoNumber);
  for (std::size_t row = 0; row < places.size(); ++row) {
    if (column.has_word(row)) places[row] = of_word_number[column.words[row]];
    if (column.has_number(row)) places[row] = place_in(of_number, column.numbers[row]);
  }
  return places;
}

}  // namespace mlpviz
