// Which patterns a view's figures rest on, and how it says so.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mlpviz/dataset.h"
#include "mlpviz/network.h"

namespace mlpviz {

// The patterns on which a view's figures rest: the training or the test part, or a sample of one.
class PatternSample {
 public:
  PatternSample(const Dataset& dataset, const Patterns& part, std::size_t most);

  const Patterns& patterns() const { return sample_ ? *sample_ : part_; }
  bool is_sample() const { return sample_.has_value(); }

  // "10,000 test patterns", or "500 of 60,000 training patterns".
  std::string text() const;
  std::string count_text() const;  // "500 of 60,000", where room is short

 private:
  const Patterns& part_;
  std::string noun_;
  std::optional<Patterns> sample_;
};

// The test patterns if there are any.
inline const Patterns& judged_part(const Dataset& dataset) {
  return dataset.test.size() > 0 ? dataset.test : dataset.train;
}

// "test pattern", "training pattern", or "pattern" where there is only one part.
std::string pattern_noun(const Dataset& dataset, const Patterns& part);

// How many forward passes, from `least` to `most`, take about as long as so many multiplications.
std::size_t passes_for(double multiplications, const Network& network, std::size_t least, std::size_t most);

// The size that all but a hundredth of the values stay within, zeros apart. It is 1 if there are only zeros.
double usual_reach(std::vector<float> values);

}  // namespace mlpviz
