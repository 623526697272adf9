#include "commands/explain/on_paper.h"

#include <array>
#include <numeric>
#include <utility>

#include "commands/explain/decimals.h"
#include "commands/explain/explanation.h"
#include "core/engine/run_state.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

using Decimals = std::vector<double>;

double decimal_difference(double a, double b) { return decimal_sum(a, -b); }

std::vector<float> floats_of(const Decimals& values) { return {values.begin(), values.end()}; }

// An output that is printed as 1 at any number of digits has no slope left.
double snapped_to_one(double output) {
  return std::abs(static_cast<float>(output)) == 1 ? signum(output) : output;
}

// -ln of each output of a softmax.
Decimals minus_log_softmax(Decimals sums) {
  const double peak = std::ranges::max(sums);
  double total = 0;
  for (const double sum : sums) total += std::exp(sum - peak);
  for (double& sum : sums) sum = peak - sum + std::log(total);
  return sums;
}

// One pattern's numbers, as [layer][neuron].
struct PaperPass {
  Decimals inputs;
  Decimals targets;
  double weight = 1;
  std::vector<Decimals> sums = {};
  std::vector<Decimals> outputs = {};
  std::vector<Decimals> masks = {};
  std::vector<Decimals> deltas = {};

  Decimals into(std::size_t layer) const {
    if (layer == 0) return inputs;
    Decimals passed = outputs[layer - 1];
    std::ranges::transform(passed, masks[layer - 1], passed.begin(), std::multiplies());
    return passed;
  }
};

void keep_signals(const PaperPass& pass, std::size_t pattern, std::vector<Signals>& layers) {
  const auto keep = [&](const std::vector<Decimals>& from, Matrix Signals::* to) {
    for (std::size_t l = 0; l < from.size(); ++l)
      std::ranges::copy(floats_of(from[l]), (layers[l].*to).row(pattern).begin());
  };
  keep(pass.sums, &Signals::sums);
  keep(pass.outputs, &Signals::outputs);
  keep(pass.deltas, &Signals::deltas);
}

// Backpropagation by the formulas of docs/mathematics.md. The activations and their slopes are the printed
// formulas, evaluated. Parameters are in the order of Network::parameters.
class PaperTrainer {
 public:
  PaperTrainer(const WorkedStep& first, const Learning& learning, std::size_t digits, const Dataset& dataset,
               Slip slip)
      : shape_(first.trace.before),
        learning_(learning),
        dataset_(dataset),
        slip_(slip),
        digits_(static_cast<int>(digits)),
        eta_(given(first.trace.eta)),
        momentum_(given(learning_.momentum)),
        flat_spot_(given(learning_.flat_spot)),
        parameters_(given(shape_.parameters())),
        memory_(parameters_.size()) {
    std::size_t offset = 0;
    for (const Layer& layer : shape_.layers) {
      offsets_.push_back(std::exchange(offset, offset + layer.neurons() * (layer.inputs() + 1)));
      activations_.push_back(activated(layer.activation, algebra::named({"net", "net"})));
    }
    // A velocity is printed as a change of the weight.
    const bool velocity = has_velocity(learning_.optimizer);
    for (std::size_t slot = 0; slot < first.memory_before.size(); ++slot) {
      const std::vector<float> kept = first.memory_before[slot].parameters();
      for (std::size_t k = 0; k < kept.size(); ++k)
        memory_[k][slot] =
            velocity ? printed(decimal_of(kept[k]) * decimal_of(first.trace.eta)) / eta_ : given(kept[k]);
    }
  }

  // Replaces the results of a step, and after the first what it starts from.
  void rework(WorkedStep& step, const WorkedStep* previous) {
    if (previous != nullptr) {
      step.trace.before = previous->trace.after;
      step.memory_before = previous->trace.memory;
    }
    eta_ = slip_ == Slip::no_rate ? 1 : given(step.trace.eta);
    update_ = step.trace.update;
    const std::vector<Signals>* const masked = &step.trace.layers;
    const std::size_t patterns = step.batch.size();
    Decimals descents(parameters_.size());
    for (std::size_t pattern = 0; pattern < patterns; ++pattern) {
      PaperPass pass = forward(step.batch, pattern, masked);
      backward(pass, descents);
      keep_signals(pass, pattern, step.trace.layers);
    }
    step.before = losses(step.batch, masked, previous != nullptr ? previous->after.all : training_error());

    for (double& descent : descents) descent /= static_cast<double>(patterns);
    update(descents);
    for (double& descent : descents) descent = -descent;
    step.trace.gradient = shape_.with_parameters(floats_of(descents));
    step.trace.after = network();
    for (std::size_t slot = 0; slot < step.trace.memory.size(); ++slot) {
      Decimals kept;
      for (const Memory& memory : memory_) kept.push_back(memory[slot]);
      step.trace.memory[slot] = shape_.with_parameters(floats_of(kept));
    }

    for (std::size_t pattern = 0; pattern < patterns; ++pattern)
      keep_signals(forward(step.batch, pattern, masked), pattern, step.layers_after);
    step.after = losses(step.batch, masked, training_error());
  }

 private:
  using Memory = std::array<double, kMostMemorySlots>;

  double printed(double value) const { return rounded_to(digits_of_given(value, digits_), value); }
  double given(float value) const { return printed(decimal_of(value)); }
  Decimals given(std::span<const float> values) const {
    Decimals decimals;
    for (const float value : values) decimals.push_back(given(value));
    return decimals;
  }

  Network network() const { return shape_.with_parameters(floats_of(parameters_)); }
  std::size_t weight_at(std::size_t layer, std::size_t neuron, std::size_t input) const {
    return offsets_[layer] + neuron * shape_.layers[layer].inputs() + input;
  }
  std::size_t bias_at(std::size_t layer, std::size_t neuron) const {
    return offsets_[layer] + shape_.layers[layer].weights.values.size() + neuron;
  }

  // With the masks that `masked` has, if it is given.
  PaperPass forward(const Patterns& patterns, std::size_t pattern, const std::vector<Signals>* masked) const {
    PaperPass pass{given(patterns.inputs.row(pattern)), given(patterns.targets.row(pattern)),
                   given(patterns.weight(pattern))};
    for (std::size_t l = 0; l < shape_.layers.size(); ++l) {
      const Layer& layer = shape_.layers[l];
      const bool saturates = layer.activation == Activation::sigmoid || layer.activation == Activation::tanh;
      Decimals sums;
      Decimals outputs;
      const Decimals inputs = pass.into(l);
      Decimals& masks = pass.masks.emplace_back(layer.neurons(), 1);
      for (std::size_t j = 0; j < layer.neurons(); ++j) {
        if (masked != nullptr && (*masked)[l].masks.rows > 0)
          masks[j] = signum((*masked)[l].mask(pattern, j)) / (1 - given(learning_.dropout));
        double sum = slip_ == Slip::no_bias ? 0 : parameters_[bias_at(l, j)];
        for (std::size_t i = 0; i < layer.inputs(); ++i)
          sum = decimal_sum(sum, parameters_[weight_at(l, j, i)] * inputs[i]);
        sums.push_back(sum);
        const double output = value_at(activations_[l], sum);
        outputs.push_back(saturates ? snapped_to_one(output) : output);
      }
      if (layer.activation == Activation::softmax) {
        outputs = minus_log_softmax(sums);
        for (double& output : outputs) output = snapped_to_one(std::exp(-output));
      }
      pass.sums.push_back(std::move(sums));
      pass.outputs.push_back(std::move(outputs));
    }
    return pass;
  }

  double loss_of(const PaperPass& pass) const {
    const Decimals minus_logs = minus_log_softmax(pass.sums.back());
    double loss = 0;
    for (std::size_t j = 0; j < pass.targets.size(); ++j) {
      const double target = pass.targets[j];
      const double sum = pass.sums.back()[j];
      if (learning_.loss == Loss::squared)
        loss += std::pow(decimal_difference(target, pass.outputs.back()[j]), 2) / 2;
      else if (shape_.layers.back().activation == Activation::softmax)
        loss += target * minus_logs[j];
      else
        loss += ((sum > 0 ? 1 : 0) - target) * sum + std::log1p(std::exp(-std::abs(sum)));
    }
    return pass.weight * loss;
  }

  Losses losses(const Patterns& patterns, const std::vector<Signals>* masked, double training_error) const {
    Decimals each;
    for (std::size_t pattern = 0; pattern < patterns.size(); ++pattern)
      each.push_back(loss_of(forward(patterns, pattern, masked)));
    return {each, std::accumulate(each.begin(), each.end(), 0.0) / static_cast<double>(each.size()),
            training_error};
  }

  double training_error() const {
    constexpr std::size_t kMostPatternsOnPaper = 256;
    if (dataset_.train.size() <= kMostPatternsOnPaper) return losses(dataset_.train, nullptr, 0).batch;
    return evaluate(network(), dataset_.train, dataset_.coding, learning_.loss).error;
  }

  double slope(const PaperPass& pass, std::size_t layer, std::size_t neuron) const {
    using algebra::constant;
    const bool hidden = layer + 1 < shape_.layers.size();
    if (slip_ == Slip::no_slopes || slip_ == (hidden ? Slip::no_hidden_slope : Slip::no_output_slope))
      return 1;
    return slope_of(shape_.layers[layer].activation, constant(pass.sums[layer][neuron]),
                    constant(pass.outputs[layer][neuron]), constant(flat_spot_))
        .value;
  }

  Decimals output_deltas(const PaperPass& pass) const {
    const Decimals& targets = pass.targets;
    const Decimals& outputs = pass.outputs.back();
    const bool softmax = shape_.layers.back().activation == Activation::softmax;
    double mean_miss = 0;
    for (std::size_t j = 0; j < outputs.size(); ++j)
      mean_miss = decimal_sum(mean_miss, decimal_difference(targets[j], outputs[j]) * outputs[j]);
    const double total = softmax ? std::accumulate(targets.begin(), targets.end(), 0.0) : 1;
    Decimals deltas;
    for (std::size_t j = 0; j < outputs.size(); ++j) {
      const double miss = decimal_difference(targets[j], outputs[j]);
      deltas.push_back(learning_.loss == Loss::cross_entropy
                           ? decimal_difference(targets[j], total * outputs[j])
                       : softmax ? decimal_difference(miss, mean_miss) * outputs[j]
                                 : miss * slope(pass, pass.sums.size() - 1, j));
      deltas.back() *= pass.weight;
    }
    return deltas;
  }

  // The weight through which a delta passes back.
  double weight_back(std::size_t parameter, double descent) const {
    Memory memory = memory_[parameter];
    return parameters_[parameter] + (slip_ == Slip::early_update ? change(descent, memory) : 0);
  }

  // Sets the deltas, and adds the pattern's share to each parameter's descent.
  void backward(PaperPass& pass, Decimals& descents) const {
    const auto add = [](double& sum, double term) { sum = decimal_sum(sum, term); };
    pass.deltas.resize(shape_.layers.size());
    pass.deltas.back() = output_deltas(pass);
    for (std::size_t l = shape_.layers.size(); l-- > 0;) {
      const Decimals inputs = pass.into(l);
      Decimals passed_back(inputs.size());
      for (std::size_t j = 0; j < pass.deltas[l].size(); ++j) {
        const double delta = pass.deltas[l][j];
        add(descents[bias_at(l, j)], delta);
        for (std::size_t i = 0; i < inputs.size(); ++i) {
          add(descents[weight_at(l, j, i)], delta * inputs[i]);
          add(passed_back[i], delta * weight_back(weight_at(l, j, i), delta * inputs[i]));
        }
      }
      for (std::size_t i = 0; l > 0 && i < inputs.size(); ++i)
        pass.deltas[l - 1].push_back(passed_back[i] * slope(pass, l - 1, i) * pass.masks[l - 1][i]);
    }
  }

  void update(const Decimals& descents) {
    const double decay = given(learning_.decay);
    const double l1 = given(learning_.l1);
    for (std::size_t l = 0; l < shape_.layers.size(); ++l) {
      const std::size_t end = bias_at(l, learning_.freeze_biases ? 0 : shape_.layers[l].neurons());
      for (std::size_t k = offsets_[l]; k < end; ++k) {
        double& weight = parameters_[k];
        const double penalty = k < bias_at(l, 0) ? decay * weight + l1 * signum(weight) : 0;
        const double descent = slip_ == Slip::uphill ? -descents[k] : descents[k];
        weight = decimal_sum(weight, change(decimal_difference(descent, penalty), memory_[k]));
      }
    }
  }

  // The memory is as in core/engine/simd/optimizers-inl.h.
  double change(double descent, Memory& memory) const {
    const auto average = [](double& mean, double value, double persistence) {
      return mean = decimal_sum(persistence * mean, (1 - persistence) * value);
    };
    const auto unbiased = [&](double& mean, double value, double persistence) {
      return average(mean, value, persistence) / (1 - std::pow(persistence, update_));
    };
    const double square = descent * descent;
    switch (learning_.optimizer) {
      case Optimizer::sgd:
      case Optimizer::nesterov:
        break;
      case Optimizer::rmsprop:
        return eta_ * descent / (std::sqrt(average(memory[0], square, kRmsPropPersistence)) + kEpsilon);
      case Optimizer::adam:
        return eta_ * unbiased(memory[0], descent, kAdamBeta1) /
               (std::sqrt(unbiased(memory[1], square, kAdamBeta2)) + kEpsilon);
      case Optimizer::rprop:
        return rprop_change(descent, memory[0], memory[1]);
      case Optimizer::quickprop:
        return memory[1] = quickprop_change(descent, std::exchange(memory[0], descent), memory[1]);
    }
    memory[0] = decimal_sum(momentum_ * memory[0], descent);
    return eta_ *
           (learning_.optimizer == Optimizer::sgd ? memory[0] : decimal_sum(momentum_ * memory[0], descent));
  }

  double rprop_change(double descent, double& direction, double& size) const {
    const double agreement = descent * direction;
    const float factor = agreement > 0 ? kRpropGrowth : agreement < 0 ? kRpropShrinkage : 1;
    size = std::clamp<double>((size == 0 ? eta_ : size) * decimal_of(factor), decimal_of(kRpropLeastStep),
                              kRpropLargestStep);
    direction = agreement < 0 ? 0 : signum(descent);
    return direction * size;
  }

  double quickprop_change(double descent, double last_descent, double last_change) const {
    const double fall = decimal_difference(last_descent, descent);
    const bool too_far = decimal_difference(descent, kQuickpropGrowth * fall) * last_change > 0;
    const double growth = too_far ? kQuickpropGrowth : fall == 0 ? 0 : descent / fall;
    return decimal_sum(growth * last_change, descent * last_change < 0 ? 0 : eta_ * descent);
  }

  const Network& shape_;
  const Learning& learning_;
  const Dataset& dataset_;
  Slip slip_;
  int digits_;
  double eta_;
  double momentum_;
  double flat_spot_;
  std::uint64_t update_ = 0;  // the number of the step in the run
  Decimals parameters_;
  std::vector<Memory> memory_;
  std::vector<std::size_t> offsets_;        // of each layer's first weight
  std::vector<algebra::Term> activations_;  // each layer's formula
};

bool agree_within(double share, const std::vector<float>& some, const std::vector<float>& others) {
  return std::ranges::equal(some, others,
                            [&](float a, float b) { return std::abs(a - b) <= share * std::abs(b); });
}

}  // namespace

Walkthrough worked_with(Slip slip, const Walkthrough& engine, const Settings& settings,
                        const Dataset& dataset) {
  if (engine.steps.empty()) return engine;
  PaperTrainer trainer(engine.steps.front(), settings.learning, settings.explanation.digits, dataset, slip);
  Walkthrough paper{{}, engine.diverged};
  for (WorkedStep step : engine.steps) {
    trainer.rework(step, paper.steps.empty() ? nullptr : &paper.steps.back());
    if (!step.is_finite()) return {std::move(paper.steps), true};
    paper.steps.push_back(std::move(step));
  }
  return paper;
}

PrintedWalkthrough true_on_paper(const Walkthrough& engine, const Settings& settings,
                                 const Dataset& dataset) {
  Walkthrough paper = worked_with(Slip::none, engine, settings, dataset);
  if (paper.steps.size() < engine.steps.size()) return {std::move(paper)};
  // A unit of the last printed digit, as far as float32 can keep to that.
  const double rounding =
      std::clamp(std::pow(10.0, -static_cast<double>(settings.explanation.digits)), 1e-4, 1e-2);
  const auto agree = [&](const WorkedStep& a, const WorkedStep& b) {
    return agree_within(rounding, a.results(), b.results());
  };
  if (std::ranges::equal(paper.steps, engine.steps, agree)) return {engine};
  const bool leaves_training = !agree_within(0.01, paper.steps.back().trace.after.parameters(),
                                             engine.steps.back().trace.after.parameters());
  return {std::move(paper), leaves_training};
}

}  // namespace mlpviz
