#include "commands/settings/table_defaults.h"

#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include "commands/settings/defaults.h"
#include "core/base/random.h"
#include "mlpviz/trainer.h"

namespace mlpviz::testing {
namespace {

// All inputs count the rows, and the target takes turns between 0 and 1: the nearest row is always wrong.
Dataset alternating_table(std::size_t rows, std::size_t columns, Task task = Task::regress) {
  Dataset dataset;
  dataset.source = Source::table_file;
  dataset.coding = plain_coding(columns, 1);
  dataset.coding.task = task;
  dataset.train = {Matrix::zeros(rows, columns), Matrix::zeros(rows, 1)};
  for (std::size_t row = 0; row < rows; ++row) {
    std::ranges::fill(dataset.train.inputs.row(row), static_cast<float>(row));
    dataset.train.targets.at(row, 0) = static_cast<float>(row % 2);
  }
  return dataset;
}

Learning learning_for(std::size_t rows, std::size_t columns, double noise, Task task = Task::regress) {
  return defaults_for_a_table({rows, columns, noise}, task).learning;
}

double noise_of(const Dataset& dataset) { return figures_of_table(dataset).noise; }

// 800 rows to learn and 200 to test on, with inputs of variance 1.
Dataset table_of(std::size_t columns, const std::function<double(std::span<const float>)>& target) {
  Dataset dataset = alternating_table(800, columns);
  dataset.test = alternating_table(200, columns).train;
  Random random(7, Stream::split);
  for (Patterns* part : {&dataset.train, &dataset.test}) {
    for (float& input : part->inputs.values) input = static_cast<float>(random.uniform(-1.73, 1.73));
    for (std::size_t row = 0; row < part->size(); ++row)
      part->targets.at(row, 0) = static_cast<float>(target(part->inputs.row(row)));
  }
  return dataset;
}

// Half the mean squared miss, which is 0.5 for a constant answer to targets of variance 1.
double test_error_with(const Dataset& dataset, const Options& options = {}) {
  const Settings settings = settings_for(choices_from(options, kTrain), {}, dataset);
  std::vector<std::size_t> widths{dataset.train.inputs.columns, 1};
  widths.insert(widths.begin() + 1, settings.network.hidden.begin(), settings.network.hidden.end());
  Trainer trainer(make_network(widths, settings.network), dataset, settings.learning);
  trainer.run();
  return trainer.score().test.value().error;
}

}  // namespace

TEST_CASE("noise is the nearest row's miss as a share of a constant answer's, in the training part") {
  Dataset dataset = alternating_table(8, 1);
  CHECK(noise_of(dataset) == 1);
  dataset.coding.task = Task::classify;
  CHECK(noise_of(dataset) == 0);  // of two classes, a neighbour that is always wrong gives the other away
  // Four pairs, of which one disagrees: 2 of 8 rows are wrong, against 3 of 8 for the largest class.
  dataset.train = {{8, 1, {0, 1, 10, 11, 20, 21, 30, 31}}, {8, 1, {0, 0, 0, 0, 0, 1, 1, 1}}};
  CHECK(noise_of(dataset) == 0.67);
  dataset.test = dataset.validation = alternating_table(8, 1).train;
  CHECK(noise_of(dataset) == 0.67);
  // Each row misses by 2, and the variance is 20 + 1.
  dataset.coding.task = Task::regress;
  dataset.train.targets = {8, 1, {-7, -5, -3, -1, 1, 3, 5, 7}};
  CHECK(noise_of(dataset) == 0.19);
  dataset.train.targets = Matrix::zeros(8, 1);
  CHECK(noise_of(dataset) == 0);
}

TEST_CASE("the defaults find a clean product among irrelevant columns") {
  const Dataset dataset = table_of(20, [](std::span<const float> x) { return x[0] * x[1]; });
  const TableFigures figures = figures_of_table(dataset);
  CHECK(figures.noise < 0.1);
  CHECK(figures.clutter > 0.8);
  CHECK(test_error_with(dataset) < 0.01);
}

TEST_CASE("the defaults follow a curve of many waves to its ends") {
  const Dataset dataset = table_of(1, [](std::span<const float> x) { return 1.41 * std::sin(15 * x[0]); });
  CHECK(figures_of_table(dataset).wavy);
  CHECK(test_error_with(dataset) < 0.01);
  CHECK_FALSE(figures_of_table(table_of(1, [](std::span<const float> x) { return std::sin(x[0]); })).wavy);
}

TEST_CASE("a chosen network or batch is not smothered by the default penalty and rate") {
  Random random(3, Stream::split);
  // The noise alone costs 0.125, and a constant answer 0.625.
  const Dataset dataset = table_of(6, [&](std::span<const float> x) { return x[0] + random.normal(0, 0.5); });
  for (const Options& options : {Options{{"activation", "sigmoid"}}, Options{{"hidden", "32,32,32,32,32,32"}},
                                 Options{{"batch", "1"}, {"epochs", "10"}}})
    CHECK(test_error_with(dataset, options) < 0.25);
}

TEST_CASE("decay follows the noise, the columns and the rows") {
  CHECK(learning_for(800, 8, 0.33).decay == 0.001F);
  CHECK(learning_for(500, 4, 0.5).decay == 0.002F);
  CHECK(learning_for(500, 4, 0.5, Task::classify).decay == 0.004F);
  CHECK(learning_for(500, 40, 0.5).decay == 0.005F);
  CHECK(learning_for(500, 4, 0).decay == 0);
  CHECK(learning_for(20, 4, 1).decay == 0.03F);
}

TEST_CASE("size, dropout and length follow the rows") {
  struct Row {
    std::size_t rows, width, batch;
    float dropout;
    Epoch epochs;
  };
  for (const Row& row :
       {Row{50, 64, 64, 0.2F, 1000}, Row{800, 64, 64, 0.2F, 230}, Row{3999, 64, 64, 0.2F, 50},
        Row{4000, 128, 128, 0.1F, 93}, Row{100'000, 128, 512, 0, 50}, Row{1'000'000, 128, 512, 0, 20}}) {
    CAPTURE(row.rows);
    const Settings usual = defaults_for_a_table({row.rows, 5, 0.1}, Task::regress);
    CHECK(usual.network.hidden == std::vector{row.width, row.width});
    CHECK(usual.learning.batch == row.batch);
    CHECK(usual.learning.dropout == row.dropout);
    CHECK(usual.learning.epochs == row.epochs);
  }
  CHECK(learning_for(5'000'000, 1, 0).epochs == 5);
  CHECK(learning_for(800, 4, 1).dropout == 0);
  CHECK(learning_for(800, 5, 0.09).dropout == 0);
}

TEST_CASE("the default dropout and schedule give way where a flag makes them harmful") {
  const Dataset dataset = alternating_table(100, 5);
  const auto learning_with = [&](const Options& options) {
    return settings_for(choices_from(options, kTrain), {}, dataset).learning;
  };
  CHECK(learning_with({{"hidden", "32"}}).dropout == 0.2F);
  for (const Option& flag : Options{
           {"hidden", "none"}, {"hidden", "64,31"}, {"hidden", "32,32,32,32"}, {"optimizer", "quickprop"}})
    CHECK(learning_with({flag}).dropout == 0);
  CHECK(learning_with({{"hidden", "5"}, {"dropout", "0.5"}}).dropout == 0.5F);
  CHECK(learning_with({{"hidden", "none"}, {"activation", "step"}}).schedule == Schedule{});
}

}  // namespace mlpviz::testing
