// Keys whose numbers cancel on paper, where float32 leaves a rest. They are read back from the printed text.
#include "commands/explain/on_paper.h"

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "commands/explain/explanation.h"
#include "commands/explain/walkthrough.h"
#include "core/base/numbers.h"
#include "explain/calculator.h"
#include "support/made_up.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

// XOR from weights that are tenths.
Settings round_homework(std::uint64_t seed, Activation hidden, Activation output) {
  Settings settings;
  settings.network.hidden.assign(output == Activation::step ? 0 : 1, 2);
  settings.network.activation = {hidden};
  settings.network.output_activation = output;
  settings.network.init.kind = Init::Kind::grid;
  settings.network.init.range = {-0.7, 0.7};
  settings.network.init.step = 0.1;
  settings.network.seed = seed;
  settings.learning.eta = 0.1F;
  settings.explanation.digits = 4;
  return settings;
}

Dataset homework_patterns() {
  Dataset dataset = xor_dataset();
  dataset.coding.targets.resize(1);
  return dataset;
}

std::vector<Working> workings_in(const Walkthrough& walk, const Settings& settings, const Dataset& dataset) {
  std::vector<Working> all;
  for (const Slide& slide : sheet_slides(algebra::explanation_of(walk, settings, dataset)))
    all.insert(all.end(), slide.workings.begin(), slide.workings.end());
  return all;
}

// The lines whose numbers give another sign than their result, or 0 for a result that is not.
std::string contradictions_in(const std::vector<Working>& workings) {
  const auto sign = [](double value) { return std::abs(value) < 1e-14 ? 0 : std::copysign(1, value); };
  std::string found;
  for (const Working& working : workings) {
    if (working.numbers.empty()) continue;
    const std::string numbers = fmt::to_string(fmt::join(working.numbers, " "));
    if (sign(calculated(numbers)) != sign(to_number(working.result).value()))
      found += fmt::format("{} = {} = {}\n", working.name, numbers, working.result);
  }
  return found;
}

}  // namespace

TEST_CASE("no line of a key contradicts its own numbers" * doctest::test_suite("long")) {
  using enum Activation;
  const Dataset dataset = homework_patterns();
  const std::vector<std::pair<Activation, Activation>> networks{
      {relu, sigmoid}, {leaky_relu, linear}, {relu, relu}, {step, step}};
  std::size_t wrong_in_float32 = 0;
  for (std::uint64_t seed = 1; seed <= 600; ++seed) {
    CAPTURE(seed);
    Settings settings = round_homework(seed, networks[seed % 4].first, networks[seed % 4].second);
    settings.explanation.pattern = 4;
    settings.explanation.steps = 3;
    if (seed % 3 == 0) settings.learning.l1 = 1;
    if (seed % 5 == 0) settings.learning.optimizer = Optimizer::rprop;
    if (seed % 7 == 0) settings.learning.batch = 2;
    const Walkthrough engine = walk_through(settings, dataset, {});
    const Walkthrough shown = true_on_paper(engine, settings, dataset).walk;
    CHECK(contradictions_in(workings_in(shown, settings, dataset)) == "");
    if (shown.steps.back().results() != engine.steps.back().results())
      wrong_in_float32 += contradictions_in(workings_in(engine, settings, dataset)).empty() ? 0 : 1;
  }
  CHECK(wrong_in_float32 >= 10);
}

TEST_CASE("a perceptron's key is what whole tenths give, also after some epochs") {
  const Dataset dataset = homework_patterns();
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    Settings settings = round_homework(seed, Activation::step, Activation::step);
    settings.explanation.steps = 16;
    const Walkthrough shown = true_on_paper(walk_through(settings, dataset, {}), settings, dataset).walk;
    std::vector<long> tenths;
    for (const float weight : shown.steps[0].trace.before.parameters())
      tenths.push_back(std::lround(10 * weight));

    std::vector<std::string> expected;
    for (long step = 0; step < 16; ++step) {
      const std::array<long, 3> inputs{step / 2 % 2, step % 2, 1};
      const long sum = tenths[0] * inputs[0] + tenths[1] * inputs[1] + tenths[2];
      const long miss = (inputs[0] ^ inputs[1]) - (sum >= 0 ? 1 : 0);
      for (std::size_t k = 0; k < 3; ++k) {
        tenths[k] += miss * inputs[k];
        expected.push_back(fmt::format("{:g}", static_cast<double>(tenths[k]) / 10));
      }
    }
    std::vector<std::string> printed;
    for (const Working& working : workings_in(shown, settings, dataset))
      if (working.name.starts_with("w⁺") || working.name.starts_with("b⁺")) printed.push_back(working.result);
    CHECK(printed == expected);

    settings.explanation.at_epoch = 3;
    const Walkthrough later = true_on_paper(walk_through(settings, dataset, {}), settings, dataset).walk;
    CHECK(contradictions_in(workings_in(later, settings, dataset)) == "");
  }
}

TEST_CASE("where nothing cancels, the key keeps the engine's bits, with every optimizer") {
  std::size_t kept = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const Trial trial = random_trial(seed, 3);
    Settings settings;
    settings.network.weights = trial.network;
    settings.learning = trial.learning;
    settings.explanation = {.steps = 3, .at_epoch = seed % 2, .pattern = {}, .digits = 9};
    const Walkthrough engine = walk_through(settings, trial.dataset, {});
    const PrintedWalkthrough shown = true_on_paper(engine, settings, trial.dataset);
    CHECK_MESSAGE(!shown.leaves_training, seed);
    kept += shown.walk.steps.back().results() == engine.steps.back().results() ? 1 : 0;
  }
  CHECK(kept >= 195);
}

TEST_CASE("a ReLU whose sum is 0 on paper has no slope, and a note says that train differs") {
  const Shell shell;
  shell.write("tie.json", R"({"layers": [
      {"activation": "relu", "weights": [[0.3, 0.6], [0.5, 0.5]], "biases": [-0.9, 0]},
      {"activation": "linear", "weights": [[1, 1]], "biases": [0]}]})");
  const std::string flags = " --problem xor --weights tie.json --pattern 4";
  const Ran key = shell.run("mlpviz explain" + flags);
  CHECK(contains(key.out, "= 0.3 × 1 + 0.6 × 1 + (-0.9) = 0\n"));
  CHECK(contains(key.out, "{1 if 0 > 0; else 0} = 0\n"));
  CHECK(contains(key.out, "= 0.3 - 0.5 × 0 = 0.3\n"));
  CHECK(contains(key.err, "other weights"));
  CHECK(shell.run("mlpviz explain --problem mazur").err == "");
}

TEST_CASE("a line shows the digits that its sign depends on") {
  Settings settings;
  settings.network.weights =
      Network{{layer_of({{9}, {9.01F}}, {0, 0}), layer_of({{1, -1}}, {0}, Activation::relu)}};
  settings.explanation.digits = 5;
  Dataset dataset = dataset_of({{1}}, {{1}});
  dataset.coding.targets.resize(1);
  const std::vector<Working> workings = workings_in(walk_through(settings, dataset, {}), settings, dataset);
  // The two sigmoids give 0.9998766 and 0.9998778.
  const Working& sum = *std::ranges::find(workings, "net(y)", &Working::name);
  CHECK(fmt::to_string(fmt::join(sum.numbers, " ")) == "1 × 0.999877 + (-1) × 0.999878 + 0");
}

}  // namespace mlpviz::testing
