#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "commands/explain/explanation.h"
#include "commands/explain/on_paper.h"
#include "commands/explain/walkthrough.h"
#include "core/base/numbers.h"
#include "explain/calculator.h"
#include "support/made_up.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

struct Lesson {
  Settings settings;
  Dataset dataset;

  std::vector<Working> workings() const {
    const Walkthrough walk = walk_through(settings, dataset, {});
    REQUIRE(walk.steps.size() == settings.explanation.steps);
    std::vector<Working> all;
    for (const Slide& slide : sheet_slides(algebra::explanation_of(walk, settings, dataset)))
      all.insert(all.end(), slide.workings.begin(), slide.workings.end());
    return all;
  }
};

Lesson random_lesson(std::uint64_t seed) {
  Trial trial = random_trial(seed, 3);
  Lesson lesson{{}, std::move(trial.dataset)};
  lesson.dataset.coding.targets.resize(trial.network.outputs());
  lesson.settings.network.weights = trial.network;
  lesson.settings.learning = trial.learning;
  lesson.settings.learning.batch = std::min<std::size_t>(trial.learning.batch, 3);
  lesson.settings.explanation = {.steps = 3, .at_epoch = seed % 2, .pattern = {}, .digits = 9};
  if (seed % 3 == 0) lesson.settings.explanation.notation = Notation::threshold;
  return lesson;
}

void check_arithmetic(const Lesson& lesson) {
  std::size_t checked = 0;
  for (const Working& working : lesson.workings()) {
    if (working.numbers.empty()) continue;
    const std::string numbers = fmt::to_string(fmt::join(working.numbers, " "));
    const double result = to_number(working.result).value();
    INFO(working.name, " = ", numbers, " = ", working.result);
    REQUIRE(std::abs(calculated(numbers) - result) <= 1e-6 + 1e-4 * std::abs(result));
    ++checked;
  }
  CHECK(checked >= 4 * lesson.settings.explanation.steps);
}

}  // namespace

TEST_CASE("the numbers put into each formula give its result") {
  std::set<std::string> met;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    const Lesson lesson = random_lesson(seed);
    check_arithmetic(lesson);
    met.insert(name_of(lesson.settings.learning.optimizer));
    met.insert(name_of(lesson.settings.learning.loss));
    for (const Layer& layer : lesson.settings.network.weights->layers) met.insert(name_of(layer.activation));
  }
  const std::size_t smooth_activations = names_of(Activation{}).size() - 1;
  CHECK(met.size() >= names_of(Optimizer{}).size() + names_of(Loss{}).size() + smooth_activations);
}

TEST_CASE("so do those of the chain rule, and those that the matrix style spells out entry by entry" *
          doctest::test_suite("long")) {
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    Lesson lesson = random_lesson(seed);
    lesson.settings.explanation.style = SheetStyle::chain_rule;
    check_arithmetic(lesson);
    lesson.settings.explanation.style = SheetStyle::matrix;
    lesson.settings.explanation.notation = Notation::bias;
    lesson.settings.learning.decay = 0.01F;  // under which no update is one of matrices
    check_arithmetic(lesson);
  }
}

TEST_CASE("so do those with dropout, class weights and a schedule, whose velocity is the last step's" *
          doctest::test_suite("long")) {
  std::size_t masked = 0;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    Lesson lesson = random_lesson(seed);
    Learning& learning = lesson.settings.learning;
    learning.dropout = 0.3F;
    learning.batch = 2;
    if (learning.optimizer != Optimizer::rprop) learning.schedule = {Schedule::Kind::step, 1, 0.6F};
    Patterns& patterns = lesson.dataset.train =
        lesson.dataset.train.subset(std::vector<std::size_t>{0, 0, 0});
    patterns.weights = {0.5F, 2, 1.25F};
    check_arithmetic(lesson);
    masked += static_cast<std::size_t>(std::ranges::count(lesson.workings(), "out(h1)", &Working::name));
    const Walkthrough walk = walk_through(lesson.settings, lesson.dataset, {});
    CHECK_FALSE(true_on_paper(walk, lesson.settings, lesson.dataset).leaves_training);
    const auto memory = [&](std::size_t step, bool after) {
      const algebra::StepTerms terms(walk, step, learning, lesson.settings.explanation);
      return algebra::memory_terms(after ? terms.after_update() : terms, {0, 0, 0});
    };
    CHECK(std::ranges::equal(memory(1, true), memory(2, false), {}, &algebra::Term::value,
                             &algebra::Term::value));
  }
  CHECK(masked > 100);
}

TEST_CASE("so do a softmax's, whose targets do not add up to 1") {
  Lesson lesson{{}, dataset_of({{1}}, {{0.25F, 0.75F, 0.25F}})};
  lesson.dataset.coding.targets.resize(3);
  lesson.settings.learning.loss = Loss::cross_entropy;
  lesson.settings.network.weights = Network{{layer_of({{0}, {0}, {0}}, {0, 0, 0}, Activation::softmax)}};
  check_arithmetic(lesson);
  const std::vector<Working> workings = lesson.workings();
  CHECK(std::ranges::find(workings, "δ(y2)", &Working::name)->result == "0.333333");  // 0.75 - 1.25 / 3
}

TEST_CASE("so do the perceptron's, online and in batches") {
  Lesson lesson{{}, xor_dataset()};
  lesson.dataset.coding.targets.resize(1);
  lesson.settings.network.weights = Network{{layer_of({{0.5F, -0.25F}}, {0}, Activation::step)}};
  lesson.settings.explanation.steps = 8;
  for (const Notation notation : {Notation::bias, Notation::threshold}) {
    for (const std::size_t batch : {1U, 3U}) {
      lesson.settings.explanation.notation = notation;
      lesson.settings.learning.batch = batch;
      check_arithmetic(lesson);
    }
  }
}

TEST_CASE("so do those of outputs that have rounded to 0 and 1") {
  Lesson lesson{{}, dataset_of({{1}}, {{1, 0, 0}})};
  lesson.dataset.coding.targets.resize(3);
  lesson.settings.learning.loss = Loss::cross_entropy;
  for (const Activation activation : {Activation::softmax, Activation::sigmoid}) {
    lesson.settings.network.weights = Network{{layer_of({{-431}, {279}, {827}}, {0, 0, 0}, activation)}};
    check_arithmetic(lesson);
  }
}

TEST_CASE("a value after the step has the raised plus on its stem alone") {
  Lesson lesson{{}, xor_dataset()};
  lesson.dataset.coding.targets.resize(1);
  lesson.settings.learning.momentum = 0.5F;
  std::set<std::string> names;
  for (const Working& working : lesson.workings()) names.insert(working.name);
  for (const std::string name : {"v⁺(h1→y)", "v⁺(x2→h1)", "w⁺(h1→y)", "b⁺(y)", "y⁺", "E⁺"})
    CHECK_MESSAGE(names.contains(name), name);
}

TEST_CASE("an exercise shows no result, not even within a later formula") {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Lesson lesson = random_lesson(seed);
    lesson.settings.explanation.steps = 2;
    const std::size_t first_sums = lesson.settings.network.weights->layers.front().neurons() *
                                   std::min(lesson.settings.learning.batch, lesson.dataset.train.size());
    lesson.settings.explanation.exercise = true;
    std::size_t with_numbers = 0;
    for (const Working& working : lesson.workings()) {
      CHECK(working.result.empty());
      if (working.numbers.empty()) continue;
      CHECK(working.name.starts_with("net("));
      ++with_numbers;
    }
    CHECK(with_numbers == first_sums);
  }
}

}  // namespace mlpviz::testing
