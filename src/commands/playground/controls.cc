#include "commands/playground/controls.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/base/numbers.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostListedWeights = 200;

// Those of the data have controls of their own, and a page needs no setting to fix an axis or a plane.
bool has_a_field(const Setting& setting) {
  return (is_open(setting) && setting.group != Group::data) ||
         (is_a_look(setting) && !std::ranges::contains(Names{"views", "range", "plane"}, setting.flag));
}

Json fields_json(const Session& session, const PictureOptions& looks) {
  const Setup& setup = session.setup();
  Settings settings = setup.settings;
  static_cast<PictureOptions&>(settings.pictures) = looks;
  settings.pictures.notation = looks.notation.value_or(Notation::threshold);
  Json fields = Json::array();
  for (const Setting& setting : all_settings()) {
    if (!has_a_field(setting)) continue;
    const Json value = setting.write(settings);
    // New layers take the place of a problem's weights, though not of a user's.
    const bool replaces_weights =
        (setting.flag == "hidden" || setting.flag == "init") &&
        !std::ranges::contains(session.offer().fixed_flags, "weights", &Option::name);
    const std::string_view why = replaces_weights ? "" : setting.why_unused(settings, *setup.dataset);
    const bool has_only_words = setting.placeholder.starts_with("NAME");
    fields.push_back({{"name", setting.flag},
                      {"group", name_of(setting.group)},
                      {"help", setting.help},
                      {"form", setting.form == Form::toggle ? "toggle"
                               : has_only_words             ? "choice"
                                                            : "text"},
                      {"words", setting.words},
                      {"value", value.is_null() ? "" : typed_text(value)},
                      {"unused", why.empty() ? "" : fmt::format("It has no effect {}.", why)}});
  }
  return fields;
}

Json parameters_of(const Offer& offer, const Setup& setup) {
  Json parameters = Json::array();
  for (const auto& [name, value] : setup.settings.data.parameters) {
    std::set<double> values;
    for (const OfferedData& data : offer.data) values.insert(data.keys[0].parameters.at(name));
    Names words;
    for (const double each : values) words.push_back(exact_text(each));
    if (words.size() > 1)
      parameters.push_back({{"name", name}, {"words", words}, {"value", exact_text(value)}});
  }
  return parameters;
}

Json views_json(const Setup& setup, const PictureOptions& looks) {
  const Subject subject{setup.settings.learning, *setup.dataset, setup.start, looks.layer};
  Json views = Json::array();
  for (const View& view : all_views())
    views.push_back({{"name", view.name}, {"obstacle", view.obstacle(subject).value_or("")}});
  return views;
}

Json listed_weights(const Network& network, const Coding& coding, Notation notation) {
  Json weights = Json::array();
  if (network.parameter_count() > kMostListedWeights) return weights;
  const auto add = [&](const Parameter& place) {
    weights.push_back(weight_json(weight_at(place, network, coding, notation)));
  };
  for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
    for (std::size_t neuron = 0; neuron < network.layers[layer].neurons(); ++neuron) {
      for (std::size_t input = 0; input < network.layers[layer].inputs(); ++input)
        add({layer, neuron, input});
      add({layer, neuron});
    }
  }
  return weights;
}

Json points_json(const Setup& setup) {
  const Dataset& dataset = *setup.dataset;
  if (!takes_points(dataset)) return nullptr;
  Names classes;
  if (dataset.coding.task == Task::classify) {
    for (std::size_t k = 0; k < class_count(dataset.coding); ++k)
      classes.push_back(class_name(dataset.coding, k));
  }
  return {{"classes", classes},
          {"columns", column_names(dataset.coding)},
          {"count", setup.points.rows.size()},
          {"alone", setup.points.alone}};
}

}  // namespace

Json weight_json(const NamedWeight& weight) {
  return {{"name", weight.name}, {"label", weight.label}, {"value", exact_text(weight.value)}};
}

Names control_names() {
  Names names{"problem", "set",   "features", "points",    "weights", "epoch",
              "speed",   "views", "explain",  "diagnosis", "sketch",  "save"};
  for (const Setting& setting : all_settings()) {
    if (has_a_field(setting)) names.push_back(setting.flag);
  }
  return names;
}

Json controls_json(const Catalogue& catalogue, const Session& session, const Network& network,
                   const PictureOptions& looks) {
  const Offer& offer = session.offer();
  const Setup& setup = session.setup();
  Names problems;
  for (const Offer& each : catalogue) problems.push_back(each.name);
  std::ranges::sort(problems);
  return {{"problems", problems},
          {"problem", offer.name},
          {"description", offer.description + offer.notice},
          {"parameters", parameters_of(offer, setup)},
          {"offeredFeatures", offer.features_are_open ? offer.features : Names()},
          {"features", setup.settings.data.features},
          {"hidden", setup.settings.network.hidden},
          {"fields", fields_json(session, looks)},
          {"offeredViews", views_json(setup, looks)},
          {"views", looks.views},
          {"weights",
           listed_weights(network, setup.dataset->coding, looks.notation.value_or(Notation::threshold))},
          {"points", points_json(setup)},
          {"takesSketch", setup.dataset->coding.image.has_value()}};
}

}  // namespace mlpviz
