#include <fmt/format.h>

#include <algorithm>

#include "commands/explain/sheet.h"
#include "commands/report/terminal_text.h"
#include "io/files/utf8.h"

// A sheet's network, drawn with characters and in TikZ.
namespace mlpviz::algebra {
namespace {

// One neuron with the links into it. Its bias comes last.
std::vector<TextRow> fan_rows(const DrawnNeuron& neuron, const std::vector<DrawnNeuron>& sources,
                              const Sheet& sheet) {
  std::vector<TextRow> rows;
  rows.reserve(sources.size());
  for (std::size_t k = 0; k < sources.size(); ++k)
    rows.push_back({sources[k].output.symbol.text, value_text(neuron.weights[k], sheet, Script::text)});
  if (neuron.bias) rows.push_back({neuron.bias->symbol.text, value_text(*neuron.bias, sheet, Script::text)});
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const bool middle = k == (rows.size() - 1) / 2;
    const char* const joint = k == 0 ? (middle ? "┬" : "┐") : k + 1 == rows.size() ? "┘" : middle ? "┼" : "┤";
    rows[k].push_back(middle ? fmt::format("{}─→ ({})", joint, neuron.output.symbol.text) : joint);
  }
  return rows;
}

std::vector<std::string> layer_lines(const NetworkDrawing& drawing, std::size_t tier, const Sheet& sheet) {
  std::vector<TextRow> rows;
  for (const DrawnNeuron& neuron : drawing[tier]) {
    if (!rows.empty()) rows.push_back({"", "", ""});
    for (TextRow& row : fan_rows(neuron, drawing[tier - 1], sheet)) rows.push_back(std::move(row));
  }
  std::size_t widest_name = 0;
  std::size_t widest_link = 0;
  for (const TextRow& row : rows) {
    widest_name = std::max(widest_name, terminal_columns(row[0]));
    widest_link = std::max(widest_link, row[1].size());
  }
  std::vector<std::string> lines;
  for (const TextRow& row : rows) {
    const std::string indent(widest_name - terminal_columns(row[0]), ' ');
    lines.push_back(row[0].empty() ? ""
                                   : fmt::format("{}{} ──{:─^{}}──{}", indent, row[0], " " + row[1] + " ",
                                                 widest_link + 2, row[2]));
  }
  return lines;
}

}  // namespace

std::string drawing_text(const NetworkDrawing& drawing, const Sheet& sheet) {
  constexpr std::size_t kLayersSideBySide = 2;
  std::string text;
  for (std::size_t first = 1; first < drawing.size(); first += kLayersSideBySide) {
    std::vector<std::vector<std::string>> layers;
    std::size_t height = 0;
    for (std::size_t tier = first; tier < std::min(first + kLayersSideBySide, drawing.size()); ++tier)
      height = std::max(height, layers.emplace_back(layer_lines(drawing, tier, sheet)).size());
    std::vector<TextRow> rows(height, TextRow(layers.size()));
    for (std::size_t column = 0; column < layers.size(); ++column) {
      const std::vector<std::string>& lines = layers[column];
      for (std::size_t k = 0; k < lines.size(); ++k)
        rows[(height - lines.size()) / 2 + k][column] = lines[k] + "    ";
    }
    text += (text.empty() ? "" : "\n") + aligned(rows, layers.size());
  }
  return text;
}

std::string drawing_tikz(const NetworkDrawing& drawing, const Sheet& sheet) {
  constexpr std::size_t kWidestWithWeights = 4;
  constexpr double kTierSpacing = 5.5;  // in centimetres, as are the others
  constexpr double kMostHeight = 8;
  std::size_t widest = 0;
  for (const std::vector<DrawnNeuron>& tier : drawing) widest = std::max(widest, tier.size());
  const bool labelled = widest <= kWidestWithWeights;
  const double pitch = labelled ? 2.3 : 1.1;
  const double scale = std::min(1.0, kMostHeight / (pitch * static_cast<double>(widest - 1) + 1));
  const auto number = [&](const Term& term) { return value_text(term, sheet, Script::tex); };

  std::string neurons;
  std::string links;
  std::string labels;  // last, so that no link crosses one
  for (std::size_t tier = 0; tier < drawing.size(); ++tier) {
    const auto count = static_cast<double>(drawing[tier].size());
    for (std::size_t k = 0; k < drawing[tier].size(); ++k) {
      const DrawnNeuron& neuron = drawing[tier][k];
      const std::string node = fmt::format("n{}-{}", tier, k);
      neurons += fmt::format("\\node[neuron] ({}) at ({:.2f}, {:.2f}) {{${}$}};\n", node,
                             kTierSpacing * static_cast<double>(tier),
                             pitch * ((count - 1) / 2 - static_cast<double>(k)), neuron.output.symbol.tex);
      if (neuron.bias && labelled)
        labels += fmt::format("\\node[number, below=2pt] at ({}.south) {{${} = {}$}};\n", node,
                              neuron.bias->symbol.tex, number(*neuron.bias));
      for (std::size_t source = 0; source < neuron.weights.size(); ++source) {
        const std::string link = fmt::format("(n{}-{}) --", tier - 1, source);
        links += fmt::format("\\draw[-latex] {} ({});\n", link, node);
        // Nearer to its start than any crossing of two links.
        if (labelled)
          labels += fmt::format("\\path {} node[number, pos={:.2f}] {{${}$}} ({});\n", link,
                                0.9 / (count + 1), number(neuron.weights[source]), node);
      }
    }
  }
  return fmt::format(
      "\\begin{{tikzpicture}}[scale={:.2f}, transform shape,\n"
      "  neuron/.style={{circle, draw, thick, minimum size=9mm, inner sep=0pt}},\n"
      "  number/.style={{fill=white, inner sep=1.5pt, font=\\small}}]\n{}{}{}\\end{{tikzpicture}}",
      scale, neurons, links, labels);
}

}  // namespace mlpviz::algebra
