// The kinds of value that settings have: how each is read strictly, and written so that it reads back.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>

#include "core/model/settings.h"
#include "io/files/json_values.h"
#include "io/store/value_form.h"

namespace mlpviz::parsers {

template <class Value>
struct Parser {
  std::string placeholder;
  std::function<Value(const Json&)> read;
  std::function<Json(const Value&)> write = [](const Value& value) { return Json(value); };
  Names words = {};
  Form form = Form::value;

  Json json_of(const Value& value) const { return write(value); }
  Json json_of(const std::optional<Value>& value) const { return value ? write(*value) : Json(); }
};

template <class Enum>
Parser<Enum> choice(Names words = names_of(Enum{})) {
  return {"NAME",
          [words](const Json& value) { return from_name<Enum>(words[index_of_name(text_in(value), words)]); },
          [](const Enum& value) { return Json(name_of(value)); }, words};
}

enum class Emptiness { allowed, refused };

// A JSON list, or items between commas. An empty list is written as no value.
template <class Item>
Parser<std::vector<Item>> list_of(const Parser<Item>& item, Emptiness emptiness = Emptiness::refused) {
  const auto read = [item, emptiness](const Json& value) {
    std::vector<Item> items;
    for (const std::string& text : items_in(value)) items.push_back(item.read(text));
    if (items.empty() && emptiness == Emptiness::refused) refuse("at least one value is needed");
    return items;
  };
  const auto write = [item](const std::vector<Item>& items) {
    Json list;
    for (const Item& each : items) list.push_back(item.write(each));
    return list;
  };
  return {item.placeholder + ",...", read, write, item.words};
}

Parser<bool> toggle();
Parser<std::uint64_t> count(std::uint64_t least, std::uint64_t most);
Parser<std::uint64_t> count_or(const std::string& word, std::uint64_t meaning, std::uint64_t least,
                               std::uint64_t most);
Parser<float> any_float();
Parser<float> positive_float();
Parser<float> float_from_zero();
Parser<float> float_below_one();
Parser<double> share();
Parser<double> frame_rate();
Parser<std::string> text(std::string placeholder);
Parser<std::string> title();
Parser<std::vector<std::string>> repeated_text(std::string placeholder);
Parser<std::vector<std::string>> missing_words();
Parser<std::filesystem::path> path(std::string placeholder);
Parser<std::filesystem::path> video_file();

Parser<std::vector<ColumnSpec>> columns();
Parser<std::vector<std::vector<Cell>>> rows();
Parser<std::map<std::string, double>> parameters();
Parser<RowSplit> row_split();
Parser<Interval> levels();
Parser<char> separator();
Parser<char> decimal_mark();

Parser<std::vector<std::size_t>> hidden_layers();
Parser<std::vector<Activation>> hidden_activations();
Parser<Init> init();
Parser<StopRule> stop_rule();
Parser<std::vector<Format>> formats();
Parser<Sample> sample();

// These fill more than one field.
void read_starting_weights(const Json& value, Settings& settings);
Json write_starting_weights(const Settings& settings);
void read_picture_size(const Json& value, Settings& settings);
Json write_picture_size(const Settings& settings);

}  // namespace mlpviz::parsers
