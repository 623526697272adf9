#include "data/predict.h"

#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

Coding pets() {
  Coding coding;
  coding.inputs = {{"body mass", {10, 2}, {}}, {"coat", {}, {"long", "short"}}};
  coding.targets = {{"pet", {}, {}}};
  coding.classes = {"cat", "dog"};
  return coding;
}

Questions questions_of(std::string_view text, const Coding& coding = pets()) {
  const Scratch scratch;
  return questions_in_file(coding, scratch.write("new.csv", text), {}, 1);
}

}  // namespace

TEST_CASE("typed inputs are scaled and coded as in training") {
  CHECK(questions_typed(pets(), Texts{"14, Short", "9,5;long"}).inputs.values ==
        std::vector<float>{2, 0, 1, -0.25, 1, 0});
  const auto why = [](const std::string& input) {
    return refusal_of([&] { questions_typed(pets(), Texts{input}); });
  };
  check_has(why("14"), {"1 value,", "body mass and coat"});
  check_has(why("1,long,3"), {"3 values"});
  check_has(why("heavy,long"), {"body mass", "'heavy' is not a number"});
  check_has(why("3,curly"), {"coat", "long or short"});
  check_has(why("\"1,500\",long"), {"decimals or thousands"});
  CHECK(questions_typed(pets(), Texts{"\"$1,010.0\",long"}).inputs.values == std::vector<float>{500, 1, 0});
  check_has(why("1e300,long"), {"too large"});
}

TEST_CASE("each row of a file keeps its place, with or without an answer") {
  const Questions questions =
      questions_of("name,Coat,Body_Mass\nA,short,12\nB,long,NA\nC,curly,8\nD,long,8\n");
  CHECK(questions.answerable == std::vector<bool>{true, false, false, true});
  CHECK(questions.inputs.values == std::vector<float>{1, 0, 1, 0, 0, 0, 0, 0, 0, -1, 1, 0});
  CHECK(questions.rows[2] == std::vector<Cell>{8.0, "curly"});
  check_has(questions.notes.at(0), {"lines 3 and 4", "'curly'"});
}

TEST_CASE("without a header, columns go by place") {
  CHECK(questions_of("12,short\n").inputs.values == std::vector<float>{1, 0, 1});
  CHECK(questions_of("12,short,cat\n").inputs.values == std::vector<float>{1, 0, 1});
  CHECK(questions_of("a,b\n3,4\n", plain_coding(2, 1)).inputs.values == std::vector<float>{3, 4});
  CHECK(questions_of("x2,x1\n3,4\n", plain_coding(2, 1)).inputs.values == std::vector<float>{4, 3});
  check_has(refusal_of([] { questions_of("weight,coat\n12,short\n"); }), {"no column 'body mass'"});
  check_has(refusal_of([] { questions_of("1,2,3,4\n"); }), {"4 columns", "2 are needed"});
}

TEST_CASE("outputs become classes with probabilities, or values in the user's units") {
  Coding coding = pets();
  CHECK(answer_columns(coding) == Texts{"pet", "p_cat", "p_dog"});
  CHECK(answer_cells(coding, std::vector{0.75F}) == std::vector<Cell>{"dog", 0.25, 0.75});
  CHECK(answer_cells(coding, std::vector{0.9F, 0.1F}) == std::vector<Cell>{"cat", 0.9, 0.1});
  coding.target_levels = {-1, 1};
  CHECK(answer_columns(coding) == Texts{"pet", "output"});
  CHECK(answer_cells(coding, std::vector{0.2F}) == std::vector<Cell>{"dog", 0.2});

  const Scaling scaling{98.187, 86.63};
  coding = {{}, {}, {{"cost", scaling, {}}}, Task::regress, {}, {}, {}};
  for (const double cost : {392.5, 0.0, 4.4})
    CHECK(answer_cells(coding, std::vector{static_cast<float>(scaling.to_network(cost))}) ==
          std::vector<Cell>{cost});
}

}  // namespace mlpviz::testing
