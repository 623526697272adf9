// How a network learns: the loss, the update rule, its rates and when to stop.
#pragma once

#include <cstdint>
#include <limits>

#include "mlpviz/names.h"

namespace mlpviz {

using Epoch = std::uint64_t;
inline constexpr Epoch kLastEpoch = std::numeric_limits<Epoch>::max();  // wherever the run ends

enum class Loss { squared, cross_entropy };
inline Names names_of(Loss) { return {"squared", "cross-entropy"}; }

enum class Optimizer { sgd, nesterov, rmsprop, adam, rprop, quickprop };
inline Names names_of(Optimizer) { return {"sgd", "nesterov", "rmsprop", "adam", "rprop", "quickprop"}; }

// Whether momentum applies.
inline bool has_velocity(Optimizer optimizer) {
  return optimizer == Optimizer::sgd || optimizer == Optimizer::nesterov;
}

// The optimizers' published constants.
inline constexpr float kEpsilon = 1e-8F;
inline constexpr double kRmsPropPersistence = 0.9;
inline constexpr double kAdamBeta1 = 0.9;
inline constexpr double kAdamBeta2 = 0.999;
inline constexpr float kRpropGrowth = 1.2F;
inline constexpr float kRpropShrinkage = 0.5F;
inline constexpr float kRpropLeastStep = 1e-6F;
inline constexpr float kRpropLargestStep = 50;
inline constexpr float kQuickpropGrowth = 1.75F;

inline constexpr std::size_t kFullBatch = std::numeric_limits<std::size_t>::max();

// These compare each gradient with the one before, which only a full batch makes meaningful.
inline bool needs_all_patterns(Optimizer optimizer) {
  return optimizer == Optimizer::rprop || optimizer == Optimizer::quickprop;
}

// A rate that suits small problems.
inline float usual_eta(Optimizer optimizer) {
  switch (optimizer) {
    case Optimizer::sgd:
    case Optimizer::quickprop:
      return 0.5F;
    case Optimizer::nesterov:
    case Optimizer::rprop:
      return 0.1F;
    case Optimizer::rmsprop:
    case Optimizer::adam:
      break;
  }
  return 0.001F;
}

struct StopRule {
  enum class Figure { none, error, sse, max_error, accuracy };
  Figure figure = Figure::none;
  double bound = 0;  // at most this; for accuracy at least

  bool operator==(const StopRule&) const = default;
};
inline Names names_of(StopRule::Figure) { return {"none", "error", "sse", "max-error", "accuracy"}; }

// How the rate changes from epoch to epoch.
struct Schedule {
  enum class Kind { constant, cosine, linear, step };
  Kind kind = Kind::constant;
  Epoch epochs = 0;  // between two steps; or over which the rate falls, where 0 stands for the epoch limit
  float factor = 1;  // of each step

  auto operator<=>(const Schedule&) const = default;
};
inline Names names_of(Schedule::Kind) { return {"constant", "cosine", "linear", "step"}; }

// Which weights are the result of a run that has validation patterns.
enum class Keep { best, last };
inline Names names_of(Keep) { return {"best", "last"}; }

// In Learning{.optimizer = Optimizer::adam}, the rate and the batch follow the optimizer.
struct Learning {
  Loss loss = Loss::squared;  // cross-entropy needs a sigmoid or softmax output
  Optimizer optimizer = Optimizer::sgd;
  float eta = usual_eta(optimizer);  // for rprop, the first step's size
  float momentum = 0;                // sgd and nesterov
  float decay = 0;
  float l1 = 0;
  float flat_spot = 0;
  std::size_t batch = needs_all_patterns(optimizer) ? kFullBatch : 1;
  bool shuffle = false;
  bool freeze_biases = false;
  Epoch epochs = 20000;
  StopRule stop = {};
  Schedule schedule = {};
  float dropout = 0;               // the chance that a hidden output is left out of a pattern's pass
  std::uint64_t dropout_seed = 1;  // decides which
  Epoch patience = 0;              // stop after so many epochs without a lower validation error; 0 never does
  Keep keep = Keep::best;

  bool operator==(const Learning&) const = default;
};

// The share of eta that applies after so many whole epochs. Past the end of its fall, it stays as it was.
double eta_share(const Learning& learning, Epoch epoch);

inline float eta_after(const Learning& learning, Epoch epoch) {
  return static_cast<float>(learning.eta * eta_share(learning, epoch));
}

// With another limit, and the same rate in each epoch.
Learning with_epoch_limit(Learning learning, Epoch epochs);
// Likewise, and nothing but that limit ends the run.
Learning ending_only_at(const Learning& learning, Epoch epochs);

inline std::size_t updates_per_epoch(const Learning& learning, std::size_t patterns) {
  return (patterns - 1) / learning.batch + 1;
}

}  // namespace mlpviz
