// How the settings of a network, its learning and its output are read and written.
#pragma once

#include "commands/settings/setting.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/store/paths.h"
#include "io/store/value_parsers.h"
#include "io/store/weights_file.h"

namespace mlpviz::parsers {

inline Parser<float> float_that(bool (*allowed)(float), std::string_view demand) {
  const auto read = [allowed, demand](const Json& value) {
    const float number = float_in(value);
    if (!allowed(number)) refuse("'{}' is not {}", text_in(value), demand);
    return number;
  };
  return {"X", read, json_of};
}

inline Parser<std::uint64_t> count_or(const std::string& word, std::uint64_t meaning, std::uint64_t least,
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

inline Parser<float> any_float() { return {"X", float_in, json_of}; }

inline Parser<float> positive_float() {
  return float_that([](float number) { return std::isnormal(number) && number > 0; }, "a number above 0");
}

inline Parser<float> float_from_zero() {
  return float_that([](float number) { return number >= 0; }, "a number of at least 0");
}

inline Parser<float> float_below_one() {
  return float_that([](float number) { return number >= 0 && number < 1; }, "at least 0 and below 1");
}

inline Parser<double> number_between(std::string placeholder, double least, double most) {
  return {std::move(placeholder), [=](const Json& value) {
            const double number = number_in(value);
            if (number < least || number > most)
              refuse("'{}' is not a number from {} to {}", text_in(value), least, whole_text(most));
            return number;
          }};
}

inline Parser<double> share() {
  return {"SHARE", [](const Json& value) {
            float_below_one().read(value);
            return number_in(value);
          }};
}

inline Parser<std::vector<std::string>> repeated_text(std::string placeholder) {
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

inline Parser<std::filesystem::path> path(std::string placeholder) {
  return {std::move(placeholder),
          [](const Json& value) { return path_in(filled_text_in(value)); },
          [](const std::filesystem::path& file) { return Json(path_text(file)); },
          {},
          Form::path};
}

inline double positive_double(std::string_view text) {
  positive_float().read(text);
  return number_in(text);
}

inline Init init_in(const Json& value) {
  const std::string text = text_in(value);
  const std::vector<std::string_view> parts = split(text, ":");
  Init init{from_name<Init::Kind>(parts[0])};
  const std::size_t most_parts = init.kind == Init::Kind::grid                                         ? 3
                                 : init.kind == Init::Kind::uniform || init.kind == Init::Kind::normal ? 2
                                                                                                       : 1;
  if (parts.size() > most_parts)
    refuse("'{}' is not like uniform:-1..1, grid:-1..1:0.1, normal:0.1, xavier, he, spread or zero", text);
  if (init.kind == Init::Kind::normal) {
    if (parts.size() > 1) init.deviation = positive_double(parts[1]);
    return init;
  }
  if (parts.size() > 1) init.range = interval_in(parts[1], "..");
  if (parts.size() > 2) init.step = number_in(parts[2]);
  const double steps = init.range.length() / init.step;
  if (init.kind == Init::Kind::grid && !(steps >= 1 - 1e-9 && steps <= kMostGridSteps)) {
    refuse("in '{}' the step must fit into the range from 1 to {} times", text, grouped_text(kMostGridSteps));
  }
  return init;
}

inline Json init_json(const Init& init) {
  std::string text = name_of(init.kind);
  if (init.kind == Init::Kind::normal) return text + ":" + exact_text(init.deviation);
  if (init.kind == Init::Kind::uniform || init.kind == Init::Kind::grid) {
    text += fmt::format(":{}..{}", exact_text(init.range.low), exact_text(init.range.high));
  }
  return init.kind == Init::Kind::grid ? text + ":" + exact_text(init.step) : text;
}

inline StopRule stop_rule_in(const Json& value) {
  const std::string text = text_in(value);
  const std::vector<std::string_view> parts = split(text, "=");
  std::string name(parts[0]);
  std::replace(name.begin(), name.end(), '_', '-');
  if (parts.size() != (lowercase(name) == "none" ? 1 : 2)) {
    refuse("'{}' is not none, error=X, sse=X, max-error=X or accuracy=X", text);
  }
  if (parts.size() == 1) return {};
  const StopRule rule{from_name<StopRule::Figure>(name), number_in(parts[1])};
  if (rule.bound < 0) refuse("in '{}' the bound must be at least 0", text);
  if (rule.figure == StopRule::Figure::accuracy && rule.bound > 1) {
    refuse("in '{}' the bound must be a share from 0 to 1", text);
  }
  return rule;
}

inline Json stop_rule_json(const StopRule& rule) {
  return name_of(rule.figure) + (rule.figure == StopRule::Figure::none ? "" : "=" + exact_text(rule.bound));
}

inline Parser<std::vector<std::size_t>> hidden_layers() {
  const auto read = [](const Json& value) {
    const bool negative = value.is_primitive() && text_in(value).starts_with('-');
    std::vector<std::size_t> widths;
    for (const std::string& item : items_in(value, negative ? "," : ",-")) {
      widths.push_back(count_in(item, 1, kMostNeuronsInLayer));
    }
    if (widths.size() > kMostHiddenLayers) refuse("the limit is {} hidden layers", kMostHiddenLayers);
    return widths;
  };
  return {.placeholder = "N,...", .read = read, .words = {"none"}};
}

inline Parser<std::vector<Activation>> hidden_activations() {
  Names names = names_of(Activation{});
  std::erase(names, name_of(Activation::softmax));
  auto kind = list_of(choice<Activation>(names));
  kind.write = [write = kind.write](const std::vector<Activation>& activations) {
    return activations.size() == 1 ? Json(name_of(activations[0])) : write(activations);
  };
  return kind;
}

inline Parser<Init> init() {
  return {"RULE",
          init_in,
          init_json,
          {"uniform:-1..1", "grid:-1..1:0.1", "normal:SD", "xavier", "he", "spread", "zero"}};
}

inline Schedule schedule_in(const Json& value) {
  const std::string text = text_in(value);
  const std::vector<std::string_view> parts = split(text, ":");
  Schedule schedule{from_name<Schedule::Kind>(parts[0])};
  const bool steps = schedule.kind == Schedule::Kind::step;
  if (steps ? parts.size() != 3 : parts.size() > (schedule.kind == Schedule::Kind::constant ? 1 : 2))
    refuse("'{}' is not constant, cosine, linear, or like step:100:0.5", text);
  if (parts.size() > 1) schedule.epochs = count_in(parts[1], 1, kMostEpochs);
  if (steps)
    schedule.factor =
        float_that([](float factor) { return factor > 0 && factor <= 1; }, "a factor above 0 and at most 1")
            .read(parts[2]);
  return schedule;
}

inline Json schedule_json(const Schedule& schedule) {
  std::string text = name_of(schedule.kind);
  if (schedule.epochs > 0) text += fmt::format(":{}", schedule.epochs);
  return schedule.kind == Schedule::Kind::step ? text + ":" + exact_text(schedule.factor) : text;
}

inline Parser<Schedule> schedule() {
  return {"RULE", schedule_in, schedule_json, {"constant", "cosine", "linear", "step:N:F"}};
}

inline Parser<ClassWeights> class_weights() {
  const auto list = list_of(float_from_zero(), Emptiness::allowed);
  const auto read = [list](const Json& value) {
    const bool balanced = value.is_string() && lowercase(trimmed(text_in(value))) == "balanced";
    return balanced ? ClassWeights{true} : ClassWeights{false, list.read(value)};
  };
  const auto write = [list](const ClassWeights& weights) {
    return weights.balanced ? Json("balanced") : list.write(weights.given);
  };
  return {"W,...", read, write, {"none", "balanced"}};
}

inline Parser<StopRule> stop_rule() {
  return {"RULE", stop_rule_in, stop_rule_json, {"none", "error=X", "sse=X", "max-error=X", "accuracy=X"}};
}

inline Assignment starting_weights_in(const Json& value) {
  std::optional<std::filesystem::path> file;
  if (value.is_primitive()) file = weights_path(path_in(filled_text_in(value)));
  SavedNetwork saved =
      file ? read_weights(*file) : weights_in(value.is_array() ? Json{{"layers", value}} : value);
  return [file, saved = std::move(saved)](Settings& settings) {
    settings.network.weights = saved.network;
    settings.network.coding = saved.coding;
    settings.network.weights_file = file;
  };
}

inline Json starting_weights_json(const Settings& settings) {
  const NetworkSettings& network = settings.network;
  if (network.weights_file) return path_text(*network.weights_file);
  return network.weights ? weights_json(*network.weights, network.coding) : Json();
}

}  // namespace mlpviz::parsers
