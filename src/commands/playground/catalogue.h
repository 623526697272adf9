// What a page carries: its problems, with everything worked out that needs a file or a formula.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "commands/playground/sampled.h"
#include "commands/settings/choices.h"
#include "commands/settings/table_defaults.h"

namespace mlpviz {

// The settings that a page can change and that decide the patterns, but for the features.
struct DataKey {
  std::map<std::string, double> parameters;
  bool has_hidden_layer = false;  // these two can decide the scaling
  bool has_weights_or_steps = false;
  bool has_coding = false;

  bool operator==(const DataKey&) const = default;
};

// `scale_is_open` where the data's scaling follows the network.
DataKey data_key(const Settings& settings, bool scale_is_open);

struct OfferedData {
  std::vector<DataKey> keys;
  Dataset dataset;  // with all the offer's features, and without functions
  std::optional<TableFigures> table = {};
  std::optional<Sampled> truth = {};  // the true function, or the sides of the true boundary
};

// A null value has had its effect on the patterns, and only its rank still counts.
struct StoredChoice {
  std::string key;
  Rank rank = kTyped;
  Json value;
};

struct Offer {
  std::string name;
  std::string title;
  std::string description;  // only a built-in problem has one
  std::string notice;       // where the page holds only a part of the data
  Options fixed_flags;      // for the command; the choices have their values
  Options open_flags;       // those that the page can change
  std::vector<StoredChoice> choices;
  std::optional<Network> weights;  // the value of the last choice of weights
  std::optional<Coding> coding;
  bool scale_is_open = false;
  bool features_are_open = false;
  Names features;
  std::optional<Sampled> feature_values;
  std::vector<OfferedData> data;
};

// The first is shown first.
using Catalogue = std::vector<Offer>;

std::string catalogue_bytes(const Catalogue& catalogue);
Catalogue catalogue_in(std::string_view bytes);

// Whether a page can change this setting of the data, the network or learning.
bool is_open(const Setting& setting);

// Whether it changes how a page's pictures look.
bool is_a_look(const Setting& setting);

}  // namespace mlpviz
