#include <mlpviz/predict.h>
#include <mlpviz/train.h>

#include <iostream>

int main() {
  try {
    // The options are the command line's flags.
    const mlpviz::TrainedRun run = mlpviz::train({{"problem", "xor"}, {"eta", "0.5"}, {"format", "png,svg"}});
    std::cout << run.status << " after " << run.figures.at("epochs") << " epochs\n"
              << "frames in " << (run.folder / "frames").string() << "\n"
              << mlpviz::predict(run.folder, {{"input", "0,1"}}).text;
  } catch (const mlpviz::Error& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
