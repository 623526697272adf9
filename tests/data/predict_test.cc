#include "io/data/questions.h"

#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

Coding pets() {
  Coding coding;
  coding.inputs = {{"body mass", {10, 2}, {}, 11}, {"coat", {}, {"long", "short"}}};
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
  CHECK(questions_typed(pets(), Texts{"NA,long"}).inputs.values == std::vector<float>{0.5, 1, 0});
  check_has(why("1e300,long"), {"too large"});
}

TEST_CASE("each row of a file is answered, or keeps its place where gaps are dropped") {
  const std::string text = "name,Coat,Body_Mass\nA,short,12\nB,long,NA\nC,curly,8\nD,long,8\n";
  const Questions filled = questions_of(text);
  CHECK(filled.answerable == std::vector<bool>(4, true));
  CHECK(filled.inputs.values == std::vector<float>{1, 0, 1, 0.5, 1, 0, -1, 0.5, 0.5, -1, 1, 0});
  check_has(filled.notes.at(0), {"Filled 2 rows (lines 3 and 4)", "'curly'"});

  Coding dropping = pets();
  dropping.gaps = Gaps::drop;
  const Questions questions = questions_of(text, dropping);
  CHECK(questions.answerable == std::vector<bool>{true, false, false, true});
  CHECK(questions.inputs.values == std::vector<float>{1, 0, 1, 0, 0, 0, 0, 0, 0, -1, 1, 0});
  CHECK(questions.rows[2] == std::vector<Cell>{8.0, "curly"});
  check_has(questions.notes.at(0), {"lines 3 and 4", "'curly'", "--gaps fill"});
}

TEST_CASE("a file is read as the table that was trained on") {
  const auto inputs_of = [](const std::string& trained, DataSettings settings, std::string_view asked) {
    settings.scale = Scale::none;
    return questions_of(asked, load_text(trained, settings).dataset.coding).inputs.values;
  };
  using Values = std::vector<float>;
  DataSettings settings;
  settings.format.missing = {"-1"};
  CHECK(inputs_of("a,y\n4,0.5\n-1,1.5\n6,2.5\n", settings, "a\n-1.0\n3\n") == Values{5, 3});

  settings = {};
  settings.format.decimal = ',';
  settings.format.encoding = "latin1";
  CHECK(inputs_of("\xe9\ty\n1.500\t1\n2.250\t0\n", settings, "\xe9\ty\n3.125\t1\n") == Values{3125});

  settings = {};
  settings.format.separator = ':';
  settings.format.header = true;
  CHECK(inputs_of("400:500:600\n1:2:0.5\n3:4:1.5\n", settings, "400:500:600\n7:8:9\n") == Values{7, 8});

  CHECK(inputs_of("dose;y\n0,5;1,5\n1,5;2,5\n", {}, "dose\n2,5\n3,25\n") == Values{2.5, 3.25});
  CHECK(inputs_of("n,grade\n1,Average\n2,Good\n", {}, "n,grade\n1,Good\n3,Good\n1,Good\n3,Good\n2,Average\n")
            .size() == 5);

  settings = {};
  settings.format.missing = {"none"};
  CHECK(inputs_of("1,2,0.5\n3,6,1.5\n", settings, "none,none\n7,8\n") == Values{2, 4, 7, 8});

  settings = {};
  settings.target = {"y"};
  const std::string trained = "y,id,a,b\n0.5,11,1,2\n1.5,12,3,4\n2.5,13,5,6\n";
  CHECK(inputs_of(trained, settings, "9,14,7,8\n") == Values{7, 8});
  CHECK(inputs_of(trained, settings, "7,8\n") == Values{7, 8});
  check_has(refusal_of([&] { inputs_of(trained, settings, "9,7,8\n"); }), {"not clear", "header"});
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
