// Trials far from the gentle case: any targets, saturating weights, large rates, every output and loss.
#pragma once

#include "support/made_up.h"

namespace mlpviz::testing {

// Any 54 seeds in a row meet each accepted pair of output and loss with each optimizer.
Trial hard_trial(std::uint64_t seed, std::size_t widest);

}  // namespace mlpviz::testing
