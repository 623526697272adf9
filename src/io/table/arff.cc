#include "io/table/arff.h"

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <set>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/cells.h"
#include "io/table/dates.h"
#include "io/table/table_body.h"

namespace mlpviz {
namespace {

// The words of one line, as Weka parts them: by commas or blanks, outside quotes, and up to a comment.
class ArffLine {
 public:
  explicit ArffLine(std::string_view text) : rest_(text) { pass_separators(); }

  bool at_end() const { return rest_.empty() || rest_[0] == '%'; }

  bool take(char brace) {
    if (!rest_.starts_with(brace)) return false;
    rest_.remove_prefix(1);
    pass_separators();
    return true;
  }

  std::string word(std::string_view expected) {
    if (at_end() || rest_[0] == '{' || rest_[0] == '}') refuse("{} is missing", expected);
    std::string word = rest_[0] == '\'' || rest_[0] == '"' ? quoted_word() : plain_word();
    pass_separators();
    return word;
  }

 private:
  void pass_separators() { rest_.remove_prefix(std::min(rest_.find_first_not_of(", \t"), rest_.size())); }

  std::string plain_word() {
    std::string word(rest_.substr(0, rest_.find_first_of(", \t{}")));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string quoted_word() {
    std::string word;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_[0]) {
        rest_.remove_prefix(at + 1);
        return std::string(trimmed(word));
      }
      const bool is_escaped = rest_[at] == '\\';
      if (is_escaped) ++at;
      if (at == rest_.size()) break;
      word += is_escaped && (rest_[at] == 'n' || rest_[at] == 'r' || rest_[at] == 't') ? ' ' : rest_[at];
    }
    refuse("a quote is never closed");
  }

  std::string_view rest_;
};

struct Attribute {
  enum class Type { numeric, nominal, string, date };
  std::string name;
  Type type = Type::numeric;
  std::set<std::string> values = {};  // of a nominal one
  std::string unlisted = "?";         // what a sparse row means by leaving it out
  bool has_dates = false;             // programs that write no date attribute put them in a string
  std::string date_pattern = {};      // for strptime; empty for ISO 8601
};

// From Java's pattern, such as dd/MM/yyyy.
std::string strptime_pattern(std::string pattern) {
  static constexpr std::array<std::array<std::string_view, 2>, 8> kFields{{{"yyyy", "%Y"},
                                                                           {"MMM", "%b"},
                                                                           {"MM", "%m"},
                                                                           {"dd", "%d"},
                                                                           {"HH", "%H"},
                                                                           {"mm", "%M"},
                                                                           {"ss", "%S"},
                                                                           {"'", ""}}};
  if (pattern.starts_with("yyyy-MM-dd") && !pattern.contains('h')) return "";
  for (const auto& field : kFields) pattern = replaced(pattern, field[0], field[1]);
  return pattern;
}

Attribute attribute_in(ArffLine& line) {
  Attribute attribute{line.word("the attribute's name")};
  if (line.take('{')) {
    attribute.type = Attribute::Type::nominal;
    while (!line.take('}')) {
      const std::string value = line.word("the } after the attribute's values");
      if (attribute.values.empty()) attribute.unlisted = value;
      attribute.values.insert(value);
    }
    return attribute;
  }
  const std::string type = lowercase(line.word("the attribute's type"));
  if (type == "numeric" || type == "real" || type == "integer") {
    attribute.unlisted = "0";
  } else if (type == "string") {
    attribute.type = Attribute::Type::string;
  } else if (type == "date") {
    attribute.type = Attribute::Type::date;
    if (!line.at_end()) attribute.date_pattern = strptime_pattern(line.word("the date's pattern"));
  } else {
    refuse("attribute {} has the type {}, but only numeric, real, integer, string, date and {{...}} are read",
           quoted_cell(attribute.name), quoted_cell(type));
  }
  return attribute;
}

// Whether the line was @data, the last of the header.
bool read_declaration(ArffLine& line, std::vector<Attribute>& attributes) {
  const std::string word = line.word("@attribute or @data");
  const std::string keyword = lowercase(word);
  if (keyword == "@attribute") {
    attributes.push_back(attribute_in(line));
  } else if (keyword != "@relation" && keyword != "@data") {
    refuse("an ARFF header has @relation, @attribute, @data and comments after %, but not {}",
           quoted_cell(word));
  }
  if (attributes.size() > kMostColumns) refuse("the limit is {} columns", grouped_text(kMostColumns));
  if (keyword == "@data" && attributes.empty()) refuse("no @attribute stands above @data");
  if (keyword == "@data" && !line.at_end()) refuse("the rows begin on the line after @data");
  return keyword == "@data";
}

// "{0 1.5, 3 red}"
Names sparse_values(ArffLine& line, const std::vector<Attribute>& attributes) {
  Names values;
  for (const Attribute& attribute : attributes) values.push_back(attribute.unlisted);
  while (!line.take('}')) {
    const std::string index = line.word("the } at the end of the sparse row");
    const auto place = to_count(index);
    if (!place || *place >= values.size())
      refuse("{} is not an attribute's number, from 0 to {}", quoted_cell(index), values.size() - 1);
    values[*place] = line.word("the value after " + index);
  }
  return values;
}

Names values_in_row(ArffLine& line, const std::vector<Attribute>& attributes) {
  Names values = line.take('{') ? sparse_values(line, attributes) : Names();
  while (!line.at_end()) {
    if (line.take('{')) refuse("a row's weight in braces is not read; remove it");
    values.push_back(line.word("a value"));
  }
  if (values.size() != attributes.size())
    refuse("the row has {}, but the header has {}; a gap is written ?, and a value with blanks in quotes",
           counted(values.size(), "value"), counted(attributes.size(), "attribute"));
  return values;
}

std::string iso_date(const std::string& value, const std::string& pattern) {
  if (pattern.empty()) return value;
  std::tm time{};
  time.tm_mday = 1;
  const char* const end = strptime(value.c_str(), pattern.c_str(), &time);
  return end != nullptr && *end == '\0' ? fmt::format("{:%Y-%m-%dT%H:%M:%S}", time) : "";
}

// The value as a cell of comma-separated text. Refuses one that is not of the attribute's type.
std::string csv_cell(std::string value, Attribute& attribute, const Names& missing) {
  using Type = Attribute::Type;
  const auto require = [&](bool holds, std::string_view kind) {
    if (!holds) refuse("{} in column {} is not {}", quoted_cell(value), quoted_cell(attribute.name), kind);
  };
  if (attribute.type == Type::numeric && to_number(value)) return value;
  if (value.empty() || (!attribute.values.contains(value) && means_missing(value, missing))) return "?";
  require(attribute.type != Type::numeric, "a number");
  require(attribute.type != Type::nominal || attribute.values.contains(value), "among its declared values");
  if (attribute.type == Type::date) {
    const std::string date = iso_date(value, attribute.date_pattern);
    require(days_in(date).has_value(),
            "a date in its pattern, which may have yyyy, MM, MMM, dd, HH, mm and ss");
    value = date;
  }
  if (attribute.type != Type::nominal && !attribute.has_dates)
    attribute.has_dates = days_in(value).has_value();
  return csv_quoted(value);
}

std::string arff_type_of(const TableColumn& column) {
  if (column.words.empty()) return column.is_date ? "date" : "numeric";
  Names values;
  std::ranges::transform(column.vocabulary.words(), std::back_inserter(values), arff_quoted);
  return column.is_nominal ? fmt::format("{{{}}}", fmt::join(values, ",")) : "string";
}

}  // namespace

bool is_arff(std::string_view text) {
  constexpr std::size_t kExaminedBytes = 1 << 18;
  const auto declares = [](std::string_view line) {
    const std::string keyword = lowercase(line.substr(0, line.find_first_of(" \t")));
    return line.size() > keyword.size() && (keyword == "@relation" || keyword == "@attribute");
  };
  return std::ranges::any_of(split(text.substr(0, kExaminedBytes), "\n"), declares);
}

Table read_arff(std::string_view text, TableFormat format, std::size_t threads) {
  std::vector<Attribute> attributes;
  std::size_t data_line = 0;
  std::size_t rows = 0;
  std::string body;
  const auto read_line = [&](ArffLine line, std::size_t number) {
    if (line.at_end()) return;
    if (data_line == 0) {
      if (read_declaration(line, attributes)) data_line = number;
      return;
    }
    check_cell_count(++rows, attributes.size());
    Names values = values_in_row(line, attributes);
    for (std::size_t k = 0; k < values.size(); ++k)
      (body += csv_cell(std::move(values[k]), attributes[k], format.missing)) += ',';
    body.pop_back();
  };
  std::size_t number = 0;
  for (const std::string_view line : split(text, "\n")) {
    with_context(fmt::format("line {}", ++number), [&] { read_line(ArffLine(line), number); });
    if (data_line > 0) body += '\n';
  }
  if (rows == 0) refuse("the ARFF file has no {}", data_line == 0 ? "@data line" : "rows after @data");

  format.separator = ',';
  format.decimal = '.';
  format.header = true;
  format.skip_lines.reset();
  TableLayout layout{std::move(format), {}, {}, body, data_line, {}};
  for (const Attribute& attribute : attributes) {
    layout.names.push_back(attribute.name);
    layout.is_nominal.push_back(attribute.type != Attribute::Type::numeric && !attribute.has_dates);
  }
  layout.names = different_names(layout.names, attributes.size());
  Table table = read_body(layout, threads);
  table.is_arff = true;
  return table;
}

std::string arff_header(const Table& table, const std::vector<bool>& is_used) {
  std::string text = "@relation copy\n";
  for (std::size_t place = 0; place < table.columns.size(); ++place) {
    const TableColumn& column = table.columns[place];
    text += fmt::format("@attribute {} {}\n", arff_quoted(column.name),
                        is_used[place] ? arff_type_of(column) : "string");
  }
  return text + "@data\n";
}

std::string arff_quoted(std::string_view word) {
  return "'" + replaced(replaced(word, "\\", "\\\\"), "'", "\\'") + "'";
}

}  // namespace mlpviz
