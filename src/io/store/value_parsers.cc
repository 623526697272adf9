#include "io/store/value_parsers.h"

namespace mlpviz::parsers {
namespace {

// A character that is typed as itself or by its name.
Parser<char> mark(const Names& names, const std::string& marks) {
  const auto read = [names, marks](const Json& value) {
    const std::string text = text_in(value) == "\\t" ? "\t" : text_in(value);
    return text.size() == 1 && marks.find(text[0]) != marks.npos ? text[0]
                                                                 : marks[index_of_name(text, names)];
  };
  return {"MARK", read, [names, marks](const char& letter) { return Json(names.at(marks.find(letter))); },
          names};
}

}  // namespace

Parser<bool> toggle() { return {.placeholder = "", .read = switch_in, .form = Form::toggle}; }

Parser<std::uint64_t> count(std::uint64_t least, std::uint64_t most) {
  return {"N", [=](const Json& value) { return count_in(value, least, most); }};
}

Parser<std::string> text(std::string placeholder) {
  return {std::move(placeholder), filled_text_in,
          [](const std::string& text) { return text.empty() ? Json() : Json(text); }};
}

Parser<Interval> levels() {
  const auto read = [](const Json& value) {
    const std::vector<std::string> items = items_in(value);
    if (items.size() != 2) refuse("two numbers are needed, like 0.01,0.99");
    return interval_in(items[0] + "," + items[1], ",");
  };
  return {"LOW,HIGH", read, [](const Interval& pair) { return Json::array({pair.low, pair.high}); }};
}

Parser<char> separator() { return mark({"comma", "semicolon", "tab", "space", "bar", "colon"}, ",;\t |:"); }
Parser<char> decimal_mark() { return mark({"point", "comma"}, ".,"); }

Parser<std::vector<std::string>> missing_words() {
  auto kind = list_of(text("WORD"));
  // Here "none" is a word like any other.
  kind.read = [read = kind.read](const Json& value) {
    return read(value.is_array() || !items_in(value).empty() ? value : Json::array({value}));
  };
  return kind;
}

}  // namespace mlpviz::parsers
