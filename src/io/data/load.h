// From the data settings to a dataset, whatever its source.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/model/settings.h"
#include "io/data/streams.h"
#include "mlpviz/dataset.h"

namespace mlpviz {

// What the network asks of its data.
struct Demands {
  std::optional<Coding> coding;                 // saved weights bring their columns, classes and scaling
  std::optional<Activation> output_activation;  // if chosen: softmax wants an output for each class
  std::size_t threads = 1;
  bool has_weights = false;
  bool has_hidden_layer = true;
};

struct LoadedData {
  Dataset dataset;
  DataSettings settings;               // with all that the data decided filled in; loads the same patterns
  std::vector<std::string> decisions;  // a sentence for each column left out, row dropped, and so on
  std::string patterns_checksum;
  std::optional<std::string> data_checksum;
  std::optional<std::string> test_data_checksum;
  StreamCopies copies;  // of the columns in use; the checksums above are then theirs
  std::set<std::string> checksums_as_read;
};

LoadedData load_data(const DataSettings& settings, const Demands& demands);

}  // namespace mlpviz
