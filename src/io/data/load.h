// From the data settings to a dataset, whatever its source.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/data/data_settings.h"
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

// What a run's folder keeps of a data file. All is empty where there is none.
struct DataFile {
  std::optional<std::string> checksum_as_read;
  std::optional<std::string> checksum;  // of the copy, if there is one
  std::optional<std::string> copy;      // of the columns in use, where the file is a stream
};

struct LoadedData {
  Dataset dataset;
  DataSettings settings;               // with all that the data decided filled in; loads the same patterns
  std::vector<std::string> decisions;  // a sentence for each column left out, row dropped, and so on
  DataFile file;
  DataFile test_file;
  std::string patterns_checksum = {};

  StreamCopies copies() const {
    StreamCopies named;
    if (file.copy) named[kDataCopy] = *file.copy;
    if (test_file.copy) named[kTestDataCopy] = *test_file.copy;
    return named;
  }
};

LoadedData load_data(const DataSettings& settings, const Demands& demands);

}  // namespace mlpviz
