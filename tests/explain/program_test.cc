#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/shell.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

nlohmann::json steps_of(const Shell& shell, const std::string& flags) {
  return nlohmann::json::parse(shell.output("mlpviz explain --as json " + flags))["steps"];
}

void check_near(const nlohmann::json& found, const std::vector<double>& published) {
  const nlohmann::json numbers = found.flatten();
  REQUIRE(numbers.size() == published.size());
  std::size_t place = 0;
  for (const nlohmann::json& number : numbers)
    CHECK(std::abs(number.get<double>() - published[place++]) < 2e-7);
}

void check_has(const std::string& text, const std::vector<std::string>& parts) {
  for (const std::string& part : parts) CHECK_MESSAGE(contains(text, part), part, " is not in:\n", text);
}

// A table whose names would be markup in each form.
const std::string kAwkwardNames =
    R"(--data names.csv --hidden 2 --batch 2 --title '$5 & 10% \input{x} #1 <b>*_Ü李η' )";

void write_awkward_names(const Shell& shell) {
  shell.write("names.csv", "a_b^c,[x](y)|~,$\\end{document}$\n0,1,no\n1,0,yes\n2,2,no\n3,1,yes\n");
}

}  // namespace

TEST_CASE("Mazur's step has the published numbers") {
  const Shell shell;
  const nlohmann::json step = steps_of(shell, "--problem mazur")[0];
  check_near(step["outputs"], {0.75136507, 0.772928465});
  check_near(step["error"], {0.298371109});
  check_near(step["layers"][0]["weights"], {0.149780716, 0.199561432, 0.249751144, 0.299502287});
  check_near(step["layers"][1]["weights"], {0.358916480, 0.408666186, 0.511301270, 0.561370121});
  check_near(step["layers"][1]["biases"], {0.6, 0.6});
  check_near(step["error_after"], {0.291027774});
  check_has(shell.output("mlpviz explain --problem mazur"),
            {"net(h1) = w(x1→h1)·x1 + w(x2→h1)·x2 + b(h1)\n", "= 0.15 × 0.05 + 0.2 × 0.1 + 0.35 = 0.3775\n",
             "= 0.298371\n", "= 0.358916\n", "= 0.149781\n", "= 0.291028\n"});
  check_has(shell.output("mlpviz explain --problem mazur --digits 3"), {"= 0.298\n", "= 0.359\n"});
}

TEST_CASE("Negnevitsky's and Han and Kamber's steps have the published numbers") {
  const Shell shell;
  const nlohmann::json xor_step = steps_of(shell, "--problem negnevitsky")[0];
  check_near(xor_step["outputs"], {0.509724214});
  check_near(xor_step["deltas"][1], {-0.127382854});
  check_near(xor_step["layers"][0]["weights"][0][0], {0.503811948});
  check_has(shell.output("mlpviz explain --problem negnevitsky --notation threshold --digits 4"),
            {"= 0.5 × 1 + 0.4 × 1 - 0.8 = 0.1\n", "θ⁺(y)", "= 0.3127\n"});

  const nlohmann::json step = steps_of(shell, "--problem han-kamber")[0];
  check_near(step["outputs"], {0.473888899});
  check_near(step["layers"][1]["weights"], {-0.260828846, -0.138025068});
  check_near(step["layers"][1]["biases"], {0.218052170});
  check_near(step["layers"][0]["weights"][0][0], {0.192147894});
}

TEST_CASE("after the same steps, train has the same weights") {
  for (const char* flags : {"--momentum 0.9 --shuffle --batch 1", "--optimizer adam --decay 0.01 --batch 1",
                            "--optimizer rprop --activation tanh --batch 3"}) {
    CAPTURE(flags);
    const Shell shell;
    const int steps = contains(flags, "--batch 3") ? 4 : 8;
    shell.output(fmt::format("mlpviz train --problem xor {} --epochs 7 --frames none --out run", flags));
    CHECK(steps_of(shell, fmt::format("--problem xor {} --at-epoch 5 --steps {}", flags, steps))
              .back()["layers"] == nlohmann::json::parse(shell.read("run/weights.json"))["layers"]);
  }
}

TEST_CASE("an explanation starts at the chosen epoch and pattern") {
  const Shell shell;
  const auto start_of = [&](const std::string& flags) {
    return nlohmann::json::parse(shell.output("mlpviz explain --problem xor --json " + flags))["layers"];
  };
  CHECK(start_of("--pattern 4") == start_of(""));
  const nlohmann::json steps = steps_of(shell, "--problem xor --pattern 4 --steps 2 --at-epoch 3");
  CHECK(steps[0]["inputs"] == nlohmann::json{1, 1});
  CHECK(steps[1]["patterns"] == nlohmann::json{1});
  CHECK(steps[1]["epoch"] == 4);
  CHECK(steps_of(shell, "--problem xor --shuffle --pattern 3")[0]["patterns"] == nlohmann::json{3});
  CHECK(steps_of(shell, "--problem xor --batch 2 --pattern 4")[0]["patterns"] == nlohmann::json{3, 4});
  CHECK(steps_of(shell, "--problem xor --at-epoch last")[0]["training_error"] <= 0.0005);
  CHECK(steps_of(shell, "--problem xor --epochs 10 --at-epoch 20")[0]["epoch"] == 20);
}

TEST_CASE("each seed gives another exercise, and no form holds a result") {
  const Shell shell;
  const std::string sheet = "mlpviz explain --problem xor --init grid:-1..1:0.1 --exercise --seed ";
  CHECK(shell.output(sheet + "1") != shell.output(sheet + "2"));
  for (const char* form : {"text", "markdown", "latex", "json"}) {
    const std::string command = fmt::format("mlpviz explain --problem mazur --steps 2 --as {}", form);
    const std::string key = shell.output(command);
    const std::string exercise = shell.output(command + " --exercise");
    for (const char* result : {"0.377", "0.5932", "0.7513", "0.29837", "0.13849", "0.35891", "0.29102"}) {
      CHECK(contains(key, result));
      CHECK_FALSE(contains(exercise, result));
    }
    CHECK(contains(exercise, "0.45"));
  }
}

TEST_CASE("what cannot be explained is refused with what would fit") {
  const Shell shell;
  shell.check_refuses("mlpviz explain --problem hole-in-square", "--hidden 29 or fewer would fit");
  shell.output("mlpviz explain --problem hole-in-square --hidden 29");
  shell.check_refuses("mlpviz explain --problem hole-in-square --hidden 4 --batch full",
                      "--batch 32 or less");
  shell.check_refuses("mlpviz explain --problem xor --steps 1e9", "would fit");
  shell.check_refuses("mlpviz explain --problem xor --pattern 5 --out step", "only 4 training patterns");
  shell.check_refuses("mlpviz explain --problem xor-by-hand", "passes no gradient");
  shell.check_refuses("mlpviz explain --problem xor --theme dark", "no effect without --out");
  shell.check_refuses("mlpviz explain --problem xor --json --as latex", "exclude each other");
}

TEST_CASE("an overflow ends the explanation at the last finite step") {
  const Ran ran = Shell().run("mlpviz explain --problem trapezoid --eta 1000 --steps 200");
  CHECK(ran.status == 3);
  check_has(ran.err, {"overflowed", "--eta"});
  CHECK(contains(ran.out, "Step 2"));
  for (const char* junk : {"nan", "inf"}) CHECK_FALSE(contains(ran.out, junk));
}

TEST_CASE("users' names stay text in Markdown") {
  const Shell shell;
  write_awkward_names(shell);
  check_has(
      shell.output("mlpviz explain --as markdown " + kAwkwardNames),
      {R"(# &#36;5 &#38; 10% &#92;input\{x\} \#1 &#60;b&#62;\*\_Ü李η)", R"(“&#91;x&#93;(y)&#124;&#126;”)"});
}

TEST_CASE("the LaTeX compiles, with users' names as text and every line on the page" * needing("pdflatex")) {
  const Shell shell;
  write_awkward_names(shell);
  for (const std::string& flags : {kAwkwardNames + "--output-activation softmax --at-epoch 1",
                                   std::string("--problem encoder --optimizer quickprop --batch 4")}) {
    shell.output("mlpviz explain --as latex " + flags +
                 " > sheet.tex && pdflatex -halt-on-error sheet.tex < /dev/null");
    CHECK_FALSE(contains(shell.read("sheet.log"), "Overfull"));
  }
}

TEST_CASE("the frames of a step come in every format") {
  const Shell shell;
  const std::string text =
      shell.output("mlpviz explain --problem mazur --out step --format png,svg,pdf --size 320x180");
  CHECK(shell.read("step/explanation.txt") == text);
  // Given, two layers forward, the error, two backward, two of new weights, and the new error.
  CHECK(shell.output("ls step/frames/*.png | wc -l; md5sum step/frames/* | cut -c-32 | sort -u | wc -l") ==
        "9\n18\n");
  CHECK(shell.read("step/frames.pdf").starts_with("%PDF"));
  shell.check_refuses("mlpviz explain --problem mazur --out step", "--overwrite");
}

TEST_CASE("a video rests two seconds on each part of a step" * needing("ffprobe")) {
  const Shell shell;
  shell.output("mlpviz explain --problem mazur --video step.mp4 --fps 2 --size 320x180");
  const double seconds =
      std::stod(shell.output("ffprobe -v error -show_entries format=duration -of csv=p=0 step.mp4"));
  CHECK(seconds >= 9 * 2);
  CHECK(seconds <= 10 * 2);
}

TEST_CASE("the perceptron learns AND and OR, and cycles on XOR") {
  const Shell shell;
  const std::string perceptron = " --hidden none --activation step";
  const auto summary_of = [&](const std::string& problem) {
    return nlohmann::json::parse(
        shell.output("mlpviz train --frames none --json --problem " + problem + perceptron));
  };
  for (const char* gate : {"and", "or"}) CHECK(summary_of(gate)["error"] == 0);
  CHECK(summary_of("xor")["diagnosis"] == "too-few-neurons");

  const nlohmann::json steps =
      steps_of(shell, "--problem xor --init zero --at-epoch 10 --steps 8" + perceptron);
  CHECK(steps[3]["layers"] == steps[7]["layers"]);
  CHECK(steps[3]["layers"] != steps[4]["layers"]);
}

TEST_CASE("Elektor's settings need the measured median numbers of patterns") {
  const Shell shell;
  shell.write("and.json", R"({"base": "xor-elektor", "rows": [[0,0,0], [0,1,0], [1,0,0], [1,1,1]]})");
  const auto median_patterns = [&](const std::string& problem) {
    const auto summary = nlohmann::json::parse(
        shell.output("mlpviz sweep --seeds 1..1000 --epochs 20000 --json --format svg --problem " + problem));
    return 4 * summary["groups"][0]["epochs_median"].get<double>();
  };
  CHECK(median_patterns("xor-elektor") == doctest::Approx(37200).epsilon(0.05));
  CHECK(median_patterns("and.json") == doctest::Approx(9500).epsilon(0.05));
}

TEST_CASE("skipped patterns are none of Adam's updates, so its first moves a weight by the rate") {
  const Shell shell;
  const auto steps = nlohmann::json::parse(
      shell.output("mlpviz explain --problem xor --pattern 4 --optimizer adam --eta 0.1 --json"));
  const double before = steps["layers"][1]["biases"][0];
  const double after = steps["steps"][0]["layers"][1]["biases"][0];
  CHECK(std::abs(after - before) == doctest::Approx(0.1).epsilon(1e-5));
}

TEST_CASE("the trained network in examples/ is what its command makes, and knows fresh points") {
  const Shell shell;
  const std::string example = std::string(std::getenv("MLPVIZ_SOURCE")) + "/examples/hole-in-square/";
  shell.output(example + "make.sh && cmp hole/weights.json " + example + "weights.json && " + example +
               "try.sh");
  const auto accuracy = [&](const std::string& run) {
    return nlohmann::json::parse(shell.read(run + "/summary.json"))["test_accuracy"].get<double>();
  };
  CHECK(accuracy("hole-trained") > 0.98);
  CHECK(accuracy("hole-untrained") < 0.8);
}

}  // namespace mlpviz::testing
