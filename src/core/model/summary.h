// The figures that sum up a finished run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/diagnosis.h"
#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// How well a regression fits.
struct Fit {
  std::optional<double> r2;  // the mean over the targets that vary
  double rmse = 0;           // in the user's units
};

Fit fit_of(const Matrix& outputs, const Matrix& targets, const Coding& coding);

// The accuracy of always giving the most common answer.
double largest_class_share(const Matrix& targets);

// What the summary says of the training or of the test patterns, beside their metrics.
struct PartSummary {
  std::size_t patterns = 0;
  std::optional<Fit> fit;
  std::optional<double> largest_class;
};

// What summary.json says of a run.
struct RunSummary {
  Status status = Status::running;
  Score score;
  PartSummary train;
  PartSummary test;
  std::vector<std::size_t> layers;
  std::uint64_t seed = 1;
  std::optional<Diagnosis> diagnosis;
};

// A number under its name in the files. It has no value where it does not apply to the run.
struct Figure {
  std::string name;
  std::optional<double> value;
};
using Figures = std::vector<Figure>;

// error, sse, max_error, accuracy, test_error and test_accuracy.
Figures figures_of(const Score& score);

// Every number of the summary but the seed, always with the same names in the same order.
Figures figures_of(const RunSummary& summary);

}  // namespace mlpviz
