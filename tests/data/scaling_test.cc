#include "data/helpers.h"

namespace mlpviz::testing {

TEST_CASE("a problem's numbers stay as they are, unless their size is awkward") {
  DataSettings settings;
  settings.rows = {{1.0, 100.0, 0.001, 40.5}, {3.0, 300.0, 0.003, 60.5}};
  const LoadedData loaded = load_data(settings, {});
  const Coding& coding = loaded.dataset.coding;
  CHECK(loaded.dataset.train.inputs.values == std::vector<float>{1, -1, -1, 3, 1, 1});
  CHECK(coding.targets[0].scaling == Scaling{40.5, 20});
  check_has(decisions_of(loaded), {"Scaled 'x2', 'x3' and 'y'", "--scale none"});
  CHECK(load_data(loaded.settings, {}).patterns_checksum == loaded.patterns_checksum);

  Demands linear;
  linear.has_hidden_layer = false;
  CHECK(load_data(settings, linear).dataset.train.targets.values == std::vector<float>{40.5, 60.5});
  Demands by_hand;
  by_hand.has_weights = true;
  CHECK(load_data(settings, by_hand).settings.scale == Scale::none);
  settings.rows = {{-3.5, 2.5}, {3.5, -2.5}};
  CHECK(load_data(settings, {}).settings.scale == Scale::none);
}

}  // namespace mlpviz::testing
