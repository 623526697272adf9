// What a frame says must be so: its caption, its verdicts, and a perceptron's end.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/scene/geometry.h"
#include "core/scene/theme.h"
#include "core/train/stepper.h"
#include "core/views/common/headings.h"
#include "core/views/common/timeline.h"
#include "support/made_up.h"
#include "support/scratch.h"
#include "support/shell.h"
#include "views/sample_run.h"

namespace mlpviz::testing {
namespace {

Settings nor_perceptron(std::uint64_t seed) {
  Settings settings = xor_settings();
  settings.data.rows = {{0.0, 0.0, 1.0}, {0.0, 1.0, 0.0}, {1.0, 0.0, 0.0}, {1.0, 1.0, 0.0}};
  settings.network.hidden = {};
  settings.network.output_activation = Activation::step;
  settings.network.seed = seed;
  settings.pictures.spacing = Spacing::step;
  return settings;
}

}  // namespace

TEST_CASE("the caption names a momentum only where the optimizer has one") {
  Settings settings = xor_settings();
  settings.learning.epochs = 1;
  settings.learning.momentum = 0.25F;
  for (const std::string& name : names_of(Optimizer{})) {
    settings.learning.optimizer = static_cast<Optimizer>(index_of_name(name, names_of(Optimizer{})));
    const SampleRun run = sample_run(settings);
    const RecordedRun recorded{run.settings.learning, run.dataset, run.recording};
    CHECK(contains(setup_text({&recorded, 1}), "momentum") == (name == "sgd" || name == "nesterov"));
  }
}

TEST_CASE("the caption names a problem's parameter only where the patterns depend on it") {
  Settings settings = with_weights(xor_settings(), {{layer_of({{1, 1}}, {0})}});
  settings.data.parameters = {{"width", 2}};
  const auto caption = [&] {
    const SampleRun run = sample_run(settings);
    const RecordedRun recorded{run.settings.learning, run.dataset, run.recording};
    return setup_text({&recorded, 1});
  };
  CHECK(contains(caption(), "width 2"));
  const Scratch scratch;
  settings.data.rows.clear();
  settings.data.data = scratch.write("table.csv", "x1,x2,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n");
  CHECK_FALSE(contains(caption(), "width"));
  settings.data.features = {"x1 / width"};
  settings.network.weights = {{layer_of({{1, 1, 1}}, {0})}};
  CHECK(contains(caption(), "width 2"));
}

TEST_CASE("plane: a pattern is crossed if any of its bits is wrong") {
  Settings settings = xor_settings();
  settings.data.columns.push_back({"z", {}});
  settings.data.target = {"y", "z"};
  settings.data.rows = {
      {0.0, 0.0, 0.0, 0.0}, {0.0, 1.0, 1.0, 0.0}, {1.0, 0.0, 1.0, 0.0}, {1.0, 1.0, 1.0, 1.0}};
  // Both outputs compute OR, where the second should compute AND.
  const SampleRun run = sample_run(with_weights(settings, {{layer_of({{8, 8}, {8, 8}}, {-4, -4})}}));
  CHECK(crosses_in(run.frame(run.last(), {"plane"})).size() == 2);
}

TEST_CASE("a truth table's patterns have the colours of their classes too") {
  const SampleRun run = sample_run(with_weights(nor_perceptron(1), {{layer_of({{8, 8}}, {-4})}}));
  for (const char* view : {"plane", "input"}) {
    const Picture picture = run.frame(run.last(), {view});
    CHECK(marks_in(picture, light_theme().series(0)).size() == 3);
    const std::vector<DrawnMark> ones = marks_in(picture, light_theme().series(1));
    REQUIRE(ones.size() == 1);
    CHECK(length(read_off(picture, ones.front().center)) < 0.01);
  }
}

TEST_CASE("a perceptron's frames end where its run ends") {
  const Shell shell;
  for (const char* flags : {"or --seed 2 --frames 1", "or --seed 3 --frames 2", "and --seed 4 --frames 3",
                            "and --seed 5 --eta 0.001 --frames 5", "xor --epochs 5000 --frames 4"}) {
    CAPTURE(flags);
    const auto summary =
        nlohmann::json::parse(shell.output(fmt::format("mlpviz train --hidden none --activation step --size "
                                                       "320x180 --json --out run --overwrite --problem {}",
                                                       flags)));
    const CsvRows frames = csv_rows(shell.read("run/frames.csv"));
    CHECK(std::to_string(frames.size() - 1) == std::string_view(flags).substr(std::strlen(flags) - 1));
    CHECK(std::stoull(frames.back()[1]) == summary["epochs"]);
    CHECK(std::stod(frames.back()[2]) == summary["error"]);
  }
}

TEST_CASE("a perceptron's line is drawn after every correction, and seldom in a stand-in's dashes") {
  std::size_t solid = 0;
  std::size_t dashed = 0;
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    CAPTURE(seed);
    const SampleRun run = sample_run(nor_perceptron(seed));
    for (const Correction& correction :
         first_updates({run.settings.learning, run.dataset, run.recording}, 10).corrections) {
      const Picture picture = run.frame({{}, correction.network, correction.update, {}}, {"input"});
      const std::vector<Path> paths = all_of_kind<Path>(picture.moving);
      const auto line = std::ranges::find_if(
          paths, [](const Path& path) { return path.stroke && path.stroke->color == light_theme().output; });
      REQUIRE(line != paths.end());
      ++(line->stroke->dashes.empty() ? solid : dashed);
      CHECK(says(picture, "the line lies further out") == !line->stroke->dashes.empty());
    }
  }
  CHECK(solid > 10 * dashed);
  CHECK(dashed > 0);
}

}  // namespace mlpviz::testing
