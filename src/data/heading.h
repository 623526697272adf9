#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/sample.h"

namespace mlpviz {

// What stands above a table's rows.
struct TableHeading {
  std::optional<std::vector<std::string>> names;
  std::size_t title_records = 0;  // passed over, above the names
  std::size_t first_row = 0;      // a place in the sample; its end if there are no rows
};

// `has_header` settles a doubt; so do `expected_names`, which a trained network brings.
TableHeading find_heading(std::string_view text, const TableSample& sample, std::optional<bool> has_header,
                          std::span<const std::string> expected_names);

}  // namespace mlpviz
