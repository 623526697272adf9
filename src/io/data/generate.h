// Tables made from formulas, and truth tables.
#pragma once

#include <vector>

#include "core/base/random.h"
#include "io/data/data_settings.h"
#include "io/table/table.h"

namespace mlpviz {

// The columns of a problem or of `--formula`, with ranges such as x{1..bits} written out and the parameters'
// values put in.
std::vector<ColumnSpec> written_out_columns(const DataSettings& settings);

// Columns without a formula take the `rows`; without rows they run through every combination of 0 and 1.
// Where all columns have formulas, the table has `points` rows.
Table generate_table(const std::vector<ColumnSpec>& columns, const std::vector<std::vector<Cell>>& rows,
                     std::size_t points, Random random);

}  // namespace mlpviz
