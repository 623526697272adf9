// Labelled images as a dataset.
#pragma once

#include "io/data/idx.h"
#include "io/data/load.h"
#include "io/table/table.h"

namespace mlpviz {

void refuse_settings_for_tables(const DataSettings& settings);

// From the folder of IDX files that `settings.data` names.
LoadedData load_images(const DataSettings& settings, const Demands& demands);

// Refuses images of another size than the coding's.
Matrix image_inputs(const Coding& coding, const LabelledImages& set, const Rows& rows, std::size_t threads);

}  // namespace mlpviz
