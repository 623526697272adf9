#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/explain/sheet.h"
#include "commands/report/terminal_text.h"

namespace mlpviz::algebra {
namespace {

// A backslash would turn brackets into a formula for MathJax, and not every dialect takes it before the rest.
std::string markdown_words(std::string_view text) {
  std::string markdown;
  for (const char letter : printable(text)) {
    if (std::string_view(R"(\[]<>&$|~^@)").find(letter) != std::string_view::npos) {
      markdown += fmt::format("&#{};", static_cast<int>(letter));
      continue;
    }
    if (std::string_view("`*_#{}").find(letter) != std::string_view::npos) markdown += '\\';
    markdown += letter;
  }
  return markdown;
}

std::string markdown_mathematics(std::string_view tex) { return fmt::format("${}$", tex); }

std::string markdown_of(const Phrase& phrase, const Sheet& sheet) {
  return phrase_text(phrase, sheet, Script::tex, markdown_words, markdown_mathematics);
}

std::string markdown_of(const Grid& grid, const Sheet& sheet) {
  std::string markdown;
  for (const std::vector<Phrase>& row : grid) {
    for (const Phrase& cell : row) markdown += "| " + markdown_of(cell, sheet) + " ";
    markdown += "|\n";
    if (&row != &grid.front()) continue;
    for (const Phrase& cell : row) markdown += &cell == &row.front() ? "|:--" : "|--:";
    markdown += "|\n";
  }
  return markdown;
}

template <class AnyEquation>
std::string displayed(const std::vector<AnyEquation>& equations, const Sheet& sheet) {
  std::vector<std::string> rows;
  rows.reserve(equations.size());
  for (const AnyEquation& equation : equations) rows.push_back(alignment_rows(equation, sheet, "\\\\"));
  return fmt::format("$$\n\\begin{{aligned}}\n{}\n\\end{{aligned}}\n$$\n", fmt::join(rows, " \\\\\n"));
}

std::string sheet_markdown(const Sheet& sheet) {
  std::string markdown = "# " + markdown_words(sheet.title) + '\n';
  for (const Phrase& phrase : sheet.introduction) markdown += '\n' + markdown_of(phrase, sheet) + '\n';
  for (const Chapter& chapter : sheet.chapters) {
    markdown += "\n## " + markdown_words(chapter.title) + '\n';
    for (const Section& section : chapter.sections) {
      markdown += "\n### " + markdown_words(section.title) + '\n';
      if (!section.remark.empty()) markdown += '\n' + markdown_of(section.remark, sheet) + '\n';
      if (!section.drawing.empty())
        markdown += "\n```text\n" + drawing_text(section.drawing, sheet) + "```\n";
      for (const Grid& grid : section.tables) markdown += '\n' + markdown_of(grid, sheet);
      for (const Equations& group : section.groups) markdown += '\n' + displayed(group, sheet);
      if (!section.matrices.empty()) markdown += '\n' + displayed(section.matrices, sheet);
    }
  }
  return markdown;
}

}  // namespace

std::string sheets_markdown(std::span<const Sheet> sheets) {
  std::string markdown;
  for (const Sheet& sheet : sheets) {
    if (!markdown.empty()) markdown += "\n<div style=\"break-before: page\"></div>\n\n";
    markdown += sheet_markdown(sheet);
  }
  return markdown;
}

}  // namespace mlpviz::algebra
