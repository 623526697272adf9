#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "commands/settings/choices.h"
#include "support/scratch.h"

namespace mlpviz::testing {

TEST_CASE("a problem's value is read once, however many sets of flags go over it") {
  const Scratch folder;
  const auto weights = folder.write("w.json", R"({"layers": [{"weights": [[3, 4]], "biases": [5]}]})");
  const Choices problem = problem_choices(folder.write("p.json", R"({"weights": "w.json"})").string());
  for (const char* epochs : {"7", "8"}) {
    const Settings settings = settings_from(choices_over(problem, {{"epochs", epochs}}, kTrain));
    CHECK(settings.network.weights.value().parameters() == std::vector<float>{3, 4, 5});
    CHECK(std::to_string(settings.learning.epochs) == epochs);
    remove(weights);
  }
}

TEST_CASE("a value that a flag displaces is never read") {
  const Scratch folder;
  const auto weights = folder.write("w.json", R"({"layers": [{"weights": [[3]], "biases": [5]}]})");
  const auto problem = folder.write("p.json", R"({"weights": "gone.json", "rows": 1})");
  CHECK_THROWS_AS(settings_from(choices_from({{"problem", problem}, {"formula", "x"}}, kTrain)), InputError);
  CHECK_THROWS_AS(settings_from(choices_from({{"problem", problem}, {"weights", weights}}, kTrain)),
                  InputError);
  const Options both{{"problem", problem}, {"formula", "x"}, {"weights", weights}};
  CHECK(settings_from(choices_from(both, kTrain)).network.weights_file == weights);
}

}  // namespace mlpviz::testing
