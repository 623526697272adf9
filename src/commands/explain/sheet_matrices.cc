#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "commands/explain/sheet.h"
#include "commands/report/terminal_text.h"
#include "io/files/utf8.h"

// How an equation of matrices is set, in plain text and in TeX.
namespace mlpviz::algebra {
namespace {

// A part of a line. In plain text it may be several lines high, which are equally wide.
struct Piece {
  std::vector<std::string> text;
  std::string tex;

  std::size_t width() const { return terminal_columns(text.front()) + 1; }
};
using PieceRow = std::vector<Piece>;

Piece piece_of(const Symbol& symbol) { return {{symbol.text}, symbol.tex}; }

Piece piece_of(const Block& block, const Sheet& sheet) {
  std::vector<TextRow> cells;
  std::vector<std::string> tex_rows;
  for (const std::vector<Term>& row : block.rows) {
    std::vector<std::string> tex;
    cells.emplace_back();
    for (const Term& entry : row) {
      cells.back().push_back(value_text(entry, sheet, Script::text));
      tex.push_back(sheet.hides(entry) ? R"(\underline{\rule{0pt}{3.5ex}\hspace{4.5em}})"
                                       : value_text(entry, sheet, Script::tex));
    }
    tex_rows.push_back(fmt::to_string(fmt::join(tex, " & ")));
  }
  Piece piece{{}, fmt::format(R"(\begin{{bmatrix}} {} \end{{bmatrix}})", fmt::join(tex_rows, R"( \\ )"))};
  const std::string table = aligned(cells, 0, "");
  for (std::size_t start = 0, end = 0; start < table.size(); start = end + 1) {
    end = table.find('\n', start);
    const bool first = start == 0;
    const bool last = end + 1 == table.size();
    const char* const frame = first && last ? "[ {} ]" : first ? "⎡ {} ⎤" : last ? "⎣ {} ⎦" : "⎢ {} ⎥";
    piece.text.push_back(fmt::format(fmt::runtime(frame), table.substr(start, end - start)));
  }
  return piece;
}

// The formula, the formula with its numbers and the result, each beginning with "=", in rows that fit a page.
std::vector<PieceRow> piece_rows(const MatrixEquation& equation, const Sheet& sheet) {
  constexpr std::size_t kColumnsOnAPage = 76;
  const Piece equals{{"="}, "="};
  PieceRow symbols{equals};
  PieceRow numbers{equals};
  bool shows_numbers = equation.formula.size() > 1;
  for (const auto& part : equation.formula) {
    if (const auto* block = std::get_if<Block>(&part)) {
      symbols.push_back(piece_of(block->symbol));
      numbers.push_back(piece_of(*block, sheet));
      shows_numbers = shows_numbers && !sheet.hides(block->rows[0][0]);
    } else if (const auto* number = std::get_if<Term>(&part)) {
      symbols.push_back(piece_of(number->symbol));
      numbers.push_back(
          {{value_text(*number, sheet, Script::text)}, value_text(*number, sheet, Script::tex)});
    } else {
      symbols.push_back(piece_of(std::get<Symbol>(part)));
      numbers.push_back(symbols.back());
    }
  }

  std::vector<PieceRow> rows(1);
  std::size_t column = 0;
  const auto add = [&](const PieceRow& pieces) {
    std::size_t width = 0;
    for (const Piece& piece : pieces) width += piece.width();
    if (column > 0 && column + width > kColumnsOnAPage) {
      rows.emplace_back();
      column = 0;
    }
    rows.back().append_range(pieces);
    column += width;
  };
  if (!equation.formula.empty()) add(symbols);
  if (shows_numbers) {
    column = kColumnsOnAPage;
    // A sign stays with the block that follows it.
    PieceRow unbroken{equals};
    for (std::size_t k = 0; k < equation.formula.size(); ++k) {
      unbroken.push_back(numbers[k + 1]);
      if (std::holds_alternative<Block>(equation.formula[k])) add(std::exchange(unbroken, {}));
    }
  }
  add({equals, piece_of(equation.result, sheet)});
  return rows;
}

}  // namespace

std::string alignment_rows(const MatrixEquation& equation, const Sheet& sheet, std::string_view row_end) {
  std::vector<std::string> rows;
  for (const PieceRow& pieces : piece_rows(equation, sheet)) {
    rows.emplace_back(pieces.front().tex == "=" ? "&" : "&\\qquad ");
    for (const Piece& piece : pieces) rows.back() += piece.tex + " ";
  }
  return fmt::format("{} {}", equation.result.symbol.tex, fmt::join(rows, fmt::format("{}\n", row_end)));
}

std::string matrix_text(const MatrixEquation& equation, const Sheet& sheet) {
  std::string text;
  for (PieceRow pieces : piece_rows(equation, sheet)) {
    const std::string& name = equation.result.symbol.text;
    pieces.insert(pieces.begin(), {{text.empty() ? name : std::string(terminal_columns(name), ' ')}, ""});
    std::size_t height = 0;
    for (const Piece& piece : pieces) height = std::max(height, piece.text.size());
    for (std::size_t line = 0; line < height; ++line) {
      std::string row = "  ";
      for (const Piece& piece : pieces) {
        const std::size_t top = (height - piece.text.size()) / 2;
        row += line >= top && line - top < piece.text.size() ? piece.text[line - top] + " "
                                                             : std::string(piece.width(), ' ');
      }
      text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

}  // namespace mlpviz::algebra
