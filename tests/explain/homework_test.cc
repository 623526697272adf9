// Sheets for a class, the styles of working, and a pattern of one's own.
#include <doctest/doctest.h>

#include <set>

#include "core/base/text.h"
#include "explain/student.h"
#include "support/shell.h"
#include "support/tools.h"

namespace mlpviz::testing {
namespace {

const std::string kHomework = "mlpviz explain --problem xor --init grid:-1..1:0.1 ";

nlohmann::json json_from(const Shell& shell, const std::string& command) {
  return nlohmann::json::parse(shell.output(command + " --json"));
}

std::size_t count_of(std::string_view part, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != text.npos; at += part.size()) ++count;
  return count;
}

bool has_a_number_but(double value, const nlohmann::json& numbers) {
  return std::ranges::any_of(numbers.flatten(), [&](const nlohmann::json& each) { return each != value; });
}

}  // namespace

TEST_CASE("thirty sheets differ, and none has a zero weight, a dead layer or inputs of all ones") {
  const Shell shell;
  for (const char* flags :
       {"", "--activation relu --hidden 2,2", "--activation tanh --init grid:-1..1:0.5"}) {
    CAPTURE(std::string(flags));
    const std::string init = contains(flags, "--init") ? "mlpviz explain --problem xor " : kHomework;
    std::set<std::string> networks;
    for (const nlohmann::json& sheet : json_from(shell, init + flags + " --seeds 1..30")) {
      networks.insert(sheet["layers"].dump());
      for (const nlohmann::json& number : sheet["layers"].flatten()) CHECK(number != 0);
      const nlohmann::json& step = sheet["steps"][0];
      CHECK(step["inputs"][0] != step["inputs"][1]);
      for (const nlohmann::json& layer : step["gradients"]) CHECK(has_a_number_but(0, layer["weights"]));
    }
    CHECK(networks.size() == 30);
  }
}

TEST_CASE("each key has the numbers of an independent program, and a sheet depends on its seed alone") {
  const Shell shell;
  const nlohmann::json keys = json_from(shell, kHomework + "--seeds 1..30");
  for (const nlohmann::json& key : keys) {
    const nlohmann::json found = key["steps"][0].flatten();
    const nlohmann::json expected = Student().answers(key).flatten();
    for (const auto& [pointer, number] : expected.items())
      CHECK(std::abs(found[pointer].get<double>() - number.get<double>()) < 1e-6);
  }
  CHECK(json_from(shell, kHomework + "--seeds 7")[0] == keys[6]);
  CHECK(json_from(shell, kHomework + "--seeds 7 --exercise --style matrix")[0]["layers"] ==
        keys[6]["layers"]);
}

TEST_CASE("one document has the sheets, each with its network, and then the keys") {
  const Shell shell;
  for (const auto& [form, drawing] :
       {std::pair("text", "→ (y)"), {"markdown", "→ (y)"}, {"latex", "\\begin{tikzpicture}"}}) {
    const std::string command = kHomework + "--seeds 1..30 --as " + form;
    const std::string document = shell.output(command);
    CHECK(count_of(drawing, document) == 30);
    CHECK(document.find("sheet 30") < document.find("key 1"));
    CHECK(contains(document, "key 30"));
    CHECK_FALSE(contains(shell.output(command + " --exercise"), "key 1"));
  }
}

TEST_CASE("each style compiles, with every line on the page and the title as text" * needing("pdflatex") *
          doctest::test_suite("long")) {
  const Shell shell;
  for (const char* flags :
       {"--style recipe --no-formulas", "--style chain-rule --hidden 3,2", "--style matrix --hidden 5,5",
        "--style matrix --hidden 6,6", "--style matrix --hidden 2,2,2,2,2 --no-formulas",
        "--style matrix --optimizer adam --batch 2"}) {
    shell.output(kHomework + flags +
                 R"( --seeds 1..2 --title '$5 & 10% \input{x} #1' --as latex > sheet.tex)" +
                 " && pdflatex -halt-on-error sheet.tex < /dev/null");
    CHECK_MESSAGE(!contains(shell.read("sheet.log"), "Overfull"), std::string(flags));
  }
}

TEST_CASE("the chain rule and the matrices give Mazur's published numbers") {
  const Shell shell;
  const std::string chain = shell.output("mlpviz explain --problem mazur --style chain-rule");
  for (const char* line :
       {"∂E/∂y1 = y1 - t1", "= 0.741365\n", "= 0.186816\n", "= 0.138499\n", "= 0.082167\n",
        "∂E/∂w(h1→y1) = ∂E/∂net(y1)·∂net(y1)/∂w(h1→y1)", "= 0.0363503\n", "= 0.000438568\n"})
    CHECK_MESSAGE(contains(chain, line), std::string(line));

  const std::string matrices = shell.output("mlpviz explain --problem mazur --style matrix");
  for (const char* line :
       {"z⁽¹⁾ = W⁽¹⁾ x + b⁽¹⁾", "+∂E/∂z", "⎡ 0.358916  0.408666 ⎤", "⎣ 0.511301   0.56137 ⎦"})
    CHECK_MESSAGE(contains(matrices, line), std::string(line));
  const nlohmann::json step = json_from(shell, "mlpviz explain --problem mazur --style matrix")["steps"][0];
  CHECK(step["deltas"][1][0].get<double>() == doctest::Approx(0.74136507 * 0.186815602));
}

TEST_CASE("without formulas a sheet has the drawn network and blanks, and no working") {
  const std::string sheet = Shell().output("mlpviz explain --problem mazur --no-formulas");
  for (const char* part : {"x1 ── 0.15 ──┐", "→ (y2)", "δ(h1) = __________\n"})
    CHECK_MESSAGE(contains(sheet, part), std::string(part));
  CHECK(count_of(" = ", sheet.substr(sheet.find("Forward"))) == count_of("= __________\n", sheet));
  for (const char* working : {"·", "exp", "0.3775"}) CHECK_FALSE(contains(sheet, working));
}

TEST_CASE("a pattern of one's own takes the place of the problem's, or needs none") {
  const Shell shell;
  const nlohmann::json step =
      json_from(shell, "mlpviz explain --problem mazur --input 1,-2 --want 0,1")["steps"][0];
  CHECK(step["sums"][0][0].get<double>() == doctest::Approx(0.15 - 2 * 0.2 + 0.35));
  CHECK(step["targets"] == nlohmann::json{0, 1});

  const nlohmann::json alone = json_from(shell, "mlpviz explain --input 0.5,-1,2 --want 1,0 --hidden 4");
  CHECK(alone["steps"][0]["inputs"] == nlohmann::json{0.5, -1, 2});
  CHECK(alone["steps"][0]["error"].get<double>() ==
        doctest::Approx(Student().answers(alone)["error"].get<double>()));
}

TEST_CASE("flags of a homework that cannot apply are refused with the reason") {
  const Shell shell;
  for (const auto& [flags, cause] :
       {std::pair("xor --input 1,0", "both --input and --want"),
        {"xor --input 1,0,1 --want 1", "3 values, but the network has 2 inputs"},
        {"xor --input 1,0 --want 5", "cannot reach 5"},
        {"xor --input 1,0 --want 1 --pattern 2", "exclude each other"},
        {"xor --seeds 1..3 --pattern 4", "all ones"},
        {"xor --seeds 1..3 --seed 2", "exclude each other"},
        {"xor --seeds 1..3 --out step", "draws no frames"},
        {"xor --seeds 3..1", "--seeds"},
        {"xor --seeds 1..3 --init zero", "--seeds"},
        {"xor --seeds 1..1000 --hidden 20", "would fit"},
        {"mazur --seeds 1..3", "--seeds has no effect"},
        {"mazur --style matrix --out step", "has no frames"},
        {"mazur --style matrix --notation threshold", "vector of biases"},
        {"and --hidden none --activation step --style chain-rule", "a step has none"},
        {"mazur --no-formulas --json", "no effect on JSON"}})
    shell.check_refuses(std::string("mlpviz explain --problem ") + flags, cause);
}

}  // namespace mlpviz::testing
