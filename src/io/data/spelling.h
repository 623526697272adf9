// Decides which spellings in a column of text stand for the same value.
#pragma once

#include <optional>

#include "io/table/table.h"

namespace mlpviz {

// Reads "Male" and "male." as the more common "male", and notes it. Unless `ignore_case` says otherwise,
// codes such as AA and Aa, or bit and bIt, stay apart.
void unify_spellings(TableColumn& column, std::optional<bool> ignore_case, Notes& notes);

}  // namespace mlpviz
