#include "commands/explain/sheet.h"

#include <fmt/format.h>

#include "commands/explain/decimals.h"
#include "commands/report/terminal_text.h"
#include "io/files/utf8.h"

namespace mlpviz::algebra {
namespace {

constexpr std::string_view kTextBlank = "__________";
constexpr std::string_view kTexBlank = R"(\underline{\hspace{7em}})";

std::string as_it_is(std::string_view text) { return std::string(text); }

std::string plain_text(const Phrase& phrase, const Sheet& sheet) {
  return phrase_text(phrase, sheet, Script::text, printable, as_it_is);
}

// The right-hand sides in the order of writing. The result follows the last of them on its line.
std::vector<std::vector<std::string>> sides_of(const Working& working, std::string_view blank) {
  std::vector<std::vector<std::string>> sides;
  if (!working.formula.empty()) sides.push_back(working.formula);
  if (!working.numbers.empty()) sides.push_back(working.numbers);
  const std::string result = working.result.empty() ? std::string(blank) : working.result;
  if (sides.empty()) return {{result}};
  sides.back().push_back("= " + result);
  return sides;
}

std::string equations_text(const Equations& equations, const Sheet& sheet) {
  std::size_t widest = 0;
  for (const Equation& equation : equations)
    widest = std::max(widest, terminal_columns(equation.result.symbol.text));
  std::string text;
  for (const Equation& equation : equations) {
    const Working working = working_of(equation, sheet, Script::text);
    std::string name = working.name;
    for (const std::vector<std::string>& side : sides_of(working, kTextBlank)) {
      text += wrapped(std::string(widest + 2 - terminal_columns(name), ' ') + name + " = ", side);
      name.clear();
    }
  }
  return text;
}

std::string grid_text(const Grid& grid, const Sheet& sheet) {
  std::vector<TextRow> rows;
  for (const std::vector<Phrase>& cells : grid) {
    TextRow& row = rows.emplace_back();
    for (const Phrase& cell : cells) row.push_back(plain_text(cell, sheet));
  }
  return aligned(rows, 1);
}

std::string underlined(const std::string& title, char rule) {
  return printable(title) + '\n' + std::string(terminal_columns(title), rule) + '\n';
}

// 0.1235 - 0.1235 cannot be 2e-5. Where rounding loses the result's sign, the earlier results get more
// digits.
Spelling spelling_that_gives(double result, const Term& formula, const Spelling& usual) {
  constexpr int kMostDigits = std::numeric_limits<float>::max_digits10;
  for (Spelling spelling = usual; spelling.digits + spelling.spare_digits <= kMostDigits;
       ++spelling.spare_digits) {
    const double value = value_as_spelled(formula, spelling);
    if (std::isfinite(value) && signum(value) == signum(result)) return spelling;
  }
  return usual;
}

std::string sheet_text(const Sheet& sheet) {
  const auto paragraph = [&](const Phrase& phrase) { return wrapped_words("", plain_text(phrase, sheet)); };
  std::string text = underlined(sheet.title, '=');
  for (const Phrase& phrase : sheet.introduction) text += '\n' + paragraph(phrase);
  for (const Chapter& chapter : sheet.chapters) {
    text += "\n\n" + underlined(chapter.title, '=');
    for (const Section& section : chapter.sections) {
      text += '\n' + underlined(section.title, '-');
      if (!section.remark.empty()) text += paragraph(section.remark);
      if (!section.drawing.empty()) text += '\n' + drawing_text(section.drawing, sheet);
      for (const Grid& grid : section.tables) text += '\n' + grid_text(grid, sheet);
      for (const Equations& group : section.groups) text += '\n' + equations_text(group, sheet);
      for (const MatrixEquation& equation : section.matrices) text += '\n' + matrix_text(equation, sheet);
    }
  }
  return text;
}

}  // namespace

Working working_of(const Equation& equation, const Sheet& sheet, Script script) {
  const Spelling symbols{script, false, sheet.digits};
  const Spelling numbers{script, true, sheet.digits};
  Working working{spelled(equation.result, symbols), {}, {}, {}};
  if (!sheet.hides(equation.result)) working.result = spelled(equation.result, numbers);
  if (!equation.formula) return working;
  working.formula = pieces_of(*equation.formula, symbols);
  const bool says_more = equation.formula->operation != nullptr;
  if (says_more && !sheet.hides(*equation.formula)) {
    working.numbers =
        pieces_of(*equation.formula, spelling_that_gives(equation.result.value, *equation.formula, numbers));
  }
  if (working.numbers == std::vector{working.result}) working.numbers.clear();
  return working;
}

std::string value_text(const Term& term, const Sheet& sheet, Script script) {
  if (sheet.hides(term)) return std::string(script == Script::tex ? kTexBlank : kTextBlank);
  return spelled(term, {script, true, sheet.digits});
}

std::string phrase_text(const Phrase& phrase, const Sheet& sheet, Script script, Markup words,
                        Markup mathematics) {
  std::string text;
  for (const auto& part : phrase) {
    if (const auto* plain = std::get_if<std::string>(&part)) {
      text += words(*plain);
    } else if (const auto* term = std::get_if<Term>(&part)) {
      text += mathematics(spelled(*term, {script, false, sheet.digits}));
    } else {
      text += mathematics(value_text(std::get<ValueOf>(part).term, sheet, script));
    }
  }
  return text;
}

std::string alignment_rows(const Equation& equation, const Sheet& sheet, std::string_view row_end) {
  constexpr std::size_t kColumnsOnAPage = 78;
  const Working working = working_of(equation, sheet, Script::tex);
  const auto sides = sides_of(working, kTexBlank);
  // The plain text tells how wide each piece is.
  const auto plain_sides = sides_of(working_of(equation, sheet, Script::text), kTextBlank);
  std::string rows = working.name + " ";
  for (std::size_t side = 0; side < sides.size(); ++side) {
    rows += side == 0 ? "&=" : fmt::format(" {}\n&=", row_end);
    std::size_t column = 0;
    for (std::size_t piece = 0; piece < sides[side].size(); ++piece) {
      const std::size_t width = terminal_columns(plain_sides[side][piece]) + 1;
      if (column > 0 && column + width > kColumnsOnAPage) {
        rows += fmt::format(" {}\n&{}", row_end, sides[side][piece].starts_with('=') ? "" : "\\qquad");
        column = 0;
      }
      rows += " " + sides[side][piece];
      column += width;
    }
  }
  return rows;
}

std::string sheets_text(std::span<const Sheet> sheets) {
  std::string text;
  for (const Sheet& sheet : sheets) text += (text.empty() ? "" : "\n\f\n") + sheet_text(sheet);
  return text;
}

std::vector<Slide> sheet_slides(const Sheet& sheet) {
  std::vector<Slide> slides;
  for (const Chapter& chapter : sheet.chapters) {
    for (const Section& section : chapter.sections) {
      Slide slide{section.focus, chapter.title, section.title, plain_text(section.remark, sheet), {}};
      if (section.focus.phase == Focus::Phase::given)
        slide.remark = plain_text(sheet.introduction.front(), sheet) + " " + slide.remark;
      for (const Equations& group : section.groups) {
        for (const Equation& equation : group)
          slide.workings.push_back(working_of(equation, sheet, Script::text));
      }
      slides.push_back(std::move(slide));
    }
  }
  return slides;
}

}  // namespace mlpviz::algebra
