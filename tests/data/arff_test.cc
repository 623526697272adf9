#include "data/helpers.h"
#include "io/data/questions.h"

namespace mlpviz::testing {
namespace {

const std::string kArffHeader = "@relation r\n@attribute x numeric\n@attribute c {b,a}\n@data\n";

std::string arff_shown(const std::string& text) { return shown(parse_table(text, {})); }

}  // namespace

TEST_CASE("ARFF is read with its names, quotes, comments and gaps") {
  const std::string text =
      "% It's a comment\r\n@RELATION 'my boats'\r\n\r\n"
      "@Attribute 'hull length'\tREAL % in m\r\n"
      "@attribute \"it's\" integer [0,9]\r\n"
      "@attribute rig{ 'gaff, old', \"ber\\\"muda\" , NA}\r\n"
      "@attribute note string\r\n@DATA\r\n%\r\n"
      "7.5, 2, 'gaff, old', 'Ann\\'s 50% share'\r\n"
      "?\t3\t\"ber\\\"muda\"\t#4 % sold\r\n"
      "?,?,?,?\r\n"
      "-1e2,0,NA,'two\\nlines'";
  const std::string expected =
      "hull length|it's|rig|note/7.5|2|gaff, old|Ann's 50% share/|3|ber\"muda|#4/|||/-100|0|NA|two lines";
  CHECK(arff_shown(text) == expected);
  CHECK(arff_shown(gzipped(text)) == expected);
  const Table table = parse_table(text, {});
  CHECK(table.lines == std::vector<std::uint32_t>{10, 11, 12, 13});
  CHECK(table.notes.empty());
  CHECK(arff_shown(copy_of_columns(table, all_rows(4))) == expected);
}

TEST_CASE("a sparse ARFF row leaves out zeros and first values") {
  CHECK(arff_shown(kArffHeader + "{0 2, 1 a}\n{}\n{1 ?}\n3,a\n") == "x|c/2|a/0|b/0|/3|a");
}

TEST_CASE("an ARFF date is read by its declared pattern") {
  const Table table = parse_table(
      "@relation r\n@attribute a date\n@attribute b DATE 'dd/MM/yyyy HH:mm'\n@attribute c date MM/dd/yyyy\n"
      "@data\n1970-01-03T12:00:00,'01/02/1970 06:00',01/02/1970\n",
      {});
  CHECK(table.columns[0].days == std::vector{2.5});
  CHECK(table.columns[1].days == std::vector{31.25});
  CHECK(table.columns[2].days == std::vector{1.0});
}

TEST_CASE("nominal values are categories and classes, also where they look like numbers") {
  const std::string text = table_text(
      "@relation r\n@attribute v {1.1,1.10,10,2}\n@attribute y {0,1,2,3,4,5,6,7,8,9,10,11,12,13,14}\n@data",
      60, [](int k) {
        return Texts{"1.1", "1.10", "10", "2"}[static_cast<std::size_t>(k % 4)] + "," +
               std::to_string(k % 15);
      });
  const Coding coding = load_text(text).dataset.coding;
  CHECK(coding.inputs[0].categories == Texts{"1.1", "1.10", "2", "10"});
  CHECK(coding.classes.size() == 15);
  CHECK(coding.classes.back() == "14");
  CHECK(questions_typed(coding, Texts{"1.10", "2.0"}).inputs.values ==
        std::vector<float>{0, 1, 0, 0, 0, 0, 1, 0});
  DataSettings settings;
  settings.task = Task::regress;
  CHECK(load_text(text, settings).dataset.train.targets.columns == 1);
}

TEST_CASE("an ARFF string is text among numbers too, unless it holds dates") {
  const Coding coding =
      load_text(
          "@relation r\n@attribute deck string\n@attribute day string\n@attribute y real\n@data\n"
          "2,2020-01-01,1\n2,2020-01-02,2\n11,2020-01-03,3\n11,2020-01-04,4\nD,2020-01-05,5\n")
          .dataset.coding;
  CHECK(coding.inputs.at(0).categories == Texts{"2", "11", "D"});
  CHECK(coding.inputs.at(1).is_date);
}

TEST_CASE("several nominal targets of 0 and 1 are bits") {
  DataSettings settings;
  settings.target = {"p", "q"};
  const LoadedData loaded = load_text(
      "@relation r\n@attribute x real\n@attribute p {0,1}\n@attribute q {0,1}\n@data\n{0 3,1 1}\n{0 5,2 1}\n",
      settings);
  CHECK(loaded.dataset.train.targets.values == std::vector<float>{1, 0, 0, 1});
}

TEST_CASE("a fault in an ARFF file is refused with its line") {
  const auto why = [](const std::string& text) { return refusal_of([&] { parse_table(text, {}); }); };
  check_has(why(kArffHeader + "1,a\n\n2\n"), {"line 7", "1 value,", "2 attributes"});
  check_has(why(kArffHeader + "one,a\n"), {"line 5", "'one' in column 'x' is not a number"});
  check_has(why(kArffHeader + "1,z\n"), {"line 5", "'z'", "declared"});
  check_has(why(kArffHeader + "1,'a\\"), {"line 5", "never closed"});
  check_has(why(kArffHeader + "1,a,{5}\n"), {"line 5", "weight"});
  check_has(why(kArffHeader + "{2 1}\n"), {"line 5", "from 0 to 1"});
  check_has(why(kArffHeader + "{0 1\n"), {"line 5", "}"});
  check_has(why(kArffHeader), {"no rows"});
  check_has(why("@relation r\n@attribute x real\n"), {"no @data"});
  check_has(why("@relation r\n@attribute x real\n1\n"), {"line 3", "@data"});
  check_has(why("@relation r\n@attribute bag relational\n"), {"line 2", "'relational'"});
  check_has(why("@relation r\n@attribute d date dd.MM.yyyy\n@data\n30.02.2021\n"), {"line 4", "not a date"});
}

}  // namespace mlpviz::testing
