#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/table.h"

namespace mlpviz {

// All that must be known before a table's rows can be read.
struct TableLayout {
  TableFormat format;  // with nothing left empty
  bool hash_is_text = false;
  std::vector<std::string> names;  // all different
  std::string_view body;           // the text from the first row on
  std::size_t first_line = 1;      // of the body
  Notes notes;
};

// Reads off the text what `format` leaves open, and refuses where it could be read in two ways.
TableLayout find_layout(std::string_view text, const TableFormat& format,
                        std::span<const std::string> expected_names);

}  // namespace mlpviz
