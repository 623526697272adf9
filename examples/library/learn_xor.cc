#include <mlpviz/mlpviz.h>

#include <iostream>

int main() try {
  using namespace mlpviz;
  const Dataset data = make_dataset(matrix_of({{0, 0}, {0, 1}, {1, 0}, {1, 1}}),
                                    matrix_of({{0}, {1}, {1}, {0}}), Task::classify);
  Trainer trainer(make_network({2, 2, 1}), data, {.eta = 0.5F, .stop = {StopRule::Figure::error, 0.0005}});

  const StepTrace step = trainer.step();
  std::cout << "the output's first delta is " << step.layers.back().deltas.at(0, 0) << "\n";

  trainer.run_epochs(1000);
  save_picture(draw(trainer, {"network", "input", "error"}), "so-far.png");

  trainer.run();
  std::cout << name_of(trainer.status()) << " after " << trainer.epoch() << " epochs\n"
            << "0 xor 1 is " << outputs_of(trainer.network(), matrix_of({{0, 1}})).at(0, 0) << "\n";
  save_picture(draw(trainer, {.title = "Exclusive or"}), "learned.svg");
} catch (const mlpviz::Error& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
