// Evaluating users' formulas.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/random.h"
#include "io/data/formula_text.h"

namespace mlpviz {

inline constexpr std::size_t kMaxFormulaLength = 4000;
inline constexpr std::size_t kMaxFormulaNesting = 100;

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

}  // namespace mlpviz
