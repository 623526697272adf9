#include "commands/train/run_folder.h"

#include <nlohmann/json.hpp>

#include "commands/animation/animation_files.h"
#include "commands/report/terminal_text.h"
#include "commands/settings/path_settings.h"
#include "commands/settings/setting.h"
#include "core/base/numbers.h"
#include "core/model/parameter_names.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

const std::string kStartingWeights = "start-weights.json";

}  // namespace

std::vector<std::string> run_file_names(const Settings& settings, const Dataset& dataset) {
  std::vector<std::string> names = log_file_names(settings.output);
  names.insert(names.end(), {"run.json", "summary.json", "weights.json"});
  if (dataset.source == Source::table_file) names.emplace_back("predictions.csv");
  for (std::string& name : animation_file_names(settings.pictures)) names.push_back(std::move(name));
  return names;
}

Names log_file_names(const OutputSettings& output) {
  return output.log_weights ? Names{"errors.csv", "weights.csv"} : Names{"errors.csv"};
}

Settings stored_settings(Settings settings, const std::filesystem::path& folder) {
  DataSettings& data = settings.data;
  if (data.data) data.data = stored_path("data", *data.data, folder);
  if (data.test_data) data.test_data = stored_path("test_data", *data.test_data, folder);
  if (settings.network.weights) settings.network.weights_file = kStartingWeights;
  return settings;
}

std::string run_text(const Settings& stored, const Dataset& dataset) {
  Json document = new_document("run");
  document.update(settings_json(stored, dataset));
  return json_text(document);
}

void describe_run(const Experiment& experiment, const std::filesystem::path& folder,
                  const std::function<void(const std::string& name, std::string_view bytes)>& write) {
  write("run.json", run_text(stored_settings(experiment.settings, folder), experiment.dataset));
  for (const auto& copy : experiment.copies) write(copy.first, copy.second);
  if (const NetworkSettings& network = experiment.settings.network; network.weights)
    write(kStartingWeights, weights_text(*network.weights, network.coding));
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

std::string unfinished_report(const std::filesystem::path& folder) {
  return fmt::format("\nThe work is unfinished; {}.\n", printable(resume_advice(folder)));
}

RunLog::RunLog(StateWriter& state, const OutputSettings& output, const Learning& learning, const Score& start)
    : state_(state), learning_(learning), errors_(output.csv_dialect) {
  if (output.log_weights) weights_.emplace(output.csv_dialect);
  const Figures figures = figures_at(start);
  for (std::size_t place = 0; place < figures.size(); ++place) {
    if (figures[place].value) figure_columns_.push_back(place);
  }
}

void RunLog::add(const Snapshot& snapshot, std::span<const Metrics> each_pattern) {
  if (snapshot.score.epoch == 0) write_headers(snapshot, each_pattern.size());
  const Figures figures = figures_at(snapshot.score);
  errors_.count(snapshot.score.epoch);
  for (const std::size_t place : figure_columns_) errors_.number(figures[place].value);
  for (const Metrics& pattern : each_pattern) errors_.number(pattern.error);
  errors_.end_row();
  state_.append("errors.csv", errors_.take());

  if (!weights_) return;
  weights_->count(snapshot.score.epoch);
  for (const float parameter : snapshot.network.parameters()) weights_->number(parameter);
  weights_->end_row();
  state_.append("weights.csv", weights_->take());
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
  errors_.text("epoch");
  for (const std::size_t place : figure_columns_) errors_.text(figures[place].name);
  for (std::size_t pattern = 1; pattern <= patterns; ++pattern)
    errors_.text(fmt::format("pattern_{}", pattern));
  errors_.end_row();

  if (!weights_) return;
  weights_->text("epoch");
  for (const std::string& name : parameter_names(snapshot.network)) weights_->text(name);
  weights_->end_row();
}

}  // namespace mlpviz
