#include "commands/explain/notation.h"

#include <fmt/format.h>

#include <array>

#include "core/scene/typography.h"

namespace mlpviz::algebra {
namespace {

// The only one of its kind needs no number.
Symbol numbered(const Symbol& stem, std::size_t index, std::size_t count) {
  if (count == 1) return stem;
  return {fmt::format("{}{}", stem.text, index + 1), fmt::format("{}_{{{}}}", stem.tex, index + 1)};
}

// Of a vector, or with a column of a matrix.
Symbol entry_of(const Symbol& whole, std::size_t row, std::optional<std::size_t> column = {}) {
  const std::string text = subscripted(whole.text, row + 1);
  if (!column) return {text, fmt::format("{}_{{{}}}", whole.tex, row + 1)};
  return {subscripted(text + ",", *column + 1), fmt::format("{}_{{{},{}}}", whole.tex, row + 1, *column + 1)};
}

// TeX takes only one superscript.
std::string with_superscript(const std::string& tex, std::string_view mark) {
  return fmt::format("{}^{{{}}}", tex.find_first_of("^'") == tex.npos ? tex : "{" + tex + "}", mark);
}

Term result_term(Symbol symbol, float value) { return quantity(std::move(symbol), decimal_of(value), false); }

}  // namespace

Term setting_term(std::string text, std::string tex, float value) {
  return quantity({std::move(text), std::move(tex)}, decimal_of(value), true);
}

Symbol indexed(const Symbol& stem, const Symbol& index) {
  return {fmt::format("{}({})", stem.text, index.text), fmt::format("{}_{{{}}}", stem.tex, index.tex)};
}

Symbol renewed(const Symbol& stem) { return {stem.text + "⁺", with_superscript(stem.tex, "+")}; }

Symbol in_layer(const Symbol& stem, std::size_t layer) {
  return {superscripted(stem.text + "⁽", static_cast<int>(layer + 1)) + "⁾",
          with_superscript(stem.tex, fmt::format("({})", layer + 1))};
}

Symbol partial(const Symbol& of, const Symbol& by) {
  return {fmt::format("∂{}/∂{}", of.text, by.text),
          fmt::format(R"(\frac{{\partial {}}}{{\partial {}}})", of.tex, by.tex)};
}

Term of_pattern(Term term, std::size_t pattern) {
  term.symbol = {fmt::format("{}[{}]", term.symbol.text, pattern),
                 with_superscript(term.symbol.tex, fmt::format("({})", pattern))};
  return term;
}

StepTerms StepTerms::in_style(SheetStyle style) const {
  StepTerms terms = *this;
  terms.style_ = style;
  return terms;
}

StepTerms StepTerms::after_update() const {
  StepTerms terms = *this;
  terms.after_update_ = true;
  return terms;
}

StepTerms StepTerms::at(std::size_t pattern) const {
  StepTerms terms = *this;
  terms.pattern_ = pattern;
  return terms;
}

Symbol StepTerms::name(std::size_t layer, std::size_t neuron) const {
  if (by_matrices()) return entry_of(in_layer({"a", "a"}, layer), neuron);
  if (layer == last_layer()) return numbered({"y", "y"}, neuron, network().outputs());
  constexpr std::array kPrimes{"", "′", "″", "‴"};
  if (layer >= kPrimes.size()) return entry_of(in_layer({"h", "h"}, layer), neuron);
  return {fmt::format("h{}{}", kPrimes[layer], neuron + 1),
          fmt::format("h{}_{{{}}}", std::string(layer, '\''), neuron + 1)};
}

Term StepTerms::input(std::size_t layer, std::size_t index) const {
  if (layer > 0 && !is_masked(layer - 1)) return output(layer - 1, index);
  if (layer > 0) {
    const Signals& below = signals(layer - 1);
    return result_term(indexed({"out", R"(\mathrm{out})"}, name(layer - 1, index)),
                       below.outputs.at(pattern_, index) * below.mask(pattern_, index));
  }
  return quantity(numbered({"x", "x"}, index, network().inputs()),
                  decimal_of(step_->batch.inputs.at(pattern_, index)), true);
}

Term StepTerms::sum(std::size_t layer, std::size_t neuron) const {
  return result_term(by_matrices() ? dated(entry_of(in_layer({"z", "z"}, layer), neuron))
                                   : indexed(dated({"net", R"(\mathrm{net})"}), name(layer, neuron)),
                     signals(layer).sums.at(pattern_, neuron));
}

Term StepTerms::output(std::size_t layer, std::size_t neuron) const {
  return result_term(dated(name(layer, neuron)), signals(layer).outputs.at(pattern_, neuron));
}

Term StepTerms::mask(std::size_t layer, std::size_t neuron) const {
  return quantity(indexed({"mask", R"(\mathrm{mask})"}, name(layer, neuron)),
                  signals(layer).mask(pattern_, neuron) > 0 ? 1 : 0, true);
}

Term StepTerms::class_weight() const { return setting_term("C", "C", step_->batch.weight(pattern_)); }

Term StepTerms::delta(std::size_t layer, std::size_t neuron) const {
  const Symbol stem{"δ", R"(\delta)"};
  const float descent = signals(layer).deltas.at(pattern_, neuron);
  if (by_recipe()) return result_term(indexed(stem, name(layer, neuron)), descent);
  return result_term(by_matrices() ? entry_of(in_layer(stem, layer), neuron)
                                   : partial({"E", "E"}, sum(layer, neuron).symbol),
                     -descent);
}

Term StepTerms::target(std::size_t neuron) const {
  return quantity(numbered({"t", "t"}, neuron, network().outputs()),
                  decimal_of(step_->batch.targets.at(pattern_, neuron)), true);
}

Term StepTerms::loss() const { return quantity(dated({"E", "E"}), losses().each[pattern_], false); }

std::vector<Parameter> StepTerms::parameters(std::size_t layer, std::size_t neuron) const {
  std::vector<Parameter> all;
  all.reserve(network().layers[layer].inputs());
  for (std::size_t input = 0; input < network().layers[layer].inputs(); ++input)
    all.push_back({layer, neuron, input});
  all.push_back({layer, neuron});
  return all;
}

double StepTerms::sign(const Parameter& parameter) const {
  return !parameter.input && uses_thresholds() ? -1 : 1;
}

float StepTerms::entry(const Network& network, const Parameter& parameter) {
  const Layer& layer = network.layers[parameter.layer];
  return parameter.input ? layer.weights.at(parameter.neuron, *parameter.input)
                         : layer.biases[parameter.neuron];
}

Symbol StepTerms::place(const Parameter& parameter) const {
  if (by_matrices()) return symbol_of(parameter, false);
  Symbol to = name(parameter.layer, parameter.neuron);
  if (!parameter.input) return to;
  const Symbol from =
      parameter.layer > 0 ? name(parameter.layer - 1, *parameter.input) : input(0, *parameter.input).symbol;
  return {from.text + "→" + to.text, from.tex + R"( \to )" + to.tex};
}

Symbol StepTerms::stem(const Parameter& parameter) const {
  if (parameter.input) return by_matrices() ? Symbol{"W", "W"} : Symbol{"w", "w"};
  return uses_thresholds() ? Symbol{"θ", R"(\theta)"} : Symbol{"b", "b"};
}

Symbol StepTerms::symbol_of(const Parameter& parameter, bool renew) const {
  const auto marked = [&](const Symbol& symbol) { return renew ? renewed(symbol) : symbol; };
  if (!by_matrices()) return indexed(marked(stem(parameter)), place(parameter));
  return marked(entry_of(in_layer(stem(parameter), parameter.layer), parameter.neuron, parameter.input));
}

Term StepTerms::weight(const Parameter& parameter) const {
  const bool frozen = !parameter.input && learning().freeze_biases;
  return quantity(symbol_of(parameter, false), sign(parameter) * decimal_of(entry(network(), parameter)),
                  starts_given() || frozen);
}

Term StepTerms::new_weight(const Parameter& parameter) const {
  return quantity(symbol_of(parameter, true),
                  sign(parameter) * decimal_of(entry(step_->trace.after, parameter)), false);
}

Term StepTerms::gradient(const Parameter& parameter) const {
  return quantity(partial({"E", "E"}, symbol_of(parameter, false)),
                  sign(parameter) * decimal_of(entry(step_->trace.gradient, parameter)), false);
}

}  // namespace mlpviz::algebra
