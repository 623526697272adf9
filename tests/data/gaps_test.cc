
#include "data/helpers.h"

namespace mlpviz::testing {

TEST_CASE("a missing number gets the training part's median, and missing text a category of its own") {
  DataSettings settings;
  settings.scale = Scale::none;
  settings.split = RowSplit{{1, 2, 3, 4, 5}, {6, 7}};
  const LoadedData loaded = load_text(
      "age,pet,y\n1,cat,0.5\n9,,1.5\nNA,cat,2.5\n2,dog,3.5\n4,dog,4.5\n100,cat,5.5\n?,NA,6.5\n", settings);
  const Dataset& dataset = loaded.dataset;
  CHECK(dataset.coding.inputs[0].median == 3);
  CHECK(dataset.coding.inputs[1].categories == Texts{"cat", "dog", "(missing)"});
  CHECK(dataset.train.inputs.subset(std::vector<std::size_t>{1, 2}).values ==
        std::vector<float>{9, 0, 0, 1, 3, 1, 0, 0});
  CHECK(dataset.test.inputs.values == std::vector<float>{100, 1, 0, 0, 3, 0, 0, 1});
  check_has(decisions_of(loaded), {"Filled 3 rows (lines 3, 4 and 8)", "--gaps drop"});
}

TEST_CASE("the median of a long column is exact, also where every fifth number misleads") {
  for (const int period : {1, 5}) {
    DataSettings settings;
    std::vector<double> numbers;
    for (int k = 0; k < 9000; ++k) {
      numbers.push_back(k % period == 0 ? k * 7919 % 9001 : -k);
      settings.rows.push_back({numbers.back(), 0.5 * k});
    }
    std::ranges::sort(numbers);
    CHECK(load_data(settings, {}).dataset.coding.inputs[0].median == (numbers[4499] + numbers[4500]) / 2);
  }
}

TEST_CASE("features see the filled value, and the scaling only the given ones") {
  DataSettings settings;
  settings.features = {"2*a"};
  const Coding coding = load_text("a,y\n1,0.5\n,1.5\n,2.5\n5,3.5\n", settings).dataset.coding;
  CHECK(coding.inputs[0].scaling == Scaling{3, 2});
  CHECK(coding.features[0].scaling.offset == 6);
}

TEST_CASE("a row without a target is never trained on") {
  const LoadedData loaded = load_text("x,y\n1.5,a\n2.5,\n3.5,b\n");
  CHECK(loaded.dataset.train_rows == std::vector<std::size_t>{1, 3});
  CHECK(loaded.dataset.coding.classes == Texts{"a", "b"});
  check_has(decisions_of(loaded), {"1 row (line 3) without a target"});
}

TEST_CASE("a class whose rows all have gaps is learned, or dropped with them") {
  const std::string text = "x,z,y\n1.5,1,fir\n2.5,2,oak\n3.5,,ash\n4.5,,ash\n";
  CHECK(load_text(text).dataset.coding.classes == Texts{"ash", "fir", "oak"});
  DataSettings settings;
  settings.gaps = Gaps::drop;
  CHECK(load_text(text, settings).dataset.coding.classes == Texts{"fir", "oak"});
}

TEST_CASE("a word for a gap can be kept as a class, and still be a gap among numbers") {
  const std::string text = "x,country\n1.5,DE\n2.5,NA\nNA,FR\n4.5,NA\n";
  check_has(decisions_of(load_text(text)), {"2 rows (lines 3 and 5)", "--not-missing NA"});
  check_has(refusal_of([] { load_text("x,y\n1,EU\n2,null\n3,EU\n"); }),
            {"only one class", "--not-missing null"});
  DataSettings settings;
  settings.format.not_missing = {"NA"};
  const Dataset dataset = load_text(text, settings).dataset;
  CHECK(dataset.coding.classes == Texts{"DE", "FR", "NA"});
  CHECK(dataset.coding.inputs[0].median == 2.5);
  CHECK(dataset.train.size() == 4);
}

}  // namespace mlpviz::testing
