// Finds a table's header, and the title above it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table/sample.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

struct TableHeading {
  std::optional<std::vector<std::string>> names;
  std::size_t title_records = 0;  // passed over, above the names
  std::size_t first_row = 0;      // a place in the sample; its end if there are no rows
};

// `format` settles a doubt; so do the names and the format of the table that a network was `trained` on.
TableHeading find_heading(std::string_view text, const TableSample& sample, const TableFormat& format,
                          const Coding& trained);

}  // namespace mlpviz
