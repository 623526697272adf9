#include <doctest/doctest.h>

#include "mlpviz/train.h"
#include "support/shell.h"

namespace mlpviz::testing {

TEST_CASE("help names every flag, and --version the release") {
  const Shell shell;
  const std::string help = shell.output("mlpviz train --help");
  for (const OptionInfo& flag : train_options()) {
    CHECK_MESSAGE(contains(help, (flag.placeholder.empty() ? "\n  --[no-]" : "\n  --") + flag.name + " "),
                  flag.name);
  }
  CHECK(contains(shell.output("mlpviz --help"), "mlpviz train --problem xor"));
  CHECK(contains(shell.output("mlpviz list | grep '^xor '"), "Exclusive or"));
  CHECK(shell.output("mlpviz --version") == "mlpviz " + version() + "\n");
}

TEST_CASE("bad usage gives status 2, names the cause and writes nothing") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "a command is needed"},
      {"trian", "Did you mean 'train'?"},
      {"train", "--problem, --data or --formula"},
      {"train xor", "'xor' belongs to no flag"},
      {"train --problem xro", "Did you mean 'xor'?"},
      {"list xro", "Did you mean 'xor'?"},
      {"predict", "needs RUN"},
      {"predict nowhere --input 1", "nowhere"},
      {"train --formula x --data a.csv", "exclude each other"},
      {"train --problem hole-in-square --set radios=1", "Did you mean 'radius'?"},
      {"train --problem trapezoid --loss cross-entropy", "--loss"},
      {"train --problem trapezoid --stop accuracy=1", "--stop"},
      {"train --problem trapezoid --output-activation softmax", "softmax"},
      {"train --problem mazur --seed 2", "--seed has no effect"},
  };
  for (const auto& wrong : cases) shell.check_refuses("mlpviz " + wrong.first, wrong.second);
}

TEST_CASE("flags that are wrong, pointless or contradictory for a problem are refused") {
  const Shell shell;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"--etta 1", "Did you mean '--eta'?"},
      {"--eta", "--eta needs a value"},
      {"--eta= --seed 2", "--eta needs a value"},
      {"--eta ''", "--eta"},
      {"--eta -1", "--eta: '-1' is not a number above 0"},
      {"--shuffle --no-shuffle", "twice"},
      {"--shuffle --batch full", "--shuffle has no effect"},
      {"--shuffle --optimizer rprop", "--shuffle has no effect"},
      {"--shuffle=maybe", "--shuffle"},
      {"--optimizer rprop --momentum 0.9", "--momentum has no effect"},
      {"--points 9", "--points has no effect"},
      {"--separator ';'", "--separator has no effect"},
      {"--fps 10", "--fps has no effect"},
      {"--activation relu --output-activation linear --flat-spot 0.1", "--flat-spot has no effect"},
      {"--hidden 2,2 --activation relu,tanh,relu", "--activation: 3 values"},
      {"--init-biases 1,2,3", "--init-biases: 3 values"},
      {"--frames 3 --frame-every 9", "exclude each other"},
      {"--frames none --video a.mp4", "--video"},
      {"--video missing/a.mp4", "--video"},
      {"--levels -1,1", "outside the range of a sigmoid output"},
      {"--hidden 99999,99999", "the limit is 10,000,000"},
      {"--views netwrok", "network"},
      {"--views error,error", "--views: the view 'error' is named twice"},
      {"--views activations --sample 5", "--sample"},
      {"--expect 'epoch<5'", "--expect"},
  };
  for (const auto& wrong : cases)
    shell.check_refuses("mlpviz train --problem xor " + wrong.first, wrong.second);
}

}  // namespace mlpviz::testing
