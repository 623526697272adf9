// Why a setting has no effect on a run; empty where it has one. See WhyUnused in setting.h.
#pragma once

#include <algorithm>
#include <string_view>

#include "commands/settings/settings.h"

namespace mlpviz::unused {

inline std::string_view without_a_table_file(const Settings& settings, const Dataset& dataset) {
  const bool has_table =
      dataset.source == Source::table_file || (settings.data.test_data && dataset.source != Source::images);
  return has_table ? "" : "without a table file";
}

inline std::string_view without_gaps(const Settings& settings, const Dataset& dataset) {
  return settings.data.can_have_gaps() && dataset.source != Source::images ? ""
                                                                           : "where no value can be missing";
}

inline std::string_view without_drawn_points(const Settings& settings, const Dataset&) {
  const DataSettings& data = settings.data;
  const bool drawn =
      !data.data && data.rows.empty() && std::ranges::all_of(data.columns, &ColumnSpec::has_formula);
  return drawn ? "" : "where the patterns are given, and not drawn from formulas";
}

inline std::string_view without_chance_in_the_data(const Settings& settings, const Dataset&) {
  const bool has_chance = settings.data.formula ||
                          std::ranges::any_of(settings.data.columns, &ColumnSpec::has_formula) ||
                          settings.learning.shuffle || settings.data.test_split > 0.0 ||
                          settings.data.validation_split > 0 || settings.data.train_rows != kAllRows;
  return has_chance
             ? ""
             : "without generated points, --test-split or --shuffle; --seed decides the starting weights";
}

inline std::string_view under_given_weights(const Settings& settings, const Dataset&) {
  return settings.network.weights ? "with given weights, which bring their own layers; --init draws new ones"
                                  : "";
}

inline std::string_view without_a_layer_for_it(const Settings& settings, const Dataset& dataset) {
  const NetworkSettings& network = settings.network;
  if (network.weights) return under_given_weights(settings, dataset);
  const bool has_layer =
      !network.hidden.empty() || network.activation == std::vector{network.output_activation};
  return has_layer ? "" : "without a hidden layer; --output-activation sets the output's";
}

inline std::string_view without_drawn_weights(const Settings& settings, const Dataset&) {
  if (settings.learning.dropout > 0 && !settings.network.hidden.empty()) return "";
  if (settings.network.weights)
    return "with given weights; --init draws new ones, and --data-seed decides the order";
  return settings.network.init.kind == Init::Kind::zero ? "with --init zero" : "";
}

inline std::string_view in_an_autoencoder(const Settings& settings, const Dataset&) {
  return settings.data.autoencode ? "with --autoencode, where the targets are the inputs" : "";
}

inline std::string_view in_an_autoencoder_without_classes(const Settings& settings, const Dataset& dataset) {
  return dataset.labels.names != settings.data.class_names ? in_an_autoencoder(settings, dataset) : "";
}

inline std::string_view without_a_hidden_layer(const Settings& settings, const Dataset&) {
  return settings.network.hidden.empty() ? "without a hidden layer" : "";
}

inline std::string_view without_validation(const Settings&, const Dataset& dataset) {
  return dataset.validation.size() > 0 ? "" : "without a validation part, such as --validation-split 0.2";
}

inline std::string_view without_a_rate(const Settings& settings, const Dataset&) {
  return settings.learning.optimizer == Optimizer::rprop ? "with rprop, which finds its own steps" : "";
}

inline std::string_view without_a_velocity(const Settings& settings, const Dataset&) {
  const Optimizer optimizer = settings.learning.optimizer;
  return has_velocity(optimizer) ? "" : "unless --optimizer is sgd or nesterov";
}

inline std::string_view without_a_sigmoid(const Settings& settings, const Dataset&) {
  const NetworkSettings& network = settings.network;
  const bool in_hidden =
      !network.hidden.empty() && std::ranges::contains(network.activation, Activation::sigmoid);
  const bool in_output =
      network.output_activation == Activation::sigmoid && settings.learning.loss == Loss::squared;
  return in_hidden || in_output ? "" : "where no delta passes through a sigmoid's derivative";
}

inline std::string_view in_a_full_batch(const Settings& settings, const Dataset&) {
  return settings.learning.batch == kFullBatch ? "where the batch is full, as the order changes no sum" : "";
}

inline std::string_view under_chosen_epochs(const Settings& settings, const Dataset&) {
  const bool chosen = !settings.pictures.frame_epochs.empty() || settings.pictures.frame_every;
  return chosen ? "with --frame-epochs or --frame-every" : "";
}

inline std::string_view without_a_video(const Settings& settings, const Dataset&) {
  return settings.pictures.video ? "" : "without --video";
}

inline std::string_view without_the_activations_view(const Settings& settings, const Dataset&) {
  const std::vector<std::string>& views = settings.pictures.views;
  return views.empty() || std::ranges::contains(views, "activations") ? "" : "unless --views has activations";
}

}  // namespace mlpviz::unused
