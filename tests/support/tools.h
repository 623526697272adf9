// Runs other programs, which check what mlpviz wrote.
#pragma once

#include <doctest/doctest.h>
#include <glib.h>

#include <string>
#include <vector>

namespace mlpviz::testing {

// What another program prints. It must succeed.
inline std::string tool_output(std::vector<std::string> arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  char* out = nullptr;
  char* err = nullptr;
  int status = -1;
  REQUIRE_MESSAGE(g_spawn_sync(nullptr, pointers.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &out,
                               &err, &status, nullptr),
                  "cannot start ", arguments[0]);
  std::string output = out;
  const std::string messages = err;
  g_free(out);
  g_free(err);
  REQUIRE_MESSAGE(status == 0, arguments[0], ": ", messages);
  return output;
}

// For a test that needs a program which not every machine has: `TEST_CASE("..." * needing("chromium"))`.
// With MLPVIZ_NO_SKIPS set, the test runs all the same, and fails without the program.
inline doctest::skip needing(const char* program) {
  char* const path = g_find_program_in_path(program);
  const bool missing = path == nullptr;
  g_free(path);
  return {missing};
}

}  // namespace mlpviz::testing
