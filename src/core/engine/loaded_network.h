// A network that stays in the order that the vector code wants, to compute its outputs again and again.
#pragma once

#include "core/engine/backend.h"
#include "core/engine/flush_denormals.h"

namespace mlpviz {

class LoadedNetwork {
 public:
  explicit LoadedNetwork(const Network& network)
      : backend_(Backend::build({Layout::tiled, network, Learning(), kRows})) {
    backend_->load(0, {network}, {});
  }

  // The inputs must fit the network.
  Matrix outputs(const Matrix& inputs) {
    const FlushDenormals flush;
    return backend_->outputs(inputs);
  }

 private:
  static constexpr std::size_t kRows = 96;

  std::unique_ptr<Backend> backend_;
};

}  // namespace mlpviz
