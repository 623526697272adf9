// Choosing a table's input and target columns.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/data/data_settings.h"
#include "io/table/table.h"

namespace mlpviz {

// Places among a table's columns.
struct ColumnChoice {
  std::vector<std::size_t> inputs;
  std::vector<std::size_t> targets;

  std::vector<std::size_t> all() const {
    std::vector<std::size_t> both = inputs;
    both.append_range(targets);
    return both;
  }
};

// Finds a column by its name as written or, failing that, in another letter case or with other punctuation.
class ColumnIndex {
 public:
  explicit ColumnIndex(const Table& table);
  std::optional<std::size_t> find(const std::string& name) const;

 private:
  std::unordered_map<std::string, std::size_t> by_name_;
  std::unordered_map<std::string, std::optional<std::size_t>> by_key_;  // empty where two columns share it
};

// "There is no column 'x'. The columns are ..."
[[noreturn]] void refuse_column(const Table& table, std::string_view name);

// The columns that the settings name; by default the last is the target and the others are inputs.
ColumnChoice asked_columns(const Table& table, const DataSettings& settings);

// Likewise, but a file's columns that nothing can be learned from are left out, with a note, unless named.
ColumnChoice choose_columns(Table& table, const DataSettings& settings, std::size_t threads, Notes& notes);

}  // namespace mlpviz
