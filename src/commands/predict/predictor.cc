#include "mlpviz/predictor.h"

#include <atomic>
#include <mutex>
#include <numeric>

#include "commands/settings/available_threads.h"
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/engine/loaded_network.h"
#include "core/model/checks.h"
#include "io/data/questions.h"
#include "io/data/views.h"

namespace mlpviz {
namespace {

constexpr std::size_t kRowsAtOnce = 768;

void check_rows(const Matrix& values, std::size_t first_row, std::string_view fault) {
  const auto bad = std::ranges::find_if(values.values, [](float value) { return !std::isfinite(value); });
  if (bad == values.values.end()) return;
  refuse("row {} {}", first_row + static_cast<std::size_t>(bad - values.values.begin()) / values.columns + 1,
         fault);
}

void answer_block(const Coding& coding, const ColumnValues& values, std::size_t first, LoadedNetwork& network,
                  Matrix& outputs) {
  Rows rows(std::min(kRowsAtOnce, outputs.rows - first));
  std::ranges::iota(rows, first);
  const Matrix inputs = encode_inputs(coding, values, rows, 1);
  check_rows(inputs, first, "has an input or a feature that is too large or has no value");
  const Matrix own = network.outputs(inputs);
  check_rows(own, first, "gives outputs too large for float32");
  std::ranges::copy(own.values, outputs.row(first).begin());
}

}  // namespace

struct Predictor::State {
  Model model;
  // Loading the weights takes longer than a few rows do, so one caller at a time finds them loaded.
  std::mutex mutex;
  std::optional<LoadedNetwork> loaded;
};

Predictor::Predictor(Model model) : state_(std::make_shared<State>(std::move(model))) {
  check_model(state_->model.network, state_->model.coding);
}

const Model& Predictor::model() const { return state_->model; }

Matrix Predictor::outputs(const TableView& table, const Monitor& monitor) const {
  const Network& network = model().network;
  const std::size_t blocks = (table.rows + kRowsAtOnce - 1) / kRowsAtOnce;
  const bool is_large = table.rows * (network.parameter_count() + 1000) > 20'000'000;
  const std::size_t threads = is_large ? std::min(blocks, available_threads()) : 1;
  Notes notes;
  const ColumnValues values = values_in_view(model().coding, table, threads, notes);
  for (const std::string& note : notes) monitor.note(note);

  Matrix outputs = Matrix::zeros(table.rows, network.outputs());
  std::atomic<std::size_t> next = 0;
  parallel_for(threads, threads, [&](std::size_t thread) {
    const std::unique_lock lock(state_->mutex, std::try_to_lock);
    std::optional<LoadedNetwork> own;
    std::optional<LoadedNetwork>& loaded = lock ? state_->loaded : own;
    if (!loaded) loaded.emplace(network);
    for (std::size_t block = 0; (block = next++) < blocks && !monitor.stop.stop_requested();) {
      if (thread == 0 && is_large)
        monitor.progress("Predicting", static_cast<double>(block) / static_cast<double>(blocks));
      answer_block(model().coding, values, block * kRowsAtOnce, *loaded, outputs);
    }
  });
  return monitor.stop.stop_requested() ? Matrix() : std::move(outputs);
}

std::vector<std::size_t> classes_of(const Coding& coding, const Matrix& outputs) {
  if (coding.classes.empty()) refuse("this network has no classes");
  std::vector<std::size_t> classes(outputs.rows);
  for (std::size_t row = 0; row < outputs.rows; ++row) classes[row] = class_of(coding, outputs.row(row));
  return classes;
}

Matrix probabilities_of(const Coding& coding, const Matrix& outputs) {
  if (coding.task == Task::regress) refuse("this network predicts quantities, and no classes");
  if (!gives_probabilities(coding))
    refuse("this network aims at {} and {}, so its outputs are no probabilities", coding.target_levels.low,
           coding.target_levels.high);
  if (outputs.columns > 1 || coding.classes.empty()) return outputs;
  Matrix both{outputs.rows, 2, {}};
  for (const float output : outputs.values) both.values.insert(both.values.end(), {1 - output, output});
  return both;
}

std::vector<double> quantities_of(const Coding& coding, const Matrix& outputs) {
  if (outputs.columns != coding.targets.size()) refuse("these outputs stand for classes");
  std::vector<double> values(outputs.values.size());
  for (std::size_t row = 0; row < outputs.rows; ++row) {
    for (std::size_t k = 0; k < outputs.columns; ++k)
      values[row * outputs.columns + k] = coding.targets[k].scaling.to_user(outputs.at(row, k));
  }
  return values;
}

}  // namespace mlpviz
