#include "io/files/csv_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace mlpviz {

CsvReader::CsvReader(std::filesystem::path path) : path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) refuse("cannot read {}: {}", path_.string(), std::strerror(errno));
  csv_init(&parser_, 0);
  if (!read_row()) refuse("{} is empty", path_.string());
  header_ = row_;
}

bool CsvReader::read_row() {
  const auto add_cell = [](void* bytes, std::size_t size, void* reader) {
    static_cast<CsvReader*>(reader)->row_.emplace_back(size > 0 ? static_cast<char*>(bytes) : "", size);
  };
  const auto end_row = [](int, void* reader) { static_cast<CsvReader*>(reader)->row_ended_ = true; };
  row_.clear();
  row_ended_ = false;
  for (std::string line; !row_ended_ && std::getline(file_, line);) {
    if (line_++ == 0) {
      if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
      if (line.find(';') < line.find(',')) csv_set_delim(&parser_, ';');
    }
    line += '\n';
    csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
  }
  return row_ended_;
}

bool CsvReader::next() {
  if (!read_row()) return false;
  if (row_.size() != header_.size())
    refuse("{}: there are {} cells, and the header has {}", place(), row_.size(), header_.size());
  return true;
}

std::optional<double> CsvReader::number(std::size_t column) const {
  if (csv_get_delim(owner_.get()) == ',') return to_number(row_[column]);
  std::string cell = row_[column];
  std::ranges::replace(cell, ',', '.');
  return to_number(cell);
}

std::string CsvReader::place() const { return fmt::format("{}, line {}", path_.string(), line_); }

}  // namespace mlpviz
