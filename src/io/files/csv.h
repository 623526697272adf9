// Writing CSV.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "io/files/files.h"
#include "mlpviz/names.h"

namespace mlpviz {

using Cell = std::variant<double, std::string>;

enum class CsvDialect { standard, excel_eu };
inline Names names_of(CsvDialect) { return {"standard", "excel-eu"}; }

// CSV built cell by cell: csv.text("epoch").text("error").end_row().
class Csv {
 public:
  explicit Csv(CsvDialect dialect) : dialect_(dialect) {}

  // Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front.
  Csv& text(std::string_view cell);
  Csv& count(std::uint64_t cell);
  // The shortest text that reads back to the same bits; an empty cell for a number that is not finite.
  Csv& number(double cell);
  Csv& number(float cell);
  Csv& number(std::optional<double> cell) { return cell ? number(*cell) : add(""); }
  Csv& cell(const Cell& content);
  void end_row();

  // All that was added since the last call.
  std::string take() { return std::exchange(bytes_, {}); }

 private:
  char separator() const { return dialect_ == CsvDialect::excel_eu ? ';' : ','; }
  Csv& add(std::string_view cell);
  Csv& add_number(std::string digits);

  CsvDialect dialect_;
  std::string bytes_;
  bool row_begun_ = false;
};

// Streams rows to a file, which appears at `finish`.
class CsvFile {
 public:
  CsvFile(const std::filesystem::path& path, CsvDialect dialect) : csv_(dialect), file_(path) {}

  Csv& row() { return csv_; }
  void end_row();
  void finish() { file_.finish(); }

 private:
  Csv csv_;
  WholeFile file_;
};

}  // namespace mlpviz
