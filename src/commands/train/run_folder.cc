#include "commands/train/run_folder.h"

#include <nlohmann/json.hpp>

#include "commands/animation/animation_files.h"
#include "commands/settings/path_settings.h"
#include "commands/settings/setting.h"
#include "core/base/numbers.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

constexpr std::string_view kStartingWeights = "start-weights.json";

}  // namespace

std::vector<std::string> run_file_names(const Settings& settings, const Dataset& dataset) {
  std::vector<std::string> names{"run.json", "summary.json", "errors.csv", "weights.json"};
  if (settings.output.log_weights) names.emplace_back("weights.csv");
  if (dataset.source == Source::table_file) names.emplace_back("predictions.csv");
  for (std::string& name : animation_file_names(settings.pictures)) names.push_back(std::move(name));
  return names;
}

Settings store_sources(Settings settings, const StreamCopies& copies, const std::filesystem::path& folder,
                       const std::filesystem::path& draft) {
  DataSettings& data = settings.data;
  if (data.data) data.data = stored_path("data", *data.data, folder);
  if (data.test_data) data.test_data = stored_path("test_data", *data.test_data, folder);
  for (const auto& copy : copies) write_file(draft / copy.first, copy.second);
  if (NetworkSettings& network = settings.network; network.weights) {
    write_file(draft / kStartingWeights, weights_text(*network.weights, network.coding));
    network.weights_file = kStartingWeights;
  }
  return settings;
}

std::string run_text(const Settings& stored, const Dataset& dataset) {
  Json document = new_document("run");
  document.update(settings_json(stored, dataset));
  return json_text(document);
}

std::string summary_text(const RunSummary& summary, const std::optional<std::filesystem::path>& out) {
  Json document = new_document("summary");
  document["status"] = name_of(summary.status);
  for (const Figure& figure : figures_of(summary)) {
    if (figure.value) document[figure.name] = *figure.value;
  }
  document["layers"] = summary.layers;
  document["seed"] = summary.seed;
  if (summary.diagnosis) {
    document["diagnosis"] = name_of(summary.diagnosis->finding);
    document["advice"] = summary.diagnosis->sentence;
  }
  if (!summary.note.empty()) document["note"] = summary.note;
  if (out) document["out"] = out->string();
  return json_text(document);
}

RunLog::RunLog(const std::filesystem::path& folder, const OutputSettings& output, const Learning& learning)
    : learning_(learning), errors_(folder / "errors.csv", output.csv_dialect) {
  if (output.log_weights) weights_.emplace(folder / "weights.csv", output.csv_dialect);
}

void RunLog::add(const Snapshot& snapshot, std::span<const Metrics> each_pattern) {
  if (figure_columns_.empty()) write_headers(snapshot, each_pattern.size());
  const Figures figures = figures_at(snapshot.score);
  errors_.row().count(snapshot.score.epoch);
  for (const std::size_t place : figure_columns_) errors_.row().number(figures[place].value);
  for (const Metrics& pattern : each_pattern) errors_.row().number(pattern.error);
  errors_.end_row();

  if (!weights_) return;
  weights_->row().count(snapshot.score.epoch);
  for (const float parameter : snapshot.network.parameters()) weights_->row().number(parameter);
  weights_->end_row();
}

void RunLog::finish() {
  errors_.finish();
  if (weights_) weights_->finish();
}

// The rate is that of the epoch which led to the score.
Figures RunLog::figures_at(const Score& score) const {
  Figures figures = figures_of(score);
  if (learning_.schedule.kind != Schedule::Kind::constant)
    figures.push_back(
        {"eta", to_number(exact_text(eta_after(learning_, std::max<Epoch>(score.epoch, 1) - 1)))});
  return figures;
}

void RunLog::write_headers(const Snapshot& snapshot, std::size_t patterns) {
  const Figures figures = figures_at(snapshot.score);
  errors_.row().text("epoch");
  for (std::size_t place = 0; place < figures.size(); ++place) {
    if (!figures[place].value) continue;
    figure_columns_.push_back(place);
    errors_.row().text(figures[place].name);
  }
  for (std::size_t pattern = 1; pattern <= patterns; ++pattern)
    errors_.row().text(fmt::format("pattern_{}", pattern));
  errors_.end_row();

  if (!weights_) return;
  Csv& header = weights_->row().text("epoch");
  for (std::size_t number = 1; const Layer& layer : snapshot.network.layers) {
    for (std::size_t neuron = 1; neuron <= layer.neurons(); ++neuron) {
      for (std::size_t input = 1; input <= layer.inputs(); ++input)
        header.text(fmt::format("w{}_{}_{}", number, neuron, input));
    }
    for (std::size_t neuron = 1; neuron <= layer.neurons(); ++neuron)
      header.text(fmt::format("b{}_{}", number, neuron));
    ++number;
  }
  weights_->end_row();
}

}  // namespace mlpviz
