#include "io/data/formula.h"

#include <muParser.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace mlpviz {
namespace {

// Refuses what muparser would read, but not as it was meant.
void check_punctuation(std::string_view text) {
  std::vector<bool> has_compared{false};  // for each open bracket
  for (std::size_t k = 0; k < text.size(); ++k) {
    const std::string_view pair = text.substr(k, 2);
    const char sign = text[k];
    if (sign == '<' || sign == '>') {
      if (has_compared.back()) refuse("comparisons cannot be chained; write a < b && b < c");
      has_compared.back() = true;
    }
    if (pair == "<=" || pair == ">=") {
      ++k;
    } else if (pair == "==" || pair == "!=" || pair == "&&" || pair == "||") {
      has_compared.back() = false;
      ++k;
    } else if (pair == "**") {
      refuse("a power is written with ^");
    } else if (sign == '=') {
      refuse("a single = is not allowed; == compares");
    } else if (sign == ',' && has_compared.size() == 1) {
      refuse("a comma belongs between a function's arguments; decimals are written with a point");
    } else if (sign == ',' || sign == '?' || sign == ':') {
      has_compared.back() = false;
    } else if (sign == '(') {
      has_compared.push_back(false);
      if (has_compared.size() > kMaxFormulaNesting + 1)
        refuse("brackets are nested deeper than the limit of {}", kMaxFormulaNesting);
    } else if (sign == ')' && has_compared.size() > 1) {
      has_compared.pop_back();
    } else if (sign == '"' || sign == '\0') {
      refuse("a formula holds numbers and names, not text");
    }
  }
}

double sign_of(double x) { return x < 0 ? -1 : x > 0 ? 1 : 0; }
double negation(double x) { return x == 0 ? 1 : 0; }
double modulo(double x, double y) { return x - y * std::floor(x / y); }

// muparser's own functions differ between its versions, and some are inexact.
void define_mathematics(mu::Parser& parser) {
  parser.ClearConst();
  parser.ClearFun();
  parser.DefineConst("pi", std::numbers::pi);
  parser.DefineConst("e", std::numbers::e);

  const std::map<std::string, double (*)(double)> of_one{
      {"sin", std::sin},     {"cos", std::cos},     {"tan", std::tan},     {"asin", std::asin},
      {"acos", std::acos},   {"atan", std::atan},   {"sinh", std::sinh},   {"cosh", std::cosh},
      {"tanh", std::tanh},   {"asinh", std::asinh}, {"acosh", std::acosh}, {"atanh", std::atanh},
      {"exp", std::exp},     {"ln", std::log},      {"log", std::log},     {"log2", std::log2},
      {"log10", std::log10}, {"sqrt", std::sqrt},   {"abs", std::fabs},    {"floor", std::floor},
      {"ceil", std::ceil},   {"round", std::round}, {"rint", std::rint},   {"sign", sign_of},
      {"not", negation}};
  const std::map<std::string, double (*)(double, double)> of_two{
      {"atan2", std::atan2}, {"pow", std::pow}, {"mod", modulo}};
  const std::map<std::string, double (*)(const double*, int)> of_many{
      {"min", [](const double* x, int count) { return *std::min_element(x, x + count); }},
      {"max", [](const double* x, int count) { return *std::max_element(x, x + count); }},
      {"sum", [](const double* x, int count) { return std::accumulate(x, x + count, 0.0); }},
      {"avg", [](const double* x, int count) { return std::accumulate(x, x + count, 0.0) / count; }}};
  for (const auto& function : of_one) parser.DefineFun(function.first, function.second);
  for (const auto& function : of_two) parser.DefineFun(function.first, function.second);
  for (const auto& function : of_many) parser.DefineFun(function.first, function.second);
}

void define_draws(mu::Parser& parser, Random* random) {
  using Draw = double (*)(void*, double, double);
  const Draw uniform = [](void* from, double a, double b) {
    return static_cast<Random*>(from)->uniform(a, b);
  };
  const Draw normal = [](void* from, double a, double b) { return static_cast<Random*>(from)->normal(a, b); };
  parser.DefineFunUserData("uniform", uniform, random, /*a_bAllowOpt=*/false);
  parser.DefineFunUserData("normal", normal, random, /*a_bAllowOpt=*/false);
}

std::string checked_function(const mu::Parser& parser, std::string_view name) {
  std::vector<std::string> names;
  for (const auto& function : parser.GetFunDef()) names.push_back(function.first);
  if (!std::ranges::contains(names, name))
    refuse("there is no function '{}'.{} The functions are {}", name, suggestion(name, names),
           listed(names, "and"));
  return std::string(name);
}

[[noreturn]] void refuse_variable(std::string_view name, std::span<const std::string> variables) {
  constexpr std::size_t kMostListed = 30;
  if (variables.empty()) refuse("'{}' is unknown", name);
  refuse("'{}' is unknown.{} The names here are {}", name, suggestion(name, variables),
         listed(variables.first(std::min(variables.size(), kMostListed)), "and"));
}

// muparser's names are plain ASCII and may not be a function's, so variable 3 goes by _3.
std::string stand_in(std::size_t variable) { return fmt::format("_{}", variable); }

std::string explained(const mu::ParserError& error, std::span<const std::string> variables) {
  std::string message = error.GetMsg();
  for (const char* place : {" found at", " at position", " at expression"})
    message = message.substr(0, message.find(place));
  return with_names_replaced(message, [&](std::string_view word, bool) {
    const auto variable = word.starts_with('_') ? to_count(word.substr(1)) : std::nullopt;
    return variable && *variable < variables.size() ? variables[*variable] : lowercase(word);
  });
}

}  // namespace

struct Formula::Parsed {
  mu::Parser parser;
  std::vector<std::size_t> used;
  std::vector<double> values;  // of the used variables; the parser points at them

  void parse(std::string_view text, std::span<const std::string> variables) {
    const std::string spelled = with_names_replaced(text, [&](std::string_view name, bool is_called) {
      if (name == "and" || name == "or") return std::string(name == "or" ? "||" : "&&");
      const auto found = std::ranges::find(variables, name);
      if (found != variables.end() && !(is_called && parser.GetFunDef().contains(*found)))
        return stand_in(used.emplace_back(static_cast<std::size_t>(found - variables.begin())));
      if (is_called) return checked_function(parser, name);
      if (!parser.GetConst().contains(std::string(name))) refuse_variable(name, variables);
      return std::string(name);
    });
    check_punctuation(spelled);
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    values.resize(used.size());
    for (std::size_t k = 0; k < used.size(); ++k) parser.DefineVar(stand_in(used[k]), &values[k]);
    parser.SetExpr(without_blanks_before_brackets(spelled));
    parser.Eval();  // muparser parses on first use
  }

  // muparser takes "sin (x)" for an unknown name.
  static std::string without_blanks_before_brackets(std::string_view text) {
    std::string tight;
    for (const char letter : text) {
      if (letter == '(') tight.resize(tight.find_last_not_of(' ') + 1);
      tight += letter;
    }
    return tight;
  }
};

Formula::Formula(std::string_view text, std::span<const std::string> variables, Random* random)
    : parsed_(std::make_unique<Parsed>()) {
  if (text.size() > kMaxFormulaLength)
    refuse("a formula is longer than the limit of {} characters", grouped_text(kMaxFormulaLength));
  if (trimmed(text).empty()) refuse("the formula is empty");
  parsed_->parser.EnableOptimizer(false);  // it would change the rounding
  define_mathematics(parsed_->parser);
  if (random != nullptr) define_draws(parsed_->parser, random);
  const std::optional<Random> unused_draws = random != nullptr ? std::optional(*random) : std::nullopt;
  with_context(fmt::format("in '{}'", text), [&] {
    try {
      parsed_->parse(text, variables);
    } catch (const mu::ParserError& error) {
      refuse("{}", explained(error, variables));
    }
  });
  if (unused_draws) *random = *unused_draws;
}

Formula::Formula(Formula&& other) noexcept = default;
Formula& Formula::operator=(Formula&& other) noexcept = default;
Formula::~Formula() = default;

double Formula::operator()(std::span<const double> values) {
  for (std::size_t k = 0; k < parsed_->used.size(); ++k) parsed_->values[k] = values[parsed_->used[k]];
  return parsed_->parser.Eval();
}

const std::vector<std::size_t>& Formula::used() const { return parsed_->used; }

}  // namespace mlpviz
