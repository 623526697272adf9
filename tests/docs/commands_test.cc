#include <doctest/doctest.h>

#include <cstdlib>

#include "io/files/files.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

const std::filesystem::path kSource = std::getenv("MLPVIZ_SOURCE");

std::vector<std::filesystem::path> pages() {
  std::vector<std::filesystem::path> all{kSource / "README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(kSource / "docs")) {
    if (entry.path().extension() == ".md") all.push_back(entry.path());
  }
  return all;
}

std::string text_of(const std::filesystem::path& page) { return read_file(page, 1'000'000); }

// What stands between each `open` and the next `close`.
std::vector<std::string> enclosed(const std::string& text, const std::string& open,
                                  const std::string& close) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = text.find(open, at)) != std::string::npos;) {
    at += open.size();
    parts.push_back(text.substr(at, text.find(close, at) - at));
  }
  return parts;
}

}  // namespace

TEST_CASE("the commands in the docs run") {
  std::size_t blocks = 0;
  for (const std::filesystem::path& page : pages()) {
    const Shell shell;
    std::filesystem::create_directory_symlink(kSource / "examples", shell / "examples");
    for (const std::string& block : enclosed(text_of(page), "\n```sh\n", "```")) {
      const Ran ran = shell.run("set -e\n" + block);
      CHECK_MESSAGE(ran.status == 0, page.filename().string(), ":\n", block, ran.err);
      ++blocks;
    }
  }
  CHECK(blocks > 20);
}

TEST_CASE("the links in the docs lead somewhere") {
  for (const std::filesystem::path& page : pages()) {
    for (const std::string& link : enclosed(text_of(page), "](", ")")) {
      if (link.starts_with("https://")) continue;
      CHECK_MESSAGE(exists(page.parent_path() / link.substr(0, link.find('#'))), page.string(), " links to ",
                    link);
    }
  }
}

}  // namespace mlpviz::testing
