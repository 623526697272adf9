// Fits to the training rows what a coding knows of its columns of numbers: their scalings and medians.
#pragma once

#include <optional>

#include "io/data/encode.h"
#include "io/data/load.h"

namespace mlpviz {

// Each input of numbers gets its median, unless it has one.
Coding with_medians(Coding coding, const ColumnValues& values, const Rows& rows, std::size_t threads);

struct ScaledCoding {
  Coding coding;
  std::optional<Scale> scale;  // the setting that gives these scalings
};

// Scales as `settings` ask or as suits the data. The coding of saved weights stays as it is.
ScaledCoding with_scalings(Coding coding, const ColumnValues& values, const Rows& rows,
                           const DataSettings& settings, const Demands& demands, Notes& notes);

}  // namespace mlpviz
