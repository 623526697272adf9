// Reading back the CSV files of a run or a sweep. Users' tables are read in io/table.
#pragma once

#include <csv.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace mlpviz {

// Reads a CSV file that mlpviz wrote, in either dialect, a row at a time.
class CsvReader {
 public:
  // Refuses a file that cannot be read or has no header.
  explicit CsvReader(std::filesystem::path path);
  CsvReader(CsvReader&&) = delete;

  const std::vector<std::string>& header() const { return header_; }

  // False at the end. Refuses a row that is not as long as the header.
  bool next();
  const std::vector<std::string>& row() const { return row_; }
  std::optional<double> number(std::size_t column) const;

  // "runs.csv, line 12"
  std::string place() const;

 private:
  bool read_row();

  std::filesystem::path path_;
  std::ifstream file_;
  csv_parser parser_{};
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner_{&parser_, csv_free};
  std::vector<std::string> header_;
  std::vector<std::string> row_;
  std::size_t line_ = 0;
  bool row_ended_ = false;
};

}  // namespace mlpviz
