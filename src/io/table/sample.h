// A look at the top of a table, to try a separator.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/records.h"

namespace mlpviz {

struct Record {
  std::vector<std::string> cells;  // none if its quotes do not pair up
  std::size_t line = 0;
  std::size_t offset = 0;
  std::size_t next_line = 0;  // after it
  std::size_t next_offset = 0;
  bool is_marked = false;  // it begins as a comment would
};

// The first records of a table's text, from which its layout is read.
struct TableSample {
  char separator = ',';
  CommentRule comments;
  std::size_t width = 0;  // of most records, less the separators that end each line
  std::vector<Record> records;
};

// `has_comments` says what lines are that begin with # or //. If it is empty, they are rows where they could
// be: with the table's width, and with text in its first column.
TableSample sample_of(std::string_view text, char separator, std::optional<bool> has_comments);

// With the separator that gives the most records of one width, and in them the most numbers.
// `likely_separator` is tried first.
TableSample best_sample_of(std::string_view text, std::optional<char> likely_separator,
                           std::optional<bool> has_comments);

}  // namespace mlpviz
