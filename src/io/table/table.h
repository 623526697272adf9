// A table in memory: columns of numbers and words, and how large it may be.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/text.h"
#include "core/model/limits.h"
#include "mlpviz/dataset.h"
#include "mlpviz/table_view.h"

namespace mlpviz {

// docs/data.md states these.
inline constexpr std::size_t kMostDataBytes = 4'000'000'000;
inline constexpr std::size_t kMostLineBytes = 4'000'000;
inline constexpr std::size_t kMostColumns = 50'000;
inline constexpr std::size_t kMostCells = 500'000'000;  // of a table, and of the patterns made from it
inline constexpr std::size_t kMostTruthTableBits = 20;

inline constexpr std::size_t kFewestCellsForThreads = 1 << 18;

void check_cell_count(std::size_t rows, std::size_t columns);

inline constexpr double kNoNumber = std::numeric_limits<double>::quiet_NaN();

using Rows = std::vector<std::size_t>;   // places in a table, from 0
using Notes = std::vector<std::string>;  // sentences for the user

// The different words of a column, numbered from 1 as they first appear.
class Vocabulary {
 public:
  // Free text is never learned from, so words past this many share one number and are forgotten.
  static constexpr std::size_t kMostWords = 10'000;

  std::uint32_t number_of(std::string_view word);
  const std::string& word(std::uint32_t number) const { return words_[number - 1]; }
  const std::vector<std::string>& words() const { return words_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(words_.size()); }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  std::vector<std::string> words_;
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> numbers_;
};

// A cell holds a number, a word or nothing.
struct TableColumn {
  std::string name;
  std::vector<double> numbers;       // [row], kNoNumber for a word or nothing
  std::vector<std::uint32_t> words;  // [row], 0 for a number or nothing; empty if the column has no word
  Vocabulary vocabulary;
  std::map<std::string_view, std::size_t> unit_signs = {};  // how many numbers have each % or currency sign
  std::string missing_word = {};  // the first, such as NA, that was read as no value
  std::vector<double> days = {};  // [row], for each word that is a date, else kNoNumber; empty if none is
  bool is_date = false;           // the numbers are such days
  bool is_nominal = false;        // the file declares that each value is a word, also "1" and "NA"
  std::optional<double> sentinel = {};  // a number that was taken for no value
  bool keeps_order = false;             // of its vocabulary, among the categories
  const Numbers* original = nullptr;    // in the caller's memory, of which `numbers` began as a copy

  bool has_number(std::size_t row) const { return !std::isnan(numbers[row]); }
  bool has_word(std::size_t row) const { return !words.empty() && words[row] != 0; }
  bool has_value(std::size_t row) const { return has_number(row) || has_word(row); }
  std::string text(std::size_t row) const;
  void set_word(std::size_t row, std::string_view word);
  void clear_words();
  // NA may be a region in one column, and still a gap among the numbers of another.
  void keep_gaps_among_numbers();
};

struct Table {
  std::vector<TableColumn> columns = {};
  std::size_t rows = 0;
  std::vector<std::uint32_t> lines = {};  // [row], for a file: where the row starts
  TableFormat format;                     // for a file: as it was read
  Notes notes;
  std::string label = {};  // for a file: what messages call it
  bool is_arff = false;
  bool is_in_memory = false;

  bool is_file() const { return format.separator.has_value(); }
  bool is_users() const { return is_file() || is_in_memory; }  // and not a problem's rows or formulas
  std::string place(std::size_t row) const;                    // "line 12" or "row 3"
};

// Columns without names: column1, column2, ...
std::string placeholder_name(std::size_t column);

// Those of the rows with a value in each of the columns.
Rows complete_rows(const Table& table, std::span<const std::size_t> columns, Rows rows);

// "3 rows (lines 5, 10 and 11)"
std::string rows_text(const Table& table, const Rows& rows);

// "line 5", "lines 5, 10 and 11"
std::string numbered_text(std::string_view noun, std::span<const std::size_t> numbers);

// The ascending `rows`, less the ascending `others`.
Rows rows_less(const Rows& rows, const Rows& others);

Rows all_rows(std::size_t count);

}  // namespace mlpviz
