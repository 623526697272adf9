// A table that stays in the caller's memory, such as an array or a data frame.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "mlpviz/dataset.h"

namespace mlpviz {

// A value for each row. NaN is a gap.
template <class Value>
struct Strided {
  const Value* first = nullptr;
  std::ptrdiff_t step = 1;

  Value operator[](std::size_t row) const { return first[static_cast<std::ptrdiff_t>(row) * step]; }
};

using Numbers = std::variant<Strided<double>, Strided<float>, Strided<std::int64_t>, Strided<std::uint8_t>>;

// Each text is read as a cell of a file is, so it may be a number, a date or a gap.
struct Texts {
  Strided<std::int64_t> places;  // among the `texts`; negative for a gap
  Names texts;
  bool are_categories = false;  // then each is a word, also "1" and "NA", and they keep their order
};

struct ColumnView {
  std::string name;  // may be empty in all columns of a table
  std::variant<Numbers, Texts> cells;
  bool is_date = false;  // the numbers are days since 1970-01-01
};

struct TableView {
  std::size_t rows = 0;
  std::vector<ColumnView> columns = {};
  std::optional<ImageShape> image = {};  // if each row holds the pixels of one

  bool has_names() const {
    return std::ranges::any_of(columns, [](const ColumnView& column) { return !column.name.empty(); });
  }
};

// For values that lie row by row, as a Matrix has them.
template <class Value>
TableView view_of(const Value* values, std::size_t rows, std::size_t columns) {
  TableView view{rows};
  for (std::size_t k = 0; k < columns; ++k)
    view.columns.push_back({"", Strided<Value>{values + k, static_cast<std::ptrdiff_t>(columns)}});
  return view;
}

}  // namespace mlpviz
