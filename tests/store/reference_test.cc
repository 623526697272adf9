#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/settings/choices.h"
#include "core/base/numbers.h"
#include "core/model/limits.h"
#include "io/files/files.h"
#include "support/shell.h"

namespace mlpviz::testing {
namespace {

std::filesystem::path command_line_page() {
  return std::filesystem::path(std::getenv("MLPVIZ_SOURCE")) / "docs/command-line.md";
}

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char letter : text) {
    if (std::string_view("|*<").find(letter) != std::string_view::npos) cell += '\\';
    cell += letter;
  }
  return cell;
}

std::string declared_reference() {
  OptionInfos flags = options_of(~Commands{});
  flags.insert(flags.begin(), problem_option());
  flags.front().words.clear();
  std::string text;
  std::string group;
  for (const OptionInfo& flag : flags) {
    if (std::exchange(group, flag.group) != flag.group)
      text += fmt::format("\n### {}\n\n| Flag | Value | Meaning |\n|---|---|---|\n", group);
    std::string value = flag.placeholder.empty() ? "switch" : table_cell(flag.placeholder);
    if (!flag.words.empty()) value += fmt::format(": `{}`", fmt::join(flag.words, "`, `"));
    text += fmt::format("| `--{}` | {} | {}{} |\n", flag.name, value, table_cell(flag.help),
                        flag.repeatable ? " Repeatable." : "");
  }
  return text + "\n";
}

}  // namespace

TEST_CASE("the manual's settings are the declared ones; MLPVIZ_UPDATE_DOCS=1 rewrites them") {
  constexpr std::string_view kBegin =
      "<!-- Made from src/commands/settings/declarations.cc by tests/store/reference_test.cc. -->\n";
  constexpr std::string_view kEnd = "<!-- End of the settings. -->";
  std::string page = read_file(command_line_page(), kMostJsonBytes);
  REQUIRE(contains(page, kBegin));
  REQUIRE(contains(page, kEnd));
  const std::size_t begin = page.find(kBegin) + kBegin.size();
  const std::size_t length = page.find(kEnd) - begin;
  CHECK(page.substr(begin, length) == declared_reference());
  if (std::getenv("MLPVIZ_UPDATE_DOCS") != nullptr)
    write_file(command_line_page(), page.replace(begin, length, declared_reference()));
}

TEST_CASE("the manual states the limits that hold") {
  const std::string page = read_file(command_line_page(), kMostJsonBytes);
  const std::vector<std::pair<std::string, std::uint64_t>> limits{
      {"Weights and biases", kMostWeights},
      {"Hidden layers", kMostHiddenLayers},
      {"Neurons in a hidden layer", kMostNeuronsInLayer},
      {"Generated points", kMostDrawnPoints},
      {"Epochs", kMostEpochs},
      {"Frames", kMostFrames},
      {"Pixels on a picture's side", kMostPictureSide},
      {"Bytes in a title", kMostTitleBytes},
      {"Threads", kMostThreads},
      {"Bytes in a JSON file", kMostJsonBytes},
      {"Nesting in a JSON file", kMostJsonDepth},
      {"Keys in a JSON object", kMostJsonKeys},
      {"Problem files in a chain of bases", kMostBases}};
  for (const auto& limit : limits) {
    CHECK_MESSAGE(contains(page, fmt::format("| {} | {} ", limit.first, grouped_text(limit.second))),
                  limit.first);
  }
}

}  // namespace mlpviz::testing
