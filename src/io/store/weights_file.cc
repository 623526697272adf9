#include "io/store/weights_file.h"

#include <nlohmann/json.hpp>

#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "io/store/coding_json.h"

namespace mlpviz {
namespace {

std::vector<float> floats_in(const Json& list) { return read_each(list, float_in); }

Matrix matrix_in(const Json& rows) {
  Matrix matrix;
  for (const Json& item : list_in(rows)) {
    const auto row = with_context(fmt::format("neuron {}", ++matrix.rows), [&] { return floats_in(item); });
    if (matrix.rows == 1) matrix.columns = row.size();
    if (row.size() != matrix.columns) {
      refuse("neuron {} has {} weights, but neuron 1 has {}", matrix.rows, row.size(), matrix.columns);
    }
    matrix.values.append_range(row);
  }
  return matrix;
}

Layer layer_in(const Json& object) {
  check_keys(object, {"activation", "weights", "biases", "thresholds"});
  Layer layer;
  if (object.contains("activation")) {
    layer.activation =
        read_key(object, "activation", [](const Json& name) { return from_name<Activation>(text_in(name)); });
  }
  layer.weights = read_key(object, "weights", matrix_in);
  const bool has_thresholds = object.contains("thresholds");
  if (has_thresholds == object.contains("biases")) refuse("a layer has either 'biases' or 'thresholds'");
  const std::string key = has_thresholds ? "thresholds" : "biases";
  layer.biases = read_key(object, key, floats_in);
  if (layer.biases.size() != layer.neurons()) {
    refuse("'{}' has {} values, but 'weights' has {} rows, one for each neuron", key, layer.biases.size(),
           layer.neurons());
  }
  if (has_thresholds) {
    for (float& bias : layer.biases) bias = 0 - bias;
  }
  return layer;
}

void append_layer(Network& network, Layer layer) {
  if (!network.layers.empty()) {
    if (network.layers.back().activation == Activation::softmax) refuse("only the last layer can be softmax");
    if (layer.inputs() != network.outputs()) {
      refuse("each neuron has {} weights, but the layer before has {} neurons", layer.inputs(),
             network.outputs());
    }
  }
  network.layers.push_back(std::move(layer));
}

}  // namespace

SavedNetwork weights_in(const Json& document) {
  check_document(document, "weights");
  check_keys(document, {"layers", "coding", "format", "version"});
  const Json& layers = read_key(document, "layers", list_in);
  if (layers.size() > kMostHiddenLayers + 1) refuse("the limit is {} hidden layers", kMostHiddenLayers);

  SavedNetwork saved;
  for (const Json& layer : layers) {
    with_context(fmt::format("layer {}", saved.network.layers.size() + 1),
                 [&] { append_layer(saved.network, layer_in(layer)); });
  }
  if (saved.network.parameter_count() > kMostWeights)
    refuse("the limit is {} weights", grouped_text(kMostWeights));
  if (document.contains("coding")) {
    saved.coding =
        read_key(document, "coding", [&](const Json& coding) { return coding_in(coding, saved.network); });
  }
  return saved;
}

Json floats_json(std::span<const float> numbers) {
  Json list = Json::array();
  for (const float number : numbers) list.push_back(json_of(number));
  return list;
}

Json layers_json(const Network& network) {
  Json layers = Json::array();
  for (const Layer& layer : network.layers) {
    Json object{{"activation", name_of(layer.activation)},
                {"weights", Json::array()},
                {"biases", floats_json(layer.biases)}};
    for (std::size_t neuron = 0; neuron < layer.neurons(); ++neuron) {
      object["weights"].push_back(floats_json(layer.weights.row(neuron)));
    }
    layers.push_back(std::move(object));
  }
  return layers;
}

Json weights_json(const Network& network, const std::optional<Coding>& coding) {
  Json document = new_document("weights");
  if (coding) document["coding"] = coding_json(*coding);
  document["layers"] = layers_json(network);
  return document;
}

std::string weights_text(const Network& network, const std::optional<Coding>& coding) {
  return json_text(weights_json(network, coding));
}

}  // namespace mlpviz
