#include "commands/explain/explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/numbers.h"

namespace mlpviz::algebra {
namespace {

Phrase network_phrase(const StepTerms& terms) {
  const Network& network = terms.network();
  Names activations;
  for (const Layer& layer : network.layers) activations.push_back(name_of(layer.activation));
  if (std::ranges::count(activations, activations.front()) == std::ssize(activations)) activations.resize(1);
  Phrase phrase{fmt::format("The network is {}, with {} neurons and {} loss. ",
                            fmt::join(network.widths(), "–"), listed(activations, "and"),
                            name_of(terms.learning().loss))};
  const Phrase rule = rule_phrase(terms);
  phrase.append_range(rule);
  return phrase;
}

Phrase delta_phrase(const StepTerms& terms) {
  const Term delta = named({"δ", R"(\delta)"});
  if (terms.by_matrices()) {
    const auto of_layer = [](const std::string& stem) { return named({stem + "⁽ˡ⁾", stem + "^{(l)}"}); };
    Phrase phrase{"Layer ",
                  named({"l", "l"}),
                  " has the weights ",
                  of_layer("W"),
                  ", with a row for each neuron, the biases ",
                  of_layer("b"),
                  ", the sums ",
                  of_layer("z"),
                  " and the outputs ",
                  of_layer("a"),
                  ". A delta ",
                  delta,
                  " is "};
    if (terms.is_perceptron())
      phrase.emplace_back("the output less its target");
    else
      phrase.emplace_back(named({"+∂E/∂z", R"(+\partial E / \partial z)"}));
    if (terms.has_formulas())
      phrase.insert(phrase.end(), {", and ", named({"⊙", R"(\odot)"}), " multiplies entry by entry"});
    return phrase;
  }
  Phrase phrase{"A neuron's delta ", delta, " is "};
  if (terms.is_perceptron()) {
    phrase.emplace_back("its target less its output");
  } else {
    phrase.emplace_back(-named({"∂E/∂net", R"(\partial E / \partial \mathrm{net})"}));
  }
  if (terms.has_formulas()) {
    phrase.insert(phrase.end(),
                  {", so that plain learning adds ",
                   named({"η", R"(\eta)"}) * delta * named({"input", R"(\mathrm{input})"}), " to a weight"});
  }
  phrase.emplace_back("; some books give the delta the opposite sign");
  return phrase;
}

Phrase convention_phrase(const StepTerms& terms, int digits) {
  Phrase phrase = delta_phrase(terms);
  phrase.insert(phrase.end(), {". A raised plus, as in ", named(renewed(terms.stem({0, 0, 0}))),
                               ", marks a value after the step. "});
  // No formula tells whether the error is halved.
  if (!terms.has_formulas() && terms.learning().loss == Loss::squared)
    phrase.emplace_back("The error is half the sum of the squared misses. ");
  phrase.emplace_back(
      terms.is_exercise()
          ? fmt::format("Fill in the blanks, to {} significant digits.", digits)
          : fmt::format("Numbers are shown to {} significant digits, and carried with more.", digits));
  return phrase;
}

// Says which column each input and output stands for, where the names differ.
Phrase legend_phrase(const StepTerms& terms, const Coding& coding) {
  Phrase phrase;
  const auto add = [&](const Term& term, const std::string& name) {
    if (name.empty() || name == term.symbol.text) return;
    phrase.insert(phrase.end(), {phrase.empty() ? "In the data, " : ", ", term, " is “" + name + "”"});
  };
  const Names inputs = input_neuron_names(coding);
  for (std::size_t k = 0; k < inputs.size(); ++k) add(terms.input(0, k), inputs[k]);
  const std::size_t outputs = terms.network().outputs();
  for (std::size_t k = 0; k < outputs; ++k)
    add(terms.output(terms.last_layer(), k),
        outputs == coding.classes.size() ? coding.classes[k] : coding.targets[k].name);
  if (!phrase.empty()) phrase.emplace_back(".");
  const auto scaled = [](const Column& column) { return column.scaling != Scaling{}; };
  if (std::ranges::any_of(coding.inputs, scaled) || std::ranges::any_of(coding.targets, scaled))
    phrase.emplace_back(std::string(phrase.empty() ? "" : " ") +
                        "The values are scaled, as the network sees them.");
  return phrase;
}

// A row for each pattern of the batch, and a column for each of the terms that `add_terms` gives.
template <class AddTerms>
Grid pattern_grid(const StepTerms& terms, AddTerms add_terms) {
  Grid grid{{{"pattern"}}};
  for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern) {
    const StepTerms one = terms.at(pattern);
    grid.push_back({{one.is_own_pattern() ? "given" : std::to_string(one.pattern_number())}});
    const auto add = [&](const Term& term) {
      if (pattern == 0) grid.front().push_back({term});
      grid.back().push_back({ValueOf{term}});
    };
    add_terms(one, add);
  }
  return grid;
}

std::vector<Grid> pattern_grids(const StepTerms& terms) {
  const Network& network = terms.network();
  std::vector<Grid> grids{pattern_grid(terms, [&](const StepTerms& one, const auto& add) {
    for (std::size_t k = 0; k < network.inputs(); ++k) add(one.input(0, k));
    for (std::size_t k = 0; k < network.outputs(); ++k) add(one.target(k));
    if (one.is_weighted()) add(one.class_weight());
  })};
  for (std::size_t layer = 0; terms.is_masked(layer); ++layer) {
    grids.push_back(pattern_grid(terms, [&](const StepTerms& one, const auto& add) {
      for (std::size_t k = 0; k < network.layers[layer].neurons(); ++k) add(one.mask(layer, k));
    }));
  }
  return grids;
}

// A row for each neuron, and a column for each of its parameters.
template <class TermOf>
Grid parameter_grid(const StepTerms& terms, std::size_t layer, Phrase corner, TermOf term_of) {
  Grid grid{{std::move(corner)}};
  for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
    grid.push_back({{"to ", terms.output(layer, neuron)}});
    for (const Parameter& parameter : terms.parameters(layer, neuron)) {
      grid.back().push_back({ValueOf{term_of(parameter)}});
      if (neuron > 0) continue;
      grid.front().push_back(parameter.input ? Phrase{"from ", terms.input(layer, *parameter.input)}
                                             : Phrase{terms.uses_thresholds() ? "threshold " : "bias ",
                                                      named(terms.stem(parameter))});
    }
  }
  return grid;
}

NetworkDrawing drawing_of(const StepTerms& terms) {
  NetworkDrawing drawing(1);
  for (std::size_t k = 0; k < terms.network().inputs(); ++k) drawing[0].push_back({terms.input(0, k)});
  for (std::size_t layer = 0; layer <= terms.last_layer(); ++layer) {
    std::vector<DrawnNeuron>& tier = drawing.emplace_back();
    for (std::size_t neuron = 0; neuron < terms.network().layers[layer].neurons(); ++neuron) {
      DrawnNeuron drawn{terms.output(layer, neuron)};
      for (std::size_t k = 0; k < terms.network().layers[layer].inputs(); ++k)
        drawn.weights.push_back(terms.weight({layer, neuron, k}));
      drawn.bias = quantity(terms.stem({layer, neuron}), terms.weight({layer, neuron}).value, true);
      tier.push_back(std::move(drawn));
    }
  }
  return drawing;
}

// Leaves a blank for each result, and nothing that tells how to get it.
void drop_formulas(Section& section) {
  section.remark.clear();
  Equations blanks;
  for (const Equations& group : section.groups) {
    for (const Equation& equation : group) {
      if (!equation.helper) blanks.push_back({equation.result});
    }
  }
  if (!blanks.empty()) section.groups = {blanks};
  std::erase_if(section.matrices, [](const MatrixEquation& equation) { return equation.helper; });
  for (MatrixEquation& equation : section.matrices) equation.formula.clear();
}

Section given_section(const StepTerms& terms, const ExplanationSettings& explanation) {
  Section section{terms.focus(Focus::Phase::given), "Given"};
  section.tables = pattern_grids(terms);
  if (!terms.starts_given()) {
    section.remark = {"The weights are those after the last step."};
    return section;
  }
  if (terms.is_exercise()) section.drawing = drawing_of(terms);
  const Epoch epoch = terms.step().trace.epoch;
  section.remark = {epoch == 0 ? "The weights are those from which training starts."
                               : fmt::format("The weights are those after epoch {}.", grouped_text(epoch))};
  if (explanation.pattern) section.remark.emplace_back(" Earlier patterns of the epoch are skipped.");
  const std::vector<MemorySlot> slots = printed_memory(terms.learning());
  for (std::size_t layer = 0; layer <= terms.last_layer(); ++layer) {
    section.tables.push_back(
        parameter_grid(terms, layer, {"weights"}, [&](const Parameter& each) { return terms.weight(each); }));
    for (std::size_t slot = 0; epoch > 0 && slot < slots.size(); ++slot) {
      section.tables.push_back(
          parameter_grid(terms, layer, {named(slots[slot].stem)},
                         [&](const Parameter& each) { return memory_terms(terms, each)[slot]; }));
    }
  }
  return section;
}

// A batch has a chapter for each pattern, and one for the update.
void add_step(Sheet& sheet, const StepTerms& terms, const ExplanationSettings& explanation,
              std::size_t training_patterns) {
  const Section given = given_section(terms, explanation);
  const auto begin_chapter = [&](const std::string& subject) {
    sheet.chapters.push_back({fmt::format("Step {}: {}", given.focus.step + 1, subject), {}});
  };
  const auto add = [&](Section section) {
    if (terms.by_matrices())
      section.matrices = matrix_equations(terms.at(section.focus.pattern), section.focus);
    if (!section.matrices.empty()) section.groups.clear();
    if (!sheet.formulas && section.focus.phase != Focus::Phase::given) drop_formulas(section);
    sheet.chapters.back().sections.push_back(std::move(section));
  };
  const bool batched = terms.batch_size() > 1;

  begin_chapter(batched                  ? fmt::format("a batch of {} patterns", terms.batch_size())
                : terms.is_own_pattern() ? "the given pattern"
                                         : fmt::format("pattern {}", terms.pattern_number()));
  add(given);
  for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern) {
    const StepTerms one = terms.at(pattern);
    if (batched) begin_chapter(fmt::format("pattern {}", one.pattern_number()));
    for (std::size_t layer = 0; layer <= one.last_layer(); ++layer) add(forward_section(one, layer));
    add(error_section(one));
    for (std::size_t layer = one.last_layer() + 1; layer-- > 0;) add(backward_section(one, layer));
  }
  if (batched) begin_chapter("the update");
  for (std::size_t layer = terms.last_layer() + 1; layer-- > 0;) add(update_section(terms, layer));
  add(result_section(terms, training_patterns));
}

}  // namespace

Sheet explanation_of(const Walkthrough& walk, const Settings& settings, const Dataset& dataset) {
  const auto digits = static_cast<int>(settings.explanation.digits);
  const StepTerms first(walk, 0, settings.learning, settings.explanation);
  Sheet sheet{settings.pictures.title,       {network_phrase(first)},      {}, digits,
              settings.explanation.exercise, settings.explanation.formulas};
  if (Phrase legend = legend_phrase(first, dataset.coding); !legend.empty())
    sheet.introduction.push_back(std::move(legend));
  sheet.introduction.push_back(convention_phrase(first, digits));
  for (std::size_t step = 0; step < walk.steps.size(); ++step)
    add_step(sheet, StepTerms(walk, step, settings.learning, settings.explanation), settings.explanation,
             dataset.train.size());
  return sheet;
}

}  // namespace mlpviz::algebra
