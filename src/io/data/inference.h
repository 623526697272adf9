// Reading the task and the classes off a table.
#pragma once

#include <optional>

#include "io/data/selection.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// The task, the classes and the inputs' categories that these rows call for. Nothing is scaled yet.
Coding infer_coding(const Table& table, const ColumnChoice& choice, const Rows& rows,
                    std::optional<Task> task, Notes& notes);

}  // namespace mlpviz
