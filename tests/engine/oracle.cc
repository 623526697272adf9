#include "engine/oracle.h"

#include <algorithm>
#include <cmath>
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
  if (activation == Activation::softmax) return std::exp(sum);
  return sum;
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
      const double total = std::accumulate(outputs.begin(), outputs.end(), 0.0);
      for (double& output : outputs) output /= total;
    }
    pass.sums.push_back(sums);
    pass.outputs.push_back(outputs);
  }
  return pass;
}

double Oracle::error(const Patterns& patterns) const {
  double total = 0;
  for (std::size_t p = 0; p < patterns.size(); ++p) {
    const std::vector<double> outputs = forward(patterns.inputs.row(p)).outputs.back();
    for (std::size_t j = 0; j < outputs.size(); ++j) {
      const double target = patterns.targets.at(p, j);
      if (learning_.loss == Loss::squared) {
        total += std::pow(target - outputs[j], 2) / 2;
        continue;
      }
      total -= target * std::log(outputs[j]);
      if (shape_.layers.back().activation == Activation::sigmoid)
        total -= (1 - target) * std::log(1 - outputs[j]);
    }
  }
  return total / static_cast<double>(patterns.size());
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
    if (learning_.loss == Loss::cross_entropy) {
      gradient[j] = y[j] - targets[j];
    } else if (activation == Activation::softmax) {
      for (std::size_t k = 0; k < y.size(); ++k)
        gradient[j] += (y[k] - targets[k]) * y[k] * ((j == k ? 1 : 0) - y[j]);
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
      if (updates_ == 1) size = eta;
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
  if (last_step == 0) return memory.second = -eta * g;
  const double growth = 1.75;
  const double downhill = -g * signum(last_step);
  const bool too_far = downhill > growth / (1 + growth) * -last_g * signum(last_step);
  return memory.second = (downhill > 0 ? -eta * g : 0) + last_step * (too_far ? growth : g / (last_g - g));
}

void Oracle::update(const Patterns& batch) {
  ++updates_;
  const std::vector<double> slopes = gradient(batch);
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
