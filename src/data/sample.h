#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mlpviz {

struct Record {
  std::vector<std::string> cells;  // none if its quotes do not pair up
  std::size_t line = 0;
  std::size_t offset = 0;
};

// The first records of a table's text, from which its layout is read.
struct TableSample {
  char separator = ',';
  bool hash_is_text = false;
  std::size_t width = 0;  // of most records, less the separators that end each line
  std::vector<Record> records;
};

TableSample sample_of(std::string_view text, char separator);

// With the separator that gives the most records of one width, and in them the most numbers.
TableSample best_sample_of(std::string_view text);

// Whether the record has `width` cells, not counting empty ones after them.
template <class Text>
bool has_width(const std::vector<Text>& cells, std::size_t width) {
  for (std::size_t k = width; k < cells.size(); ++k) {
    if (!cells[k].empty()) return false;
  }
  return cells.size() >= width;
}

}  // namespace mlpviz
