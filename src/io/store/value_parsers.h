// Kinds of value in settings and weights files: how each is read strictly, and written so that it reads back.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>

#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "mlpviz/table_format.h"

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
Parser<Enum> choice(const Names& words = names_of(Enum{})) {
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
Parser<std::string> text(std::string placeholder);
Parser<Interval> levels();
Parser<char> separator();
Parser<char> decimal_mark();
Parser<std::vector<std::string>> missing_words();

// A table's format is part of the settings, and of a weights file. For each field, this calls
// `visit(key, field, parser, help)`, with the default in words after those if it is no fixed value.
void for_each_format_field(const auto& visit) {
  visit("separator", &TableFormat::separator, separator(), "What parts the cells.", "read off the file");
  visit("decimal", &TableFormat::decimal, decimal_mark(), "The decimal mark.", "read off the file");
  visit("header", &TableFormat::header, toggle(), "The first row names the columns.", "read off the file");
  visit("missing", &TableFormat::missing, missing_words(), "More words that mean \"no value\".");
  visit("not_missing", &TableFormat::not_missing, missing_words(),
        "Words such as NA that are values in a column of text, and numbers such as -9999 that are no gaps.");
  visit("encoding", &TableFormat::encoding, text("NAME"),
        "The table's encoding, by any name that iconv knows.", "UTF-8");
  visit("skip_lines", &TableFormat::skip_lines, count(0, kMostPatterns),
        "How many lines of title stand above the table.", "read off the file");
  visit("comments", &TableFormat::comments, toggle(), "Lines that begin with # or // are comments.",
        "unless they fit the table as rows");
  visit("totals", &TableFormat::totals, toggle(),
        "Last rows that are labelled as totals or means are no patterns.", "on");
  visit("dates", &TableFormat::dates, toggle(), "A column of ISO dates is a number of days, and not text.",
        "on");
  visit("sentinels", &TableFormat::sentinels, toggle(),
        "A number such as -9999 means \"no value\" where it lies far below the rest of its column.", "on");
}

}  // namespace mlpviz::parsers
