#include <algorithm>

#include "commands/explain/explanation.h"

// The matrix style. The entries are the terms of the other styles, gathered into columns and matrices.
namespace mlpviz::algebra {
namespace {

// That fits on a page. A number has a sign, a point and some zeros beside its digits.
std::size_t widest_matrix(std::size_t digits) { return 56 / (digits + 7); }

Symbol operator_sign(const std::string& text) { return {text, text}; }
Symbol entrywise_times() { return {"⊙", R"(\odot)"}; }

template <class EntryAt>
Block block_of(Symbol symbol, std::size_t rows, std::size_t columns, EntryAt entry_at) {
  Block block{std::move(symbol), std::vector<std::vector<Term>>(rows)};
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) block.rows[row].push_back(entry_at(row, column));
  }
  return block;
}

Block transposed(const Block& block) {
  return block_of({block.symbol.text + "ᵀ", "{" + block.symbol.tex + R"(}^{\top})"}, block.rows[0].size(),
                  block.rows.size(), [&](std::size_t j, std::size_t i) { return block.rows[i][j]; });
}

// A formula for one neuron, applied to each entry.
Symbol entrywise(const Term& formula) {
  return {replaced(spelled(formula, {Script::text}), "·", " ⊙ "),
          replaced(spelled(formula, {Script::tex}), R"(\cdot)", R"(\odot)")};
}

struct LayerBlocks {
  const StepTerms& terms;
  std::size_t layer;

  const Layer& shape() const { return terms.network().layers[layer]; }

  template <class EntryAt>
  Block column(Symbol symbol, EntryAt entry_at) const {
    return block_of(std::move(symbol), shape().neurons(), 1,
                    [&](std::size_t j, std::size_t) { return entry_at(j); });
  }
  Block signal(const Symbol& stem, Term (StepTerms::*entry)(std::size_t, std::size_t) const) const {
    return column(in_layer(stem, layer), [&](std::size_t j) { return (terms.*entry)(layer, j); });
  }
  Block sums() const { return signal({"z", "z"}, &StepTerms::sum); }
  Block outputs() const { return signal({"a", "a"}, &StepTerms::output); }
  Block deltas() const { return signal({"δ", R"(\delta)"}, &StepTerms::delta); }
  Block inputs() const {
    if (layer > 0) return LayerBlocks{terms, layer - 1}.outputs();
    return block_of({"x", "x"}, shape().inputs(), 1,
                    [&](std::size_t i, std::size_t) { return terms.input(0, i); });
  }

  // The weights or the biases, their gradients, or their new values.
  Block parameters(bool biases, Term (StepTerms::*entry)(const Parameter&) const = &StepTerms::weight) const {
    Symbol symbol = in_layer(biases ? Symbol{"b", "b"} : Symbol{"W", "W"}, layer);
    if (entry == &StepTerms::gradient) symbol = partial({"E", "E"}, symbol);
    if (entry == &StepTerms::new_weight) symbol = renewed(symbol);
    return block_of(symbol, shape().neurons(), biases ? 1 : shape().inputs(),
                    [&](std::size_t j, std::size_t i) {
                      return (terms.*entry)(biases ? Parameter{layer, j} : Parameter{layer, j, i});
                    });
  }
};

std::vector<MatrixEquation> forward_matrices(const LayerBlocks& blocks) {
  const Activation activation = blocks.shape().activation;
  const Symbol z = blocks.sums().symbol;
  const Symbol rule = activation == Activation::softmax
                          ? Symbol{"softmax(" + z.text + ")", R"(\mathrm{softmax}()" + z.tex + ")"}
                          : entrywise(activated(activation, named(z)));
  return {{blocks.sums(),
           {blocks.parameters(false), blocks.inputs(), operator_sign("+"), blocks.parameters(true)}},
          {blocks.outputs(), {rule}}};
}

std::vector<MatrixEquation> backward_matrices(const LayerBlocks& blocks) {
  const StepTerms& terms = blocks.terms;
  const std::size_t layer = blocks.layer;
  const Activation activation = blocks.shape().activation;
  const bool last = layer == terms.last_layer();
  const bool squared = terms.learning().loss == Loss::squared;
  MatrixEquation delta{blocks.deltas(), {}};
  if (last) {
    const Block targets = blocks.column({"t", "t"}, [&](std::size_t j) { return terms.target(j); });
    const Term total = sum_of(targets.rows.size(), [&](std::size_t j) { return terms.target(j); });
    if (terms.is_weighted() ||
        (activation == Activation::softmax && (squared || decimal_sum(total.value, -1) != 0)))
      return {};
    delta.formula = {blocks.outputs(), operator_sign("-"), targets};
  } else {
    const LayerBlocks above{terms, layer + 1};
    delta.formula = {transposed(above.parameters(false)), above.deltas()};
  }

  const auto slope = [&](const Term& net, const Term& output) {
    return slope_of(activation, net, output, flat_spot_term(terms.learning()));
  };
  const Symbol z = blocks.sums().symbol;
  const Term rule = slope(named(z), named(blocks.outputs().symbol));
  if ((last && !squared) || rule.operation == nullptr) return {delta};
  const Block slopes = blocks.column({"f′(" + z.text + ")", "f'(" + z.tex + ")"}, [&](std::size_t j) {
    return quantity({}, slope(terms.sum(layer, j), terms.output(layer, j)).value, false);
  });
  delta.formula.insert(delta.formula.begin(), Symbol{"(", R"(\Bigl()"});
  delta.formula.insert(delta.formula.end(), {Symbol{")", R"(\Bigr))"}, entrywise_times(), slopes});
  return {{slopes, {entrywise(rule)}, true}, delta};
}

std::vector<MatrixEquation> update_matrices(const LayerBlocks& blocks) {
  const Learning& learning = blocks.terms.learning();
  if (blocks.terms.batch_size() > 1 || !is_plain_descent(learning)) return {};
  const Term eta = eta_term(learning);
  std::vector<MatrixEquation> equations;
  for (const bool biases : {false, true}) {
    if (biases && learning.freeze_biases) break;
    const Block gradient = blocks.parameters(biases, &StepTerms::gradient);
    equations.push_back({gradient, {blocks.deltas()}});
    if (!biases) equations.back().formula.emplace_back(transposed(blocks.inputs()));
    equations.push_back({blocks.parameters(biases, &StepTerms::new_weight),
                         {blocks.parameters(biases), operator_sign("-"), eta, gradient}});
  }
  return equations;
}

}  // namespace

std::vector<MatrixEquation> matrix_equations(const StepTerms& terms, const Focus& focus) {
  if (terms.is_masked(0) || std::ranges::max(terms.network().widths()) > widest_matrix(terms.digits()))
    return {};
  const LayerBlocks blocks{terms, focus.layer};
  if (focus.phase == Focus::Phase::forward) return forward_matrices(blocks);
  if (focus.phase == Focus::Phase::backward) return backward_matrices(blocks);
  if (focus.phase == Focus::Phase::update) return update_matrices(blocks);
  return {};
}

}  // namespace mlpviz::algebra
