#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int count, char** arguments) {
  doctest::Context context(count, arguments);
  if (std::getenv("MLPVIZ_NO_SKIPS") != nullptr) context.setOption("no-skip", true);
  return context.run();
}
