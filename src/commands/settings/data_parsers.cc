#include "core/model/limits.h"
#include "io/store/value_parsers.h"

namespace mlpviz::parsers {
namespace {

ColumnSpec column_spec_in(const Json& value) {
  if (!value.is_object()) return {filled_text_in(value), std::nullopt};
  check_keys(value, {"name", "formula"});
  ColumnSpec column{read_key(value, "name", filled_text_in), std::nullopt};
  if (value.contains("formula")) column.formula = read_key(value, "formula", filled_text_in);
  return column;
}

std::vector<Cell> cells_in(const Json& row) {
  std::vector<Cell> cells;
  for (const Json& cell : list_in(row))
    cells.push_back(cell.is_number() ? Cell(number_in(cell)) : text_in(cell));
  return cells;
}

// A character that is typed as itself or by its name.
Parser<char> mark(const Names& names, const std::string& marks) {
  const auto read = [names, marks](const Json& value) {
    const std::string text = text_in(value) == "\\t" ? "\t" : text_in(value);
    return text.size() == 1 && marks.find(text[0]) != marks.npos ? text[0]
                                                                 : marks[index_of_name(text, names)];
  };
  return {"MARK", read, [names, marks](const char& letter) { return Json(names.at(marks.find(letter))); },
          names};
}

}  // namespace

Parser<std::vector<ColumnSpec>> columns() {
  const auto read = [](const Json& list) {
    std::vector<ColumnSpec> specs;
    for (const Json& item : list_in(list)) {
      specs.push_back(
          with_context(fmt::format("column {}", specs.size() + 1), [&] { return column_spec_in(item); }));
    }
    return specs;
  };
  const auto write = [](const std::vector<ColumnSpec>& specs) {
    Json list;
    for (const ColumnSpec& spec : specs) {
      list.push_back(spec.formula ? Json{{"name", spec.name}, {"formula", *spec.formula}} : Json(spec.name));
    }
    return list;
  };
  return {"LIST", read, write};
}

Parser<std::vector<std::vector<Cell>>> rows() {
  const auto read = [](const Json& list) {
    std::vector<std::vector<Cell>> table;
    for (const Json& row : list_in(list)) {
      table.push_back(with_context(fmt::format("row {}", table.size() + 1), [&] { return cells_in(row); }));
    }
    return table;
  };
  const auto write = [](const std::vector<std::vector<Cell>>& table) {
    Json list;
    for (const std::vector<Cell>& row : table) {
      Json& cells = list.emplace_back();
      for (const Cell& cell : row) std::visit([&](const auto& content) { cells.push_back(content); }, cell);
    }
    return list;
  };
  return {"LIST", read, write};
}

Parser<std::map<std::string, double>> parameters() {
  const auto read = [](const Json& value) {
    std::map<std::string, double> named;
    if (value.is_object()) {
      for (const auto& item : value.items()) named[item.key()] = read_key(value, item.key(), number_in);
      return named;
    }
    for (const std::string& text : items_in(value)) {
      const std::vector<std::string_view> parts = split(text, "=");
      if (parts.size() != 2 || parts[0].empty()) refuse("'{}' is not NAME=VALUE, like radius=0.4", text);
      if (!named.emplace(parts[0], number_in(parts[1])).second) refuse("'{}' is set twice", parts[0]);
    }
    return named;
  };
  const auto write = [](const std::map<std::string, double>& named) {
    return named.empty() ? Json() : Json(named);
  };
  return {"NAME=VALUE", read, write, {}, Form::repeatable};
}

Parser<RowSplit> row_split() {
  const auto read = [](const Json& object) {
    check_keys(object, {"train", "test"});
    const auto rows_in = [](const Json& list) {
      std::vector<std::size_t> numbers;
      for (const std::string& item : items_in(list)) numbers.push_back(count_in(item, 1, kMostPatterns));
      return numbers;
    };
    return RowSplit{read_key(object, "train", rows_in), read_key(object, "test", rows_in)};
  };
  return {"OBJECT", read, [](const RowSplit& split) {
            return Json{{"train", split.train}, {"test", split.test}};
          }};
}

Parser<Interval> levels() {
  const auto read = [](const Json& value) {
    const std::vector<std::string> items = items_in(value);
    if (items.size() != 2) refuse("two numbers are needed, like 0.01,0.99");
    return interval_in(items[0] + "," + items[1], ",");
  };
  return {"LOW,HIGH", read, [](const Interval& pair) { return Json::array({pair.low, pair.high}); }};
}

Parser<char> separator() { return mark({"comma", "semicolon", "tab", "space", "bar", "colon"}, ",;\t |:"); }
Parser<char> decimal_mark() { return mark({"point", "comma"}, ".,"); }

Parser<std::vector<std::string>> missing_words() {
  auto kind = list_of(text("WORD"));
  // Here "none" is a word like any other.
  kind.read = [read = kind.read](const Json& value) {
    return read(value.is_array() || !items_in(value).empty() ? value : Json::array({value}));
  };
  return kind;
}

}  // namespace mlpviz::parsers
