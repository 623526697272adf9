// Online backpropagation with FANN, for comparison. Prints the nanoseconds that one update takes.
// Usage: fann PATTERNS EPOCHS WIDTH...
#include <floatfann.h>

#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

int main(int count, char** arguments) {
  const unsigned long patterns = std::stoul(arguments[1]);
  const unsigned long epochs = std::stoul(arguments[2]);
  std::vector<unsigned> widths;
  for (int k = 3; k < count; ++k) widths.push_back(static_cast<unsigned>(std::stoul(arguments[k])));

  // Four patterns are the exclusive or; more are points around a hole.
  std::mt19937 random(1);
  std::uniform_real_distribution<float> coordinate(-1, 1);
  std::vector<float> table{0, 0, 0, 0, 1, 1, 1, 0, 1, 1, 1, 0};
  if (patterns > 4) table.clear();
  while (table.size() < 3 * patterns) {
    const float x = coordinate(random);
    const float y = coordinate(random);
    table.insert(table.end(), {x, y, x * x + y * y >= 0.36F ? 1.0F : 0.0F});
  }

  fann* const network = fann_create_standard_array(static_cast<unsigned>(widths.size()), widths.data());
  fann_set_activation_function_hidden(network, FANN_SIGMOID);
  fann_set_activation_function_output(network, FANN_SIGMOID);
  // FANN's sigmoid is 1 / (1 + exp(-2 * steepness * sum)).
  fann_set_activation_steepness_hidden(network, 0.5F);
  fann_set_activation_steepness_output(network, 0.5F);
  fann_set_train_error_function(network, FANN_ERRORFUNC_LINEAR);
  fann_set_learning_rate(network, 0.5F);
  fann_randomize_weights(network, -1, 1);

  const auto start = std::chrono::steady_clock::now();
  for (unsigned long epoch = 0; epoch < epochs; ++epoch) {
    for (std::size_t row = 0; row < table.size(); row += 3) fann_train(network, &table[row], &table[row + 2]);
  }
  const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
  std::printf("%f\n", spent.count() / static_cast<double>(epochs * patterns));
  fann_destroy(network);
}
