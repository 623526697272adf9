#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace mlpviz {

// A number as people write it with this decimal mark, perhaps with its thousands grouped: 1.234,5.
std::optional<double> number_in(std::string_view cell, char decimal);

// With either decimal mark.
bool looks_like_number(std::string_view cell);

// Empty, NA, ? and the like, or one of `more`.
bool means_missing(std::string_view cell, std::span<const std::string> more = {});

// Refuses bytes that are not UTF-8 text.
void check_utf8(std::string_view text);

// Composes accents, so that equal words have equal bytes, and turns control characters into blanks.
std::string tidied(std::string_view word);

// Equal for words that differ only in letter case, letter width or a final period.
std::string folded(std::string_view word);

// Equal for column names that differ only as `folded` words do, or in blanks and punctuation.
std::string name_key(std::string_view name);

// In quotes and of a length that suits a message.
std::string quoted_cell(std::string_view cell);

}  // namespace mlpviz
