// Backpropagation, as the textbook has it. p counts patterns, i a layer's inputs, j its neurons, and k the
// neurons above. std::fma(a, b, c) is a * b + c, rounded once; every sum runs in the order of its index.
#include "core/engine/backpropagation.h"

#include <cmath>

#include "core/engine/flush_denormals.h"
#include "core/engine/scalar.h"

namespace mlpviz {
namespace {

// y[p][j] = f(bias[j] + Σi w[j][i] x[p][i])
Signals forward_pass(const Layer& layer, const Matrix& x) {
  const Matrix zeros = Matrix::zeros(x.rows, layer.neurons());
  Signals signals{.sums = zeros, .outputs = zeros, .deltas = zeros};
  for (std::size_t p = 0; p < x.rows; ++p) {
    for (std::size_t j = 0; j < layer.neurons(); ++j) {
      float sum = layer.biases[j];
      for (std::size_t i = 0; i < layer.inputs(); ++i)
        sum = std::fma(layer.weights.at(j, i), x.at(p, i), sum);
      signals.sums.at(p, j) = sum;
    }
    activate(layer.activation, signals.sums.row(p), signals.outputs.row(p));
  }
  return signals;
}

// δ[j] = -∂loss/∂sum[j], for one pattern with the targets t[j] and the outputs y[j], whose loss has the
// weight c
void output_deltas(Activation f, const Learning& learning, std::span<const float> t, std::span<const float> y,
                   float c, std::span<float> delta) {
  float total = 0;  // these two sums are for softmax, where each output depends on all the others
  float mean_miss = 0;
  for (std::size_t j = 0; j < y.size(); ++j) {
    total += t[j];
    mean_miss = std::fma(t[j] - y[j], y[j], mean_miss);
  }
  const bool squared = learning.loss == Loss::squared;  // else cross-entropy, which cancels f'
  for (std::size_t j = 0; j < y.size(); ++j) {
    if (f != Activation::softmax) {
      delta[j] = squared ? (t[j] - y[j]) * slope_at(f, y[j], learning.flat_spot) : t[j] - y[j];
    } else {
      delta[j] = squared ? (t[j] - y[j] - mean_miss) * y[j] : std::fma(-total, y[j], t[j]);
    }
    delta[j] *= c;
  }
}

// δ[p][j] = f'(sum[p][j]) Σk w[k][j] δ[p][k], with the weights and deltas of the layer above
void hidden_deltas(Activation f, float flat_spot, const Matrix& w, const Matrix& above, Signals& signals) {
  for (std::size_t p = 0; p < above.rows; ++p) {
    for (std::size_t j = 0; j < w.columns; ++j) {
      float sum = 0;
      for (std::size_t k = 0; k < w.rows; ++k) sum = std::fma(w.at(k, j), above.at(p, k), sum);
      signals.deltas.at(p, j) = sum * (slope_at(f, signals.outputs.at(p, j), flat_spot) * signals.mask(p, j));
    }
  }
}

// ∂loss/∂w[j][i] = -δ[p][j] x[p][i], averaged over the patterns. A bias is a weight whose input is 1.
void mean_gradient(const Matrix& x, const Matrix& delta, Layer& gradient) {
  const float share = 1 / static_cast<float>(x.rows);
  for (std::size_t j = 0; j < delta.columns; ++j) {
    for (std::size_t i = 0; i < x.columns; ++i) {
      float sum = 0;
      for (std::size_t p = 0; p < x.rows; ++p) sum = std::fma(delta.at(p, j), x.at(p, i), sum);
      gradient.weights.at(j, i) = -sum * share;
    }
    float sum = 0;
    for (std::size_t p = 0; p < x.rows; ++p) sum += delta.at(p, j);
    gradient.biases[j] = -sum * share;
  }
}

// Each weight goes downhill. In plain gradient descent, that is w += η δ x.
void update_weights(Network& network, const Network& gradient, const Learning& learning,
                    const ScalarOptimizer& optimizer) {
  std::size_t first = 0;  // among all weights and biases
  for (std::size_t l = 0; l < network.layers.size(); ++l) {
    std::vector<float>& w = network.layers[l].weights.values;
    std::vector<float> descent(w.size());
    for (std::size_t n = 0; n < w.size(); ++n) {
      const float sign = w[n] == 0 ? 0 : std::copysign(1.0F, w[n]);
      const float penalty = std::fma(learning.decay, w[n], learning.l1 * sign);
      descent[n] = -gradient.layers[l].weights.values[n] - penalty;
    }
    optimizer.move(first, w, descent);

    std::vector<float>& bias = network.layers[l].biases;
    for (std::size_t j = 0; j < bias.size(); ++j) descent[j] = -gradient.layers[l].biases[j];
    if (!learning.freeze_biases) optimizer.move(first + w.size(), bias, descent);
    first += w.size() + bias.size();
  }
}

}  // namespace

StepTrace backpropagate(RunState& state, const Patterns& batch, const Learning& learning,
                        std::uint64_t number) {
  const FlushDenormals flush;
  const std::vector<Layer>& layers = state.network.layers;
  StepTrace trace;
  std::vector<Signals>& signals = trace.layers;  // [layer], each as [pattern][neuron]
  std::vector<Matrix> x{batch.inputs};           // into each layer

  for (std::size_t l = 0; l < layers.size(); ++l) {
    signals.push_back(forward_pass(layers[l], x[l]));
    if (l + 1 == layers.size()) break;
    if (learning.dropout > 0) signals[l].masks = dropout_masks(learning, number, l, signals[l].outputs);
    x.push_back(signals[l].masked_outputs());
  }

  for (std::size_t p = 0; p < batch.size(); ++p)
    output_deltas(layers.back().activation, learning, batch.targets.row(p), signals.back().outputs.row(p),
                  batch.weight(p), signals.back().deltas.row(p));
  for (std::size_t l = layers.size() - 1; l > 0; --l)
    hidden_deltas(layers[l - 1].activation, learning.flat_spot, layers[l].weights, signals[l].deltas,
                  signals[l - 1]);

  trace.gradient = state.network;  // for its shape
  for (std::size_t l = 0; l < layers.size(); ++l)
    mean_gradient(x[l], signals[l].deltas, trace.gradient.layers[l]);

  update_weights(state.network, trace.gradient, learning, ScalarOptimizer(learning, number, state));
  return trace;
}

}  // namespace mlpviz
