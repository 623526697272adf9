#pragma once

#include <nlohmann/json.hpp>

#include "commands/settings/setting.h"
#include "io/files/json_values.h"

// The kinds of value that settings have: how each is read strictly, and written so that it reads back.
namespace mlpviz::kinds {

template <class Value>
struct Kind {
  std::string placeholder;
  std::function<Value(const Json&)> read;
  std::function<Json(const Value&)> write = [](const Value& value) { return Json(value); };
  Names words = {};
  Form form = Form::value;
};

template <class Enum>
Kind<Enum> choice(Names words = names_of(Enum{})) {
  return {"NAME",
          [words](const Json& value) { return from_name<Enum>(words[index_of_name(text_in(value), words)]); },
          [](const Enum& value) { return Json(name_of(value)); }, words};
}

enum class Emptiness { allowed, refused };

// A JSON list, or items between commas. An empty list is written as no value.
template <class Item>
Kind<std::vector<Item>> list_of(const Kind<Item>& item, Emptiness emptiness = Emptiness::refused) {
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

Kind<bool> toggle();
Kind<std::uint64_t> count(std::uint64_t least, std::uint64_t most);
Kind<std::uint64_t> count_or(const std::string& word, std::uint64_t meaning, std::uint64_t least,
                             std::uint64_t most);
Kind<float> any_float();
Kind<float> positive_float();
Kind<float> float_from_zero();
Kind<float> float_below_one();
Kind<double> share();
Kind<double> frame_rate();
Kind<std::string> text(std::string placeholder);
Kind<std::string> title();
Kind<std::vector<std::string>> repeated_text(std::string placeholder);
Kind<std::vector<std::string>> missing_words();
Kind<std::filesystem::path> path(std::string placeholder);
Kind<std::filesystem::path> video_file();

Kind<std::vector<ColumnSpec>> columns();
Kind<std::vector<std::vector<Cell>>> rows();
Kind<std::map<std::string, double>> parameters();
Kind<RowSplit> row_split();
Kind<Interval> levels();
Kind<char> separator();
Kind<char> decimal_mark();

Kind<std::vector<std::size_t>> hidden_layers();
Kind<std::vector<Activation>> hidden_activations();
Kind<Init> init();
Kind<StopRule> stop_rule();
Kind<std::vector<Format>> formats();
Kind<Sample> sample();

// These fill more than one field.
void read_starting_weights(const Json& value, Settings& settings);
Json write_starting_weights(const Settings& settings);
void read_picture_size(const Json& value, Settings& settings);
Json write_picture_size(const Settings& settings);

}  // namespace mlpviz::kinds
