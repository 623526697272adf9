#include "commands/explain/algebra.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "commands/explain/decimals.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace mlpviz::algebra {

// How tightly a term holds together. One that is looser than its place allows gets parentheses.
enum class Binding { none, sum, negation, product, power, atom };

// In a pattern, {0} and {1} are the parts, {2} is the sign for "times", and a line may break at a newline.
struct Form {
  std::string_view pattern;
  Binding binding = Binding::atom;
  Binding left = Binding::none;
  Binding right = Binding::none;
};

struct Operation {
  double (*compute)(double left, double right);
  Form text;
  Form tex = text;
  bool breakable = false;  // a line may break within the parts
};

namespace {

using enum Binding;

constexpr double truth(bool holds) { return holds ? 1 : 0; }

constexpr Operation kPlus{
    .compute = decimal_sum, .text = {"{0}\n+ {1}", sum, sum, product}, .breakable = true};
constexpr Operation kMinus{.compute = [](double a, double b) { return decimal_sum(a, -b); },
                           .text = {"{0}\n- {1}", sum, sum, product},
                           .breakable = true};
constexpr Operation kTimes{.compute = [](double a, double b) { return a * b; },
                           .text = {"{0}{2}{1}", product, product, product},
                           .breakable = true};
constexpr Operation kNegation{
    .compute = [](double a, double) { return -a; }, .text = {"-{0}", negation, product}, .breakable = true};
constexpr Operation kHalf{[](double a, double) { return a / 2; },
                          {"½{2}{0}", product, product},
                          {R"(\tfrac12{2}{0})", product, product},
                          true};
constexpr Operation kOver{[](double a, double b) { return a / b; },
                          {"{0} / {1}", product, product, power},
                          {R"(\frac{{{0}}}{{{1}}})", product}};
constexpr Operation kMean{
    kOver.compute, {"{0} / {1}", product, product}, {R"(\tfrac{{1}}{{{1}}}{2}{0})", product, product}, true};
constexpr Operation kPower{[](double a, double b) { return std::pow(a, b); },
                           {"{0}^{1}", power, atom, atom},
                           {"{{{0}}}^{{{1}}}", power, atom}};
constexpr Operation kSquare{
    [](double a, double) { return a * a; }, {"{0}²", power, atom}, {"{{{0}}}^2", power, atom}};
constexpr Operation kExp{[](double a, double) { return std::exp(a); }, {"exp({0})"}, {"e^{{{0}}}", power}};
constexpr Operation kLog{[](double a, double) { return std::log(a); }, {"ln({0})"}, {R"(\ln({0}))"}, true};
constexpr Operation kTanh{[](double a, double) { return std::tanh(a); }, {"tanh({0})"}, {R"(\tanh({0}))"}};
constexpr Operation kRoot{[](double a, double) { return std::sqrt(a); }, {"√({0})"}, {R"(\sqrt{{{0}}})"}};
constexpr Operation kSign{
    [](double a, double) { return signum(a); }, {"sign({0})"}, {R"(\mathrm{{sign}}({0}))"}};
constexpr Operation kMax{
    [](double a, double b) { return std::max(a, b); }, {"max({0}, {1})"}, {R"(\max({0}, {1}))"}};
constexpr Operation kMin{
    [](double a, double b) { return std::min(a, b); }, {"min({0}, {1})"}, {R"(\min({0}, {1}))"}};
constexpr Operation kBelow{[](double a, double b) { return truth(a < b); }, {"{0} < {1}", none}};
constexpr Operation kAbove{[](double a, double b) { return truth(a > b); }, {"{0} > {1}", none}};
constexpr Operation kAtLeast{
    [](double a, double b) { return truth(a >= b); }, {"{0} ≥ {1}", none}, {R"({0} \ge {1})", none}};
constexpr Operation kEqual{[](double a, double b) { return truth(a == b); }, {"{0} = {1}", none}};

// A case whose condition fails has no value, and leaves the answer to the next.
constexpr Operation kIf{[](double value, double holds) { return holds != 0 ? value : std::nan(""); },
                        {"{0} if {1}"},
                        {R"({0} & \text{{if }} {{{1}}})"}};
constexpr Operation kElse{
    [](double value, double) { return value; }, {"else {0}"}, {R"({0} & \text{{otherwise}})"}};
constexpr Operation kNextCase{[](double first, double rest) { return std::isnan(first) ? rest : first; },
                              {"{0}; {1}"},
                              {R"({0} \\ {1})"}};
constexpr Operation kCases{kElse.compute, {"{{{0}}}"}, {R"(\begin{{cases}} {0} \end{{cases}})"}};

template <class... Parts>
Term applied(const Operation& operation, Parts&... parts) {
  Term term{.given = (parts.given && ...), .operation = &operation};
  term.parts.reserve(sizeof...(parts));
  (term.parts.push_back(std::move(parts)), ...);
  term.value = operation.compute(term.parts.front().value, term.parts.back().value);
  return term;
}

// With another value for each of its numbers.
template <class ValueOfNumber>
double evaluated(const Term& term, const ValueOfNumber& value_of) {
  if (term.operation == nullptr) return value_of(term);
  const double left = evaluated(term.parts.front(), value_of);
  return term.operation->compute(left, term.parts.size() > 1 ? evaluated(term.parts.back(), value_of) : left);
}

struct Spelled {
  std::string text;
  Binding binding = atom;
};

int digits_of(const Term& number, const Spelling& spelling) {
  return number.given ? digits_of_given(number.value, spelling.digits)
                      : spelling.digits + spelling.spare_digits;
}

Spelled spelled_number(const Term& term, const Spelling& spelling) {
  const std::string digits = short_text(term.value, digits_of(term, spelling));
  const std::size_t letter = digits.find('e');
  if (letter == digits.npos) return {digits, term.value < 0 ? negation : atom};
  const std::string_view mantissa(digits.data(), letter);
  const int exponent = std::stoi(digits.substr(letter + 1));
  const Binding binding = term.value < 0 ? negation : product;
  if (spelling.script == Script::text) return {fmt::format("{}e{}", mantissa, exponent), binding};
  if (mantissa == "1") return {fmt::format("10^{{{}}}", exponent), power};
  return {fmt::format(R"({} \times 10^{{{}}})", mantissa, exponent), binding};
}

std::string unbroken(std::string text) {
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

Spelled spelled_term(const Term& term, const Spelling& spelling) {
  const bool tex = spelling.script == Script::tex;
  if (term.operation == nullptr) {
    if (spelling.numbers || term.symbol.text.empty()) return spelled_number(term, spelling);
    return {tex ? term.symbol.tex : term.symbol.text};
  }
  const Form& form = tex ? term.operation->tex : term.operation->text;
  const auto part = [&](std::size_t index, Binding least) -> std::string {
    if (index >= term.parts.size()) return "";
    Spelled spelled = spelled_term(term.parts[index], spelling);
    if (!term.operation->breakable) spelled.text = unbroken(std::move(spelled.text));
    return spelled.binding < least ? "(" + spelled.text + ")" : spelled.text;
  };
  const auto is_compound = [](const Term& each) { return each.operation != nullptr; };
  std::string times = tex ? R"( \cdot )" : spelling.numbers ? " × " : "·";
  if (spelling.numbers && term.operation == &kTimes && is_compound(term.parts[0])) times[0] = '\n';
  std::string text = fmt::format(fmt::runtime(form.pattern), part(0, form.left), part(1, form.right), times);
  return {std::ranges::any_of(term.parts, is_compound) ? std::move(text) : unbroken(std::move(text)),
          form.binding};
}

}  // namespace

Term constant(double value) { return {value}; }
Term quantity(Symbol symbol, double value, bool given) { return {value, std::move(symbol), given}; }

Term operator+(Term left, Term right) { return applied(kPlus, left, right); }
Term operator-(Term left, Term right) { return applied(kMinus, left, right); }
Term operator*(Term left, Term right) { return applied(kTimes, left, right); }
Term operator/(Term left, Term right) { return applied(kOver, left, right); }
Term operator-(Term operand) { return applied(kNegation, operand); }

Term raised(Term base, Term exponent) {
  const bool squared = exponent.symbol.text.empty() && exponent.value == 2;
  return applied(squared ? kSquare : kPower, base, exponent);
}

Term half_of(Term operand) { return applied(kHalf, operand); }
Term mean_of(Term total, std::size_t count) {
  Term divisor = constant(static_cast<double>(count));
  return applied(kMean, total, divisor);
}

Term exponential(Term operand) { return applied(kExp, operand); }
Term logarithm(Term operand) { return applied(kLog, operand); }
Term hyperbolic_tangent(Term operand) { return applied(kTanh, operand); }
Term square_root(Term operand) { return applied(kRoot, operand); }
Term sign_of(Term operand) { return applied(kSign, operand); }
Term larger_of(Term left, Term right) { return applied(kMax, left, right); }
Term smaller_of(Term left, Term right) { return applied(kMin, left, right); }

Term is_below(Term left, Term right) { return applied(kBelow, left, right); }
Term is_above(Term left, Term right) { return applied(kAbove, left, right); }
Term is_at_least(Term left, Term right) { return applied(kAtLeast, left, right); }
Term is_equal(Term left, Term right) { return applied(kEqual, left, right); }

Term cases(std::vector<Case> all, Term otherwise) {
  Term rest = applied(kElse, otherwise);
  for (const auto& each : std::views::reverse(all)) {
    Term row = applied(kIf, each.value, each.condition);
    rest = applied(kNextCase, row, rest);
  }
  return applied(kCases, rest);
}

double value_as_spelled(const Term& term, const Spelling& spelling) {
  return evaluated(term,
                   [&](const Term& number) { return rounded_to(digits_of(number, spelling), number.value); });
}

double value_at(const Term& formula, double variable) {
  return evaluated(formula,
                   [&](const Term& number) { return number.symbol.text.empty() ? number.value : variable; });
}

double value_from(const Term& formula, double left, double right) {
  return formula.operation->compute(left, right);
}

std::vector<std::string> pieces_of(const Term& term, const Spelling& spelling) {
  const std::string text = spelled_term(term, spelling).text;
  const std::vector<std::string_view> pieces = split(text, "\n");
  return {pieces.begin(), pieces.end()};
}

std::string spelled(const Term& term, const Spelling& spelling) {
  return fmt::to_string(fmt::join(pieces_of(term, spelling), " "));
}

}  // namespace mlpviz::algebra
