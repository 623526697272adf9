#include <doctest/doctest.h>

#include <cmath>

#include "mlpviz/mlpviz.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

std::string plants_table() {
  std::string table = "height;soil;kind\n";
  for (int row = 0; row < 60; ++row) {
    const int height = row * 37 % 101;
    table += std::to_string(height) + ".1;" + (row % 2 == 0 ? "clay;" : "sand;") +
             (height < 35   ? "moss\n"
              : height < 70 ? "bush\n"
                            : "tree\n");
  }
  return table;
}

}  // namespace

TEST_CASE("a problem trained in memory gives the weights and the pictures of the command") {
  const Shell shell;
  const std::string table = shell.write("plants.csv", plants_table());
  for (const Options& flags : {Options{{"problem", "xor"}},
                               {{"problem", "spirals"}, {"epochs", "40"}, {"seed", "5"}},
                               {{"formula", "20*x^2"}, {"features", "sin(x)"}, {"epochs", "700"}},
                               {{"data", table}, {"epochs", "50"}}}) {
    std::string command = "mlpviz train --out run --overwrite --format png,svg --frame-epochs 33,last";
    for (const Option& flag : flags) command += " --" + flag.name + " '" + flag.value + "'";
    CAPTURE(command);
    shell.output(command);

    const Problem loaded = problem_from(flags);
    Trainer trainer(loaded.network, loaded.dataset, loaded.learning);
    trainer.run();
    save_model({trainer.network(), loaded.dataset.coding}, shell / "weights.json");
    CHECK(shell.read("weights.json") == shell.read("run/weights.json"));
    CHECK(load_model(shell / "run").network == trainer.network());
    CHECK((to_png(Frames(trainer, loaded.pictures).at(33)) == shell.read("run/frames/0000.png")));
    CHECK((to_svg(draw(trainer, loaded.pictures)) == shell.read("run/frames/0001.svg")));
  }
}

TEST_CASE("arrays give the picture of the same built-in problem") {
  Problem built_in = problem("xor");
  const Dataset own = make_dataset(matrix_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}}),
                                   matrix_of({{0}, {1}, {1}, {0}}), Task::classify);
  const auto picture_of = [&](const Dataset& data) {
    Trainer trainer(make_network({2, 2, 1}), data, built_in.learning);
    trainer.run_epochs(2000);
    return to_png(draw(trainer, {"network", "input", "hidden", "plane", "outputs"}));
  };
  CHECK((picture_of(own) == picture_of(built_in.dataset)));
}

TEST_CASE("a model answers in the user's units, as the command does") {
  const Shell shell;
  shell.write("plants.csv", plants_table());
  shell.output(
      "mlpviz train --data plants.csv --frames none --out kinds && "
      "mlpviz train --formula '500+100*x' --frames none --out line");
  const Model kinds = load_model(shell / "kinds");
  const Predictions answers = predict(kinds, {{10, "clay"}, {95.1, "sand"}, {NAN, "clay"}});
  CHECK(answers.rows[0].class_name == "moss");
  CHECK(answers.rows[1].class_name == "tree");
  const CsvRows printed = csv_rows(shell.output("mlpviz predict kinds --input 95.1,sand"));
  CHECK(static_cast<float>(answers.rows[1].outputs.back()) == std::stof(printed.at(1).back()));
  CHECK(answers.notes.size() == 1);
  CHECK(predict(load_model(shell / "line"), {{0}, {0.5}}).rows[1].outputs[0] ==
        doctest::Approx(550).epsilon(0.01));

  CHECK_THROWS_WITH_AS(predict(kinds, {{10}}), doctest::Contains("has 2 input columns"), InputError);
  CHECK_THROWS_WITH_AS(predict(kinds, {{10, "cley"}}), doctest::Contains("Did you mean 'clay'?"), InputError);
  CHECK_THROWS_WITH_AS(predict(kinds, {{"tall", "clay"}}), doctest::Contains("not a number"), InputError);
  CHECK_THROWS_AS(predict(Model{make_network({2, 3}), kinds.coding}, {{10, "clay"}}), InputError);
  CHECK_THROWS_AS(save_model({}, shell / "none.json"), InputError);
  CHECK_THROWS_AS(load_model(shell / "absent"), InputError);
}

TEST_CASE("a problem takes only what describes it, and keeps its notes") {
  const Scratch scratch;
  CHECK_THROWS_WITH_AS(problem("xr"), doctest::Contains("Did you mean"), InputError);
  CHECK_THROWS_WITH_AS(problem("xor", {{"eta", "-1"}}), doctest::Contains("--eta"), InputError);
  CHECK_THROWS_WITH_AS(problem("xor", {{"out", "here"}}),
                       doctest::Contains("--out is not among the settings"), InputError);
  const std::string file = scratch.write("t.csv", "a,b\n1,2.5\n2,4.5\n3,6.1\n4,8.2\n");
  const Names notes = problem_from({{"data", file}}).notes;
  CHECK(std::ranges::any_of(notes,
                            [](const std::string& note) { return contains(note, "the last column, 'b'"); }));
}

TEST_CASE("a picture is saved in the format that its file's name says, and a broken one is refused") {
  const Shell shell;
  const Problem gate = problem("and");
  const Picture picture =
      draw(Trainer(gate.network, gate.dataset, gate.learning), {.width = 640, .height = 480});
  CHECK(draw(Trainer(gate.network, gate.dataset, gate.learning), {.views = {"network", "error"}})
            .pixels.width == 1280);
  for (const char* name : {"a.png", "a.SVG", "a.pdf"}) save_picture(picture, shell / name);
  CHECK(shell.output("ffprobe -v error -show_entries stream=width,height -of csv=p=0 a.png") == "640,480\n");
  CHECK(contains(shell.read("a.SVG"), "<svg"));
  CHECK(shell.read("a.pdf").starts_with("%PDF"));
  CHECK_THROWS_AS(save_picture(picture, shell / "a.jpg"), InputError);
  CHECK_THROWS_AS(save_picture(picture, shell / "absent/a.png"), OutputError);

  CHECK_THROWS_AS(to_png({.width = 0}), InputError);
  CHECK_THROWS_AS(to_svg({.pixels = {100000, 720}}), InputError);
  for (const Shape& shape :
       Shapes{Path{{{{0, 0}, {9, 9}}}, Stroke{{}, NAN}}, Path{{{{0, 0}, {9, 9}}}, Stroke{{}, 1, {0}}},
              Text{"big", {}, {1e9}, {}}, Cells{{0, 0, 1e12, 1e12}, 1, {Color{}}}}) {
    CHECK_THROWS_AS(to_png({.moving = {shape}}), InputError);
  }
}

}  // namespace mlpviz::testing
