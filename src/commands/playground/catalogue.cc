#include "commands/playground/catalogue.h"

#include "io/store/packing.h"

namespace mlpviz {

// A page is read only by the module that it carries, so these need no version.
auto fields(Is<Interval> auto& its) { return std::tie(its.low, its.high); }
auto fields(Is<Option> auto& its) { return std::tie(its.name, its.value); }
auto fields(Is<Column> auto& its) {
  return std::tie(its.name, its.scaling.offset, its.scaling.spread, its.categories, its.median, its.is_date,
                  its.sentinel);
}
auto fields(Is<ImageShape> auto& its) { return std::tie(its.width, its.height); }
auto fields(Is<TableFormat> auto& its) {
  return std::tie(its.separator, its.decimal, its.header, its.missing, its.encoding, its.not_missing,
                  its.comments, its.totals, its.skip_lines, its.dates, its.sentinels);
}
auto fields(Is<Coding> auto& its) {
  return std::tie(its.inputs, its.features, its.targets, its.task, its.classes, its.target_levels, its.image,
                  its.gaps, its.columns.width, its.columns.places, its.format, its.labels, its.autoencodes);
}
auto fields(Is<Patterns> auto& its) { return std::tie(its.inputs, its.targets, its.weights); }
auto fields(Is<Dataset> auto& its) {
  return std::tie(its.source, its.coding, its.train, its.test, its.validation, its.seed, its.truth_table,
                  its.parameters, its.labels.names, its.labels.of_patterns, its.train_rows, its.test_rows,
                  its.validation_rows);
}
auto fields(Is<TableFigures> auto& its) {
  return std::tie(its.rows, its.columns, its.noise, its.clutter, its.wavy);
}
auto fields(Is<Sampled> auto& its) { return std::tie(its.ranges, its.values); }
auto fields(Is<DataKey> auto& its) {
  return std::tie(its.parameters, its.has_hidden_layer, its.has_weights_or_steps, its.has_coding);
}
auto fields(Is<OfferedData> auto& its) { return std::tie(its.keys, its.dataset, its.table, its.truth); }
auto fields(Is<StoredChoice> auto& its) { return std::tie(its.key, its.rank, its.value); }
auto fields(Is<Offer> auto& its) {
  return std::tie(its.name, its.title, its.description, its.notice, its.fixed_flags, its.open_flags,
                  its.choices, its.weights, its.coding, its.scale_is_open, its.features_are_open,
                  its.features, its.feature_values, its.data);
}

std::string catalogue_bytes(const Catalogue& catalogue) {
  std::string bytes;
  Json::to_cbor(packed(catalogue), bytes);
  return bytes;
}

Catalogue catalogue_in(std::string_view bytes) {
  Catalogue catalogue;
  unpack(Json::from_cbor(bytes), catalogue);
  return catalogue;
}

DataKey data_key(const Settings& settings, bool scale_is_open) {
  const NetworkSettings& network = settings.network;
  const bool as_typed = network.weights || network.output_activation == Activation::step;
  return {settings.data.parameters, scale_is_open && !network.hidden.empty(), scale_is_open && as_typed,
          network.coding.has_value()};
}

bool is_open(const Setting& setting) {
  if (setting.group == Group::data) return setting.flag == "set" || setting.flag == "features";
  if (setting.group == Group::network)
    return setting.flag != "weights" && setting.flag != "output-activation";
  return setting.group == Group::learning && setting.flag != "keep";
}

bool is_a_look(const Setting& setting) {
  static const Names looks{"views", "theme", "notation", "error-axis", "sample",
                           "range", "layer", "plane",    "text-scale"};
  return std::ranges::contains(looks, setting.flag);
}

}  // namespace mlpviz
