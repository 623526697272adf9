#include "core/train/baselines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/random.h"
#include "core/engine/single_trainer.h"
#include "core/model/summary.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

struct Moments {
  double mean = 0;
  double variance = 0;
};

Moments moments_of(const Matrix& matrix, std::size_t column) {
  const auto count = static_cast<double>(matrix.rows);
  Moments moments;
  for (std::size_t row = 0; row < matrix.rows; ++row) moments.mean += matrix.at(row, column);
  moments.mean /= count;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    const double deviation = matrix.at(row, column) - moments.mean;
    moments.variance += deviation * deviation / count;
  }
  return moments;
}

Matrix standardized(Matrix matrix) {
  for (std::size_t column = 0; column < matrix.columns; ++column) {
    const Moments moments = moments_of(matrix, column);
    const Scaling scaling{moments.mean, moments.variance > 0 ? std::sqrt(moments.variance) : 1};
    for (std::size_t row = 0; row < matrix.rows; ++row)
      matrix.at(row, column) = static_cast<float>(scaling.to_network(matrix.at(row, column)));
  }
  return matrix;
}

double squared_distance(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t k = 0; k < a.size(); ++k) {
    const double difference = static_cast<double>(a[k]) - b[k];
    sum += difference * difference;
  }
  return sum;
}

// Comparing each pattern with all others is to take hundredths of a second.
std::vector<std::size_t> spread_places(const Matrix& inputs) {
  const double affordable = std::clamp(std::sqrt(3e7 / static_cast<double>(inputs.columns)), 100.0, 1000.0);
  return evenly_spaced(inputs.rows, static_cast<std::size_t>(affordable));
}

double constant_miss(const Matrix& targets, Task task) {
  if (targets.rows == 0) return 0;
  if (task == Task::classify) return 1 - largest_class_share(targets);
  double miss = 0;
  for (std::size_t column = 0; column < targets.columns; ++column)
    miss += moments_of(targets, column).variance;
  return miss;
}

// For each pattern, the others that are nearest to it, if they are within `reach`.
std::vector<std::vector<std::size_t>> nearest_patterns(const Matrix& inputs, double reach) {
  constexpr std::size_t kAbreast = 8;  // distances that are summed side by side
  const std::size_t columns = inputs.columns;
  std::vector<std::vector<std::size_t>> nearest(inputs.rows);
  std::vector<double> least(inputs.rows, reach);
  const auto consider = [&](std::size_t pattern, std::size_t other, double distance) {
    if (distance > least[pattern]) return;
    if (distance < least[pattern]) nearest[pattern].clear();
    least[pattern] = distance;
    nearest[pattern].push_back(other);
  };
  std::vector<std::array<double, kAbreast>> block(columns);
  for (std::size_t first = 0; first < inputs.rows; first += kAbreast) {
    const std::size_t end = std::min(inputs.rows, first + kAbreast);
    for (std::size_t b = first; b < end; ++b) {
      for (std::size_t k = 0; k < columns; ++k) block[k][b - first] = inputs.at(b, k);
    }
    for (std::size_t a = 0; a < end; ++a) {
      std::array<double, kAbreast> sums{};
      for (std::size_t k = 0; k < columns; ++k) {
        const double value = inputs.at(a, k);
#pragma GCC unroll 8
        for (std::size_t n = 0; n < kAbreast; ++n) sums[n] += (value - block[k][n]) * (value - block[k][n]);
      }
      for (std::size_t b = std::max(first, a + 1); b < end; ++b) {
        consider(a, b, sums[b - first]);
        consider(b, a, sums[b - first]);
      }
    }
  }
  return nearest;
}

Activation output_activation_for(const Patterns& patterns, const Coding& coding) {
  if (coding.task == Task::regress) return Activation::linear;
  return patterns.targets.columns > 1 && !coding.classes.empty() ? Activation::softmax : Activation::sigmoid;
}

Loss natural_loss(Task task) { return task == Task::regress ? Loss::squared : Loss::cross_entropy; }

// The error of one layer has no local minimum, and Rprop needs no rate to suit the data.
double line_miss(const Patterns& patterns, const Coding& coding) {
  Dataset dataset;
  dataset.coding = coding;
  dataset.train = {standardized(patterns.inputs), patterns.targets};
  const std::size_t outputs = patterns.targets.columns;
  const Activation activation = output_activation_for(patterns, coding);
  Learning learning;
  learning.loss = natural_loss(coding.task);
  learning.optimizer = Optimizer::rprop;
  learning.eta = 0.1F;
  learning.batch = kFullBatch;
  learning.epochs = 300;
  const Layer layer{activation, Matrix::zeros(outputs, patterns.inputs.columns), std::vector<float>(outputs)};
  SingleTrainer trainer({Network{{layer}}}, dataset, learning);
  trainer.advance_to(learning.epochs);
  return miss_of(trainer.score().train, patterns.size());
}

// Standardized, without class weights, and with a random fifth held out.
Dataset pilot_dataset(const Patterns& patterns, const Coding& coding) {
  const Patterns all{standardized(patterns.inputs),
                     coding.task == Task::regress ? standardized(patterns.targets) : patterns.targets};
  std::vector<std::size_t> places(all.size());
  std::iota(places.begin(), places.end(), 0);
  Random(1, Stream::split).shuffle(std::span(places));
  const auto cut = places.begin() + std::ssize(places) / 5;
  Dataset dataset;
  dataset.coding = coding;
  dataset.test = all.subset(std::vector(places.begin(), cut));
  dataset.train = all.subset(std::vector(cut, places.end()));
  return dataset;
}

std::optional<std::string> first_unscaled(const Patterns& patterns, const Coding& coding) {
  const auto is_unscaled = [](const Column& column, const Matrix& values, std::size_t neuron) {
    if (!column.categories.empty() || column.scaling != Scaling()) return false;
    const Moments moments = moments_of(values, neuron);
    const double size = std::sqrt(moments.mean * moments.mean + moments.variance);
    return moments.variance > 0 && (size > 8 || std::sqrt(moments.variance) < 0.03);
  };
  if (coding.image) return std::nullopt;
  std::size_t neuron = 0;
  for (const std::vector<Column>* columns : {&coding.inputs, &coding.features}) {
    for (const Column& column : *columns) {
      if (is_unscaled(column, patterns.inputs, neuron)) return column.name;
      neuron += std::max<std::size_t>(1, column.categories.size());
    }
  }
  for (std::size_t k = 0; coding.task == Task::regress && k < coding.targets.size(); ++k) {
    if (is_unscaled(coding.targets[k], patterns.targets, k)) return coding.targets[k].name;
  }
  return std::nullopt;
}

}  // namespace

double miss_of(const Metrics& metrics, std::size_t patterns) {
  return metrics.accuracy ? 1 - *metrics.accuracy : metrics.sse / static_cast<double>(patterns);
}

Baselines::Baselines(const Dataset& dataset)
    : dataset_(dataset),
      places_(spread_places(dataset.train.inputs)),
      sample_(dataset.train.subset(places_)),
      constant_(constant_miss(dataset.train.targets, dataset.coding.task)),
      test_constant_(constant_miss(dataset.test.targets, dataset.coding.task)),
      unscaled_column_(first_unscaled(sample_, dataset.coding)) {}

double Baselines::over_neighbours(const std::function<double(std::size_t, std::size_t)>& figure) const {
  // In an exact table, only a row with the same inputs says anything of another.
  const auto& nearest = nearest_.get(
      [this] { return nearest_patterns(standardized(sample_.inputs), is_exact() ? 0 : HUGE_VAL); });
  double sum = 0;
  for (std::size_t a = 0; a < nearest.size(); ++a) {
    for (const std::size_t b : nearest[a]) sum += figure(a, b) / static_cast<double>(nearest[a].size());
  }
  return sum / static_cast<double>(nearest.size());
}

double Baselines::neighbour() const {
  const auto miss = [this](std::size_t a, std::size_t b) {
    const double distance = squared_distance(sample_.targets.row(a), sample_.targets.row(b));
    return dataset_.coding.task == Task::classify && distance > 0 ? 1 : distance;
  };
  return neighbour_.get([&] { return over_neighbours(miss); });
}

bool Baselines::leaves_only_noise(const Network& network) const {
  constexpr std::size_t kFewestPatterns = 30;
  constexpr double kMostCorrelation = 0.25;
  if (dataset_.coding.task != Task::regress || sample_.size() < kFewestPatterns) return false;
  Matrix misses = outputs_of(network, sample_.inputs);
  std::ranges::transform(sample_.targets.values, misses.values, misses.values.begin(), std::minus());
  const auto product = [&](std::size_t a, std::size_t b) {
    return std::inner_product(misses.row(a).begin(), misses.row(a).end(), misses.row(b).begin(), 0.0);
  };
  return over_neighbours(product) <
         kMostCorrelation * over_neighbours([&](std::size_t a, std::size_t) { return product(a, a); });
}

Baselines::Pilot Baselines::pilot() const {
  constexpr Epoch kUpdates = 1000;
  constexpr std::size_t kFewestToJudge = 25;
  const Task task = dataset_.coding.task;
  const Dataset dataset = pilot_dataset(sample_, dataset_.coding);
  const Patterns& train = dataset.train;
  Learning learning{.loss = natural_loss(task),
                    .optimizer = Optimizer::adam,
                    .eta = 0.02F,
                    .l1 = 0.0005F,
                    .batch = 64,
                    .shuffle = true,
                    .schedule = {Schedule::Kind::cosine}};
  learning.epochs = kUpdates / updates_per_epoch(learning, train.size());
  const NetworkOptions options{
      {Activation::relu}, output_activation_for(train, dataset.coding), {Init::Kind::xavier}};
  SingleTrainer trainer({make_network({train.inputs.columns, 32, 32, train.targets.columns}, options)},
                        dataset, learning);
  trainer.advance_to(learning.epochs);
  const Score score = trainer.score();
  const auto share = [&](const std::optional<Metrics>& metrics, const Patterns& part) {
    const double constant = constant_miss(part.targets, task);
    return metrics && constant > 0 && part.size() >= kFewestToJudge
               ? miss_of(*metrics, part.size()) / constant
               : 1;
  };
  return {share(score.train, train), share(score.test, dataset.test)};
}

double Baselines::line() const {
  return line_.get([this] { return line_miss(sample_, dataset_.coding); });
}

}  // namespace mlpviz
