// Trains through the library, without scoring on the way, and prints the seconds for loading and for
// training. Usage: library NAME=VALUE...
#include <chrono>
#include <print>

#include "mlpviz/mlpviz.h"

int main(int count, char** words) try {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  mlpviz::Options options;
  for (const std::string word : std::span(words, static_cast<std::size_t>(count)).subspan(1))
    options.push_back({word.substr(0, word.find('=')), word.substr(word.find('=') + 1)});

  const Clock::time_point start = Clock::now();
  const auto problem = std::make_shared<const mlpviz::Problem>(mlpviz::problem_from(options));
  mlpviz::Trainer trainer = mlpviz::trainer_of(problem, false);
  const Clock::time_point loaded = Clock::now();
  trainer.run();
  std::println("{} {}", Seconds(loaded - start).count(), Seconds(Clock::now() - loaded).count());
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
