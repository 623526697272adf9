// From the data settings to a dataset, whatever its source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/data/data_settings.h"
#include "io/data/streams.h"
#include "mlpviz/dataset.h"
#include "mlpviz/problem.h"

namespace mlpviz {

// What the network asks of its data.
struct Demands {
  std::optional<Coding> coding;                 // saved weights bring their columns, classes and scaling
  std::optional<Activation> output_activation;  // if chosen: softmax wants an output for each class
  std::size_t threads = 1;
  bool has_weights = false;
  bool has_hidden_layer = true;
  InMemory memory = {};  // in place of the settings' files
};

// Of a data file; both are empty where there is none.
struct FileChecksums {
  std::optional<std::string> as_read;
  std::optional<std::string> as_kept;  // a folder's copy of a stream may leave columns out
};

struct LoadedData {
  Dataset dataset;
  DataSettings settings;               // with all that the data decided filled in; loads the same patterns
  std::vector<std::string> decisions;  // a sentence for each column left out, row dropped, and so on
  FileChecksums data_checksums;
  FileChecksums test_data_checksums;
  StreamCopies copies;
  std::string patterns_checksum = {};
};

LoadedData load_data(DataSettings settings, Demands demands);

}  // namespace mlpviz
