#include "report/algebra.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "base/text.h"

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
  Form text;
  Form tex = text;
  bool breakable = false;  // a line may break within the parts
};

namespace {

using enum Binding;

constexpr Operation kPlus{.text = {"{0}\n+ {1}", sum, sum, product}, .breakable = true};
constexpr Operation kMinus{.text = {"{0}\n- {1}", sum, sum, product}, .breakable = true};
constexpr Operation kTimes{.text = {"{0}{2}{1}", product, product, product}, .breakable = true};
constexpr Operation kNegation{.text = {"-{0}", negation, product}, .breakable = true};
constexpr Operation kHalf{{"½{2}{0}", product, product}, {R"(\tfrac12{2}{0})", product, product}, true};
constexpr Operation kMean{
    {"{0} / {1}", product, product}, {R"(\tfrac{{1}}{{{1}}}{2}{0})", product, product}, true};
constexpr Operation kOver{{"{0} / {1}", product, product, power}, {R"(\frac{{{0}}}{{{1}}})", product}};
constexpr Operation kSquare{{"{0}²", power, atom}, {"{{{0}}}^2", power, atom}};
constexpr Operation kPower{{"{0}^{1}", power, atom, atom}, {"{{{0}}}^{{{1}}}", power, atom}};
constexpr Operation kExp{{"exp({0})"}, {"e^{{{0}}}", power}};
constexpr Operation kLog{{"ln({0})"}, {R"(\ln({0}))"}, true};
constexpr Operation kTanh{{"tanh({0})"}, {R"(\tanh({0}))"}};
constexpr Operation kRoot{{"√({0})"}, {R"(\sqrt{{{0}}})"}};
constexpr Operation kSign{{"sign({0})"}, {R"(\mathrm{{sign}}({0}))"}};
constexpr Operation kMax{{"max({0}, {1})"}, {R"(\max({0}, {1}))"}};
constexpr Operation kMin{{"min({0}, {1})"}, {R"(\min({0}, {1}))"}};
constexpr Operation kBelow{{"{0} < {1}", none}};
constexpr Operation kAbove{{"{0} > {1}", none}};
constexpr Operation kAtLeast{{"{0} ≥ {1}", none}, {R"({0} \ge {1})", none}};
constexpr Operation kEqual{{"{0} = {1}", none}};
constexpr Operation kIf{{"{0} if {1}"}, {R"({0} & \text{{if }} {{{1}}})"}};
constexpr Operation kElse{{"else {0}"}, {R"({0} & \text{{otherwise}})"}};
constexpr Operation kNextCase{{"{0}; {1}"}, {R"({0} \\ {1})"}};
constexpr Operation kCases{{"{{{0}}}"}, {R"(\begin{{cases}} {0} \end{{cases}})"}};

template <class... Parts>
Term applied(const Operation& operation, double value, Parts&... parts) {
  Term term{.value = value, .given = (parts.given && ...), .operation = &operation};
  (term.parts.push_back(std::move(parts)), ...);
  return term;
}

struct Spelled {
  std::string text;
  Binding binding = atom;
};

// A given number that someone may have typed is not rounded.
std::string digits_of(const Term& term, int digits) {
  constexpr int kTypedDigits = 4;
  const std::string typed = short_text(term.value, kTypedDigits);
  return term.given && to_number(typed) == term.value ? typed : short_text(term.value, digits);
}

Spelled spelled_number(const Term& term, const Spelling& spelling) {
  const std::string digits = digits_of(term, spelling.digits);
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

Term operator+(Term left, Term right) { return applied(kPlus, left.value + right.value, left, right); }
Term operator-(Term left, Term right) { return applied(kMinus, left.value - right.value, left, right); }
Term operator*(Term left, Term right) { return applied(kTimes, left.value * right.value, left, right); }
Term operator/(Term left, Term right) { return applied(kOver, left.value / right.value, left, right); }
Term operator-(Term operand) { return applied(kNegation, -operand.value, operand); }

Term raised(Term base, Term exponent) {
  const bool squared = exponent.symbol.text.empty() && exponent.value == 2;
  return applied(squared ? kSquare : kPower, std::pow(base.value, exponent.value), base, exponent);
}

Term half_of(Term operand) { return applied(kHalf, operand.value / 2, operand); }
Term mean_of(Term total, std::size_t count) {
  Term divisor = constant(static_cast<double>(count));
  return applied(kMean, total.value / divisor.value, total, divisor);
}

Term exponential(Term operand) { return applied(kExp, std::exp(operand.value), operand); }
Term logarithm(Term operand) { return applied(kLog, std::log(operand.value), operand); }
Term hyperbolic_tangent(Term operand) { return applied(kTanh, std::tanh(operand.value), operand); }
Term square_root(Term operand) { return applied(kRoot, std::sqrt(operand.value), operand); }

Term sign_of(Term operand) {
  return applied(kSign, operand.value == 0 ? 0 : std::copysign(1.0, operand.value), operand);
}

Term larger_of(Term left, Term right) {
  return applied(kMax, std::max(left.value, right.value), left, right);
}
Term smaller_of(Term left, Term right) {
  return applied(kMin, std::min(left.value, right.value), left, right);
}

Term is_below(Term left, Term right) {
  return applied(kBelow, left.value < right.value ? 1 : 0, left, right);
}
Term is_above(Term left, Term right) {
  return applied(kAbove, left.value > right.value ? 1 : 0, left, right);
}
Term is_at_least(Term left, Term right) {
  return applied(kAtLeast, left.value >= right.value ? 1 : 0, left, right);
}
Term is_equal(Term left, Term right) {
  return applied(kEqual, left.value == right.value ? 1 : 0, left, right);
}

Term cases(std::vector<Case> all, Term otherwise) {
  Term rest = applied(kElse, otherwise.value, otherwise);
  for (auto each = all.rbegin(); each != all.rend(); ++each) {
    const double value = each->condition.value != 0 ? each->value.value : rest.value;
    Term row = applied(kIf, value, each->value, each->condition);
    rest = applied(kNextCase, value, row, rest);
  }
  return applied(kCases, rest.value, rest);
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
