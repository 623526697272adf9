#include "io/data/formula_text.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace mlpviz {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_name_letter(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

}  // namespace

std::string with_names_replaced(std::string_view text,
                                const std::function<std::string(std::string_view, bool)>& replacement) {
  std::string result;
  while (!text.empty()) {
    std::size_t length = 1;
    if (is_digit(text[0])) {  // the e of 1e-5 is no name
      double ignored = 0;
      const char* const end = std::from_chars(text.data(), text.data() + text.size(), ignored).ptr;
      length = static_cast<std::size_t>(end - text.data());
      result += text.substr(0, length);
    } else if (is_name_letter(text[0])) {
      while (length < text.size() && is_name_letter(text[length])) ++length;
      result += replacement(text.substr(0, length), trimmed(text.substr(length)).starts_with('('));
    } else {
      result += text[0];
    }
    text.remove_prefix(length);
  }
  return result;
}

std::string formula_name(std::string_view column) {
  std::string name;
  bool gap = false;
  for (const char letter : column) {
    if (is_name_letter(letter)) {
      if (name.empty() ? is_digit(letter) : gap) name += '_';
      name += letter;
    }
    gap = !is_name_letter(letter);
  }
  return name;
}

std::string with_values(std::string_view text, const Parameters& parameters) {
  return with_names_replaced(text, [&](std::string_view name, bool is_called) {
    const auto found = parameters.find(std::string(name));
    if (is_called || found == parameters.end()) return std::string(name);
    const std::string value = exact_text(found->second);
    return found->second < 0 ? "(" + value + ")" : value;
  });
}

std::string without_noise(std::string_view text) {
  constexpr char kNormal = '\0';  // no formula has it
  const std::string marked = with_names_replaced(text, [](std::string_view name, bool is_called) {
    if (is_called && name == "normal") return std::string(1, kNormal);
    return std::string(is_called && name == "uniform" ? "avg" : name);
  });
  // normal(mean, deviation) becomes ((mean) + 0 * (deviation)).
  std::string result;
  std::vector<bool> in_normal{false};  // for each open bracket
  bool follows_normal = false;
  for (const char letter : marked) {
    if (letter == kNormal) {
      follows_normal = true;
    } else if (letter == '(') {
      in_normal.push_back(std::exchange(follows_normal, false));
      result += in_normal.back() ? "((" : "(";
    } else if (letter == ')' && in_normal.size() > 1) {
      result += in_normal.back() ? "))" : ")";
      in_normal.pop_back();
    } else {
      result += letter == ',' && in_normal.back() ? ") + 0 * (" : std::string(1, letter);
    }
  }
  return result;
}

bool mentions(std::string_view text, std::string_view name) {
  bool found = false;
  with_names_replaced(text, [&](std::string_view word, bool) {
    found = found || word == name;
    return std::string();
  });
  return found;
}

std::optional<std::string> margin_of_comparison(std::string_view text) {
  if (mentions(text, "and") || mentions(text, "or")) return std::nullopt;
  std::optional<std::size_t> place;
  int depth = 0;
  for (std::size_t k = 0; k < text.size(); ++k) {
    depth += (text[k] == '(' ? 1 : 0) - (text[k] == ')' ? 1 : 0);
    if (depth > 0) continue;
    if (text[k] == '<' || text[k] == '>') {
      if (place) return std::nullopt;
      place = k;
      if (text.substr(k + 1).starts_with('=')) ++k;
    } else if (std::string_view("&|?=").find(text[k]) != text.npos) {
      return std::nullopt;
    }
  }
  if (!place) return std::nullopt;
  std::string_view larger = text.substr(0, *place);
  std::string_view smaller = text.substr(*place + 1);
  if (smaller.starts_with('=')) smaller.remove_prefix(1);
  if (text[*place] == '<') std::swap(larger, smaller);
  return fmt::format("({}) - ({})", trimmed(larger), trimmed(smaller));
}

}  // namespace mlpviz
