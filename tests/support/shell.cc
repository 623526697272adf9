#include "support/shell.h"

#include <doctest/doctest.h>
#include <glib.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "io/files/files.h"

namespace mlpviz::testing {

CsvRows csv_rows(std::string_view text, std::string_view separator) {
  CsvRows rows;
  for (const std::string_view line : split(trimmed(text), "\n")) {
    const std::vector<std::string_view> cells = split(line, separator);
    rows.emplace_back(cells.begin(), cells.end());
  }
  return rows;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

Ran Shell::run(const std::string& script) const {
  std::array<std::string, 3> words{"bash", "-c", "PATH=${MLPVIZ%/*}:$PATH; " + script};
  std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
  char* out = nullptr;
  char* err = nullptr;
  int status = -1;
  REQUIRE(g_spawn_sync(path().c_str(), pointers.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &out,
                       &err, &status, nullptr));
  Ran ran{WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out, err};
  g_free(out);
  g_free(err);
  return ran;
}

std::string Shell::output(const std::string& script) const {
  const Ran ran = run(script);
  REQUIRE_MESSAGE(ran.status == 0, script, "\n", ran.out, ran.err);
  return ran.out;
}

void Shell::check_refuses(const std::string& script, std::string_view cause) const {
  const std::vector<std::string> before = listing();
  const Ran ran = run(script);
  INFO(script, "\n", ran.err);
  CHECK(ran.status == 2);
  CHECK_MESSAGE(contains(ran.err, cause), std::string(cause));
  CHECK(ran.out.empty());
  CHECK(listing() == before);
}

std::string Shell::read(std::string_view name) const {
  return read_file(path() / name, std::string().max_size());
}

std::vector<std::string> Shell::listing() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path()))
    names.push_back(entry.path().lexically_relative(path()));
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace mlpviz::testing
