// Tables, safe text and commands for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "mlpviz/options.h"

namespace mlpviz {

using TextRow = std::vector<std::string>;

// Users' text without the control characters that would steer a terminal.
std::string printable(std::string_view text);

// Lines with the columns aligned: the first `left_columns` to the left, the others to the right.
std::string aligned(const std::vector<TextRow>& rows, std::size_t left_columns,
                    std::string_view indent = "  ");

// Joins `pieces` with blanks, in lines of at most 100 columns where they allow it. The first line begins
// with `lead`, and the others are indented as far.
std::string wrapped(std::string_view lead, const std::vector<std::string>& pieces);

// Likewise, between the words of a text.
std::string wrapped_words(std::string_view lead, std::string_view text);

// Quoted where a shell would need it.
std::string shell_word(std::string_view text);

// A flag as it would be typed in a shell: "--eta 0.5", "--no-shuffle", "--formula 'x*y>0'".
std::string flag_text(const Option& flag);

}  // namespace mlpviz
