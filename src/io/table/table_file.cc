#include "io/table/table_file.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/files/glib_text.h"
#include "io/files/gzip.h"
#include "io/table/arff.h"
#include "io/table/cells.h"
#include "io/table/table_body.h"
#include "io/table/table_layout.h"
#include "io/table/totals.h"

namespace mlpviz {
namespace {

void refuse_other_kinds_of_file(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    refuse("this is a workbook or an archive, not text; save the sheet as CSV");
  if (bytes.starts_with("\0\0\x08"sv))
    refuse("this is an IDX file; name the folder that holds it and its labels");
}

bool is_utf8(const TableFormat& format) { return name_key(format.encoding.value_or("UTF-8")) == "utf8"; }

std::string converted(std::string_view bytes, const std::string& encoding, const std::string& to) {
  gsize read = 0;
  gsize written = 0;
  GError* error = nullptr;
  const GlibText text(g_convert(bytes.data(), static_cast<gssize>(bytes.size()), to.c_str(), encoding.c_str(),
                                &read, &written, &error),
                      g_free);
  const bool is_unknown = g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION) != 0;
  g_clear_error(&error);
  if (is_unknown) refuse("--encoding: '{}' is unknown; iconv --list shows the names", encoding);
  if (!text || read < bytes.size()) refuse("byte {} is not {} text; check --encoding", read + 1, encoding);
  return {text.get(), written};
}

void unify_line_ends(std::string& text) {
  std::size_t end = text.find('\r');
  if (end == text.npos) return;
  for (std::size_t at = end; at < text.size();) {
    const std::size_t next = std::min(text.find('\r', ++at), text.size());
    if (text[at] != '\n') text[end++] = '\n';
    std::char_traits<char>::move(&text[end], &text[at], next - at);
    end += next - at;
    at = next;
  }
  text.resize(end);
}

// The rest is checked word by word, which spares the numbers.
void check_first_lines(std::string_view text) {
  constexpr std::size_t kCheckedBytes = 1 << 16;
  for (std::size_t at = 0, line = 1; at < std::min(text.size(), kCheckedBytes); ++line) {
    const std::size_t end = std::min(text.find('\n', at), text.size());
    with_context(fmt::format("line {}", line), [&] { check_utf8(text.substr(at, end - at)); });
    at = end + 1;
  }
}

// UTF-8 with \n line ends. It lies in `bytes`.
std::string_view text_in_file(std::string& bytes, const TableFormat& format) {
  if (is_gzip(bytes)) bytes = gunzip(bytes, kMostDataBytes);
  refuse_other_kinds_of_file(bytes);
  if (!is_utf8(format)) bytes = converted(bytes, *format.encoding, "UTF-8");
  unify_line_ends(bytes);
  std::string_view text = bytes;
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  check_first_lines(text);
  return text;
}

}  // namespace

TableFormat with_inherited(TableFormat format, const TableFormat& trained) {
  for (const std::string& word : trained.missing) {
    if (!std::ranges::contains(format.missing, word)) format.missing.push_back(word);
  }
  if (format.not_missing.empty()) format.not_missing = trained.not_missing;
  if (!format.encoding) format.encoding = trained.encoding;
  if (!format.comments) format.comments = trained.comments;
  if (!format.totals) format.totals = trained.totals;
  return format;
}

Table parse_table(std::string bytes, const TableFormat& given, const Coding& trained, std::size_t threads) {
  const TableFormat format = with_inherited(given, trained.format);
  const std::string_view text = text_in_file(bytes, format);
  Table table = !format.separator && is_arff(text) ? read_arff(text, format, threads)
                                                   : read_body(find_layout(text, format, trained), threads);
  if (!given.encoding && !is_utf8(format))
    table.notes.push_back(fmt::format(
        "Read as {}, like the table that was trained on; --encoding names another.", *format.encoding));
  drop_total_rows(table, trained);
  return table;
}

Table parse_table_of(const std::filesystem::path& path, std::string bytes, const TableFormat& format,
                     const Coding& trained, std::size_t threads) {
  const std::string label = path == "-" ? "standard input" : path.string();
  Table table = with_context(label, [&] { return parse_table(std::move(bytes), format, trained, threads); });
  table.label = label;
  return table;
}

std::string copy_of_columns(const Table& table, std::span<const std::size_t> used) {
  const TableFormat& format = table.format;
  const std::string gap = table.is_arff                                      ? "?"
                          : !std::ranges::contains(format.not_missing, "NA") ? "NA"
                                                                             : "NaN";
  const auto quoted = table.is_arff ? arff_quoted : csv_quoted;
  const auto cell_text = [&](const TableColumn& column, std::size_t row) {
    if (!column.has_value(row) && !column.sentinel) return std::string(gap);
    if (column.has_word(row) || column.is_date) return quoted(column.text(row));
    // With its sentinel in the gaps, the copy leads to the same coding.
    std::string number = exact_text(column.has_number(row) ? column.numbers[row] : *column.sentinel);
    std::ranges::replace(number, '.', *format.decimal);
    return format.decimal == format.separator ? quoted(number) : number;
  };
  std::vector<bool> is_used(table.columns.size());
  for (const std::size_t place : used) is_used[place] = true;

  std::string text(format.skip_lines.value_or(0), '\n');
  const auto add_line = [&](const auto& cell_at) {
    for (std::size_t place = 0; place < table.columns.size(); ++place)
      (text += cell_at(place)) += *format.separator;
    text.back() = '\n';
  };
  if (table.is_arff) {
    text += arff_header(table, is_used);
  } else if (format.header == true) {
    add_line([&](std::size_t place) { return quoted(table.columns[place].name); });
  }
  for (std::size_t row = 0; row < table.rows; ++row)
    add_line([&](std::size_t place) { return is_used[place] ? cell_text(table.columns[place], row) : gap; });
  return is_utf8(format) ? std::move(text) : converted(text, "UTF-8", *format.encoding);
}

}  // namespace mlpviz
