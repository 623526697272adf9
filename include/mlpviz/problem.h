// Loads a built-in problem, a problem file, a table or a formula, with the defaults of `mlpviz train`.
#pragma once

#include <string_view>

#include "mlpviz/dataset.h"
#include "mlpviz/error.h"
#include "mlpviz/learning.h"
#include "mlpviz/network.h"
#include "mlpviz/options.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

// A Trainer with the first three gives the numbers of `mlpviz train`.
struct Problem {
  Network network;  // the starting weights
  Dataset dataset;
  Learning learning;
  PictureOptions pictures;
  Names notes;  // what was read off the data, such as a column that is left out
};

// The options are train's flags for the data, the network and learning:
// problem_from({{"data", "iris.csv"}, {"target", "species"}}).
Problem problem_from(const Options& options);

// A built-in problem, a problem file or a run folder: problem("xor"), problem("xor", {{"seed", "2"}}).
Problem problem(std::string_view name, Options options = {});

}  // namespace mlpviz
