#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace mlpviz {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t changed = diagonal + (letter == to[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({changed, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == text.npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != text.npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    parts.push_back(trimmed(text.substr(0, end)));
    if (end == text.npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
  std::string text;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k > 0) text += k + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += items[k];
  }
  return text;
}

std::string suggestion(std::string_view typed, std::span<const std::string> names) {
  std::size_t nearest = std::min<std::size_t>(typed.size() / 3, 2) + 2;
  std::string text;
  for (const std::string& name : names) {
    if (typed.size() > name.size() + nearest) continue;
    const std::size_t distance = edit_distance(lowercase(typed), lowercase(name));
    if (distance < nearest && distance < name.size()) {
      nearest = distance;
      text = fmt::format(" Did you mean '{}'?", name);
    }
  }
  return text;
}

}  // namespace mlpviz
