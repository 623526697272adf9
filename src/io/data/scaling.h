// Fits to the training rows what a coding knows of its columns of numbers: their scalings and medians.
#pragma once

#include <optional>

#include "io/data/encode.h"
#include "io/data/load.h"

namespace mlpviz {

// Gives each input of numbers its median, unless it has one.
void fit_medians(Coding& coding, const ColumnValues& values, const Rows& rows, std::size_t threads);

// Fits the scalings as `settings` ask or as suits the data, and returns which way that was.
Scale fit_scalings(Coding& coding, const ColumnValues& values, const Rows& rows, const DataSettings& settings,
                   const Demands& demands, Notes& notes);

}  // namespace mlpviz
