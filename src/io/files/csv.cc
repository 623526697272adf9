#include "io/files/csv.h"

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace mlpviz {
namespace {

bool looks_like_formula(std::string_view cell) {
  const std::string_view text = trimmed(cell);
  return text.size() > 1 && std::string_view("=+-@").find(text.front()) != text.npos && !to_number(text);
}

}  // namespace

Csv& Csv::text(std::string_view cell) {
  const std::string_view apostrophe = looks_like_formula(cell) ? "'" : "";
  const auto needs_quotes = [this](char letter) {
    return letter == separator() || letter == ';' || letter == '"' || (letter >= '\t' && letter <= '\r');
  };
  if (std::ranges::none_of(cell, needs_quotes)) {
    add(apostrophe).bytes_ += cell;
    return *this;
  }
  add("\"").bytes_ += apostrophe;
  for (const char letter : cell) bytes_.append(letter == '"' ? 2 : 1, letter);
  bytes_ += '"';
  return *this;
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
