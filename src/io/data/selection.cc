#include "io/data/selection.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/parallel.h"
#include "io/data/cell_meanings.h"
#include "io/data/profile.h"
#include "io/data/spelling.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostUnaskedCategories = 64;

std::vector<std::size_t> named_columns(const Table& table, const std::vector<std::string>& names) {
  const ColumnIndex index(table);
  std::vector<std::size_t> places;
  std::vector<bool> taken(table.columns.size());
  for (const std::string& name : names) {
    auto place = index.find(name);
    const auto number = to_count(name);
    if (!place && number && *number >= 1 && *number <= table.columns.size()) place = *number - 1;
    if (!place) refuse_column(table, name);
    if (taken[*place]) refuse("column {} is named twice", quoted_cell(table.columns[*place].name));
    taken[*place] = true;
    places.push_back(*place);
  }
  return places;
}

bool is_named_like_an_id(const std::string& name) {
  static constexpr std::array<std::string_view, 18> kNames{
      "id",     "index", "idx",  "row",      "rownames", "rowid", "rownumber", "no", "nr",
      "number", "sno",   "srno", "serialno", "obs",      "case",  "key",       "#",  "unnamed0"};
  const std::string lower = lowercase(name);
  return std::ranges::contains(kNames, name_key(name)) || name.ends_with("Id") || name.ends_with("ID") ||
         lower.ends_with("_id") || lower.ends_with(" id") || lower.ends_with(".id") ||
         lower.starts_with("id_") || lower.starts_with("id ");
}

// 1, 2, 3 or 1000, 1001, 1002, but not years.
bool counts_the_rows(const std::vector<double>& numbers) {
  const double first = numbers.front();
  const bool is_round = std::fmod(first, 100) == 0 || std::fmod(first, 100) == 1;
  if (numbers.size() < 5 || !is_round || (first > 1500 && first < 2100)) return false;
  return std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1; }) == numbers.end();
}

bool are_mostly_different_whole_numbers(std::vector<double> numbers) {
  std::erase_if(numbers, [](double number) { return std::isnan(number); });
  if (std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); })) return false;
  std::ranges::sort(numbers);
  const auto different =
      static_cast<std::size_t>(std::unique(numbers.begin(), numbers.end()) - numbers.begin());
  return different > 2 && different * 2 > numbers.size();
}

// For a column of text that seldom repeats, by one of its words. The word is not quoted: it may be private.
std::string why_no_input(std::string_view word, const std::string& otherwise) {
  const std::size_t blank = word.rfind(' ');
  if (word.find_first_not_of("0123456789-/.: TZ+") == word.npos && word.find_first_of("-/.:") != word.npos)
    return "it holds dates, times or codes, and a date counts as a number only if written as 2024-01-31";
  if (blank != word.npos && looks_like_number(word.substr(0, blank)))
    return "it holds numbers with text, which would be of more use without the text";
  return "it holds " + otherwise;
}

struct Objection {
  std::string reason;
  bool may_be_the_only_input = false;  // a table of x = 1, 2, 3 and y has nothing else
};

std::optional<Objection> objection_to(const Table& table, std::size_t place, const ColumnProfile& profile,
                                      Gaps gaps) {
  const TableColumn& column = table.columns[place];
  if (profile.filled() == 0) return Objection{"it is empty"};
  // It would cost most of the rows, or be nearly all made up.
  const std::size_t fewest_filled = gaps == Gaps::drop   ? (table.rows + 1) / 2
                                    : profile.words == 0 ? table.rows / 10
                                                         : 0;
  if (profile.filled() < fewest_filled)
    return Objection{fmt::format("it is mostly empty ({} of {} rows)",
                                 grouped_text(table.rows - profile.filled()), grouped_text(table.rows))};
  if (column.is_date) return std::nullopt;
  const bool named_like_an_id = is_named_like_an_id(column.name);
  if (profile.words == 0) {
    const bool unnamed = column.name == placeholder_name(place);
    const bool leads_a_header = place == 0 && table.format.header == true;
    if ((named_like_an_id || unnamed) && counts_the_rows(column.numbers))
      return Objection{"it numbers the rows", unnamed && !leads_a_header};
    if ((named_like_an_id || (unnamed && leads_a_header)) &&
        are_mostly_different_whole_numbers(column.numbers))
      return Objection{"it holds ids"};
    return std::nullopt;
  }
  if (named_like_an_id && profile.different_words * 2 > profile.words && profile.numbers > 0)
    return Objection{"it holds ids"};
  refuse_strays(table, column, profile);
  const std::size_t different = profile.different_words;
  if (different == 1 && profile.numbers == 0 && (profile.words == table.rows || gaps == Gaps::drop))
    return Objection{"it has the same text in every row"};
  const bool seldom_repeats =
      different == profile.filled() ? table.rows > 2 : different > 12 && different * 2 > profile.filled();
  if (seldom_repeats) return Objection{why_no_input(column.vocabulary.word(1), "ids or free text")};
  if (different > kMostUnaskedCategories)
    return Objection{why_no_input(
        column.vocabulary.word(1),
        fmt::format("{} different values, and each would be an input", grouped_text(different)))};
  if (has_measurements(column)) require_numbers(table, column);  // they would each become a category
  return std::nullopt;
}

void leave_out_useless_inputs(const Table& table, const std::vector<ColumnProfile>& profiles, Gaps gaps,
                              std::vector<std::size_t>& inputs, Notes& notes) {
  std::vector<std::optional<Objection>> objections;
  objections.reserve(inputs.size());
  for (const std::size_t place : inputs)
    objections.push_back(objection_to(table, place, profiles[place], gaps));
  if (std::ranges::all_of(objections, [](const auto& objection) { return objection.has_value(); })) {
    for (auto& objection : objections) {
      if (objection->may_be_the_only_input) objection.reset();
    }
  }
  std::vector<std::size_t> kept;
  std::string reasons;
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    const TableColumn& column = table.columns[inputs[k]];
    if (objections[k]) {
      notes.push_back(fmt::format("Left out column {}: {}; --inputs takes it all the same.",
                                  quoted_cell(column.name), objections[k]->reason));
      if (k < 3) reasons += " " + notes.back();
      continue;
    }
    kept.push_back(inputs[k]);
    if (inputs.size() > 1 && !column.is_date && counts_the_rows(column.numbers))
      notes.push_back(fmt::format(
          "Column {} counts up, and is an input; if it only numbers the rows, name the others with --inputs.",
          quoted_cell(column.name)));
  }
  if (kept.empty()) refuse("no column is left to learn from.{}", reasons);
  inputs = kept;
}

// Whether the only target, if it holds text, has classes. A few dates that repeat are classes as any text is.
bool is_target_of_classes(const TableColumn& column, const ColumnChoice& choice, std::optional<Task> task) {
  if (choice.targets.size() > 1 || task == Task::regress) return false;
  const ColumnProfile profile = profile_of(column);
  return task || column.is_nominal || are_few_classes(profile.different_words, profile.filled());
}

// Settles what the cells of a column mean.
void interpret_column(Table& table, std::size_t place, const ColumnChoice& choice,
                      const DataSettings& settings, Notes& notes) {
  TableColumn& column = table.columns[place];
  const bool is_target = std::ranges::contains(choice.targets, place);
  if (!is_target || !is_target_of_classes(column, choice, settings.task)) {
    if (is_target) read_nominal_as_numbers(column);
    if (table.format.dates != false) read_dates(column);
  }
  if (column.is_date)
    notes.push_back(fmt::format(
        "Column {} holds dates, which count as days since 1970-01-01; --no-dates takes them as text.",
        quoted_cell(column.name)));
  find_sentinel(column, table.format, notes);
  unify_spellings(column, settings.ignore_case, notes);
}

}  // namespace

ColumnChoice asked_columns(const Table& table, const DataSettings& settings) {
  ColumnChoice choice{with_context("--inputs", [&] { return named_columns(table, settings.inputs); }),
                      with_context("--target", [&] { return named_columns(table, settings.target); })};
  const bool needs_no_target = settings.autoencode && (table.is_users() || !choice.inputs.empty());
  if (choice.targets.empty() && !needs_no_target) choice.targets = {table.columns.size() - 1};
  std::vector<bool> is_target(table.columns.size());
  for (const std::size_t place : choice.targets) is_target[place] = true;
  for (const std::size_t place : choice.inputs) {
    if (is_target[place])
      refuse("column {} is both an input and the target; change --inputs or --target",
             quoted_cell(table.columns[place].name));
  }
  for (std::size_t place = 0; settings.inputs.empty() && place < table.columns.size(); ++place) {
    if (!is_target[place]) choice.inputs.push_back(place);
  }
  if (choice.inputs.empty())
    refuse(
        "there is no input column beside the target{}",
        table.is_file() && table.columns.size() == 1 ? "; if the cells run together, give --separator" : "");
  if (settings.autoencode) choice.targets.clear();
  return choice;
}

ColumnIndex::ColumnIndex(const Table& table) {
  for (std::size_t place = 0; place < table.columns.size(); ++place) {
    by_name_[table.columns[place].name] = place;
    const auto entry = by_key_.emplace(name_key(table.columns[place].name), place);
    if (!entry.second) entry.first->second.reset();
  }
}

std::optional<std::size_t> ColumnIndex::find(const std::string& name) const {
  if (const auto exact = by_name_.find(tidied(name)); exact != by_name_.end()) return exact->second;
  const auto similar = by_key_.find(name_key(name));
  return similar == by_key_.end() ? std::nullopt : similar->second;
}

void refuse_column(const Table& table, std::string_view name) {
  constexpr std::size_t kMostNamed = 20;
  if (table.format.header == false)
    refuse("there is no column {}: the table has no header, and its columns go by the numbers 1 to {}",
           quoted_cell(name), table.columns.size());
  Names names;
  for (const TableColumn& column : table.columns) names.push_back(column.name);
  refuse("there is no column {}.{} The columns are {}", quoted_cell(name), suggestion(name, names),
         quoted_cells(names, kMostNamed));
}

ColumnChoice choose_columns(Table& table, const DataSettings& settings, std::size_t threads, Notes& notes) {
  ColumnChoice choice = asked_columns(table, settings);
  if (!table.is_users()) return choice;
  if (settings.target.empty() && !settings.autoencode)
    notes.push_back(fmt::format("The target is the last column, {}; --target names another.",
                                quoted_cell(table.columns.back().name)));
  std::vector<Notes> readings(table.columns.size());
  std::vector<ColumnProfile> profiles(table.columns.size());
  parallel_for(table.columns.size(), threads, [&](std::size_t place) {
    interpret_column(table, place, choice, settings, readings[place]);
    profiles[place] = profile_of(table.columns[place]);
  });
  if (settings.inputs.empty()) leave_out_useless_inputs(table, profiles, settings.gaps, choice.inputs, notes);
  for (const std::size_t place : choice.all()) {
    if (profiles[place].filled() == 0) refuse("column {} is empty", quoted_cell(table.columns[place].name));
    refuse_strays(table, table.columns[place], profiles[place]);
    check_unit_signs(table.columns[place], notes);
    notes.append_range(readings[place]);
  }
  return choice;
}

}  // namespace mlpviz
