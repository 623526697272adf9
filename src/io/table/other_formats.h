// Knows the data formats of other programs that would pass for a table, and be learned wrongly.
#pragma once

#include <string_view>

namespace mlpviz {

// Refuses text in the format of LIBSVM or of FANN, and names it.
void refuse_other_data_formats(std::string_view text);

}  // namespace mlpviz
