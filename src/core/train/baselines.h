// What simple rules achieve on a dataset. A run is judged against them.
#pragma once

#include <functional>
#include <mutex>
#include <optional>

#include "mlpviz/dataset.h"
#include "mlpviz/results.h"

namespace mlpviz {

// The share of wrong answers for classes, and the squared error of an average pattern for regression.
double miss_of(const Metrics& metrics, std::size_t patterns);

// Each figure is a miss. Threads may share the baselines; the dataset must outlive them.
class Baselines {
 public:
  explicit Baselines(const Dataset& dataset);

  const Dataset& dataset() const { return dataset_; }

  // Enough training patterns to judge by, spread over all of them; and their places among all.
  const Patterns& sample() const { return sample_; }
  const std::vector<std::size_t>& sample_places() const { return places_; }

  // A truth table with nothing held out is there to be learned without a fault.
  bool is_exact() const {
    return dataset_.truth_table && dataset_.test.size() + dataset_.validation.size() == 0;
  }

  // Always answering the largest class, or the mean.
  double constant() const { return constant_; }
  double test_constant() const { return test_constant_; }

  // Copying the target of the nearest other pattern. On dense data, that is twice what noise alone costs.
  double neighbour() const;
  bool is_noisy() const { return neighbour() > 0.05 * constant(); }

  // Whether what a regression misses at one pattern says nothing of what it misses at the nearest.
  bool leaves_only_noise(const Network& network) const;

  // The best network without a hidden layer.
  double line() const;

  // A short run of a small network, which unlike the neighbour can pass over irrelevant inputs. Its misses
  // are shares of the constant's, on the patterns of the sample that it learned and on a fifth that it did
  // not. A part too small to judge by gets 1.
  struct Pilot {
    double learned = 1;
    double held_out = 1;
  };
  Pilot pilot() const;

  // The name of a column whose values are far from the size of 1 and reach the network as they are.
  const std::optional<std::string>& unscaled_column() const { return unscaled_column_; }

 private:
  // Few runs need the costly figures.
  template <class Value>
  struct Lazy {
    std::once_flag once;
    Value value{};

    const Value& get(const std::function<Value()>& compute) {
      std::call_once(once, [&] { value = compute(); });
      return value;
    }
  };

  // The mean of `figure(pattern, neighbour)` over the sample. Equally near patterns share the vote.
  double over_neighbours(const std::function<double(std::size_t, std::size_t)>& figure) const;

  const Dataset& dataset_;
  std::vector<std::size_t> places_;
  Patterns sample_;
  double constant_;
  double test_constant_;
  std::optional<std::string> unscaled_column_;
  mutable Lazy<std::vector<std::vector<std::size_t>>> nearest_;  // [pattern of the sample]
  mutable Lazy<double> neighbour_;
  mutable Lazy<double> line_;
};

}  // namespace mlpviz
