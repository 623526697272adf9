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
  std::optional<double> r2;  // the mean over the targets that vary; an autoencoder's count by their variance
  double rmse = 0;           // in the user's units
};

Fit fit_of(const Matrix& outputs, const Matrix& targets, const Coding& coding);

// The accuracy of always giving the most common answer.
double largest_class_share(const Matrix& targets);

// How many patterns a class has, and how many of them a network finds.
struct Recall {
  std::size_t patterns = 0;
  std::size_t found = 0;
};

// What the summary says of the training, the validation or the test patterns, beside their metrics.
struct PartSummary {
  std::size_t patterns = 0;
  std::optional<Fit> fit;
  std::optional<double> largest_class;
  std::vector<Recall> recalls = {};  // [class]

  // The mean share that is found of each class that occurs.
  std::optional<double> balanced_accuracy() const;
};

PartSummary summarize_part(const Matrix& outputs, const Patterns& patterns, const Coding& coding);

// What summary.json says of a run.
struct RunSummary {
  Status status = Status::running;
  Epoch epochs = 0;
  std::optional<Epoch> best_epoch;
  std::optional<double> last_error;  // in training, where there is a best epoch
  Score score;                       // of the kept weights, as are the parts
  PartSummary train;
  PartSummary validation;
  PartSummary test;
  std::vector<std::size_t> layers;
  std::uint64_t seed = 1;
  std::optional<Diagnosis> diagnosis;
  std::string note;  // what a good accuracy hides
};

// But for its parts, its seed and its diagnosis.
RunSummary summary_of(const Outcome& outcome);

// A number under its name in the files. It has no value where it does not apply to the run.
struct Figure {
  std::string name;
  std::optional<double> value;
};
using Figures = std::vector<Figure>;

// error, sse, max_error and accuracy; then error and accuracy of the validation and of the test patterns.
Figures figures_of(const Score& score);

// Every number of the summary but the seed, always with the same names in the same order.
Figures figures_of(const RunSummary& summary);

}  // namespace mlpviz
