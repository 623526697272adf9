#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glib.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "commands/explain/sheet.h"
#include "commands/report/terminal_text.h"

namespace mlpviz::algebra {
namespace {

// \spare gives pdfLaTeX a stand-in for a character that it does not know; the other engines need none.
constexpr std::string_view kPreamble = R"(\documentclass[11pt,fleqn]{article}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage{amsmath,graphicx,iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\spare}[3]{\ifcsname u8:\detokenize{#1}\endcsname\else\DeclareUnicodeCharacter{#2}{#3}\fi}
\else
  \newcommand{\spare}[3]{}
\fi
\newcommand{\fitted}[1]{\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{#1}}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\mathindent}{1em}
\setlength{\jot}{5pt}
\allowdisplaybreaks[1]
)";

std::string stand_in(gunichar letter) {
  static const std::map<gunichar, std::string_view> symbols{
      {U'α', "\\alpha"},   {U'β', "\\beta"},  {U'γ', "\\gamma"},  {U'δ', "\\delta"}, {U'ε', "\\epsilon"},
      {U'η', "\\eta"},     {U'θ', "\\theta"}, {U'λ', "\\lambda"}, {U'μ', "\\mu"},    {U'π', "\\pi"},
      {U'ρ', "\\rho"},     {U'σ', "\\sigma"}, {U'τ', "\\tau"},    {U'φ', "\\phi"},   {U'ω', "\\omega"},
      {U'Δ', "\\Delta"},   {U'Σ', "\\Sigma"}, {U'Ω', "\\Omega"},  {U'≤', "\\le"},    {U'≥', "\\ge"},
      {U'∂', "\\partial"}, {U'⊕', "\\oplus"}, {U'−', "-"}};
  const auto found = symbols.find(letter);
  return found == symbols.end() ? fmt::format("[U+{:04X}]", letter)
                                : fmt::format("\\ensuremath{{{}}}", found->second);
}

std::string spare_characters(const std::string& body) {
  std::set<std::string> characters;
  for (const char* next = body.c_str(); *next != 0; next = g_utf8_next_char(next)) {
    if (g_utf8_next_char(next) > next + 1)
      characters.emplace(next, static_cast<const char*>(g_utf8_next_char(next)));
  }
  std::string declarations;
  for (const std::string& character : characters) {
    const gunichar letter = g_utf8_get_char(character.c_str());
    declarations += fmt::format("\\spare{{{}}}{{{:04X}}}{{{}}}\n", character, letter, stand_in(letter));
  }
  return declarations;
}

// Braces keep a character from forming a ligature, or from being read as the argument of a row's end.
std::string latex_words(std::string_view text) {
  static const std::map<char, std::string_view> commands{
      {'\\', "textbackslash"}, {'~', "textasciitilde"}, {'^', "textasciicircum"}, {'`', "textasciigrave"}};
  std::string latex;
  for (const char letter : printable(text)) {
    const auto among = [letter](std::string_view letters) { return letters.contains(letter); };
    if (commands.contains(letter)) {
      latex += fmt::format("\\{}{{}}", commands.at(letter));
    } else if (among("#$%&_{}")) {
      latex += {'\\', letter};
    } else if (among("[]*<>") || (among("-,'") && latex.ends_with(letter))) {
      latex += {'{', '}', letter};
    } else {
      latex += letter;
    }
  }
  return latex;
}

std::string latex_mathematics(std::string_view tex) { return fmt::format("\\({}\\)", tex); }

std::string latex_of(const Phrase& phrase, const Sheet& sheet) {
  return phrase_text(phrase, sheet, Script::tex, latex_words, latex_mathematics);
}

std::string latex_of(const Grid& grid, const Sheet& sheet) {
  std::string latex =
      fmt::format("\\fitted{{\\begin{{tabular}}{{l|{}}}\n", std::string(grid.front().size() - 1, 'r'));
  for (const std::vector<Phrase>& row : grid) {
    for (const Phrase& cell : row) latex += (&cell == &row.front() ? "" : " & ") + latex_of(cell, sheet);
    latex += &row == &grid.front() ? " \\\\ \\hline\n" : " \\\\\n";
  }
  return latex += "\\end{tabular}}\n";
}

// A page may break between the equations, and not within one.
std::string latex_of(const std::vector<Equations>& groups, const Sheet& sheet) {
  const std::string_view within = sheet.exercise ? "[1.5ex]" : "";
  std::string latex = "\\begin{align*}\n";
  for (const Equations& group : groups) {
    for (const Equation& equation : group) {
      latex += alignment_rows(equation, sheet, "\\\\*");
      if (&equation != &group.back()) latex += fmt::format(" \\\\{}\n", within);
    }
    latex += &group == &groups.back() ? "\n" : " \\\\[2.5ex]\n";
  }
  return latex += "\\end{align*}\n";
}

std::string latex_of(const std::vector<MatrixEquation>& equations, const Sheet& sheet) {
  std::vector<std::string> rows;
  rows.reserve(equations.size());
  for (const MatrixEquation& equation : equations) rows.push_back(alignment_rows(equation, sheet, "\\\\*"));
  return fmt::format("\\begin{{align*}}\n{}\n\\end{{align*}}\n", fmt::join(rows, " \\\\[2ex]\n"));
}

// Blanks without formulas stand side by side.
std::string latex_blanks(const std::vector<Equations>& groups, const Sheet& sheet) {
  std::string latex = "\\begin{align*}\n";
  std::size_t count = 0;
  for (const Equations& group : groups) {
    for (const Equation& equation : group) {
      if (count > 0) latex += count % 2 == 0 ? " \\\\[1.5ex]\n" : " & ";
      latex += alignment_rows(equation, sheet, "");
      ++count;
    }
  }
  return latex += "\n\\end{align*}\n";
}

std::string latex_of(const Section& section, const Sheet& sheet) {
  std::string latex =
      fmt::format("\n\\subsection*{{{}}}\n{}\n", latex_words(section.title), latex_of(section.remark, sheet));
  if (!section.drawing.empty()) latex += "\n\\fitted{" + drawing_tikz(section.drawing, sheet) + "}\n";
  for (const Grid& grid : section.tables) latex += '\n' + latex_of(grid, sheet);
  if (!section.groups.empty())
    latex += sheet.formulas ? latex_of(section.groups, sheet) : latex_blanks(section.groups, sheet);
  if (!section.matrices.empty()) latex += latex_of(section.matrices, sheet);
  return latex;
}

std::string latex_of(const Sheet& sheet) {
  std::string latex = fmt::format("{{\\LARGE\\bfseries\\raggedright {}\\par}}\n", latex_words(sheet.title));
  for (const Phrase& phrase : sheet.introduction) latex += '\n' + latex_of(phrase, sheet) + '\n';
  for (const Chapter& chapter : sheet.chapters) {
    latex += fmt::format("\n\\section*{{{}}}\n", latex_words(chapter.title));
    for (const Section& section : chapter.sections) latex += latex_of(section, sheet);
  }
  return latex;
}

// The foot of each page names its sheet. No key is printed on the back of an exercise.
std::string page_start(const Sheet& sheet, const Sheet* before) {
  std::string latex = before == nullptr ? "" : "\n\\clearpage\n";
  if (before != nullptr && before->exercise && !sheet.exercise)
    latex += "\\ifodd\\value{page}\\else\\thispagestyle{empty}\\null\\clearpage\\fi\n";
  return latex + fmt::format(
                     "\\expandafter\\def\\csname @oddfoot\\endcsname{{\\fitted{{\\small "
                     "{}\\qquad}}\\hfil\\thepage}}\n",
                     latex_words(sheet.title));
}

}  // namespace

std::string sheets_latex(std::span<const Sheet> sheets) {
  std::string body;
  const Sheet* before = nullptr;
  for (const Sheet& sheet : sheets) {
    if (sheets.size() > 1) body += page_start(sheet, std::exchange(before, &sheet));
    body += latex_of(sheet);
  }
  const bool drawn = std::ranges::any_of(sheets, &Sheet::exercise);
  return fmt::format("{}{}{}\n\\begin{{document}}\n{}\n\\end{{document}}\n", kPreamble,
                     drawn ? "\\usepackage{tikz}\n" : "", spare_characters(body), body);
}

}  // namespace mlpviz::algebra
