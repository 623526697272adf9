#include "io/table/other_formats.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/table/records.h"

namespace mlpviz {
namespace {

RecordReader words_by_line(std::string_view text) { return {text, ' ', {CommentRule::Kind::comment}}; }

bool is_index_and_value(std::string_view word) {
  const std::size_t colon = word.find(':');
  return colon != word.npos && (to_count(word.substr(0, colon)) || word.starts_with("qid:")) &&
         to_number(word.substr(colon + 1));
}

// A label, and then the inputs that are not 0: "+1 3:0.5 7:2".
bool is_libsvm(std::string_view text) {
  constexpr std::size_t kLinesExamined = 20;
  RecordReader reader = words_by_line(text);
  bool has_inputs = false;
  for (std::size_t line = 0; line < kLinesExamined && reader.next() && !reader.cells().empty(); ++line) {
    const auto& words = reader.cells();
    const auto end = std::ranges::find_if(words, is_marked_as_comment);
    if (!to_number(words[0]) || !std::all_of(words.begin() + 1, end, is_index_and_value)) return false;
    has_inputs = has_inputs || end - words.begin() > 1;
  }
  return has_inputs;
}

// The counts of patterns, inputs and outputs, and then two lines for each pattern.
bool is_fann(std::string_view text) {
  RecordReader reader = words_by_line(text);
  if (!reader.next() || reader.cells().size() != 3) return false;
  const auto patterns = to_count(reader.cells()[0]);
  const auto inputs = to_count(reader.cells()[1]);
  const auto outputs = to_count(reader.cells()[2]);
  if (!patterns || !inputs || !outputs || *patterns == 0) return false;
  std::uint64_t lines = 0;
  for (; reader.next(); ++lines) {
    if (reader.cells().size() != (lines % 2 == 0 ? *inputs : *outputs)) return false;
  }
  return lines == 2 * *patterns;
}

}  // namespace

void refuse_other_data_formats(std::string_view text) {
  const std::string_view format = is_libsvm(text) ? "LIBSVM format (label index:value ...)"
                                  : is_fann(text)
                                      ? "FANN training format (inputs and outputs on lines of their own)"
                                      : "";
  if (!format.empty())
    refuse(
        "this is the {}; save it as a table with a row for each pattern. If it is one, give --separator "
        "space",
        format);
}

}  // namespace mlpviz
