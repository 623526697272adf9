// From the bytes of a table file to its table, and back.
#pragma once

#include <filesystem>
#include <string>

#include "io/table/table.h"

namespace mlpviz {

// What cannot be read off a table carries over from the trained one.
TableFormat with_inherited(TableFormat format, const TableFormat& trained);

// The file may be gzipped, and in ARFF unless a separator is given. Where the `given` format is silent, it is
// read like the table that a network was `trained` on.
Table parse_table(std::string bytes, const TableFormat& given, const Coding& trained = {},
                  std::size_t threads = 1);

// The same, with the file's path as the table's label and before any refusal. "-" is standard input.
Table parse_table_of(const std::filesystem::path& path, std::string bytes, const TableFormat& format,
                     const Coding& trained, std::size_t threads);

// A file in the table's own format, in which only the `used` columns have values.
std::string copy_of_columns(const Table& table, std::span<const std::size_t> used);

}  // namespace mlpviz
