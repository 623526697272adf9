#include "io/store/value_parsers.h"

#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/store/paths.h"

namespace mlpviz::parsers {
namespace {

Parser<float> float_that(bool (*allowed)(float), std::string_view demand) {
  const auto read = [allowed, demand](const Json& value) {
    const float number = float_in(value);
    if (!allowed(number)) refuse("'{}' is not {}", text_in(value), demand);
    return number;
  };
  return {"X", read, json_of};
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace

Parser<bool> toggle() { return {.placeholder = "", .read = switch_in, .form = Form::toggle}; }

Parser<std::uint64_t> count(std::uint64_t least, std::uint64_t most) {
  return {"N", [=](const Json& value) { return count_in(value, least, most); }};
}

Parser<std::uint64_t> count_or(const std::string& word, std::uint64_t meaning, std::uint64_t least,
                               std::uint64_t most) {
  const auto read = [=](const Json& value) {
    if (lowercase(trimmed(text_in(value))) == word) return meaning;
    try {
      return count_in(value, least, most);
    } catch (const InputError& error) {
      refuse("{}, or {}", error.what(), word);
    }
  };
  return {"N",
          read,
          [=](const std::uint64_t& number) { return number == meaning ? Json(word) : Json(number); },
          {word}};
}

Parser<float> any_float() { return {"X", float_in, json_of}; }

Parser<float> positive_float() {
  return float_that([](float number) { return std::isnormal(number) && number > 0; }, "a number above 0");
}

Parser<float> float_from_zero() {
  return float_that([](float number) { return number >= 0; }, "a number of at least 0");
}

Parser<float> float_below_one() {
  return float_that([](float number) { return number >= 0 && number < 1; }, "at least 0 and below 1");
}

Parser<double> share() {
  return {"SHARE", [](const Json& value) {
            float_below_one().read(value);
            return number_in(value);
          }};
}

Parser<double> frame_rate() {
  return {"X", [](const Json& value) {
            const double rate = number_in(value);
            if (rate < 0.1 || rate > 240) refuse("'{}' is not a number from 0.1 to 240", text_in(value));
            return rate;
          }};
}

Parser<std::string> text(std::string placeholder) {
  return {std::move(placeholder), filled_text_in, text_or_null};
}

Parser<std::string> title() {
  const auto read = [](const Json& value) {
    std::string text = filled_text_in(value);
    if (text.size() > kMostTitleBytes) refuse("the limit is {} bytes", grouped_text(kMostTitleBytes));
    return text;
  };
  return {"TEXT", read, text_or_null};
}

Parser<std::vector<std::string>> repeated_text(std::string placeholder) {
  auto kind = list_of(text(""));
  kind.placeholder = std::move(placeholder);
  kind.form = Form::repeatable;
  kind.read = [](const Json& value) {
    std::vector<std::string> texts;
    for (const Json& item : value.is_array() ? value : Json::array({value}))
      texts.push_back(filled_text_in(item));
    return texts;
  };
  return kind;
}

Parser<std::filesystem::path> path(std::string placeholder) {
  return {std::move(placeholder),
          [](const Json& value) { return path_in(filled_text_in(value)); },
          [](const std::filesystem::path& file) { return Json(path_text(file)); },
          {},
          Form::path};
}

}  // namespace mlpviz::parsers
