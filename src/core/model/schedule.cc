#include <algorithm>
#include <numbers>

#include "core/base/numbers.h"
#include "mlpviz/learning.h"

namespace mlpviz {
namespace {

bool falls_over_the_run(const Schedule& schedule) {
  return schedule.epochs == 0 &&
         (schedule.kind == Schedule::Kind::cosine || schedule.kind == Schedule::Kind::linear);
}

// The series, for x up to π/2; unlike std::sin it gives the same bits with every C library.
double portable_sine(double x) {
  double series = 1;
  for (int n = 24; n > 0; n -= 2) series = 1 - series * x * x / (n * (n + 1));
  return x * series;
}

}  // namespace

double eta_share(const Learning& learning, Epoch epoch) {
  const Schedule& schedule = learning.schedule;
  const Epoch length = std::max<Epoch>(1, falls_over_the_run(schedule) ? learning.epochs : schedule.epochs);
  const double left = static_cast<double>(length - std::min(epoch, length - 1)) / static_cast<double>(length);
  switch (schedule.kind) {
    case Schedule::Kind::cosine:  // (1 + cos(π · done)) / 2
      return epoch == 0 ? 1 : whole_power(portable_sine(left * std::numbers::pi / 2), 2);
    case Schedule::Kind::linear:
      return left;
    case Schedule::Kind::step:
      return whole_power(schedule.factor, epoch / length);
    case Schedule::Kind::constant:
      break;
  }
  return 1;
}

Learning with_epoch_limit(Learning learning, Epoch epochs) {
  if (falls_over_the_run(learning.schedule)) learning.schedule.epochs = std::max<Epoch>(1, learning.epochs);
  learning.epochs = epochs;
  return learning;
}

Learning ending_only_at(const Learning& learning, Epoch epochs) {
  Learning limited = with_epoch_limit(learning, epochs);
  limited.stop = {};
  limited.patience = 0;
  return limited;
}

}  // namespace mlpviz
