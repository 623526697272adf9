// What becomes of rows that lack a value: they are filled, or left out with a note.
#pragma once

#include <string>
#include <vector>

#include "io/data/encode.h"

namespace mlpviz {

// The rows that have their targets and, if gaps are dropped, their inputs. Notes the others.
Rows usable_rows(const Table& table, const ColumnChoice& choice, Gaps gaps, Rows rows, Notes& notes);

// Where inputs cannot go to the network as they stand.
struct InputGaps {
  Rows rows;            // with a missing value or an unknown category
  std::string unknown;  // one such category: "'Mars' in column 'island'"

  // "a missing value or an unknown category, such as ..."
  std::string cause() const;
};

// Call it before the values are taken.
InputGaps find_input_gaps(const Table& table, const ColumnChoice& choice, const Coding& coding,
                          const Rows& rows);

std::string filling_note(const Table& table, const InputGaps& gaps);

}  // namespace mlpviz
