#include "engine/oracle.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace mlpviz::testing {
namespace {

double signum(double x) { return x == 0 ? 0 : std::copysign(1, x); }

double activate(Activation activation, double sum) {
  if (activation == Activation::sigmoid) return 1 / (1 + std::exp(-sum));
  if (activation == Activation::tanh) return std::tanh(sum);
  if (activation == Activation::relu) return std::max(sum, 0.0);
  if (activation == Activation::leaky_relu) return std::max(sum, 0.01 * sum);
  if (activation == Activation::step) return sum >= 0 ? 1 : 0;
  return sum;
}

// ln(e^a + e^b + ...), without overflow.
double log_sum_exp(const std::vector<double>& values) {
  const double peak = std::ranges::max(values);
  double total = 0;
  for (const double value : values) total += std::exp(value - peak);
  return peak + std::log(total);
}

}  // namespace

Oracle::Oracle(const Network& network, const Learning& learning) : shape_(network), learning_(learning) {
  for (const Layer& layer : network.layers) {
    offsets_.push_back(parameters.size());
    parameters.insert(parameters.end(), layer.weights.values.begin(), layer.weights.values.end());
    parameters.insert(parameters.end(), layer.biases.begin(), layer.biases.end());
  }
  memory_.resize(parameters.size());
}

Oracle::Pass Oracle::forward(std::span<const float> inputs) const {
  Pass pass{{}, {{inputs.begin(), inputs.end()}}};
  for (std::size_t l = 0; l < shape_.layers.size(); ++l) {
    const Layer& layer = shape_.layers[l];
    const double* weights = &parameters[offsets_[l]];
    const double* biases = weights + layer.weights.values.size();
    std::vector<double> sums;
    std::vector<double> outputs;
    for (std::size_t j = 0; j < layer.neurons(); ++j) {
      sums.push_back(std::inner_product(pass.outputs[l].begin(), pass.outputs[l].end(),
                                        weights + j * layer.inputs(), biases[j]));
      outputs.push_back(activate(layer.activation, sums.back()));
    }
    if (layer.activation == Activation::softmax) {
      for (double& output : outputs) output = std::exp(output - log_sum_exp(sums));
    }
    pass.sums.push_back(sums);
    pass.outputs.push_back(outputs);
  }
  return pass;
}

double Oracle::error(const Patterns& patterns) const {
  double total = 0;
  for (std::size_t p = 0; p < patterns.size(); ++p) {
    const Pass pass = forward(patterns.inputs.row(p));
    const std::vector<double>& sums = pass.sums.back();
    for (std::size_t j = 0; j < sums.size(); ++j) {
      const double target = patterns.targets.at(p, j);
      if (learning_.loss == Loss::squared) {
        total += std::pow(target - pass.outputs.back()[j], 2) / 2;
      } else if (shape_.layers.back().activation == Activation::softmax) {
        total -= target * (sums[j] - log_sum_exp(sums));
      } else {
        total += target * log_sum_exp({0, -sums[j]}) + (1 - target) * log_sum_exp({0, sums[j]});
      }
    }
  }
  return total / static_cast<double>(patterns.size());
}

double Oracle::finite_difference(const Patterns& patterns, std::size_t parameter) {
  const auto error_at = [&](double shift) {
    const double kept = std::exchange(parameters[parameter], parameters[parameter] + shift);
    const double shifted = error(patterns);
    parameters[parameter] = kept;
    return shifted;
  };
  return (error_at(1e-6) - error_at(-1e-6)) / 2e-6;
}

double Oracle::slope(Activation activation, double sum) const {
  if (activation == Activation::sigmoid) return 1 / (2 + 2 * std::cosh(sum)) + learning_.flat_spot;
  if (activation == Activation::tanh) return std::pow(std::cosh(sum), -2);
  if (activation == Activation::relu) return sum > 0 ? 1 : 0;
  if (activation == Activation::leaky_relu) return sum > 0 ? 1 : 0.01;
  return 1;
}

std::vector<double> Oracle::output_gradient(const Pass& pass, std::span<const float> targets) const {
  const Activation activation = shape_.layers.back().activation;
  const std::vector<double>& y = pass.outputs.back();
  std::vector<double> gradient(y.size());
  for (std::size_t j = 0; j < y.size(); ++j) {
    if (activation == Activation::softmax) {
      // The chain rule through every output: dloss/dy(k) times y(k) ([j = k] - y(j)).
      for (std::size_t k = 0; k < y.size(); ++k) {
        const double by_log_output =
            learning_.loss == Loss::squared ? (y[k] - targets[k]) * y[k] : -targets[k];
        gradient[j] += by_log_output * ((j == k ? 1 : 0) - y[j]);
      }
    } else if (learning_.loss == Loss::cross_entropy) {
      gradient[j] = y[j] - targets[j];
    } else {
      gradient[j] = (y[j] - targets[j]) * slope(activation, pass.sums.back()[j]);
    }
  }
  return gradient;
}

std::vector<double> Oracle::gradient(const Patterns& batch) const {
  std::vector<double> total(parameters.size());
  for (std::size_t p = 0; p < batch.size(); ++p) {
    const Pass pass = forward(batch.inputs.row(p));
    std::vector<double> by_sum = output_gradient(pass, batch.targets.row(p));
    for (std::size_t l = shape_.layers.size(); l-- > 0;) {
      const Layer& layer = shape_.layers[l];
      std::vector<double> below(layer.inputs());
      for (std::size_t j = 0; j < layer.neurons(); ++j) {
        total[offsets_[l] + layer.weights.values.size() + j] += by_sum[j];
        for (std::size_t i = 0; i < layer.inputs(); ++i) {
          const std::size_t at = offsets_[l] + j * layer.inputs() + i;
          total[at] += by_sum[j] * pass.outputs[l][i];
          if (l > 0)
            below[i] +=
                by_sum[j] * parameters[at] * slope(shape_.layers[l - 1].activation, pass.sums[l - 1][i]);
        }
      }
      by_sum = below;
    }
  }
  for (double& sum : total) sum /= static_cast<double>(batch.size());
  return total;
}

double Oracle::change(double g, Memory& memory) const {
  const double eta = learning_.eta;
  const double alpha = learning_.momentum;
  switch (learning_.optimizer) {
    case Optimizer::sgd:  // Rumelhart, Hinton and Williams: the last change, damped
      return memory.first = alpha * memory.first - eta * g;
    case Optimizer::nesterov: {  // Bengio, Boulanger-Lewandowski and Pascanu
      const double velocity = std::exchange(memory.first, alpha * memory.first - eta * g);
      return alpha * alpha * velocity - (1 + alpha) * eta * g;
    }
    case Optimizer::rmsprop:
      memory.first = 0.9 * memory.first + 0.1 * g * g;
      return -eta * g / (std::sqrt(memory.first) + 1e-8);
    case Optimizer::adam:
      memory.first = 0.9 * memory.first + 0.1 * g;
      memory.second = 0.999 * memory.second + 0.001 * g * g;
      return -eta * memory.first / (1 - std::pow(0.9, updates_)) /
             (std::sqrt(memory.second / (1 - std::pow(0.999, updates_))) + 1e-8);
    case Optimizer::rprop: {
      double& size = memory.second;
      if (updates_ == 1) size = std::clamp(eta, 1e-6, 50.0);
      if (memory.first * g > 0) size = std::min(size * 1.2, 50.0);
      if (memory.first * g < 0) {
        size = std::max(size * 0.5, 1e-6);
        g = 0;
      }
      memory.first = g;
      return -signum(g) * size;
    }
    case Optimizer::quickprop:
      break;
  }
  const double last_g = std::exchange(memory.first, g);
  const double last_step = memory.second;
  // A step too small for float32 is none, and the rule starts anew.
  if (std::abs(last_step) < std::numeric_limits<float>::min()) return memory.second = -eta * g;
  const double growth = 1.75;
  const double downhill = -g * signum(last_step);
  const bool too_far = downhill > growth / (1 + growth) * -last_g * signum(last_step);
  return memory.second = (downhill > 0 ? -eta * g : 0) + last_step * (too_far ? growth : g / (last_g - g));
}

void Oracle::update(const std::vector<double>& slopes) {
  ++updates_;
  for (std::size_t l = 0; l < shape_.layers.size(); ++l) {
    const std::size_t weights = shape_.layers[l].weights.values.size();
    const std::size_t learning = weights + (learning_.freeze_biases ? 0 : shape_.layers[l].neurons());
    for (std::size_t k = 0; k < learning; ++k) {
      const std::size_t at = offsets_[l] + k;
      const double penalty =
          k < weights ? learning_.decay * parameters[at] + learning_.l1 * signum(parameters[at]) : 0;
      parameters[at] += change(slopes[at] + penalty, memory_[at]);
    }
  }
}

}  // namespace mlpviz::testing
