#include "io/table/table_layout.h"

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/cells.h"
#include "io/table/dates.h"
#include "io/table/heading.h"
#include "io/table/other_formats.h"
#include "io/table/records.h"
#include "io/table/sample.h"

namespace mlpviz {
namespace {

// Excel's own hint, a first line such as "sep=;".
std::optional<char> announced_separator(std::string_view text) {
  const bool is_hint = text.size() > 5 && lowercase(text.substr(0, 4)) == "sep=" && text[5] == '\n';
  return is_hint ? std::optional(text[4]) : std::nullopt;
}

// 1,5 and 1.5 each read in one way only, and vote; 1,500 reads in both, and between semicolons so does 1.500.
char find_decimal(const TableLayout& layout, const TableFormat& trained) {
  constexpr std::size_t kEnoughVotes = 2000;
  const char separator = *layout.format.separator;
  const auto has = [&](char letter) { return layout.body.contains(letter); };
  const bool is_like_trained = trained.separator == separator && trained.decimal;
  const char usual = is_like_trained ? *trained.decimal : '.';
  if (!has(separator == ',' ? '"' : ',') && !((separator == ';' || usual == ',') && has('.'))) return '.';
  std::size_t for_point = 0;
  std::size_t for_comma = 0;
  std::size_t cells_seen = 0;
  std::optional<std::string> doubt;
  bool comma_in_doubt = false;
  RecordReader reader(layout.body, separator, layout.comments, layout.first_line);
  while (for_point + for_comma < kEnoughVotes && cells_seen < 100 * kEnoughVotes && reader.next()) {
    for (std::size_t k = 0; k < reader.cells().size(); ++k) {
      const std::string_view cell = reader.cells()[k];
      if (separator == ',' || for_point + for_comma > 0) ++cells_seen;
      if (cell.find_first_of(".,") == cell.npos) continue;
      const bool with_point = number_in(cell, '.').has_value();
      const bool is_comma = cell.contains(',');
      const bool with_comma = number_in(cell, ',') && !(with_point && is_comma && cell.starts_with('$'));
      if (with_point != with_comma) ++(with_point ? for_point : for_comma);
      if (!with_point || !with_comma) continue;
      comma_in_doubt = comma_in_doubt || is_comma;
      if (!doubt && (is_comma || separator == ';'))
        doubt = fmt::format("line {}, column {}: the {} in {}", reader.line(), k + 1,
                            is_comma ? "comma" : "point", quoted_cell(cell));
    }
  }
  if (for_point + for_comma > 0) return for_comma > for_point ? ',' : '.';
  if (is_like_trained || !doubt) return usual;
  if (separator == ';' && comma_in_doubt) return ',';  // which is why the file has semicolons
  refuse("{} could mark decimals or thousands; give --decimal , or --decimal .", *doubt);
}

std::string_view without_first_lines(std::string_view text, std::uint64_t count) {
  for (; count > 0 && !text.empty(); --count)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

// A file of a network's only input has no separator, though its cells may hold commas and blanks.
bool holds_only_input(std::string_view text, const TableFormat& format, const Coding& trained) {
  if (trained.inputs.size() != 1 || !trained.format.separator) return false;
  const TableSample sample = sample_of(text, *trained.format.separator, format.comments);
  if (sample.width != 1 || sample.records.back().cells.empty()) return false;
  const std::string& cell = sample.records.back().cells[0];
  return number_in(cell, format.decimal.value_or(trained.format.decimal.value_or('.'))) || days_in(cell) ||
         means_missing(cell) || std::ranges::contains(trained.inputs[0].categories, cell);
}

}  // namespace

std::vector<std::string> different_names(std::span<const std::string> given_names, std::size_t width) {
  std::vector<std::string> names;
  std::unordered_map<std::string, std::size_t> uses;
  for (std::size_t k = 0; k < width; ++k) {
    std::string given = k < given_names.size() ? given_names[k] : "";
    with_context(fmt::format("the name of column {}", k + 1), [&] { check_utf8(given); });
    given = tidied(given);
    if (given.empty()) given = placeholder_name(k);
    std::string name = given;
    while (uses[name]++ > 0) name = fmt::format("{}_{}", given, name == given ? uses[given] : ++uses[given]);
    names.push_back(name);
  }
  return names;
}

TableLayout find_layout(std::string_view text, const TableFormat& format, const Coding& trained) {
  const auto hint = announced_separator(text);
  auto separator = format.separator ? format.separator : hint;
  const std::uint64_t skipped = std::max<std::uint64_t>(format.skip_lines.value_or(0), hint ? 1 : 0);
  text = without_first_lines(text, skipped);
  if (!separator && holds_only_input(text, format, trained)) separator = trained.format.separator;
  if (!separator) refuse_other_data_formats(text);
  TableSample sample = separator ? sample_of(text, *separator, format.comments)
                                 : best_sample_of(text, trained.format.separator, format.comments);
  for (Record& record : sample.records) {
    record.line += skipped;
    record.next_line += skipped;
  }
  if (sample.records.empty()) refuse("the table is empty");
  if (sample.width == 0) refuse("line {}: the quotes do not pair up", sample.records[0].line);
  if (sample.width > kMostColumns)
    refuse("{} columns are more than the limit of {}", grouped_text(sample.width),
           grouped_text(kMostColumns));

  const TableHeading heading = find_heading(text, sample, format, trained);
  if (heading.first_row >= sample.records.size()) refuse("the table has column names but no rows");
  TableLayout layout{format, sample.comments, different_names(heading.names.value_or(Names()), sample.width),
                     text,   skipped + 1,     {}};
  layout.format.separator = sample.separator;
  layout.format.header = heading.names.has_value();
  if (const bool names_are_a_comment = heading.names && heading.first_row == heading.title_records;
      names_are_a_comment) {
    layout.body = text.substr(sample.records[heading.first_row].offset);
    layout.first_line = sample.records[heading.first_row].line;
  } else if (heading.first_row > 0) {
    layout.body = text.substr(sample.records[heading.first_row - 1].next_offset);
    layout.first_line = sample.records[heading.first_row - 1].next_line;
  }
  if (!format.decimal) layout.format.decimal = find_decimal(layout, trained.format);
  if (heading.title_records > 0)
    layout.notes.push_back(
        fmt::format("Passed over what stands above line {} as a title; --skip-lines 0 reads it.",
                    sample.records[heading.title_records].line));
  return layout;
}

}  // namespace mlpviz
