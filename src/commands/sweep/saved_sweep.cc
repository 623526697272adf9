#include "commands/sweep/saved_sweep.h"

#include "commands/train/packing.h"

namespace mlpviz {
namespace {

// A row of doubles for each run: its place, status, finding and epochs, then its metrics and its curve.
// As text, they would take longer to write than a short run takes to train.
const std::string kFinishedRuns = "finished-runs.f64";
constexpr std::size_t kLeadingNumbers = 4;

std::vector<double> empty_row_for(const SweepRuns& runs) {
  return std::vector<double>(kLeadingNumbers + kMetricNames.size() + runs.samples);
}

void fill_row(std::vector<double>& row, const SweepRuns& runs, std::size_t place) {
  const RunRecord& record = runs.records[place];
  row[0] = static_cast<double>(place);
  row[1] = static_cast<int>(record.status);
  row[2] = record.finding ? static_cast<int>(*record.finding) : -1;
  row[3] = static_cast<double>(record.epochs);
  std::ranges::copy(runs.errors_of(place), std::ranges::copy(record.metrics, &row[kLeadingNumbers]).out);
}

void read_row(std::span<const double> row, SweepRuns& runs) {
  const auto place = static_cast<std::size_t>(row[0]);
  RunRecord& record = runs.records.at(place);
  record.status = static_cast<Status>(row[1]);
  if (row[2] >= 0) record.finding = static_cast<Finding>(row[2]);
  record.epochs = static_cast<Epoch>(row[3]);
  std::ranges::copy(row.subspan(kLeadingNumbers, kMetricNames.size()), record.metrics.begin());
  std::ranges::copy(row.last(runs.samples), runs.errors_of(place).begin());
}

}  // namespace

SweepSaver::SweepSaver(const PreparedSweep& sweep, SweepProgress& progress, StagedFolder& folder,
                       SavedState* earlier)
    : progress_(progress),
      state_(folder, "sweep.json", sweep_text(stored_in(folder.path(), sweep.file))),
      written_(progress.runs.records.size()) {
  state_.append("sweep.json", sweep_text(stored_in(state_.home(), sweep.file)));
  for (const auto& copy : sweep.copies) state_.append(copy.first, copy.second);
  if (earlier != nullptr) restore(*earlier);
  state_.begin(content());
}

void SweepSaver::restore(SavedState& earlier) {
  std::vector<double> row = empty_row_for(progress_.runs);
  const auto take_row = [&](std::string_view bytes) {
    std::memcpy(row.data(), bytes.data(), bytes.size());
    read_row(row, progress_.runs);
  };
  earlier.read_blocks(kFinishedRuns, take_row, row.size() * sizeof(double));
  for (const Json& entry : earlier.take("in_flight")) unpack(entry.at(1), progress_.in_flight[entry.at(0)]);
}

Json SweepSaver::content() {
  const SweepRuns& runs = progress_.runs;
  std::vector<double> row = empty_row_for(runs);
  for (std::size_t place = 0; place < written_.size(); ++place) {
    if (written_[place] || runs.records[place].status == Status::running) continue;
    fill_row(row, runs, place);
    state_.append(kFinishedRuns, {reinterpret_cast<const char*>(row.data()), row.size() * sizeof(double)});
    written_[place] = true;
  }
  Json document;
  Json& in_flight = document["in_flight"];
  for (const auto& entry : progress_.in_flight)
    in_flight.push_back(Json::array({entry.first, packed(entry.second)}));
  return document;
}

}  // namespace mlpviz
