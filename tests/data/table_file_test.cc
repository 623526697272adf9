#include <fmt/format.h>

#include "core/base/random.h"
#include "core/base/text.h"
#include "data/helpers.h"

namespace mlpviz::testing {
namespace {

std::string read_as(const std::string& text, const TableFormat& format = {}) {
  INFO(text.substr(0, 300));
  return shown(parse_table(text, format));
}

std::string why_not(const std::string& text) {
  return refusal_of([&] { parse_table(text, {}); });
}

}  // namespace

TEST_CASE("a table reads the same however it was saved") {
  const std::string clean = "size,mass,kind\n1.5,20,a\n-2,1200.25,b\n3,4,a\n";
  const std::string rows = clean.substr(clean.find('\n') + 1);
  for (const std::string& text : Texts{
           clean,
           "\xef\xbb\xbf" + clean,
           gzipped(clean),
           replaced(clean, "\n", "\r\n"),
           replaced(clean, "\n", "\r"),
           replaced(clean, "\n", ",\n"),
           replaced(clean, "\n", "\n\n  \n,,\n# a \"remark\n"),
           replaced(clean, ",", " , "),
           replaced(clean, ",", "\t"),
           replaced(clean, ",", "|"),
           replaced(clean, ",", " \t  "),
           replaced(replaced(clean, ",", ";"), ".", ","),
           replaced(replaced(clean, ",", " "), ".", ","),
           "size,mass,kind\n" + replaced(rows, "\n", ",\n"),
           "size;mass;kind\n1,5;20;a\n\u22122;1.200,25;b\n3;4;a",
           "\"size\",\"mass\",\"kind\"\n\"1,5\", \"20\",\"a\"\n-2,\"1200,25\",b\n3,4,\"a\"",
           "size,mass,kind\n1.5,+20,a\n-2,\"1,200.25\",b\n3.0,4e0,a\u00a0\n",
           "\"size\" \"mass\" \"kind\"\n1.5   20\t\"a\"\n-2 1200.25 \"b\"\n3 4 \"a\" \n",
           "Field notes\n\n" + clean,
           "\"Field\" notes, spring\n" + clean,
           "Field notes,,\n,,\nMeasures,Measures,Label\n" + clean,
           "Exported,2024-01-05\nRows,3\n\n" + clean,
           "sep=;\n" + replaced(clean, ",", ";"),
           "```csv\n" + clean + "```\n",
           "# size,mass,kind\n" + rows,
           clean + "#9,9,z\n",
       }) {
    CHECK(read_as(text) == "size|mass|kind/1.5|20|a/-2|1200.25|b/3|4|a");
  }
}

TEST_CASE("a header is told from a first row") {
  CHECK(read_as("1,2,a\n3,4,b\n") == "column1|column2|column3/1|2|a/3|4|b");
  CHECK(read_as("Title,,\nb,NA,\na,1,2\n") == "column1|column2|column3/b||/a|1|2");
  CHECK(read_as("size,kind\n#DIV/0!,no\n5,yes\n6,no\n") == "size|kind/#DIV/0!|no/5|yes/6|no");
  CHECK(read_as("k,x,y\nb,NA,?\na,1,2\n") == "k|x|y/b||/a|1|2");
  CHECK(read_as("0,1,label\n0.5,0.25,1\n0.1,0.2,0\n") == "0|1|label/0.5|0.25|1/0.1|0.2|0");
  CHECK(read_as(",x,x\n0,5,6\n1,7,8\n") == "column1|x|x_2/0|5|6/1|7|8");
  CHECK(read_as("\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n") == "column1|x|y/1|5|6/2|7|8");
  CHECK(read_as("sky,play\nsun,no\nsun,yes\nrain,no\n") == "sky|play/sun|no/sun|yes/rain|no");
  CHECK(read_as("sun,no\nsun,yes\nrain,no\n") == "column1|column2/sun|no/sun|yes/rain|no");
  CHECK(read_as("body mass\n3\n4\n") == "body mass/3/4");
  CHECK(read_as("colour,x\n#f00,1\n#0f0,2\n#00f,3\n") == "colour|x/#f00|1/#0f0|2/#00f|3");

  const std::string doubtful = "5,x,7\n1,2,3\n4,5,6\n";
  check_has(why_not(doubtful), {"line 1, column 2", "--header", "--no-header"});
  TableFormat format;
  format.header = true;
  CHECK(read_as(doubtful, format) == "5|x|7/1|2|3/4|5|6");
  check_has(why_not("0,1,2\n0.5,0.1,1\n0.2,0.3,0\n"), {"--header"});
  check_has(why_not("380,420,hue\n2,1,red\n1,3,blue\n4,2,red\n5,1,blue\n"), {"line 1", "--header"});
  check_has(parse_table("a,b\n1,2\n,\n\n3,4\n", {}).notes.at(0), {"empty cells of line 3;"});
}

TEST_CASE("a line that begins with # is a row where it could be one, and either way is noted") {
  const std::string text =
      "tag,posts\ncats,4\n#dogs,7\n# counted in May, by hand\n//x,1\n#a remark\n\"#\",2\n";
  const Table table = parse_table(text, {});
  CHECK(shown(table) == "tag|posts/cats|4/#dogs|7///x|1/#|2");
  check_has(table.notes.at(0), {"lines 4 and 6", "--no-comments"});
  check_has(table.notes.at(1), {"lines 3 and 5", "--comments"});
  CHECK(read_as("#a,1\nb,2\n#c,3\n") == "column1|column2/#a|1/b|2/#c|3");
  CHECK(read_as("#tag,posts\na,1\nb,2\n") == "tag|posts/a|1/b|2");
  check_has(parse_table("x,y\n#1,2\n3,4\n5,6\n", {}).notes.at(0), {"comment in line 2", "--no-comments"});

  TableFormat format;
  format.comments = true;
  CHECK(read_as(text, format) == "tag|posts/cats|4/#|2");
  format.comments = false;
  CHECK(read_as("tag,posts\n# 1,4\nb,5\n", format) == "tag|posts/# 1|4/b|5");
}

TEST_CASE("the lines of a title can be counted out") {
  const std::string text = "Spring\nsite,,\nb,1,2\nc,3,4\n";
  const Table table = parse_table(text, {});
  CHECK(table.rows == 2);
  check_has(table.notes.at(0), {"above line 3", "--skip-lines"});
  TableFormat format;
  format.skip_lines = 1;
  CHECK(parse_table(text, format).lines == std::vector<std::uint32_t>{2, 3, 4});
  format.skip_lines = 9;
  check_has(refusal_of([&] { parse_table(text, format); }), {"empty"});
}

TEST_CASE("the formats of LIBSVM and FANN are refused by name") {
  check_has(why_not("2 1:5 2:-0.25\n1 1:3 2:1e-2\n"), {"LIBSVM"});
  check_has(why_not("# sparse\n0\n-1 4:1 9:1 # first\n+1 7:2\n"), {"LIBSVM"});
  check_has(why_not("2 3 1\n1 0 1\n1\n\n0 0 1\n-1\n"), {"FANN"});
  check_has(why_not("1 3 3\n1 0 1\n1 0 1\n"), {"FANN"});
  CHECK(read_as("2 3 3\n1 0 1\n1 0 1\n") == "column1|column2|column3/2|3|3/1|0|1/1|0|1");
  TableFormat format;
  format.separator = ' ';
  CHECK(read_as("1 8:30\n2 9:15\n", format) == "column1|column2/1|8:30/2|9:15");
}

TEST_CASE("a number too small for a double is 0, and one too large is no number") {
  CHECK(read_as("a,b\n3e-999,-1E-330\n1,2\n") == "a|b/0|0/1|2");
  CHECK(parse_table("a,b\n1,2\n3,4\n-1e400,5\n", {}).columns[0].has_word(2));
}

TEST_CASE("quotes hold separators, quotes and line ends") {
  CHECK(read_as("a,b\n1,\"x, \"\"y\"\"\"\n2,\"two\r\n# lines\"\n3,5'11\"\n") ==
        "a|b/1|x, \"y\"/2|two # lines/3|5'11\"");
  check_has(why_not("a,b\n1,\"two\nlines\"\n2,x\n3,\"open\n4,y\n"), {"line 5", "never closed"});
  check_has(why_not("a,b\n1,x\n2,\"open\n3,\"y\"\n4,z\n"), {"line 3", "quotes"});
}

TEST_CASE("a decimal comma is no separator, wherever the only column of numbers stands") {
  for (const std::string separator : {";", "\t", "|", " "}) {
    for (const std::string row : {"N;clay;moss", "clay;N;moss", "clay;moss;N", "N;a;b;c;d"}) {
      const auto table = [&](const std::string& between, const std::string& mark) {
        const auto line = [&](int k) {
          return replaced(replaced(row, ";", between), "N", fmt::format("{}{}5", k, mark));
        };
        return table_text(replaced(row, ";", "_" + between), 60, line);
      };
      CHECK(read_as(table(separator, ",")) == read_as(table(",", ".")));
    }
  }
}

TEST_CASE("a comma that may mark decimals or thousands is settled by a flag") {
  const std::string text = "a\tb\n1\t2,500\n2\t3,750\n";
  check_has(why_not(text), {"line 2, column 2", "--decimal"});
  TableFormat format;
  format.decimal = ',';
  CHECK(read_as(text, format) == "a|b/1|2.5/2|3.75");
  format.decimal = '.';
  CHECK(read_as(text, format) == "a|b/1|2500/2|3750");
  CHECK(
      read_as(table_text("a;b", 2000, [](int) { return std::string("1;2"); }) + "1;2,5").ends_with("/1|2.5"));
}

TEST_CASE("other encodings need their name") {
  check_has(why_not("a,b\n1,x\n2,caf\xe9\n"), {"line 3", "--encoding"});
  check_has(why_not(table_text("a,b", 30'000, [](int) { return std::string("1,x"); }) + "2,caf\xe9"),
            {"line 30002", "--encoding"});
  TableFormat format;
  format.encoding = "latin1";
  CHECK(read_as("a,b\n2,caf\xe9\n", format) == "a|b/2|café");
  const std::string wide(
      "\xff\xfe"
      "a\0,\0b\0\n\0"
      "1\0,\0"
      "2\0",
      16);
  check_has(why_not(wide), {"--encoding"});
  format.encoding = "utf-16";
  CHECK(read_as(wide, format) == "a|b/1|2");
  format.encoding = "nonsense";
  check_has(refusal_of([&] { parse_table("a", format); }), {"--encoding", "nonsense"});
  CHECK(read_as("a,b\n2,cafe\u0301\n") == "a|b/2|café");
}

TEST_CASE("what is no table is refused with the cause") {
  check_has(why_not(""), {"empty"});
  check_has(why_not("a,b\n"), {"no rows"});
  check_has(why_not("PK\3\4rest"), {"workbook", "CSV"});
  check_has(why_not("a,b,c\n1,2,3\n\n4,5\n6,7,8\n"), {"line 4", "2 cells", "3 columns"});
  check_has(why_not("a,b,c\n1,2,3\n4,5,6,7\n6,7,8\n"), {"line 3", "4 cells"});
  check_has(why_not("1,2\n3,4,5\n6,7,8\n"), {"line 1", "2 cells"});
  check_has(why_not(std::string(4'000'001, '1')), {"limit of 4,000,000"});
  check_has(why_not(replaced(std::string(50'001, '1'), "1", "1,")), {"limit of 50,000"});
}

TEST_CASE("a long table is the same on any count of threads, wherever its cuts fall") {
  const std::string padding(2000, ' ');
  for (const char* const gap : {" ", "\n"}) {
    const std::string text = table_text("n,word", 2500, [&](int k) {
      return fmt::format("{},\"{}w{}{}\"{}", k, padding, gap, k % 7, k % 100 == 0 ? "\n" : "");
    });
    for (const std::size_t threads : {1U, 3U}) {
      const Table table = parse_table(text, {}, {}, threads);
      REQUIRE(table.rows == 2500);
      std::size_t right = 0;
      for (std::size_t k = 0; k < table.rows; ++k) {
        const std::size_t line = 2 + k * (gap[0] == ' ' ? 1 : 2) + (k + 99) / 100;
        right += table.columns[0].numbers[k] == static_cast<double>(k) && table.lines[k] == line &&
                 table.columns[1].text(k) == fmt::format("w {}", k % 7);
      }
      CHECK(right == table.rows);
    }
  }
}

TEST_CASE("random tables in random dialects read back as written") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed, Stream::split);
    const auto one_of = [&](const Texts& texts) { return texts[random.below(texts.size())]; };
    const std::string separator = one_of({",", ", ", ";", "\t", "|", "  "});
    const std::string decimal = separator[0] == ',' ? "." : one_of({".", ","});
    const std::string ending =
        (separator != "  " ? one_of({"", separator}) : "") + one_of({"\n", "\r\n", "\n\n"});
    const bool has_header = random.below(2) == 0;
    std::vector<bool> is_text(2 + random.below(5));
    for (std::size_t k = 1; k < is_text.size(); ++k) is_text[k] = random.below(3) == 0;
    std::string text = one_of({"", "\xef\xbb\xbf", "# remark\n", "Survey\n"});
    std::string expected;
    for (std::size_t line = 0, lines = 8 + random.below(20); line < lines; ++line) {
      for (std::size_t k = 0; k < is_text.size(); ++k) {
        std::string cell = fmt::format("{}", (static_cast<double>(random.below(4000)) - 2000) / 4 + 0.0625);
        if (is_text[k]) cell = one_of({"red", "sky blue", "a,b;c", "é\"", ""});
        if (line == 0) cell = fmt::format("{}{}", has_header ? "name " : "column", k + 1);
        expected += cell + (k + 1 < is_text.size() ? "|" : "/");
        if (line == 0 && !has_header) continue;
        if (cell.empty()) cell = "NA";
        const bool needs_quotes = cell.find_first_of(" ,\"") != cell.npos || random.below(9) == 0;
        cell = replaced(cell, ".", decimal);
        text += (needs_quotes ? '"' + replaced(cell, "\"", "\"\"") + '"' : cell) +
                (k + 1 < is_text.size() ? separator : ending);
      }
    }
    expected.pop_back();
    INFO(text);
    CHECK(read_as(text) == expected);
  }
}

TEST_CASE("numbers of any length are rounded as strtod rounds them") {
  Random random(1, Stream::split);
  Texts numerals;
  const Table table = parse_table(
      table_text("x,y", 5000,
                 [&](int) {
                   std::string digits = std::to_string(random.bits() >> random.below(64));
                   digits.insert(random.below(digits.size() + 1), ".");
                   return numerals.emplace_back(random.below(2) == 0 ? digits : "-" + digits) + ",0";
                 }),
      {});
  std::vector<double> expected;
  for (const std::string& numeral : numerals) expected.push_back(std::strtod(numeral.c_str(), nullptr));
  CHECK(table.columns[0].numbers == expected);
}

TEST_CASE("any bytes give a table whose columns are whole, or a refusal") {
  const Texts pieces{"1",  "2,5", "a",  ",", ",",  ";", "\t", " ", "\"",
                     "\n", "\n",  "\r", "#", "NA", "é", "-",  ".", "sep="};
  std::size_t tables = 0;
  for (std::uint64_t seed = 0; seed < 3000; ++seed) {
    Random random(seed, Stream::split);
    std::string text;
    for (std::size_t count = random.below(30); count > 0; --count)
      text += pieces[random.below(pieces.size())];
    INFO(text);
    refusal_of([&] {
      const Table table = parse_table(text, {});
      for (const TableColumn& column : table.columns) REQUIRE(column.numbers.size() == table.rows);
      ++tables;
    });
  }
  CHECK(tables > 300);
}

}  // namespace mlpviz::testing
