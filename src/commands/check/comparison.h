// Where a stored file and its repeat differ.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/base/names.h"

namespace mlpviz {

struct Leniency {
  double tolerance = 0;  // absolute
  Names ignored = {};    // keys and columns
};

struct Comparison {
  std::size_t numbers = 0;                // how many were compared
  std::optional<std::string> difference;  // the first
};

// Compares a stored CSV or JSON file with its repeat. Keys and columns that only one of them has do not
// count. A row is named by its cells up to the column `last_key`.
Comparison compare_files(const std::filesystem::path& stored, const std::filesystem::path& repeated,
                         std::string_view last_key, const Leniency& leniency);

}  // namespace mlpviz
