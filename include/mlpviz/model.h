// A network with the columns that it was trained on: saving it, loading it, and asking it in the user's
// units.
#pragma once

#include <concepts>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/error.h"
#include "mlpviz/network.h"

namespace mlpviz {

// Model{trainer.network(), dataset.coding}
struct Model {
  Network network;
  Coding coding;
};

// From a weights file or a run folder.
Model load_model(const std::filesystem::path& path);

// Writes or replaces a weights file, which `mlpviz predict` and `--weights` read too.
void save_model(const Model& model, const std::filesystem::path& file);

// The same as the text of that file.
std::string model_text(const Model& model);
Model model_in(std::string_view text);

// A number, a category or an ISO date, for one input column. An empty text or NaN is a gap.
struct Value {
  Value(double number) : content(number) {}
  Value(std::integral auto number) : content(static_cast<double>(number)) {}
  Value(std::string text) : content(std::move(text)) {}
  Value(const char* text) : content(text != nullptr ? text : "") {}

  std::variant<double, std::string> content;
};

struct Prediction {
  std::string class_name;  // where the model has classes
  std::vector<double>
      outputs;  // a quantity's in the user's units, a date's in days since 1970; else the network's own
};

struct Predictions {
  std::vector<Prediction> rows;
  Names notes;  // on gaps that were filled
};

// predict(model, {{25, "red"}, {31.5, "blue"}}). Refuses a row that cannot be answered.
// With a `layer`, the outputs are those of that hidden layer, from 1: an autoencoder's codes.
Predictions predict(const Model& model, const std::vector<std::vector<Value>>& rows,
                    std::optional<std::size_t> layer = {});

// The model that ends with this hidden layer, from 1. Its targets are the layer's neurons: h2_1, h2_2, ...
Model up_to_layer(Model model, std::size_t layer);

}  // namespace mlpviz
