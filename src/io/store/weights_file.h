// Reading and writing weights.json.
#pragma once

#include <filesystem>
#include <optional>

#include "io/files/json.h"
#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

struct SavedNetwork {
  Network network;
  std::optional<Coding> coding;  // absent from a file typed by hand
};

// The path itself, or the weights.json of a run folder.
std::filesystem::path weights_path(const std::filesystem::path& file_or_folder);

// The run.json of the folder whose weights.json this is, if there is one.
std::optional<std::filesystem::path> run_file_beside(const std::filesystem::path& weights_file);

SavedNetwork read_weights(const std::filesystem::path& file_or_folder);
SavedNetwork weights_in(const Json& document);

Json floats_json(std::span<const float> numbers);

// The list under the key `layers`.
Json layers_json(const Network& network);
Json weights_json(const Network& network, const std::optional<Coding>& coding);
std::string weights_text(const Network& network, const std::optional<Coding>& coding);

}  // namespace mlpviz
