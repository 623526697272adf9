// A formula as text: its names and parameters. Nothing here evaluates it.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace mlpviz {

using Parameters = std::map<std::string, double>;

// The text with `replacement(name, is_called)` in place of each name; a bracket follows a called name.
std::string with_names_replaced(std::string_view text,
                                const std::function<std::string(std::string_view, bool)>& replacement);

// How formulas spell a column: "body mass (g)" is body_mass_g.
std::string formula_name(std::string_view column);

// The text with each parameter's value in place of its name.
std::string with_values(std::string_view text, const Parameters& parameters);

// Whether the text has `name` as a whole word.
bool mentions(std::string_view text, std::string_view name);

// The text with the mean of each random draw in its place.
std::string without_noise(std::string_view text);

// For one comparison such as "a < b", a formula that is positive where it holds and negative where it fails.
std::optional<std::string> margin_of_comparison(std::string_view text);

}  // namespace mlpviz
