#include "io/data/spelling.h"

#include <fmt/format.h>
#include <glib.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/base/text.h"
#include "io/data/profile.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

// People write yes, Yes and YES; a capital after a small letter is put there on purpose.
bool has_inner_capital(std::string_view word) {
  return std::ranges::adjacent_find(word, [](char before, char letter) {
           return g_ascii_islower(before) && g_ascii_isupper(letter);
         }) != word.end();
}

// Such as the genotypes AA, Aa and aa, but not the usual answers of a form.
bool holds_short_codes(const Vocabulary& vocabulary) {
  static constexpr std::array<std::string_view, 7> kAnswers{"y", "n", "t", "f", "m", "no", "ok"};
  const auto is_short = [](const std::string& word) { return word.size() <= 2; };
  const auto is_answer = [](const std::string& word) {
    return std::ranges::contains(kAnswers, folded(word));
  };
  return std::ranges::all_of(vocabulary.words(), is_short) &&
         !std::ranges::all_of(vocabulary.words(), is_answer);
}

std::string first_few(std::vector<std::string> items) {
  if (items.size() > 4) items = {items[0], items[1], items[2], "more like them"};
  return listed(items, "and");
}

}  // namespace

void unify_spellings(TableColumn& column, std::optional<bool> ignore_case, Notes& notes) {
  const Vocabulary& vocabulary = column.vocabulary;
  if (ignore_case == false || column.is_nominal || vocabulary.size() > Vocabulary::kMostWords) return;
  std::map<std::string, std::vector<std::uint32_t>> groups;
  for (std::uint32_t word = 1; word <= vocabulary.size(); ++word)
    groups[folded(vocabulary.word(word))].push_back(word);
  if (groups.size() == vocabulary.size()) return;

  const bool short_codes = holds_short_codes(vocabulary);
  const auto is_code = [&](std::uint32_t word) {
    return short_codes || has_inner_capital(vocabulary.word(word));
  };
  const auto shown = [&](std::uint32_t word) { return quoted_cell(vocabulary.word(word)); };
  const std::vector<std::size_t> uses = uses_of_words(column);
  std::vector<std::uint32_t> unified(uses.size());
  std::iota(unified.begin(), unified.end(), 0);
  std::vector<std::string> joined;
  std::vector<std::string> apart;
  for (const auto& group : groups) {
    const std::vector<std::uint32_t>& spellings = group.second;
    const bool joins = ignore_case.has_value() || std::ranges::none_of(spellings, is_code);
    const std::uint32_t commonest =
        std::ranges::max(spellings, {}, [&](std::uint32_t word) { return uses[word]; });
    for (const std::uint32_t word : spellings) {
      if (word == commonest) continue;
      if (joins) unified[word] = commonest;
      (joins ? joined : apart).push_back(shown(word) + (joins ? " as " : " from ") + shown(commonest));
    }
  }
  for (std::uint32_t& word : column.words) word = unified[word];
  const std::string name = quoted_cell(column.name);
  if (!joined.empty())
    notes.push_back(
        fmt::format("In column {}, read {}; --no-ignore-case keeps them apart.", name, first_few(joined)));
  if (!apart.empty())
    notes.push_back(fmt::format("In column {}, told {}; --ignore-case joins them.", name, first_few(apart)));
}

}  // namespace mlpviz
