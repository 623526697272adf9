#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "data/table.h"

namespace mlpviz {

// A table from the bytes of a text file, plain or gzipped. A line with one of `expected_names` is the header.
Table parse_table(std::string bytes, const TableFormat& format,
                  std::span<const std::string> expected_names = {}, std::size_t threads = 1);

// The same for a file's bytes, with its path as the table's label and before any refusal. "-" is standard
// input.
Table parse_table_of(const std::filesystem::path& path, std::string bytes, const TableFormat& format,
                     std::span<const std::string> expected_names, std::size_t threads);

}  // namespace mlpviz
