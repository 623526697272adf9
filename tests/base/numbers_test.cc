#include "core/base/numbers.h"

#include <doctest/doctest.h>

namespace mlpviz {

TEST_CASE("numbers are read strictly") {
  CHECK(to_number("+1.5e2") == 150.0);
  for (const char* text : {"", "nan", "inf", "1e999", "0x10", "1,5", " 1", "1 ", "+-1"})
    CHECK(!to_number(text));
}

TEST_CASE("counts are whole and decimal") {
  CHECK(to_count("010") == 10);
  CHECK(to_count("1e6") == 1000000);
  for (const char* text : {"", "-1", "2.5", "1e30"}) CHECK(!to_count(text));
}

TEST_CASE("numbers are written for files and for people") {
  CHECK(exact_text(0.1F) == "0.1");
  CHECK(exact_text(2.407705e8F) == "240770500");
  CHECK(exact_text(-1e15F) == "-1000000000000000");
  CHECK(exact_text(1e16F) == "1e+16");
  CHECK(exact_text(-0.0) == "0");
  CHECK(grouped_text(1234567) == "1,234,567");
  CHECK(short_text(0.00049996) == "0.0005");
  CHECK(short_text(12345.6) == "12300");
}

}  // namespace mlpviz
