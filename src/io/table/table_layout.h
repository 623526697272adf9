// Finding a table's separator, decimal mark, title and header.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/table/records.h"
#include "io/table/table.h"

namespace mlpviz {

// All that must be known before a table's rows can be read.
struct TableLayout {
  TableFormat format;  // with its separator, decimal mark and header
  CommentRule comments;
  std::vector<std::string> names;  // all different
  std::string_view body;           // the text below the title and the header
  std::size_t first_line = 1;      // of the body
  Notes notes;
  std::vector<bool> is_nominal = {};  // [column], where the file declares that
};

// A name for each of `width` columns: the given ones tidied, and made up or numbered where need be.
std::vector<std::string> different_names(std::span<const std::string> given_names, std::size_t width);

// Reads off the text what `format` leaves open. What could be read in two ways is read as in the table that a
// network was `trained` on, or else refused.
TableLayout find_layout(std::string_view text, const TableFormat& format, const Coding& trained);

}  // namespace mlpviz
