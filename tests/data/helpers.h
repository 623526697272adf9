#pragma once

#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "io/data/load.h"
#include "io/table/table_file.h"
#include "mlpviz/error.h"
#include "support/scratch.h"

namespace mlpviz::testing {

using Texts = std::vector<std::string>;

// The message with which `work` is refused.
template <class Work>
std::string refusal_of(Work&& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(not refused)";
}

inline void check_has(const std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts)
    CHECK_MESSAGE(text.find(part) != text.npos, text, " lacks ", part);
}

// "a|b/1|2/3|x": the names and the rows.
inline std::string shown(const Table& table) {
  std::string text;
  for (std::size_t line = 0; line <= table.rows; ++line) {
    for (const TableColumn& column : table.columns)
      text += (line == 0 ? column.name : column.text(line - 1)) + "|";
    text.back() = '/';
  }
  text.pop_back();
  return text;
}

inline LoadedData load_text(std::string_view text, DataSettings settings = {}, const Demands& demands = {}) {
  const Scratch scratch;
  settings.data = scratch.write("table.csv", text);
  return load_data(settings, demands);
}

inline std::string decisions_of(const LoadedData& loaded) {
  std::string text;
  for (const std::string& decision : loaded.decisions) text += decision + "\n";
  return text;
}

// A header and `count` lines from `line(k)`.
template <class Line>
std::string table_text(const std::string& header, int count, Line line) {
  std::string text = header + "\n";
  for (int k = 0; k < count; ++k) text += line(k) + "\n";
  return text;
}

std::string gzipped(std::string_view bytes);

}  // namespace mlpviz::testing
