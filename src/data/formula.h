#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace mlpviz {

inline constexpr std::size_t kMaxFormulaLength = 4000;
inline constexpr std::size_t kMaxFormulaNesting = 100;

using Parameters = std::map<std::string, double>;

// Arithmetic, comparisons and logic in named variables. True is 1 and false is 0.
// One thread at a time may use it.
class Formula {
 public:
  // Refuses bad syntax and unknown names. `uniform` and `normal` exist where there is a `random` to draw
  // from.
  Formula(std::string_view text, std::span<const std::string> variables, Random* random = nullptr);
  Formula(Formula&& other) noexcept;
  Formula& operator=(Formula&& other) noexcept;
  ~Formula();

  // `values` has one for each variable. The result may be NaN or infinite.
  double operator()(std::span<const double> values);

  // The variables that the text mentions, as ascending places in `variables`.
  const std::vector<std::size_t>& used() const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

// How formulas spell a column: "body mass (g)" is body_mass_g.
std::string formula_name(std::string_view column);

// The text with each parameter's value in place of its name.
std::string with_values(std::string_view text, const Parameters& parameters);

// Whether the text has `name` as a whole word.
bool mentions(std::string_view text, std::string_view name);

// For one comparison such as "a < b", a formula that is positive where it holds and negative where it fails.
std::optional<std::string> margin_of_comparison(std::string_view text);

}  // namespace mlpviz
