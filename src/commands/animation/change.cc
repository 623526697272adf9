#include "commands/animation/change.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

using Track = std::vector<std::vector<float>>;  // [snapshot][coordinate]

double distance_between(const std::vector<float>& from, const std::vector<float>& to) {
  double sum = 0;
  for (std::size_t k = 0; k < from.size(); ++k) {
    const double difference = static_cast<double>(to[k]) - static_cast<double>(from[k]);
    sum += difference * difference;
  }
  return std::sqrt(sum);
}

// The length of each leg of a track. Online training jitters, and jitter would add up to a long way;
// so the track is measured in strides, and each stride's length is shared among its legs.
std::vector<double> legs_of(const Track& track) {
  constexpr double kStridesAcross = 8;
  double extent = 0;
  for (const std::vector<float>& place : track) extent = std::max(extent, distance_between(track[0], place));

  std::vector<double> legs(track.size());
  double walked = 0;
  for (std::size_t start = 0, end = 1; end < track.size(); ++end) {
    legs[end] = distance_between(track[end - 1], track[end]);
    walked += legs[end];
    const double stride = distance_between(track[start], track[end]);
    if (stride < extent / kStridesAcross && end + 1 < track.size()) continue;
    while (start < end) legs[++start] *= walked > 0 ? stride / walked : 0;
    walked = 0;
  }
  return legs;
}

// Each output less its mean. In the first epochs all outputs drift to the mean target, which teaches nothing.
std::vector<float> contrasts_of(Matrix outputs) {
  for (std::size_t column = 0; column < outputs.columns; ++column) {
    double mean = 0;
    for (std::size_t row = 0; row < outputs.rows; ++row)
      mean += outputs.at(row, column) / static_cast<double>(outputs.rows);
    for (std::size_t row = 0; row < outputs.rows; ++row) outputs.at(row, column) -= static_cast<float>(mean);
  }
  return std::move(outputs.values);
}

// Where each neuron's line lies: its weights and bias, scaled to about length 1. Pictures show far more
// of a small neuron turning than of a large one growing.
std::vector<float> directions_of(const Network& network) {
  std::vector<float> directions;
  directions.reserve(network.parameter_count());
  for (const Layer& layer : network.layers) {
    for (std::size_t neuron = 0; neuron < layer.neurons(); ++neuron) {
      const std::span weights = layer.weights.row(neuron);
      const double bias = layer.biases[neuron];
      double squares = 1 + bias * bias;  // the 1 keeps a neuron near zero from spinning
      for (const double weight : weights) squares += weight * weight;
      const double scale = 1 / std::sqrt(squares);
      for (const double weight : weights) directions.push_back(static_cast<float>(scale * weight));
      directions.push_back(static_cast<float>(scale * bias));
    }
  }
  return directions;
}

void add_share(std::vector<double>& steps, const std::vector<double>& legs, double share) {
  const double total = std::accumulate(legs.begin(), legs.end(), 0.0);
  if (!(total > 0) || !std::isfinite(total)) return;
  for (std::size_t k = 0; k < steps.size(); ++k) steps[k] += share * legs[k] / total;
}

}  // namespace

std::vector<double> change_along(const History& history, const Dataset& dataset) {
  constexpr std::size_t kMostProbes = 128;
  const std::vector<Snapshot>& path = history.path;
  const Matrix probes = dataset.train.inputs.subset(evenly_spaced(dataset.train.size(), kMostProbes));
  Track outputs;
  Track directions;
  std::vector<double> epochs;
  for (const Snapshot& snapshot : path) {
    outputs.push_back(contrasts_of(outputs_of(snapshot.network, probes)));
    directions.push_back(directions_of(snapshot.network));
    epochs.push_back(static_cast<double>(snapshot.score.epoch));
  }
  std::adjacent_difference(epochs.begin(), epochs.end(), epochs.begin());

  // The outputs show the breakthrough, the directions what prepares it, and time that the tail is long.
  std::vector<double> change(path.size());
  add_share(change, legs_of(outputs), 0.4);
  add_share(change, legs_of(directions), 0.45);
  add_share(change, epochs, 0.15);
  std::partial_sum(change.begin(), change.end(), change.begin());
  const double total = change.back();
  for (double& share : change) share = total > 0 ? share / total : 0;
  return change;
}

}  // namespace mlpviz
