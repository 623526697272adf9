// A worked example as data, and the forms that it can be printed in.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "commands/explain/algebra.h"
#include "commands/explain/worked_step.h"
#include "commands/settings/settings.h"

namespace mlpviz::algebra {

// A term that stands by its value, and not by its symbol.
struct ValueOf {
  Term term;
};

// Plain words and mathematics, in a line.
using Phrase = std::vector<std::variant<std::string, Term, ValueOf>>;

// The result's symbol = the formula = the formula with its numbers = the result's value.
struct Equation {
  Term result;
  std::optional<Term> formula = {};
  bool helper = false;  // only shortens the formulas after it
};

// A vector or a matrix.
struct Block {
  Symbol symbol;
  std::vector<std::vector<Term>> rows;
};

// As an equation, but its formula is a row of signs, numbers and blocks.
struct MatrixEquation {
  Block result;
  std::vector<std::variant<Symbol, Term, Block>> formula;
  bool helper = false;
};

// A neuron in the drawing of a network. An input has neither weights nor a bias.
struct DrawnNeuron {
  Term output;
  std::vector<Term> weights = {};
  std::optional<Term> bias = {};
};
using NetworkDrawing = std::vector<std::vector<DrawnNeuron>>;  // the inputs, and then each layer

// The first row holds the headings, and the first column the names.
using Grid = std::vector<std::vector<Phrase>>;

// Equations that belong together, as those of one neuron.
using Equations = std::vector<Equation>;

struct Section {
  Focus focus;
  std::string title;
  Phrase remark = {};
  std::vector<Grid> tables = {};
  std::vector<Equations> groups = {};
  std::vector<MatrixEquation> matrices = {};
  NetworkDrawing drawing = {};
};

struct Chapter {
  std::string title;
  std::vector<Section> sections;
};

struct Sheet {
  std::string title;
  std::vector<Phrase> introduction;
  std::vector<Chapter> chapters;
  int digits = 6;
  bool exercise = false;
  bool formulas = true;

  bool hides(const Term& term) const { return exercise && !term.given; }
};

Working working_of(const Equation& equation, const Sheet& sheet, Script script);

// The phrase in one script. `words` and `mathematics` turn each part into the form's own markup.
using Markup = std::string (*)(std::string_view);
std::string phrase_text(const Phrase& phrase, const Sheet& sheet, Script script, Markup words,
                        Markup mathematics);

// The rows of an amsmath alignment, short enough for a page.
std::string alignment_rows(const Equation& equation, const Sheet& sheet, std::string_view row_end);

// Likewise for matrices, and as plain text.
std::string alignment_rows(const MatrixEquation& equation, const Sheet& sheet, std::string_view row_end);
std::string matrix_text(const MatrixEquation& equation, const Sheet& sheet);

// Its value, or a blank for what an exercise hides.
std::string value_text(const Term& term, const Sheet& sheet, Script script);

std::string drawing_text(const NetworkDrawing& drawing, const Sheet& sheet);
std::string drawing_tikz(const NetworkDrawing& drawing, const Sheet& sheet);

// One document, in which each sheet begins a page.
std::string sheets_text(std::span<const Sheet> sheets);
std::string sheets_markdown(std::span<const Sheet> sheets);
std::string sheets_latex(std::span<const Sheet> sheets);
inline std::string printed(std::span<const Sheet> sheets, SheetForm form) {
  if (form == SheetForm::latex) return sheets_latex(sheets);
  return form == SheetForm::markdown ? sheets_markdown(sheets) : sheets_text(sheets);
}

// One for each section.
std::vector<Slide> sheet_slides(const Sheet& sheet);

}  // namespace mlpviz::algebra
