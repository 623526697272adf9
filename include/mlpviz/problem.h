// Loads a built-in problem, a problem file, a table or a formula, with the defaults of `mlpviz train`.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "mlpviz/dataset.h"
#include "mlpviz/error.h"
#include "mlpviz/learning.h"
#include "mlpviz/model.h"
#include "mlpviz/monitor.h"
#include "mlpviz/network.h"
#include "mlpviz/options.h"
#include "mlpviz/picture_options.h"
#include "mlpviz/table_view.h"

namespace mlpviz {

struct ProblemSettings;

// A Trainer with the first three gives the numbers of `mlpviz train`.
struct Problem {
  Network network;  // the starting weights
  Dataset dataset;
  Learning learning;
  PictureOptions pictures;
  Names notes;  // what was read off the data, such as a column that is left out
  std::size_t threads = 1;
  std::shared_ptr<const ProblemSettings> settings = {};  // from which all this came
};

// A table is read as its file would be. Beside `targets`, all its columns are inputs.
struct DataView {
  TableView table;
  std::optional<TableView> targets = {};
};

// In place of the files of --data, --test-data and --weights. They are needed only during the call.
struct InMemory {
  const DataView* data = nullptr;
  const DataView* test_data = nullptr;
  const Model* weights = nullptr;
};

// The options are train's flags for the data, the network and learning:
// problem_from({{"data", "iris.csv"}, {"target", "species"}}).
Problem problem_from(const Options& options, const InMemory& memory = {});

// A built-in problem, a problem file or a run folder: problem("xor"), problem("xor", {{"seed", "2"}}).
Problem problem(std::string_view name, Options options = {});

OptionInfos problem_options();

// Every setting in effect, as the JSON of a run.json.
std::string settings_text(const Problem& problem);

// The problem's pictures under train's flags for them: pictures_of(problem, {{"views", "plane,error"}}).
PictureOptions pictures_of(const Problem& problem, const Options& options, const Monitor& monitor = {});

OptionInfos picture_options();

}  // namespace mlpviz
