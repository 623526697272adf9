#include "io/store/coding_json.h"

#include "core/model/checks.h"
#include "core/model/limits.h"
#include "io/store/value_parsers.h"

namespace mlpviz {
namespace {

Names labels_in(const Json& list) { return read_each(list, text_in); }

Json coded_columns_json(const std::vector<Column>& columns) {
  Json list = Json::array();
  for (const Column& column : columns) {
    Json& object = list.emplace_back(Json{{"name", column.name}});
    if (!column.categories.empty()) object["categories"] = column.categories;
    if (column.median) object["median"] = *column.median;
    if (column.is_date) object["date"] = true;
    if (column.sentinel) object["sentinel"] = *column.sentinel;
    if (column.scaling == Scaling{}) continue;
    object["offset"] = column.scaling.offset;
    object["spread"] = column.scaling.spread;
  }
  return list;
}

Column coded_column_in(const Json& object) {
  check_keys(object, {"name", "categories", "median", "date", "sentinel", "offset", "spread"});
  Column column{read_key(object, "name", text_in), {}, {}};
  if (object.contains("categories")) column.categories = read_key(object, "categories", labels_in);
  if (object.contains("median")) column.median = read_key(object, "median", number_in);
  if (object.contains("date")) column.is_date = read_key(object, "date", switch_in);
  if (object.contains("sentinel")) column.sentinel = read_key(object, "sentinel", number_in);
  if (object.contains("offset")) column.scaling.offset = read_key(object, "offset", number_in);
  if (object.contains("spread")) column.scaling.spread = read_key(object, "spread", number_in);
  if (column.scaling.spread <= 0) refuse("'spread' must be above 0");
  return column;
}

std::vector<Column> coded_columns_in(const Json& list) { return read_each(list, coded_column_in, "column"); }

ImageShape image_shape_in(const Json& object) {
  check_keys(object, {"width", "height"});
  const auto side = [](const Json& value) -> std::size_t { return count_in(value, 1, kMostWeights); };
  return {read_key(object, "width", side), read_key(object, "height", side)};
}

Json column_places_json(const ColumnPlaces& columns) {
  Json object{{"count", columns.width}};
  for (const std::size_t place : columns.places) object["used"].push_back(place + 1);
  return object;
}

ColumnPlaces column_places_in(const Json& object) {
  check_keys(object, {"count", "used"});
  ColumnPlaces columns{
      read_key(object, "count",
               [](const Json& value) -> std::size_t { return count_in(value, 1, kMostWeights); }),
      {}};
  for (const Json& number : read_key(object, "used", list_in)) {
    columns.places.push_back(with_context("used", [&] { return count_in(number, 1, columns.width); }) - 1);
  }
  return columns;
}

Json table_format_json(const TableFormat& format) {
  Json object;
  parsers::for_each_format_field([&](const std::string& key, auto field, const auto& parser, auto...) {
    if (Json value = parser.json_of(format.*field); !value.is_null()) object[key] = std::move(value);
  });
  return object;
}

TableFormat table_format_in(const Json& object) {
  Names keys;
  parsers::for_each_format_field([&](const std::string& key, const auto&...) { keys.push_back(key); });
  std::erase(keys, "skip_lines");  // a title's length does not hold for other tables from the same source
  check_keys(object, keys);
  TableFormat format;
  parsers::for_each_format_field([&](const std::string& key, auto field, const auto& parser, auto...) {
    if (object.contains(key)) format.*field = read_key(object, key, parser.read);
  });
  return format;
}

}  // namespace

Json coding_json(const Coding& coding) {
  Json object{{"task", name_of(coding.task)}, {"inputs", coded_columns_json(coding.inputs)}};
  if (!coding.features.empty()) object["features"] = coded_columns_json(coding.features);
  object["targets"] = coded_columns_json(coding.targets);
  if (!coding.classes.empty()) object["classes"] = coding.classes;
  if (!coding.labels.empty()) object["labels"] = coding.labels;
  if (coding.autoencodes) object["autoencodes"] = true;
  if (coding.target_levels != Interval{})
    object["target_levels"] = parsers::levels().write(coding.target_levels);
  if (coding.image) object["image"] = {{"width", coding.image->width}, {"height", coding.image->height}};
  if (!coding.image) object["gaps"] = name_of(coding.gaps);
  if (coding.columns.width > 0) object["columns"] = column_places_json(coding.columns);
  if (coding.format != TableFormat{}) object["table"] = table_format_json(coding.format);
  return object;
}

Coding coding_in(const Json& object, const Network& network) {
  check_keys(object, {"task", "inputs", "features", "targets", "classes", "labels", "autoencodes",
                      "target_levels", "image", "gaps", "columns", "table"});
  Coding coding;
  coding.task = read_key(object, "task", parsers::choice<Task>().read);
  coding.inputs = read_key(object, "inputs", coded_columns_in);
  coding.targets = read_key(object, "targets", coded_columns_in);
  if (object.contains("features")) coding.features = read_key(object, "features", coded_columns_in);
  if (object.contains("classes")) coding.classes = read_key(object, "classes", labels_in);
  if (object.contains("labels")) coding.labels = read_key(object, "labels", labels_in);
  if (object.contains("autoencodes")) coding.autoencodes = read_key(object, "autoencodes", switch_in);
  if (object.contains("target_levels"))
    coding.target_levels = read_key(object, "target_levels", parsers::levels().read);
  if (object.contains("image")) coding.image = read_key(object, "image", image_shape_in);
  coding.gaps = object.contains("gaps") ? read_key(object, "gaps", parsers::choice<Gaps>().read) : Gaps::drop;
  if (object.contains("columns")) coding.columns = read_key(object, "columns", column_places_in);
  if (object.contains("table")) coding.format = read_key(object, "table", table_format_in);
  check_coding_fits(coding, network);
  return coding;
}

}  // namespace mlpviz
