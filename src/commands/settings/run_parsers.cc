#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/store/paths.h"
#include "io/store/value_parsers.h"
#include "io/store/weights_file.h"

namespace mlpviz::parsers {
namespace {

Init init_in(const Json& value) {
  const std::string text = text_in(value);
  const std::vector<std::string_view> parts = split(text, ":");
  Init init{from_name<Init::Kind>(parts[0])};
  const std::size_t most_parts = init.kind == Init::Kind::grid ? 3 : init.kind == Init::Kind::uniform ? 2 : 1;
  if (parts.size() > most_parts)
    refuse("'{}' is not like uniform:-1..1, grid:-1..1:0.1, xavier, he or zero", text);
  if (parts.size() > 1) init.range = interval_in(parts[1], "..");
  if (parts.size() > 2) init.step = number_in(parts[2]);
  const double steps = init.range.length() / init.step;
  if (init.kind == Init::Kind::grid && !(steps >= 1 - 1e-9 && steps <= kMostGridSteps)) {
    refuse("in '{}' the step must fit into the range from 1 to {} times", text, grouped_text(kMostGridSteps));
  }
  return init;
}

Json init_json(const Init& init) {
  std::string text = name_of(init.kind);
  if (init.kind == Init::Kind::uniform || init.kind == Init::Kind::grid) {
    text += fmt::format(":{}..{}", exact_text(init.range.low), exact_text(init.range.high));
  }
  return init.kind == Init::Kind::grid ? text + ":" + exact_text(init.step) : text;
}

StopRule stop_rule_in(const Json& value) {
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

Json stop_rule_json(const StopRule& rule) {
  return name_of(rule.figure) + (rule.figure == StopRule::Figure::none ? "" : "=" + exact_text(rule.bound));
}

}  // namespace

Parser<std::vector<std::size_t>> hidden_layers() {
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

Parser<std::vector<Activation>> hidden_activations() {
  Names names = names_of(Activation{});
  std::erase(names, name_of(Activation::softmax));
  auto kind = list_of(choice<Activation>(names));
  kind.write = [write = kind.write](const std::vector<Activation>& activations) {
    return activations.size() == 1 ? Json(name_of(activations[0])) : write(activations);
  };
  return kind;
}

Parser<Init> init() {
  return {"RULE", init_in, init_json, {"uniform:-1..1", "grid:-1..1:0.1", "xavier", "he", "zero"}};
}

Parser<StopRule> stop_rule() {
  return {"RULE", stop_rule_in, stop_rule_json, {"none", "error=X", "sse=X", "max-error=X", "accuracy=X"}};
}

Parser<std::vector<Format>> formats() {
  auto kind = list_of(choice<Format>());
  kind.read = [read = kind.read](const Json& value) {
    std::vector<Format> chosen = read(value);
    for (const Format format : chosen) {
      if (std::count(chosen.begin(), chosen.end(), format) > 1)
        refuse("'{}' is named twice", name_of(format));
    }
    return chosen;
  };
  return kind;
}

Parser<Sample> sample() {
  const Parser<std::uint64_t> number = count_or("cycle", 0, 1, kMostPatterns);
  const auto read = [number](const Json& value) {
    const std::uint64_t pattern = number.read(value);
    return pattern == 0 ? Sample{0, true} : Sample{pattern - 1, false};
  };
  const auto write = [number](const Sample& shown) {
    return number.write(shown.cycle ? 0 : shown.pattern + 1);
  };
  return {"N", read, write, number.words};
}

void read_starting_weights(const Json& value, Settings& settings) {
  NetworkSettings& network = settings.network;
  network.weights_file.reset();
  if (value.is_primitive()) network.weights_file = weights_path(path_in(filled_text_in(value)));
  SavedNetwork saved = network.weights_file ? read_weights(*network.weights_file)
                                            : weights_in(value.is_array() ? Json{{"layers", value}} : value);
  network.weights = std::move(saved.network);
  network.coding = std::move(saved.coding);
}

Json write_starting_weights(const Settings& settings) {
  const NetworkSettings& network = settings.network;
  if (network.weights_file) return path_text(*network.weights_file);
  return network.weights ? weights_json(*network.weights, network.coding) : Json();
}

void read_picture_size(const Json& value, Settings& settings) {
  const std::vector<std::string> sides = items_in(value, "xX");
  if (sides.size() != 2) refuse("a width and a height are needed, like 1280x720");
  settings.pictures.width = static_cast<int>(count_in(sides[0], kLeastPictureSide, kMostPictureSide));
  settings.pictures.height = static_cast<int>(count_in(sides[1], kLeastPictureSide, kMostPictureSide));
}

Json write_picture_size(const Settings& settings) {
  return fmt::format("{}x{}", settings.pictures.width, settings.pictures.height);
}

Parser<std::filesystem::path> video_file() {
  auto kind = path("FILE");
  kind.read = [](const Json& value) {
    std::filesystem::path file = path_in(filled_text_in(value));
    const std::string ending = lowercase(file.extension().string());
    if (ending != ".mp4" && ending != ".gif") refuse("'{}' does not end in .mp4 or .gif", file.string());
    return file;
  };
  return kind;
}

}  // namespace mlpviz::parsers
