#include "io/table/sample.h"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

#include "core/base/error.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

constexpr std::size_t kSampledRecords = 400;
constexpr std::size_t kSampledBytes = 1 << 18;
constexpr std::size_t kFewestSampledRecords = 4;

std::vector<Record> first_records(std::string_view text, char separator, CommentRule comments) {
  std::vector<Record> records;
  RecordReader reader(text, separator, comments);
  while (records.size() < kSampledRecords && reader.next()) {
    records.push_back({{reader.cells().begin(), reader.cells().end()},
                       reader.line(),
                       reader.offset(),
                       reader.next_line(),
                       reader.next_offset(),
                       reader.is_marked()});
    if (records.size() >= kFewestSampledRecords && reader.offset() - records[0].offset > kSampledBytes) break;
  }
  return records;
}

std::size_t usual_width(const std::vector<Record>& records) {
  std::map<std::size_t, std::size_t> votes;  // by the count of cells; a title or a flawed record weighs less
  for (const Record& record : records)
    votes[record.cells.size()] += std::min<std::size_t>(record.cells.size(), 2);
  const auto usual = std::max_element(votes.rbegin(), votes.rend(),
                                      [](const auto& a, const auto& b) { return a.second < b.second; });
  std::size_t width = 0;
  for (const Record& record : records) {
    if (record.cells.size() != usual->first) continue;
    std::size_t filled = record.cells.size();
    while (filled > width && record.cells[filled - 1].empty()) --filled;
    width = filled;
  }
  return width;
}

bool begins_with_numbers(const std::vector<Record>& records) {
  std::ptrdiff_t lead_of_numbers = 0;
  for (const Record& record : std::span(records).subspan(records.size() / 2)) {
    if (!record.cells.empty() && !means_missing(record.cells[0]))
      lead_of_numbers += looks_like_number(record.cells[0]) ? 1 : -1;
  }
  return lead_of_numbers > 0;
}

CommentRule comment_rule_for(std::string_view text, char separator, std::optional<bool> has_comments) {
  using Kind = CommentRule::Kind;
  if (has_comments) return {*has_comments ? Kind::comment : Kind::row};
  std::vector<Record> records = first_records(text, separator, {Kind::row_if_it_fits});
  const auto is_plain_row = [](const Record& record) { return !record.is_marked && record.cells.size() > 1; };
  if (std::ranges::any_of(records, is_plain_row)) std::erase_if(records, std::mem_fn(&Record::is_marked));
  const std::size_t width = usual_width(records);
  return width < 2 || begins_with_numbers(records) ? CommentRule{Kind::comment}
                                                   : CommentRule{Kind::row_if_it_fits, width};
}

// The records that have the table's width, and the numbers in them.
struct Regularity {
  std::size_t records = 0;
  std::size_t numbers = 0;
};

Regularity regularity_of(const TableSample& sample) {
  Regularity found;
  for (const Record& record : sample.records) {
    if (sample.width < 2 || !has_width(record.cells, sample.width)) continue;
    ++found.records;
    found.numbers += static_cast<std::size_t>(std::ranges::count_if(record.cells, looks_like_number));
  }
  return found;
}

double plausibility(const TableSample& sample, const Regularity& found) {
  if (found.records == 0) return 0;
  const double score = static_cast<double>(found.records) +
                       static_cast<double>(found.numbers) / static_cast<double>(sample.width);
  const bool is_one_name_with_blanks = sample.separator == ' ' && score <= 1 && sample.records.size() > 1;
  return is_one_name_with_blanks ? 0 : score / static_cast<double>(sample.records.size());
}

}  // namespace

TableSample sample_of(std::string_view text, char separator, std::optional<bool> has_comments) {
  const CommentRule comments = comment_rule_for(text, separator, has_comments);
  TableSample sample{separator, comments, 0, first_records(text, separator, comments)};
  sample.width = usual_width(sample.records);
  return sample;
}

TableSample best_sample_of(std::string_view text, std::optional<char> likely_separator,
                           std::optional<bool> has_comments) {
  TableSample best = sample_of(text, likely_separator.value_or('\t'), has_comments);
  Regularity most = regularity_of(best);
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (separator == best.separator) continue;
    TableSample sample = sample_of(text, separator, has_comments);
    const Regularity found = regularity_of(sample);
    const double best_score = plausibility(best, most);
    // Cut at its decimal comma, "1,5;a;b" has a larger share of numbers, but no more of them.
    if (separator == ',' && best_score > 0 && found.records <= most.records && found.numbers <= most.numbers)
      continue;
    // Names and dates hold blanks, so blanks must do clearly better than a true separator.
    const bool is_better = plausibility(sample, found) > best_score * (separator == ' ' ? 1.1 : 1);
    const bool keeps_decimal_commas = best.separator == ',' && found.records > most.records &&
                                      found.numbers >= most.numbers && most.numbers > 0;
    const bool drops_final_separators = best_score == 0 && !best.records.empty() && separator != ' ' &&
                                        !sample.records.empty() && sample.records.back().cells.size() > 1;
    if (is_better || keeps_decimal_commas || drops_final_separators) {
      best = std::move(sample);
      most = found;
    }
  }
  return best;
}

}  // namespace mlpviz
