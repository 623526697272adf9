#include "data/sample.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "data/cells.h"
#include "data/records.h"

namespace mlpviz {
namespace {

constexpr std::size_t kSampledRecords = 400;
constexpr std::size_t kSampledBytes = 1 << 18;
constexpr std::size_t kFewestSampledRecords = 4;

std::vector<Record> first_records(std::string_view text, char separator, bool hash_is_text) {
  std::vector<Record> records;
  RecordReader reader(text, separator, hash_is_text);
  while (records.size() < kSampledRecords && reader.next()) {
    records.push_back({{reader.cells().begin(), reader.cells().end()}, reader.line(), reader.offset()});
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

// Colours such as #ff8800 in the first column, as against a few rows that were commented out.
bool rows_begin_with_hash(const std::vector<Record>& records) {
  const auto hashed = std::ranges::count_if(records, [](const Record& record) {
    if (record.cells.size() < 2) return false;
    const std::string& cell = record.cells[0];
    return cell.size() > 1 && cell[0] == '#' && cell.find_first_of(" #", 1) == cell.npos;
  });
  return static_cast<std::size_t>(hashed) * 4 >= records.size() * 3 && hashed > 1;
}

double plausibility(const TableSample& sample) {
  if (sample.width < 2) return 0;
  double score = 0;
  for (const Record& record : sample.records) {
    if (!has_width(record.cells, sample.width)) continue;
    const auto numbers = std::ranges::count_if(record.cells, looks_like_number);
    score += 1 + static_cast<double>(numbers) / static_cast<double>(sample.width);
  }
  const bool is_one_name_with_blanks = sample.separator == ' ' && score <= 1 && sample.records.size() > 1;
  return is_one_name_with_blanks ? 0 : score / static_cast<double>(sample.records.size());
}

}  // namespace

TableSample sample_of(std::string_view text, char separator) {
  TableSample sample{separator, true, 0, first_records(text, separator, true)};
  sample.hash_is_text = rows_begin_with_hash(sample.records);
  if (!sample.hash_is_text) sample.records = first_records(text, separator, false);
  sample.width = usual_width(sample.records);
  return sample;
}

TableSample best_sample_of(std::string_view text) {
  TableSample best = sample_of(text, '\t');
  double best_score = plausibility(best);
  for (const char separator : {';', '|', ',', ' '}) {
    TableSample sample = sample_of(text, separator);
    const double score = plausibility(sample);
    // Names and dates hold blanks, so blanks must do clearly better than a true separator.
    const bool is_better = score > best_score * (separator == ' ' ? 1.1 : 1);
    const bool drops_final_separators = best_score == 0 && !best.records.empty() && separator != ' ' &&
                                        !sample.records.empty() && sample.records.back().cells.size() > 1;
    if (is_better || drops_final_separators) {
      best = std::move(sample);
      best_score = score;
    }
  }
  return best;
}

}  // namespace mlpviz
