#include "commands/explain/notation.h"

#include <fmt/format.h>

#include <array>

namespace mlpviz::algebra {
namespace {

// The only one of its kind needs no number.
Symbol numbered(const Symbol& stem, std::size_t index, std::size_t count) {
  if (count == 1) return stem;
  return {fmt::format("{}{}", stem.text, index + 1), fmt::format("{}_{{{}}}", stem.tex, index + 1)};
}

Term result_term(Symbol symbol, float value) { return quantity(std::move(symbol), decimal_of(value), false); }

}  // namespace

Term setting_term(std::string text, std::string tex, float value) {
  return quantity({std::move(text), std::move(tex)}, decimal_of(value), true);
}

Symbol indexed(const Symbol& stem, const Symbol& index) {
  return {fmt::format("{}({})", stem.text, index.text), fmt::format("{}_{{{}}}", stem.tex, index.tex)};
}

Symbol renewed(const Symbol& stem) { return {stem.text + "⁺", stem.tex + "^{+}"}; }

Term of_pattern(Term term, std::size_t pattern) {
  const std::string& tex = term.symbol.tex;
  const bool has_superscript = tex.find_first_of("^'") != tex.npos;
  term.symbol = {fmt::format("{}[{}]", term.symbol.text, pattern),
                 fmt::format("{}^{{({})}}", has_superscript ? "{" + tex + "}" : tex, pattern)};
  return term;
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
  if (layer == last_layer()) return numbered({"y", "y"}, neuron, network().outputs());
  constexpr std::array kPrimes{"", "′", "″", "‴"};
  if (layer >= kPrimes.size())
    return {fmt::format("h{}_{}", layer + 1, neuron + 1), fmt::format("h_{{{},{}}}", layer + 1, neuron + 1)};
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
  return result_term(indexed(dated({"net", R"(\mathrm{net})"}), name(layer, neuron)),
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
  return result_term(indexed({"δ", R"(\delta)"}, name(layer, neuron)),
                     signals(layer).deltas.at(pattern_, neuron));
}

Term StepTerms::target(std::size_t neuron) const {
  return quantity(numbered({"t", "t"}, neuron, network().outputs()),
                  decimal_of(step_->batch.targets.at(pattern_, neuron)), true);
}

Term StepTerms::loss() const { return quantity(dated({"E", "E"}), losses().each[pattern_], false); }

std::vector<Parameter> StepTerms::parameters(std::size_t layer, std::size_t neuron) const {
  std::vector<Parameter> all;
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
  Symbol to = name(parameter.layer, parameter.neuron);
  if (!parameter.input) return to;
  const Symbol from =
      parameter.layer > 0 ? name(parameter.layer - 1, *parameter.input) : input(0, *parameter.input).symbol;
  return {from.text + "→" + to.text, from.tex + R"( \to )" + to.tex};
}

Symbol StepTerms::stem(const Parameter& parameter) const {
  if (parameter.input) return {"w", "w"};
  return uses_thresholds() ? Symbol{"θ", R"(\theta)"} : Symbol{"b", "b"};
}

Term StepTerms::weight(const Parameter& parameter) const {
  const bool frozen = !parameter.input && learning().freeze_biases;
  return quantity(indexed(stem(parameter), place(parameter)),
                  sign(parameter) * decimal_of(entry(network(), parameter)), starts_given() || frozen);
}

Term StepTerms::new_weight(const Parameter& parameter) const {
  return quantity(indexed(renewed(stem(parameter)), place(parameter)),
                  sign(parameter) * decimal_of(entry(step_->trace.after, parameter)), false);
}

Term StepTerms::gradient(const Parameter& parameter) const {
  const Symbol by = weight(parameter).symbol;
  return quantity({"∂E/∂" + by.text, fmt::format(R"(\frac{{\partial E}}{{\partial {}}})", by.tex)},
                  sign(parameter) * decimal_of(entry(step_->trace.gradient, parameter)), false);
}

}  // namespace mlpviz::algebra
