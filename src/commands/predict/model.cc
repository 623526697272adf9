#include "mlpviz/model.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/model/checks.h"
#include "io/data/questions.h"
#include "io/files/files.h"
#include "io/store/weights_file.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

Model model_of(SavedNetwork saved) {
  Coding coding = saved.coding.value_or(plain_coding(saved.network.inputs(), saved.network.outputs()));
  return {std::move(saved.network), std::move(coding)};
}

std::string cell_of(const Value& value) {
  const auto* const number = std::get_if<double>(&value.content);
  if (number == nullptr) return std::get<std::string>(value.content);
  return std::isnan(*number) ? "" : exact_text(*number);
}

}  // namespace

Model load_model(const std::filesystem::path& path) { return model_of(read_weights(path)); }
Model model_in(std::string_view text) { return model_of(weights_in(parse_json(text))); }

std::string model_text(const Model& model) {
  check_model(model.network, model.coding);
  return weights_text(model.network, model.coding);
}

void save_model(const Model& model, const std::filesystem::path& file) {
  write_file(file, model_text(model));
}

Model up_to_layer(Model model, std::size_t layer) {
  check_model(model.network, model.coding);
  const std::size_t hidden = model.network.layers.size() - 1;
  if (layer < 1 || layer > hidden)
    refuse("there is no hidden layer {}: the network has {}", layer,
           hidden == 0   ? "none"
           : hidden == 1 ? "only hidden layer 1"
                         : fmt::format("the hidden layers 1 to {}", hidden));
  model.network.layers.resize(layer);
  Coding& coding = model.coding;
  coding.task = Task::regress;
  coding.autoencodes = false;
  coding.classes = coding.labels = {};
  coding.targets.clear();
  for (std::size_t neuron = 1; neuron <= model.network.outputs(); ++neuron)
    coding.targets.push_back({fmt::format("h{}_{}", layer, neuron), {}, {}});
  coding.columns = {};
  return model;
}

Predictions predict(const Model& model, const std::vector<std::vector<Value>>& rows,
                    std::optional<std::size_t> layer) {
  if (layer) return predict(up_to_layer(model, *layer), rows);
  check_model(model.network, model.coding);
  const Coding& coding = model.coding;
  std::vector<Names> cells;
  for (const std::vector<Value>& row : rows) {
    if (row.size() != coding.inputs.size())
      refuse("row {} has {} values, but the model has {} input columns", cells.size() + 1, row.size(),
             coding.inputs.size());
    std::ranges::transform(row, std::back_inserter(cells.emplace_back()), cell_of);
  }
  Questions questions = questions_in_cells(coding, cells);
  const Matrix outputs = outputs_of(model.network, questions.inputs);

  Predictions predictions{{}, std::move(questions.notes)};
  for (std::size_t row = 0; row < outputs.rows; ++row) {
    const std::span<const float> own = outputs.row(row);
    if (!all_finite(own)) refuse("row {} gives outputs too large for float32", row + 1);
    Prediction& prediction = predictions.rows.emplace_back(Prediction{{}, {own.begin(), own.end()}});
    if (!coding.classes.empty()) prediction.class_name = coding.classes[class_of(coding, own)];
    for (std::size_t k = 0; coding.classes.empty() && k < own.size(); ++k)
      prediction.outputs[k] = coding.targets[k].scaling.to_user(own[k]);
  }
  return predictions;
}

}  // namespace mlpviz
