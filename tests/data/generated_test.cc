#include <cmath>

#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

DataSettings xor_rows() {
  DataSettings settings;
  settings.rows = {{0.0, 0.0, 0.0}, {0.0, 1.0, 1.0}, {1.0, 0.0, 1.0}, {1.0, 1.0, 0.0}};
  return settings;
}

DataSettings disc() {
  DataSettings settings;
  settings.columns = {{"u", "uniform(-1, 1)"}, {"v", "uniform(-1, 1)"}, {"outside", "u^2 + v^2 >= radius^2"}};
  settings.parameters = {{"radius", 0.5}};
  settings.test_points = 50;
  return settings;
}

}  // namespace

TEST_CASE("levels stand in for a truth table's 0 and 1") {
  DataSettings settings = xor_rows();
  settings.target_levels = Interval{0.25, 0.75};
  Dataset dataset = load_data(settings, {}).dataset;
  CHECK(dataset.truth_table);
  CHECK(dataset.train.inputs.values == std::vector<float>{0, 0, 0, 1, 1, 0, 1, 1});
  CHECK(dataset.train.targets.values == std::vector<float>{0.25, 0.75, 0.75, 0.25});
  settings.target_levels.reset();
  settings.levels = Interval{-1, 1};
  dataset = load_data(settings, {}).dataset;
  CHECK(dataset.train.inputs.values == std::vector<float>{-1, -1, -1, 1, 1, -1, 1, 1});
  CHECK(dataset.train.targets.values == std::vector<float>{-1, 1, 1, -1});
  settings.rows[2].pop_back();
  check_has(refusal_of([&] { load_data(settings, {}); }), {"row 3 has 2 values"});
}

TEST_CASE("columns without rows or formulas run through all combinations") {
  DataSettings settings;
  settings.columns = {{"b{1..bits}", {}}, {"odd", "mod(sum(b{1..bits}), 2)"}};
  settings.parameters = {{"bits", 3}};
  const Dataset dataset = load_data(settings, {}).dataset;
  CHECK(dataset.coding.inputs.back().name == "b3");
  CHECK(dataset.train.inputs.subset(std::vector<std::size_t>{1, 6}).values ==
        std::vector<float>{0, 0, 1, 1, 1, 0});
  CHECK(dataset.train.targets.values == std::vector<float>{0, 1, 1, 0, 1, 0, 0, 1});
  for (const double bits : {0.0, 2.5, 21.0}) {
    settings.parameters["bits"] = bits;
    check_has(refusal_of([&] { load_data(settings, {}); }), {"'bits' must"});
  }
}

TEST_CASE("points follow their formulas and the data seed") {
  DataSettings settings = disc();
  const Dataset dataset = load_data(settings, {}).dataset;
  REQUIRE(dataset.test.size() == 50);
  CHECK(dataset.test.inputs.at(0, 0) != dataset.train.inputs.at(0, 0));
  for (std::size_t k = 0; k < dataset.train.size(); ++k)
    CHECK((std::hypot(dataset.train.inputs.at(k, 0), dataset.train.inputs.at(k, 1)) >= 0.5) ==
          (dataset.train.targets.at(k, 0) == 1));
  settings.points = 300;
  CHECK(load_data(settings, {}).dataset.train.inputs.at(199, 1) == dataset.train.inputs.at(199, 1));
  CHECK(load_data(settings, {}).dataset.test.inputs == dataset.test.inputs);
  settings.data_seed = 2;
  CHECK(load_data(settings, {}).dataset.test.inputs != dataset.test.inputs);
}

TEST_CASE("a condition on the two inputs is the boundary") {
  DataSettings settings = disc();
  CHECK(load_data(settings, {}).dataset.boundary_sides({{0, 0, 1}, {0, 0.5, 0}}) ==
        std::vector<double>{-0.25, 0, 0.75});
  settings.columns[2].formula = "u > 0 and v > 0";
  CHECK(load_data(settings, {}).dataset.boundary_sides({{1, 1}, {1, -1}}) == std::vector<double>{0.5, -0.5});
  settings.columns[2].formula = "u > normal(0, 1)";
  CHECK(!load_data(settings, {}).dataset.boundary_sides);
}

TEST_CASE("a formula alone gives a curve or a plane") {
  DataSettings settings;
  settings.formula = "sin(3*x)";
  const Dataset curve = load_data(settings, {}).dataset;
  CHECK(curve.coding.task == Task::regress);
  CHECK(curve.train.targets.at(7, 0) == doctest::Approx(std::sin(3 * curve.train.inputs.at(7, 0))));
  settings.formula = "x*y>0";
  settings.features = {"x*y"};
  const Dataset plane = load_data(settings, {}).dataset;
  CHECK(plane.coding.classes == Texts{"0", "1"});
  CHECK(plane.network_inputs({{2}, {-3}}).values == std::vector<float>{2, -3, -6});
  settings.formula = "sqrt(x)";
  check_has(refusal_of([&] { load_data(settings, {}); }), {"--formula", "no finite value", "x = -"});
}

}  // namespace mlpviz::testing
