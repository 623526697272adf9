// Weights that a user sets by name: w1_2_3 and b1_2 as in weights.csv, and t1_2 for the threshold -b1_2.
#pragma once

#include <string>
#include <string_view>

#include "core/model/parameter_names.h"
#include "mlpviz/dataset.h"
#include "mlpviz/options.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

struct NamedWeight {
  std::string name;
  std::string label;  // "x₁ → h₂"
  float value = 0;
};

NamedWeight weight_at(const Parameter& place, const Network& network, const Coding& coding,
                      Notation notation);

bool names_a_weight(std::string_view name);

// Refuses a name that the network lacks, and a value that is no number.
Network with_weights(Network network, const Options& weights);

}  // namespace mlpviz
