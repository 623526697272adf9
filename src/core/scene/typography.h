// Numbers as a typesetter would print them: with a true minus sign, and never as minus zero.
#pragma once

#include <string>
#include <string_view>

namespace mlpviz {

// At most `digits` significant digits.
std::string figure_text(double value, int digits = 3);

// A fixed count of decimals, so that a changing number keeps its place; fewer for a large value.
std::string fixed_text(double value, int decimals);

// 0.985 is "98.5%". Only a share of exactly 1 is "100%".
std::string percent_text(double share);

// "h" and 12 give "h₁₂".
std::string subscripted(std::string_view stem, std::size_t number);

// "10" and -4 give "10⁻⁴".
std::string superscripted(std::string_view stem, int exponent);

// "x^2 + y^-1" becomes "x² + y⁻¹". Other powers stay as they are.
std::string formula_text(std::string_view formula);

// "x1" becomes "x₁", and "x^2" becomes "x²"; any other name stays as it is.
std::string symbol_text(std::string_view name);

}  // namespace mlpviz
