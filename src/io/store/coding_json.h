// The part of a weights file that says how the user's values become the network's.
#pragma once

#include "io/files/json.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

Json coding_json(const Coding& coding);

// Refuses a coding that does not fit the network's inputs and outputs.
Coding coding_in(const Json& object, const Network& network);

}  // namespace mlpviz
