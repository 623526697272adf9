#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "mlpviz/mlpviz.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

using Rows = std::vector<std::size_t>;

// A number with a gap and a sentinel, text, and a class.
struct Garden {
  static constexpr std::size_t kRows = 40;
  std::vector<double> heights;
  std::vector<std::int64_t> soils;
  std::vector<std::uint8_t> kinds;
  std::string file = "height,soil,kind\n";
  Names soil_names{"sand", "Clay", "NA", "clay"};

  Garden() {
    for (std::size_t row = 0; row < kRows; ++row) {
      const int height = row == 5 ? -9999 : static_cast<int>(row * 37 % 101);
      heights.push_back(row == 9 ? std::nan("") : height);
      soils.push_back(static_cast<std::int64_t>(row % 4));
      kinds.push_back(height < 50 ? 0 : 1);
      file += (row == 9 ? "" : std::to_string(height)) + "," + soil_names[row % 4] + "," +
              std::to_string(kinds.back()) + "\n";
    }
  }

  TableView view() const {
    return {kRows,
            {{"height", Strided<double>{heights.data()}},
             {"soil", Texts{{soils.data()}, soil_names}},
             {"kind", Strided<std::uint8_t>{kinds.data()}}}};
  }
};

}  // namespace

TEST_CASE("a table in memory trains and is answered as its file is") {
  const Garden garden;
  const Scratch scratch;
  const DataView data{garden.view()};
  const Problem from_file =
      problem_from({{"data", scratch.write("garden.csv", garden.file)}, {"epochs", "5"}});
  const auto in_memory = std::make_shared<const Problem>(problem_from({{"epochs", "5"}}, {.data = &data}));
  CHECK(in_memory->dataset.train.inputs == from_file.dataset.train.inputs);
  CHECK(in_memory->dataset.test_rows == from_file.dataset.test_rows);
  CHECK(in_memory->dataset.coding.inputs == from_file.dataset.coding.inputs);
  CHECK(in_memory->learning == from_file.learning);

  Trainer trainer = trainer_of(in_memory);
  trainer.run();
  const TrainingRun run(in_memory, trainer);
  CHECK(run.animate({{"frames", "2"}, {"size", "400x300"}}).frames.size() == 2);
  const Matrix outputs = Predictor(run.model()).outputs(data.table);
  Rows rows = from_file.dataset.train_rows;
  for (std::size_t& row : rows) --row;
  CHECK(outputs.subset(rows) == outputs_of(trainer.network(), from_file.dataset.train.inputs));
}

TEST_CASE("plain numbers are read in place, in any order in memory") {
  const std::array<float, 6> values{0, 1, 1, 1, 0.5F, 0};
  const Problem exclusive_or = problem("xor");
  const Predictor predictor({exclusive_or.network, exclusive_or.dataset.coding});
  const Matrix expected = outputs_of(exclusive_or.network, {3, 2, {values.begin(), values.end()}});
  CHECK(predictor.outputs(view_of(values.data(), 3, 2)) == expected);
  const TableView backwards{3,
                            {{"x2", Strided<float>{&values[5], -2}}, {"x1", Strided<float>{&values[4], -2}}}};
  CHECK(predictor.outputs(backwards) == expected.subset(Rows{2, 1, 0}));
  CHECK_THROWS_WITH_AS(predictor.outputs(view_of(values.data(), 2, 3)),
                       doctest::Contains("cannot take 3 columns"), InputError);
}

}  // namespace mlpviz::testing
