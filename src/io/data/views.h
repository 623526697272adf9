// Tables in the caller's memory, to learn from and to answer.
#pragma once

#include <optional>

#include "io/data/data_settings.h"
#include "io/data/encode.h"
#include "mlpviz/problem.h"

namespace mlpviz {

// The inputs and the targets as one table. Columns without names get those of the trained network, or made-up
// ones.
TableView joined(const DataView& data, const std::optional<Coding>& trained);

// With the columns that the caller has told apart.
DataSettings settings_for_view(DataSettings settings, const DataView& data, const TableView& whole,
                               bool has_trained_columns);

// Pixels are divided alike: bytes by 255, and other numbers by the largest, if that is above 1.
Coding with_pixel_scaling(Coding coding, const ColumnValues& values);

// The inputs of a trained network, found by their names, or else in their order. Plain numbers are not
// copied. Notes the rows that get filled, and refuses those that cannot be.
ColumnValues values_in_view(const Coding& coding, const TableView& view, std::size_t threads, Notes& notes);

}  // namespace mlpviz
