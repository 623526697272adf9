#include <doctest/doctest.h>

#include <thread>

#include "core/engine/layout_choice.h"
#include "core/engine/single_trainer.h"
#include "support/made_up.h"

namespace mlpviz::testing {

TEST_CASE("epochs that are cut into slices, and stopped anywhere, give the bits of whole ones") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Trial trial = random_trial(seed, 6);
    trial.learning.epochs = 200;
    SingleTrainer whole({trial.network}, trial.dataset, trial.learning);
    whole.advance_to(kLastEpoch);

    Run run{{trial.network}, trial.learning};
    Run* const only = &run;
    LockstepTrainer sliced(layout_alone(run, trial.dataset), run, trial.dataset, 1, 1);
    for (int attempt = 0; run.state.status == Status::running; ++attempt) {
      std::stop_source source;
      const std::jthread stopper([&] {
        std::this_thread::sleep_for(std::chrono::microseconds(20));
        if (attempt < 10) source.request_stop();
      });
      sliced.advance({&only, 1}, kLastEpoch, source.get_token());
      CHECK(run.state.position == 0);
      if (run.state.status == Status::interrupted) run.state.status = Status::running;
    }
    CHECK(run.state.status == whole.status());
    CHECK(run.state.network == whole.state().network);
    CHECK(run.state.memory == whole.state().memory);
  }
}

}  // namespace mlpviz::testing
