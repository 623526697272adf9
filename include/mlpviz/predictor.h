// Asks a model about tables in memory: a row in microseconds, or millions without a copy.
#pragma once

#include <memory>
#include <vector>

#include "mlpviz/model.h"
#include "mlpviz/monitor.h"
#include "mlpviz/table_view.h"

namespace mlpviz {

// Any number of threads may use one.
class Predictor {
 public:
  explicit Predictor(Model model);

  const Model& model() const;

  // The network's own outputs for each row. Columns are found by name, or without names in the order of the
  // model's inputs. Gaps and unknown categories are filled as `mlpviz predict` does, and the monitor gets a
  // note; a row that cannot be answered is refused. After a stop, there are no outputs.
  Matrix outputs(const TableView& table, const Monitor& monitor = {}) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// What those outputs mean.
std::vector<std::size_t> classes_of(const Coding& coding, const Matrix& outputs);
Matrix probabilities_of(const Coding& coding, const Matrix& outputs);  // [row][class], or [row][bit]

// [row][target], in the user's units.
std::vector<double> quantities_of(const Coding& coding, const Matrix& outputs);

}  // namespace mlpviz
