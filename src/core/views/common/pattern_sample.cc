#include "core/views/common/pattern_sample.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/numbers.h"
#include "core/views/common/patterns.h"

namespace mlpviz {

PatternSample::PatternSample(const Dataset& dataset, const Patterns& part, std::size_t most)
    : part_(part), noun_(pattern_noun(dataset, part)) {
  if (part.size() > most) sample_ = sample_of(part, most);
}

std::string PatternSample::text() const {
  return fmt::format("{} {}{}", count_text(), noun_, part_.size() == 1 ? "" : "s");
}

std::string PatternSample::count_text() const {
  return (sample_ ? grouped_text(sample_->size()) + " of " : "") + grouped_text(part_.size());
}

std::string pattern_noun(const Dataset& dataset, const Patterns& part) {
  return dataset.test.size() == 0 ? "pattern" : &part == &dataset.test ? "test pattern" : "training pattern";
}

std::size_t passes_for(double multiplications, const Network& network, std::size_t least, std::size_t most) {
  constexpr std::size_t kNeuronCost = 40;  // an activation function, in multiplications
  const std::vector<std::size_t> widths = network.widths();
  const std::size_t neurons = std::accumulate(widths.begin() + 1, widths.end(), std::size_t{0});
  const auto cost = static_cast<double>(network.parameter_count() + kNeuronCost * neurons);
  return std::clamp(static_cast<std::size_t>(multiplications / cost), least, most);
}

double usual_reach(std::vector<float> values) {
  std::erase_if(values, [](float value) { return value == 0 || !std::isfinite(value); });
  if (values.empty()) return 1;
  for (float& value : values) value = std::abs(value);
  const auto rank = values.end() - 1 - std::ssize(values) / 100;
  std::nth_element(values.begin(), rank, values.end());
  return *rank;
}

}  // namespace mlpviz
