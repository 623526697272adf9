#include "data/helpers.h"
#include "io/data/questions.h"
#include "io/table/dates.h"

namespace mlpviz::testing {
namespace {

DataSettings as_written() {
  DataSettings settings;
  settings.scale = Scale::none;
  settings.test_split = 0;
  return settings;
}

std::vector<float> inputs_as_written(const std::string& text, const DataSettings& settings = as_written()) {
  return load_text(text, settings).dataset.train.inputs.values;
}

std::vector<float> inputs_asked(const Coding& coding, std::string_view text, const TableFormat& format = {}) {
  const Scratch scratch;
  return questions_in_file(coding, scratch.write("new.csv", text), format, 1).inputs.values;
}

using Floats = std::vector<float>;

}  // namespace

// The days are those of `date -u -d ... +%s`, divided by 86,400.
TEST_CASE("an ISO date is a number of days since 1970") {
  CHECK(days_in("2020-01-31") == 18292);
  CHECK(days_in("2020-03") == 18322);
  CHECK(days_in("1969-12-31T18:00") == -0.25);
  CHECK(days_in("2000-02-29 12:00:00Z") == 11016.5);
  CHECK(days_in("2000-02-29T15:00+03:00") == 11016.5);
  CHECK(days_in("2000-02-29T06:30:00.000-0530") == 11016.5);
  CHECK(days_in("1970-01-01T00:00:00.864") == 1e-5);
  for (const char* other : {"2021-02-29", "1900-02-29", "2020-13", "2020-01-31T25:00", "2020-123",
                            "2020-W01-1", "01/02/2024", "2020-01-31 noon", "2020-1-31", "20200131"})
    CHECK_MESSAGE(!days_in(other), other);
  for (const char* date :
       {"2020-01-31", "0900-07-01T01:02:03", "2031-12-31T23:59:59.999", "1969-12-31T23:59:59.001"})
    CHECK(date_text(*days_in(date)) == date);
  CHECK(date_text(1e300).empty());
}

TEST_CASE("a column of dates is an input, with gaps, in training and in questions") {
  const std::string text =
      ",y\n1970-01-02,0.5\n1970-01-03,1.5\n,3\n1970-01-04 12:00,2.5\n1970-02,4\n1970-03,5\n";
  const LoadedData loaded = load_text(text, as_written());
  CHECK(loaded.dataset.train.inputs.values == Floats{1, 2, 3.5, 3.5, 31, 59});
  check_has(decisions_of(loaded), {"days since 1970-01-01", "--no-dates"});
  const Coding& coding = loaded.dataset.coding;
  CHECK(inputs_asked(coding, "1970-01-11 06:00\n1970-01-12 12:00\nNA\n") == Floats{10.25, 11.5, 3.5});
  const Questions typed = questions_typed(coding, Texts{"1970-01-11 06:00", "?"});
  CHECK(typed.inputs.values == Floats{10.25, 3.5});
  CHECK(typed.rows[0] == std::vector<Cell>{"1970-01-11T06:00:00"});
  check_has(refusal_of([&] { questions_typed(coding, Texts{"1971"}); }), {"'1971' is not a date"});
  check_has(refusal_of([&] { inputs_asked(coding, "1971\n1972\n"); }), {"line 1", "'1971' is not a date"});
}

TEST_CASE("a column may have more different dates than different words") {
  const Floats inputs = inputs_as_written(
      table_text("day,y", 12'000, [](int k) { return date_text(k) + "," + std::to_string(k % 2); }));
  CHECK(inputs.back() == 11'999);
}

TEST_CASE("what is no ISO date is never guessed at") {
  const auto with_last = [](const std::string& cell) {
    return refusal_of(
        [&] { load_text("day,y\n2021-02-26,1\n2021-02-27,2\n2021-02-28,4\n" + cell + ",3\n"); });
  };
  for (const char* stray : {"2021-02-29", "01/03/2021", "44256"})
    check_has(with_last(stray), {"line 5, column 'day'", stray, "is not a date"});
  check_has(decisions_of(load_text("day,x,y\n01/02/2024,1,1\n02/02/2024,5,2\n03/02/2024,2,4\n")),
            {"Left out column 'day'", "2024-01-31"});
}

TEST_CASE("dates are categories under --no-dates, and a few that repeat are classes") {
  const std::string text = table_text(
      "a,b", 8, [](int k) { return k % 2 == 0 ? std::string("2020-01,2021-05") : "2020-02,2021-06"; });
  CHECK(load_text(text).dataset.coding.classes == Texts{"2021-05", "2021-06"});
  DataSettings settings;
  settings.format.dates = false;
  const Coding coding = load_text(text, settings).dataset.coding;
  CHECK(inputs_asked(coding, "a\n2020-02\n") == Floats{0, 1});
}

TEST_CASE("other dates as the target are a quantity, and are answered as dates") {
  const Coding coding =
      load_text("x,due\n3,2020-01-01\n1,2020-01-05\n2,2020-02-01\n", as_written()).dataset.coding;
  CHECK(coding.task == Task::regress);
  CHECK(predicted_cells(coding, Floats{18292.5}) == std::vector<Cell>{"2020-01-31T12:00:00"});
}

TEST_CASE("nines far below a column's other numbers are gaps, in that column alone") {
  const std::string text = "t,balance,y\n12,-9999,0.5\n-9999.0,-8000,1\n-3,50,2\n20,70,3\n";
  const LoadedData loaded = load_text(text, as_written());
  CHECK(loaded.dataset.train.inputs.values == Floats{12, -9999, 12, -8000, -3, 50, 20, 70});
  check_has(decisions_of(loaded), {"1 cell of column 't'", "--not-missing -9999"});
  const Coding& coding = loaded.dataset.coding;
  CHECK(inputs_asked(coding, "-9999,-9999\n") == Floats{12, -9999});
  CHECK(questions_typed(coding, Texts{"-9999,-9999"}).inputs.values == Floats{12, -9999});

  DataSettings settings = as_written();
  settings.format.not_missing = {"-9999"};
  CHECK(inputs_as_written(text, settings)[2] == -9999);
  CHECK(inputs_asked(coding, "-9999,1\n", settings.format) == Floats{-9999, 1});
}

TEST_CASE("a column may have two sentinels, and a new file one that training never met") {
  const LoadedData two = load_text("t,y\n12,1\n-9999,2\n-999,3\n10,4\n20,5\n", as_written());
  CHECK(two.dataset.train.inputs.values == Floats{12, 12, 12, 10, 20});
  CHECK(inputs_asked(two.dataset.coding, "-9999\n-999\n-998\n") == Floats{12, 12, -998});

  DataSettings settings;
  settings.test_split = 0;
  // The means and medians are 10 and 0, and the spreads 1 and 1,000.
  const Coding coding =
      load_text("t,balance,y\n9,-1000,1\n11,1000,2\n9,-1000,4\n11,1000,3\n", settings).dataset.coding;
  CHECK(inputs_asked(coding, "-999,-999\n") == Floats{0, -0.999F});
  CHECK(inputs_asked(coding, "-998,0\n") == Floats{-1008, 0});
}

TEST_CASE("nines that could be real stay numbers") {
  for (const Floats& values : {Floats{999, 950, 3},
                               {99, 2, 5},
                               {-99, 2, 5},
                               {-999, -150, 5},
                               {-999, -990, -989},
                               {-9998, 1, 2},
                               {9999, 5, 20}}) {
    const auto line = [&](int k) {
      return std::to_string(values[static_cast<std::size_t>(k)]) + "," + std::to_string(k);
    };
    CHECK(inputs_as_written(table_text("x,y", 3, line)) == values);
  }
  check_has(decisions_of(load_text("age,y\n999,1\n31,2\n64,3\n")), {"--missing 999"});
}

TEST_CASE("the note on a regression names classes where the target could label them") {
  const auto notes_with = [](int different, const std::string& decimals) {
    return decisions_of(load_text(table_text("x,y", 60, [&](int k) {
      return std::to_string(k * k) + "," + std::to_string(k % different) + decimals;
    })));
  };
  check_has(notes_with(20, ""), {"(regression); --task classify takes its 20 whole numbers"});
  check_has(notes_with(20, ".5"), {"(regression)."});
  check_has(notes_with(50, ""), {"(regression)."});
}

}  // namespace mlpviz::testing
