// --answers, tried on the numbers of an independent program.
#include <doctest/doctest.h>

#include <fmt/format.h>
#include "explain/student.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

const std::string kMarkedHomework = "mlpviz explain --problem xor --init grid:-1..1:0.1 --eta 0.5 ";

nlohmann::json sheets_to_answer(const Shell& shell, const std::string& command) {
  return nlohmann::json::parse(shell.output(command + " --exercise --json"));
}

// Null if all is right. The exit status must say the same.
nlohmann::json first_mistake(const Shell& shell, const std::string& command, const nlohmann::json& answers) {
  shell.write("answers.json", answers.dump());
  const Ran ran = shell.run(command + " --answers answers.json --json");
  REQUIRE_MESSAGE(!ran.out.empty(), ran.err);
  nlohmann::json mistake = nlohmann::json::parse(ran.out)["first_mistake"];
  CHECK(ran.status == (mistake.is_null() ? 0 : 1));
  return mistake;
}

}  // namespace

TEST_CASE("right answers pass, from a program or rounded at each line" * doctest::test_suite("long")) {
  const Shell shell;
  for (const std::string& command : {kMarkedHomework, kMarkedHomework + "--hidden 3,2 "}) {
    for (const nlohmann::json& sheet : sheets_to_answer(shell, command + "--seeds 1..15")) {
      for (const auto& [asked, written] : {std::pair(3, 3), {4, 4}, {6, 6}, {4, 17}, {9, 17}}) {
        const std::string marking =
            fmt::format("{}--seeds {} --digits {}", command, sheet["seed"].dump(), asked);
        CAPTURE(marking);
        CHECK(first_mistake(shell, marking, Student{written}.answers(sheet)) == nullptr);
      }
    }
  }
}

TEST_CASE("each common slip is named, at the first number that it spoils" * doctest::test_suite("long")) {
  struct Case {
    const char* habit;
    const char* slip;
    const char* place;
  };
  const Shell shell;
  for (const nlohmann::json& sheet : sheets_to_answer(shell, kMarkedHomework + "--seeds 1..10")) {
    for (const Case& each : {Case{"uphill", "sign", "layers[1]"},
                             {"delta's sign", "sign", "deltas[1][0]"},
                             {"no output slope", "derivative", "deltas[1][0]"},
                             {"no hidden slope", "derivative", "deltas[0][0]"},
                             {"early update", "early-update", "deltas[0]"},
                             {"no bias", "bias", "sums[0][0]"},
                             {"no half", "half", "error"},
                             {"no rate", "rate", "layers[1]"}}) {
      const std::string marking = kMarkedHomework + "--digits 4 --seeds " + sheet["seed"].dump();
      const nlohmann::json mistake = first_mistake(shell, marking, Student{4, each.habit}.answers(sheet));
      INFO(marking, ": ", std::string(each.habit), ": ", mistake.dump());
      REQUIRE(mistake.is_object());
      CHECK(mistake["slip"] == each.slip);
      CHECK(contains(mistake["place"].get<std::string>(), std::string("steps[0].") + each.place));
    }
  }
}

TEST_CASE("a slip is named from the new weights alone") {
  const Shell shell;
  const std::string mazur = "mlpviz explain --problem han-kamber";
  const nlohmann::json sheet = sheets_to_answer(shell, mazur);
  for (const auto& [habit, slip] :
       {std::pair("uphill", "sign"), {"no hidden slope", "derivative"}, {"early update", "early-update"}}) {
    const nlohmann::json weights{{"layers", Student{17, habit}.answers(sheet)["layers"]}};
    CHECK(first_mistake(shell, mazur, weights)["slip"] == slip);
  }
}

TEST_CASE("any one number that is a fiftieth off is found, and gets no slip's name") {
  const Shell shell;
  const std::string command = "mlpviz explain --problem han-kamber --digits 4";
  const nlohmann::json right =
      Student().answers(sheets_to_answer(shell, "mlpviz explain --problem han-kamber")).flatten();
  for (const auto& [pointer, number] : right.items()) {
    if (number == 0) continue;
    CAPTURE(pointer);
    nlohmann::json wrong = right;
    wrong[pointer] = 1.02 * number.get<double>();
    const nlohmann::json mistake = first_mistake(shell, command, wrong.unflatten());
    REQUIRE(mistake.is_object());
    CHECK(mistake["found"] == wrong[pointer]);
    CHECK(mistake["slip"] == nullptr);
  }
}

TEST_CASE("the marks name the first wrong number in the order of working, and not of the file") {
  const Shell shell;
  shell.write("a.json", R"({"deltas": [[0.5, null], [0.1385, null]], "outputs": [0.7514, 0.7729]})");
  const Ran ran = shell.run("mlpviz explain --problem mazur --digits 4 --answers a.json");
  CHECK(ran.status == 1);
  CHECK(contains(ran.out, "Right: 2 of 4 answers."));
  CHECK(contains(ran.out, "δ(y1), at steps[0].deltas[1][0]: 0.1385 should be -0.1385.\n"));
  CHECK(contains(ran.out, "the sign is wrong"));
}

TEST_CASE("an explanation's own JSON passes, whatever is learned") {
  const Shell shell;
  for (const char* flags :
       {"--problem xor --optimizer adam --batch 2 --steps 3", "--problem negnevitsky --notation threshold",
        "--problem mazur --style matrix", "--problem mazur --style chain-rule --steps 4 --momentum 0.9",
        "--problem xor --hidden 4 --activation relu --dropout 0.5 --at-epoch 3",
        "--problem and --hidden none --activation step --steps 4", "--input 1,2 --want 0.5"}) {
    const std::string command = std::string("mlpviz explain ") + flags;
    CHECK_MESSAGE(contains(shell.output(fmt::format("{0} --json > a.json; {0} --answers a.json", command)),
                           "Left out: 0."),
                  command);
  }
}

TEST_CASE("answers find their sheet by their seed, and those of another sheet are told apart") {
  const Shell shell;
  const nlohmann::json sheets = sheets_to_answer(shell, kMarkedHomework + "--seeds 1..3");
  nlohmann::json answers = Student().answers(sheets[1]);
  CHECK(first_mistake(shell, kMarkedHomework + "--seed 2", answers) == nullptr);
  shell.check_refuses(kMarkedHomework + "--seeds 1..3 --answers answers.json", "names no sheet");
  answers["seed"] = 2;
  CHECK(first_mistake(shell, kMarkedHomework + "--seeds 1..3", answers) == nullptr);
  shell.check_refuses(kMarkedHomework + "--seeds 3 --answers answers.json",
                      "its seed 2 is not among --seeds");
  const nlohmann::json whole{{"layers", sheets[1]["layers"]}, {"steps", {Student().answers(sheets[1])}}};
  CHECK(first_mistake(shell, kMarkedHomework + "--seeds 3", whole)["slip"] == "given");
}

TEST_CASE("answers that cannot be marked are refused with their place") {
  const Shell shell;
  for (const auto& [answers, cause] : {std::pair(R"({"delta": [[1, 2], [3, 4]]})", "deltas"),
                                       {R"({"outputs": [0.75]})", "steps[0].outputs needs a list of 2"},
                                       {R"({"error": "0,298"})", "steps[0].error needs a number"},
                                       {R"({"steps": [{}, {}]})", "steps needs a list of 1"},
                                       {R"({"inputs": [0.05, 0.1]})", "no result"},
                                       {"", "a.json"}}) {
    shell.write("a.json", answers);
    shell.check_refuses("mlpviz explain --problem mazur --answers a.json", cause);
  }
}

TEST_CASE("a number in quotes, as a form exports it, is that number") {
  const Shell shell;
  shell.write("a.json", R"({"outputs": ["0.7514", "0.7729"]})");
  CHECK(
      contains(shell.output("mlpviz explain --problem mazur --digits 4 --answers a.json"), "Right: 2 of 2"));
}

}  // namespace mlpviz::testing
