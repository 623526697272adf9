// How a table file is written, and which of its lines and cells hold no data.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mlpviz {

// What is left empty is read off the file, or as usual.
struct TableFormat {
  std::optional<char> separator;  // ' ' for runs of blanks
  std::optional<char> decimal;
  std::optional<bool> header;
  std::vector<std::string> missing;
  std::optional<std::string> encoding;
  std::vector<std::string> not_missing = {};
  std::optional<bool> comments = {};
  std::optional<bool> totals = {};
  std::optional<std::uint64_t> skip_lines = {};
  std::optional<bool> dates = {};      // ISO dates are numbers
  std::optional<bool> sentinels = {};  // a far-off number such as -9999 is a gap

  bool operator==(const TableFormat&) const = default;
};

}  // namespace mlpviz
