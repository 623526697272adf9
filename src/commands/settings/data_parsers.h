// How a problem's columns, rows, parameters and split are read and written.
#pragma once

#include "commands/settings/setting.h"
#include "core/model/limits.h"
#include "io/store/value_parsers.h"

namespace mlpviz::parsers {

inline ColumnSpec column_spec_in(const Json& value) {
  if (!value.is_object()) return {filled_text_in(value), std::nullopt};
  check_keys(value, {"name", "formula"});
  ColumnSpec column{read_key(value, "name", filled_text_in), std::nullopt};
  if (value.contains("formula")) column.formula = read_key(value, "formula", filled_text_in);
  return column;
}

inline Cell cell_in(const Json& value) { return value.is_number() ? Cell(number_in(value)) : text_in(value); }

inline Parser<std::vector<ColumnSpec>> columns() {
  const auto read = [](const Json& list) { return read_each(list, column_spec_in, "column"); };
  const auto write = [](const std::vector<ColumnSpec>& specs) {
    Json list;
    for (const ColumnSpec& spec : specs) {
      list.push_back(spec.formula ? Json{{"name", spec.name}, {"formula", *spec.formula}} : Json(spec.name));
    }
    return list;
  };
  return {"LIST", read, write};
}

inline Parser<std::vector<std::vector<Cell>>> rows() {
  const auto cells_in = [](const Json& row) { return read_each(row, cell_in); };
  const auto read = [cells_in](const Json& list) { return read_each(list, cells_in, "row"); };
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

// These add to the parameters of a lower rank.
inline Assignment parameters_in(const Json& value) {
  std::map<std::string, double> named;
  if (value.is_object()) {
    for (const auto& item : value.items()) named[item.key()] = read_key(value, item.key(), number_in);
  } else {
    for (const std::string& text : items_in(value)) {
      const std::vector<std::string_view> parts = split(text, "=");
      if (parts.size() != 2 || parts[0].empty()) refuse("'{}' is not NAME=VALUE, like radius=0.4", text);
      if (!named.emplace(parts[0], number_in(parts[1])).second) refuse("'{}' is set twice", parts[0]);
    }
  }
  return [named](Settings& settings) {
    for (const auto& parameter : named) settings.data.parameters[parameter.first] = parameter.second;
  };
}

inline Json parameters_json(const Settings& settings) {
  return settings.data.parameters.empty() ? Json() : Json(settings.data.parameters);
}

inline Parser<RowSplit> row_split() {
  const auto read = [](const Json& object) {
    check_keys(object, {"train", "test"});
    const auto rows_in = [](const Json& list) {
      std::vector<std::size_t> numbers;
      for (const std::string& item : items_in(list)) numbers.push_back(count_in(item, 1, kMostPatterns));
      return numbers;
    };
    return RowSplit{read_key(object, "train", rows_in), read_key(object, "test", rows_in)};
  };
  return {"OBJECT", read,
          [](const RowSplit& split) { return Json{{"train", split.train}, {"test", split.test}}; }};
}

}  // namespace mlpviz::parsers
