#include "commands/report/terminal_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/text.h"
#include "io/files/utf8.h"

namespace mlpviz {

std::string printable(std::string_view text) {
  std::string shown(text);
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
  return shown;
}

std::string aligned(const std::vector<TextRow>& rows, std::size_t left_columns, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], terminal_columns(row[k]));
  }
  std::string text;
  for (const TextRow& row : rows) {
    std::string line(indent);
    for (std::size_t k = 0; k < row.size(); ++k) {
      const std::string padding(widths[k] - terminal_columns(row[k]), ' ');
      line += (k < left_columns ? printable(row[k]) + padding : padding + printable(row[k])) + "  ";
    }
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string wrapped(std::string_view lead, const std::vector<std::string>& pieces) {
  constexpr std::size_t kLineWidth = 100;
  const std::size_t indent = terminal_columns(lead);
  std::string text(lead);
  std::size_t column = indent;
  for (const std::string& piece : pieces) {
    const std::size_t width = terminal_columns(piece);
    if (column > indent) {
      const bool fits = column + 1 + width <= kLineWidth;
      text += fits ? " " : "\n" + std::string(indent, ' ');
      column = fits ? column + 1 : indent;
    }
    text += printable(piece);
    column += width;
  }
  return text += '\n';
}

std::string wrapped_words(std::string_view lead, std::string_view text) {
  const std::vector<std::string_view> words = split(text, " ");
  return wrapped(lead, {words.begin(), words.end()});
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 ||
           std::string_view("_-+.,:/=@%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return fmt::format("'{}'", replaced(text, "'", R"('\'')"));
}

std::string flag_text(const Option& flag) {
  if (flag.value == "true") return "--" + flag.name;
  if (flag.value == "false") return "--no-" + flag.name;
  return fmt::format("--{} {}", flag.name, shell_word(flag.value));
}

}  // namespace mlpviz
