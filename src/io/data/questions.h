// The inputs of `predict`, typed or from a file.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/csv.h"
#include "mlpviz/dataset.h"
#include "mlpviz/matrix.h"

namespace mlpviz {

// Rows for a trained network to answer.
struct Questions {
  std::vector<std::string> columns;     // to print before the answers: the input columns, or "image"
  std::vector<std::vector<Cell>> rows;  // their values in the user's units; a missing one is ""
  std::vector<bool> answerable;         // false for a row with a gap that is not filled
  Matrix inputs;                        // [row][input] for every row; zeros where it is not answerable
  std::vector<std::string> notes;       // on rows that were filled, or stay without an answer
};

// One row for each text such as "25,70". Refuses any that cannot be answered.
Questions questions_typed(const Coding& coding, std::span<const std::string> inputs);

// Likewise from rows that have a cell for each input column.
Questions questions_in_cells(const Coding& coding, std::span<const Names> inputs);

// A row for each row of a table file ("-" is standard input), or for each test image of an IDX folder.
Questions questions_in_file(const Coding& coding, const std::filesystem::path& path,
                            const TableFormat& format, std::size_t threads);

// Levels such as -1 and 1 make outputs that are no probabilities.
inline bool gives_probabilities(const Coding& coding) {
  return coding.target_levels.low >= 0 && coding.target_levels.high <= 1;
}

// With classes: the target's name, then "p_CLASS" for each class. Else the name of each target, which for an
// autoencoder is "reconstructed_INPUT".
std::vector<std::string> answer_columns(const Coding& coding);

// For each target column, a class or a value in the user's units. A pattern's targets give the truth
// likewise. Numbers are rounded to the digits that a float holds, so `exact_text` prints them briefly.
std::vector<Cell> predicted_cells(const Coding& coding, std::span<const float> outputs);

// A cell for each of `answer_columns`: the prediction, and then the classes' probabilities.
std::vector<Cell> answer_cells(const Coding& coding, std::span<const float> outputs);

}  // namespace mlpviz
