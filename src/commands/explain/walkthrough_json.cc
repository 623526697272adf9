#include "commands/explain/walkthrough_json.h"

#include <nlohmann/json.hpp>

#include "commands/settings/setting.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

// Online, the one pattern's numbers stand alone; in batches, there is a list for each pattern.
Json signal_json(const Matrix& signal, bool online) {
  Json rows = Json::array();
  for (std::size_t pattern = 0; pattern < signal.rows; ++pattern)
    rows.push_back(floats_json(signal.row(pattern)));
  return online ? rows[0] : rows;
}

Json noted_layers(const Network& network, Notation notation) {
  Json layers = layers_json(network);
  if (notation == Notation::bias) return layers;
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    std::vector<float> thresholds = network.layers[layer].biases;
    for (float& threshold : thresholds) threshold = 0 - threshold;
    layers[layer].erase("biases");
    layers[layer]["thresholds"] = floats_json(thresholds);
  }
  return layers;
}

Json step_json(const WorkedStep& step, const ExplanationSettings& explanation, bool online, bool scheduled) {
  const StepTrace& trace = step.trace;
  Json json{{"epoch", trace.epoch}, {"patterns", Json::array()}};
  for (const std::size_t pattern : trace.patterns) json["patterns"].push_back(pattern + 1);
  json["inputs"] = signal_json(step.batch.inputs, online);
  json["targets"] = signal_json(step.batch.targets, online);
  const std::vector<float>& weights = step.batch.weights;
  if (!weights.empty()) json["class_weights"] = online ? json_of(weights[0]) : floats_json(weights);
  for (const Signals& layer : trace.layers) {
    if (layer.masks.rows > 0) json["masks"].push_back(signal_json(layer.masks, online));
  }
  if (scheduled) json["eta"] = json_of(trace.eta);
  if (explanation.exercise) return json;

  const auto by_layer = [&](Matrix Signals::* signal, float sign = 1) {
    Json layers = Json::array();
    for (const Signals& layer : trace.layers) {
      Matrix values = layer.*signal;
      for (float& value : values.values) value *= sign;
      layers.push_back(signal_json(values, online));
    }
    return layers;
  };
  json["sums"] = by_layer(&Signals::sums);
  json["activations"] = by_layer(&Signals::outputs);
  json["outputs"] = signal_json(trace.layers.back().outputs, online);
  json["error"] = step.before.batch;
  json["deltas"] = by_layer(&Signals::deltas, explanation.style == SheetStyle::matrix ? -1.0F : 1.0F);
  json["gradients"] = noted_layers(trace.gradient, explanation.notation);
  for (Json& layer : json["gradients"]) layer.erase("activation");
  json["layers"] = noted_layers(trace.after, explanation.notation);
  json["outputs_after"] = signal_json(step.layers_after.back().outputs, online);
  json["error_after"] = step.after.batch;
  json["training_error"] = step.before.all;
  json["training_error_after"] = step.after.all;
  return json;
}

}  // namespace

bool is_online(const Settings& settings, const Dataset& dataset) {
  return settings.learning.batch == 1 || dataset.train.size() == 1 || !settings.explanation.input.empty();
}

Json walkthrough_json(const Walkthrough& walk, const Settings& settings, const Dataset& dataset) {
  const bool online = is_online(settings, dataset);
  Json document = new_document("explanation");
  document["title"] = settings.pictures.title;
  if (settings.explanation.style != SheetStyle::recipe)
    document["style"] = name_of(settings.explanation.style);
  const Json in_effect = settings_json(settings, dataset);
  for (const Setting& setting : all_settings()) {
    if (setting.group == Group::learning && in_effect.contains(setting.key))
      document["learning"][setting.key] = in_effect[setting.key];
  }
  if (!walk.steps.empty())
    document["layers"] = noted_layers(walk.steps.front().trace.before, settings.explanation.notation);
  document["steps"] = Json::array();
  for (const WorkedStep& step : walk.steps)
    document["steps"].push_back(
        step_json(step, settings.explanation, online, settings.learning.schedule != Schedule()));
  return document;
}

}  // namespace mlpviz
