#include <doctest/doctest.h>

#include "mlpviz/model.h"

namespace mlpviz::testing {

TEST_CASE("a model answers with a hidden layer, and takes a date as text") {
  Model model{make_network({1, 2, 1}, {.activation = {Activation::relu}}), plain_coding(1, 1)};
  model.network.layers[0].weights.values = {2, -1};
  model.network.layers[0].biases = {1, 0};
  CHECK(predict(model, {{3}}, 1).rows[0].outputs == std::vector<double>{7, 0});
  CHECK_THROWS_AS(predict(model, {{3}}, 2), InputError);
  model.coding.inputs[0].is_date = true;
  CHECK(predict(model, {{"1970-01-11"}}, 1).rows[0].outputs == std::vector<double>{21, 0});
}

}  // namespace mlpviz::testing
