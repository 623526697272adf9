#include <fmt/format.h>

#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

// The areas 50, 57, ... 183 sum to 2,330, and the prices to 46,790.
std::string flats() {
  return table_text("name,area,price", 20,
                    [](int k) { return fmt::format("F{},{},{}", k, 50 + 7 * k, 1000 + 141 * k); });
}

std::string first_column_of(const Texts& cells) {
  return table_text("x;y", 40, [&](int k) {
    return fmt::format("{};{}", cells[static_cast<std::size_t>(k) % cells.size()], k % 3);
  });
}

}  // namespace

TEST_CASE("numbers are read without their percent or currency sign") {
  CHECK(shown(parse_table("a,b,c\n\"$1,200\",45%,-$5\n$-3,7 %,£2\n", {})) == "a|b|c/1200|45|-5/-3|7|2");
  CHECK(shown(parse_table("a;b\n1.234,50\u00a0€;2,5%\n€ 7;0\n", {})) == "a|b/1234.5|2.5/7|0");
  const LoadedData loaded = load_text(first_column_of({"5%", "10%", "0"}));
  CHECK(loaded.dataset.train.inputs.columns == 1);
  check_has(decisions_of(loaded), {"'x' is in %"});
  check_has(refusal_of([] { load_text(first_column_of({"$5", "7 €"})); }), {"'x'", "in $ and in €"});
  check_has(refusal_of([] { load_text(first_column_of({"5%", "0.1"})); }), {"'x'", "with and without %"});
  CHECK(load_text(first_column_of({"$", "$$", "$$$"})).dataset.coding.inputs[0].categories.size() == 3);
}

TEST_CASE("a point between semicolons that may mark thousands is settled by a flag") {
  const std::string text = "a;b\n1;203.138\n2;98.500\n";
  check_has(refusal_of([&] { parse_table(text, {}); }), {"line 2, column 2", "--decimal"});
  TableFormat format;
  format.decimal = ',';
  CHECK(shown(parse_table(text, format)) == "a|b/1|203138/2|98500");
  CHECK(shown(parse_table(text + "3;0.5\n", {})) == "a|b/1|203.138/2|98.5/3|0.5");
}

TEST_CASE("labelled rows of totals at the end are dropped, and other rows stay") {
  const LoadedData clean = load_text(flats());
  for (const char* totals : {"Total,2330,46790\n", ",TOTAL:,46790\n", "Mean,116.5,2340\n",
                             "Sum,2330,46790\n\nAverage,117,2340\n"}) {
    INFO(totals);
    const LoadedData loaded = load_text(flats() + totals);
    CHECK(loaded.patterns_checksum == clean.patterns_checksum);
    check_has(decisions_of(loaded), {"22", "--no-totals"});
  }
  for (const char* row : {"Total,60,1200\n", ",2330,46790\n", "F20,2330,1200\n", "F20,116.5,2339.5\n"})
    CHECK(load_text(flats() + row).dataset.train.size() == 21);
  CHECK(load_text(flats() + "average,60,1200\nF21,70,900\naverage,114,2200\n").dataset.train.size() == 23);
  DataSettings settings;
  settings.format.totals = false;
  CHECK(load_text(flats() + "Total,2330,46790\n", settings).dataset.train.size() == 21);
}

TEST_CASE("a row that begins with a formula's error is no comment") {
  const std::string text = first_column_of({"1.5", "2.5"}) + "#DIV/0!;1\n";
  check_has(refusal_of([&] { load_text(text); }), {"line 42", "'#DIV/0!'", "--missing"});
}

TEST_CASE("measurements among many odd cells do not become categories") {
  const std::string text = table_text("x,y", 40, [](int k) {
    return k % 4 == 3 ? fmt::format("({}),{}", k, k % 3) : fmt::format("{},{}", k, k % 3);
  });
  check_has(refusal_of([&] { load_text(text); }), {"line 5", "'(3)' is not a number"});
}

TEST_CASE("a column of dates or of numbers with units is left out as that") {
  const std::string text = table_text("day,load,x,y", 20, [](int k) {
    return fmt::format("{:02}/03/2024,{} kg,{},{}", k + 1, 3 * k, 0.5 * k, k % 2);
  });
  check_has(decisions_of(load_text(text)), {"'day': it holds dates", "'load': it holds numbers with text"});
}

TEST_CASE("a capital inside a word tells values apart, and a flag settles it either way") {
  const auto categories = [](const Texts& cells, std::optional<bool> ignore_case = {}) {
    DataSettings settings;
    settings.ignore_case = ignore_case;
    return load_text(first_column_of(cells), settings).dataset.coding.inputs[0].categories;
  };
  CHECK(categories({"hod", "hOd", "hud", "Hud"}) == Texts{"hOd", "hod", "hud"});
  CHECK(categories({"AABB", "AaBb", "aabb"}).size() == 3);
  CHECK(categories({"New York", "NEW YORK", "new york", "Rome"}) == Texts{"New York", "Rome"});
  CHECK(categories({"hod", "hOd", "hud"}, true) == Texts{"hod", "hud"});
  CHECK(categories({"yes", "Yes"}, false) == Texts{"Yes", "yes"});
  Texts genotypes(19, "AA");
  genotypes.emplace_back("aa");
  CHECK(categories(genotypes) == Texts{"AA", "aa"});
}

TEST_CASE("the one-letter answers of a form are read in either case") {
  const auto categories = [](const Texts& cells) {
    return load_text(first_column_of(cells)).dataset.coding.inputs[0].categories;
  };
  CHECK(categories({"Y", "N", "y", "n"}) == Texts{"N", "Y"});
  CHECK(categories({"M", "F", "m", "f"}) == Texts{"F", "M"});
  CHECK(categories({"A", "a", "M", "m"}).size() == 4);
}

}  // namespace mlpviz::testing
