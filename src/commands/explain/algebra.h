// Formulas that know their value, and can be spelled with their symbols or with their numbers.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace mlpviz::algebra {

struct Symbol {
  std::string text;
  std::string tex;
};

struct Operation;

// An operation on its parts, or else a number, which may have a symbol.
struct Term {
  double value = 0;
  Symbol symbol = {};
  bool given = true;  // false if a result enters it, which an exercise must not show
  const Operation* operation = nullptr;
  std::vector<Term> parts = {};
};

Term constant(double value);
Term quantity(Symbol symbol, double value, bool given);

Term operator+(Term left, Term right);
Term operator-(Term left, Term right);
Term operator*(Term left, Term right);
Term operator/(Term left, Term right);
Term operator-(Term operand);
Term raised(Term base, Term exponent);
Term half_of(Term operand);
Term mean_of(Term total, std::size_t count);
Term exponential(Term operand);
Term logarithm(Term operand);
Term hyperbolic_tangent(Term operand);
Term square_root(Term operand);
Term sign_of(Term operand);
Term larger_of(Term left, Term right);
Term smaller_of(Term left, Term right);

// Conditions, with the value 1 or 0.
Term is_below(Term left, Term right);
Term is_above(Term left, Term right);
Term is_at_least(Term left, Term right);
Term is_equal(Term left, Term right);

struct Case {
  Term value;
  Term condition;
};

// The value of the first case whose condition holds.
Term cases(std::vector<Case> all, Term otherwise);

// term_at(0) + term_at(1) + ...; the count is at least 1.
template <class TermAt>
Term sum_of(std::size_t count, TermAt term_at) {
  Term sum = term_at(std::size_t{0});
  for (std::size_t index = 1; index < count; ++index) sum = std::move(sum) + term_at(index);
  return sum;
}

// With `variable` in place of each symbol.
double value_at(const Term& formula, double variable);

// The formula's last operation, on other values than those of its parts.
double value_from(const Term& formula, double left, double right);

enum class Script { text, tex };

struct Spelling {
  Script script = Script::text;
  bool numbers = false;  // in place of the symbols
  int digits = 6;
  int spare_digits = 0;  // for the numbers that are results
};

// What a calculator makes of the rounded numbers.
double value_as_spelled(const Term& term, const Spelling& spelling);

// In pieces, between which a line may break. Both scripts give the same number of them.
std::vector<std::string> pieces_of(const Term& term, const Spelling& spelling);
std::string spelled(const Term& term, const Spelling& spelling);

}  // namespace mlpviz::algebra
