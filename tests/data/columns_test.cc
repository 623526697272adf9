#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/random.h"
#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

// Sorted by class: 30 oaks, 28 elms and 2 yews.
std::string trees() {
  return table_text("no,tree_id,tag,height,count,soil,remark,kind", 60, [](int k) {
    return fmt::format("{},{},T{},{},{},{},{},{}", k + 1, 5000 + k * 37 % 61, k,
                       k == 4 ? "NA" : fmt::format("{}", 3 + k * 0.25), k * 7 % 61,
                       k % 3 == 0 ? "sand" : "clay", k % 10 == 0 ? "ill" : "",
                       k < 30   ? "oak"
                       : k < 58 ? "elm"
                                : "yew");
  });
}

std::string target_of(const Texts& values) {
  return table_text("x,y", 40, [&](int k) {
    return fmt::format("{},{}", k * 0.5, values[static_cast<std::size_t>(k) % values.size()]);
  });
}

std::pair<double, double> mean_and_deviation(const Matrix& matrix, std::size_t column) {
  double sum = 0;
  double squares = 0;
  for (std::size_t row = 0; row < matrix.rows; ++row) {
    sum += matrix.at(row, column);
    squares += std::pow(matrix.at(row, column), 2);
  }
  return {sum / static_cast<double>(matrix.rows), std::sqrt(squares / static_cast<double>(matrix.rows))};
}

}  // namespace

TEST_CASE("useless columns go, and each note names the flag that keeps one") {
  const LoadedData loaded = load_text(trees());
  CHECK(loaded.settings.inputs == Texts{"height", "count", "soil", "remark"});
  CHECK(loaded.dataset.coding.inputs[2].categories == Texts{"clay", "sand"});
  CHECK(loaded.dataset.coding.classes == Texts{"elm", "oak", "yew"});
  CHECK(loaded.dataset.train.inputs.columns == 6);
  CHECK(loaded.dataset.train.size() + loaded.dataset.test.size() == 60);
  check_has(decisions_of(loaded),
            {"'no': it numbers the rows; --inputs", "'tree_id': it holds ids; --inputs",
             "'tag': it holds ids or free text; --inputs", "'soil' is text", "3 classes"});
  CHECK(load_text(trees(), loaded.settings).patterns_checksum == loaded.patterns_checksum);
  CHECK(load_text(trees(), {}, {loaded.dataset.coding, {}, 1}).patterns_checksum == loaded.patterns_checksum);

  DataSettings dropping;
  dropping.gaps = Gaps::drop;
  const LoadedData complete = load_text(trees(), dropping);
  CHECK(complete.dataset.train.size() + complete.dataset.test.size() == 59);
  check_has(decisions_of(complete), {"'remark': it is mostly empty", "1 row (line 6)", "--gaps fill"});
}

TEST_CASE("a counter goes only if it has no name, or that of an id") {
  const auto inputs_under = [](const std::string& header) {
    return load_text(
               table_text(header, 20, [](int k) { return fmt::format("{},{},{}", k, k * 7 % 5, 0.5 * k); }))
        .settings.inputs;
  };
  CHECK(inputs_under("day,load,wear") == Texts{"day", "load"});
  CHECK(inputs_under("Row,load,wear") == Texts{"load"});
  CHECK(inputs_under(",load,wear") == Texts{"load"});
  CHECK(inputs_under("") == Texts{"column2"});
  CHECK(load_text("1,0.5\n2,0.7\n3,0.2\n4,0.1\n5,0.9\n").settings.inputs == Texts{"column1"});
}

TEST_CASE("columns go by name, in any case, or by number") {
  DataSettings settings;
  settings.inputs = {"1", "KIND"};
  settings.target = {"Height"};
  CHECK(load_text(trees(), settings).settings.inputs == Texts{"no", "kind"});
  settings.target = {"hieght"};
  check_has(refusal_of([&] { load_text(trees(), settings); }), {"--target", "Did you mean 'height'?"});
  settings.target = {"8"};
  check_has(refusal_of([&] { load_text(trees(), settings); }), {"'kind' is both"});
}

TEST_CASE("a stray word among numbers is an error with its line") {
  const std::string text = target_of({"a", "b"}) + "1O.5,a\n-999.0,b\n";
  check_has(refusal_of([&] { load_text(text); }), {"table.csv: line 42, column 'x'", "'1O.5'", "--missing"});
  DataSettings settings;
  settings.format.missing = {"1O.5", "-999"};
  check_has(decisions_of(load_text(text, settings)), {"2 rows (lines 42 and 43)"});
  check_has(refusal_of([&] { load_text(target_of({"1", "2"}) + "3,inf\n"); }), {"line 42", "'inf'"});
  check_has(refusal_of([&] { load_text("a;b;c\n1,5;2.5;0,1\n2,5;3.5;0,2\n"); }), {"'2.5'", "--decimal"});
  CHECK(load_text(target_of({"2", "3", "4", "more"})).dataset.coding.classes == Texts{"2", "3", "4", "more"});
}

TEST_CASE("the target decides the task") {
  const auto coding_of = [](const Texts& values) { return load_text(target_of(values)).dataset.coding; };
  CHECK(coding_of({"100", "99"}).classes == Texts{"99", "100"});
  CHECK(coding_of({"1", "-1", "1.0"}).classes == Texts{"-1", "1"});
  CHECK(coding_of({"yes", "no", "yes", "Yes", "no", "no."}).classes == Texts{"no", "yes"});
  CHECK(coding_of({"AA", "Aa", "aa"}).classes.size() == 3);
  CHECK(coding_of({"3.0", "6.5"}).task == Task::regress);
  CHECK(coding_of({"1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"}).task ==
        Task::regress);
  check_has(refusal_of([&] { coding_of({"cat"}); }), {"'y'", "only one class"});
  check_has(refusal_of([&] { coding_of({"1"}); }), {"'y'", "only one class"});

  DataSettings whole;
  whole.test_split = 0;
  CHECK(load_text(target_of({"b", "a"}), whole)
            .dataset.train.targets.subset(std::vector<std::size_t>{0, 1})
            .values == std::vector<float>{1, 0});
  CHECK(load_text(target_of({"b", "a"}), whole, {{}, Activation::softmax, 1})
            .dataset.train.targets.subset(std::vector<std::size_t>{0})
            .values == std::vector<float>{0, 1});
}

TEST_CASE("scaling is fitted to the training part, whatever a column's size") {
  const std::string text = table_text("constant,tiny,huge,offset,y", 50, [](int k) {
    return fmt::format("14.62,{}e-20,{}e200,{},{}", k * k, k * 3, 1e12 + k * 0.5, 3 + k * 0.07);
  });
  const Dataset dataset = load_text(text).dataset;
  REQUIRE(dataset.test.size() == 10);
  CHECK(mean_and_deviation(dataset.train.inputs, 0) == std::pair(0.0, 0.0));
  for (const auto& moments :
       {mean_and_deviation(dataset.train.inputs, 1), mean_and_deviation(dataset.train.inputs, 2),
        mean_and_deviation(dataset.train.inputs, 3), mean_and_deviation(dataset.train.targets, 0)}) {
    CHECK(std::abs(moments.first) < 1e-4);
    CHECK(moments.second == doctest::Approx(1));
  }
  const double truth = 3 + static_cast<double>(dataset.test_rows[0] - 1) * 0.07;
  CHECK(dataset.coding.targets[0].scaling.to_user(dataset.test.targets.at(0, 0)) == doctest::Approx(truth));

  DataSettings settings;
  settings.scale = Scale::minmax;
  const std::vector<float> inputs = load_text(text, settings).dataset.train.inputs.values;
  CHECK(std::ranges::min(inputs) == 0);
  CHECK(std::ranges::max(inputs) == 1);
  settings.scale = Scale::none;
  check_has(refusal_of([&] { load_text(text, settings); }), {"too large", "--scale"});
}

TEST_CASE("a split takes the share of each class, however often rows repeat") {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    DataSettings settings;
    settings.data_seed = seed;
    const auto class_of_row = [](std::size_t k) { return k < 200 ? k / 70 : 3; };  // 70, 70, 60 and 2 rows
    const LoadedData loaded = load_text(
        table_text(
            "x,y", 202,
            [&](int k) { return fmt::format("{},c{}", k % 2, class_of_row(static_cast<std::size_t>(k))); }),
        settings);
    std::map<std::size_t, int> tested;
    for (const std::size_t row : loaded.dataset.test_rows) ++tested[class_of_row(row - 1)];
    CHECK(loaded.dataset.train.size() + loaded.dataset.test.size() == 202);
    CHECK(tested == std::map<std::size_t, int>{{0, 14}, {1, 14}, {2, 12}, {3, 1}});
    check_has(decisions_of(loaded), {"Of the 41 test rows, 40 also occur"});
  }
}

TEST_CASE("many small classes do not swell the share") {
  const Dataset dataset = load_text(table_text("x,y", 100, [](int k) {
                            return fmt::format("{},kind {}", 0.5 * k, k / 2);
                          })).dataset;
  CHECK(dataset.test.size() == 20);
}

TEST_CASE("any table gives finite patterns that its filled-in settings repeat, or a refusal") {
  const Texts cells{"0", "1", "1", "2.5", "-3", "1e-300", "1e308", "-1e308", "a", "A", "b", "NA", "", "id"};
  int loaded_count = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random(seed, Stream::order);
    std::vector<std::size_t> firsts(2 + random.below(3));  // each column draws from three neighbours
    for (std::size_t& first : firsts) first = random.below(cells.size() - 2);
    const std::string text = table_text("", 1 + static_cast<int>(random.below(45)), [&](int) {
      std::string line;
      for (const std::size_t first : firsts) line += cells[first + random.below(3)] + ",";
      return line;
    });
    INFO(text);
    std::optional<LoadedData> loaded;
    refusal_of([&] { loaded = load_text(text); });
    if (!loaded) continue;
    ++loaded_count;
    REQUIRE(loaded->dataset.train.size() > 0);
    CHECK(std::ranges::all_of(loaded->dataset.train.inputs.values,
                              [](float value) { return std::isfinite(value); }));
    for (const Column& column : loaded->dataset.coding.inputs) CHECK(std::isnormal(column.scaling.spread));
    CHECK(load_text(text, loaded->settings).patterns_checksum == loaded->patterns_checksum);
  }
  CHECK(loaded_count > 100);
}

TEST_CASE("test data is matched by name and takes the training data's coding") {
  const Scratch scratch;
  DataSettings settings;
  settings.test_data = scratch.write("test.csv", "Y;extra;C;x\nb;1;red;4,0\na;1;pink;1\n");
  const std::string text = "x,c,y\n1,red,a\n3,blue,b\n1,blue,a\n3,red,b\n";
  const LoadedData loaded = load_text(text, settings);
  CHECK(loaded.dataset.test.inputs.values == std::vector<float>{2, 0, 1, -1, 0.5, 0.5});
  CHECK(loaded.dataset.test.targets.values == std::vector<float>{1, 0});
  check_has(decisions_of(loaded), {"Test data: Filled 1 row (line 3)", "unknown category"});
  settings.gaps = Gaps::drop;
  CHECK(load_text(text, settings).dataset.test.inputs.values == std::vector<float>{2, 0, 1});
  CHECK(load_text(text, loaded.settings).patterns_checksum == loaded.patterns_checksum);
  scratch.write("test.csv", "x,c,y\n1,red,z\n");
  check_has(refusal_of([&] { load_text(text, settings); }), {"test.csv: line 2", "no class 'z'"});
}

TEST_CASE("features are computed in the user's units") {
  DataSettings settings;
  settings.features = {"x*y", "body_mass^k"};
  settings.parameters = {{"k", 2}};
  settings.scale = Scale::none;
  const std::string text = "body mass,age,c\n2,5,a\n0,7,b\n";
  CHECK(load_text(text, settings).dataset.train.inputs.values == std::vector<float>{2, 5, 10, 4, 0, 7, 0, 0});
  settings.features = {"1/body_mass"};
  check_has(refusal_of([&] { load_text(text, settings); }), {"--features", "line 3"});
}

}  // namespace mlpviz::testing
