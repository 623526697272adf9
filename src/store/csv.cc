#include "store/csv.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"

namespace mlpviz {
namespace {

bool looks_like_formula(std::string_view cell) {
  const std::string_view text = trimmed(cell);
  return text.size() > 1 && std::string_view("=+-@").find(text.front()) != text.npos && !to_number(text);
}

}  // namespace

Csv& Csv::text(std::string_view cell) {
  std::string shown = (looks_like_formula(cell) ? "'" : "") + std::string(cell);
  if (shown.find_first_of(std::string{separator(), ';', '\t', '"', '\r', '\n'}) == shown.npos)
    return add(shown);
  std::string quoted = "\"";
  for (const char letter : shown) quoted.append(letter == '"' ? 2 : 1, letter);
  return add(quoted += '"');
}

Csv& Csv::count(std::uint64_t cell) { return add(std::to_string(cell)); }
Csv& Csv::number(double cell) { return add_number(std::isfinite(cell) ? exact_text(cell) : ""); }
Csv& Csv::number(float cell) { return add_number(std::isfinite(cell) ? exact_text(cell) : ""); }

Csv& Csv::cell(const Cell& content) {
  const double* value = std::get_if<double>(&content);
  return value != nullptr ? number(*value) : text(std::get<std::string>(content));
}

void Csv::end_row() {
  bytes_ += '\n';
  row_begun_ = false;
}

Csv& Csv::add(std::string_view cell) {
  if (std::exchange(row_begun_, true)) bytes_ += separator();
  bytes_ += cell;
  return *this;
}

Csv& Csv::add_number(std::string digits) {
  if (dialect_ == CsvDialect::excel_eu) std::replace(digits.begin(), digits.end(), '.', ',');
  return add(digits);
}

void CsvFile::end_row() {
  csv_.end_row();
  file_.append(csv_.take());
}

}  // namespace mlpviz
