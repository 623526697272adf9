#include "commands/train/advice.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/numbers.h"
#include "core/train/diagnosis.h"
#include "core/train/symptoms.h"
#include "core/views/common/naming.h"
#include "mlpviz/evaluate.h"

namespace mlpviz {
namespace {

std::string name_of_pattern(const Dataset& dataset, std::size_t pattern) {
  const std::span<const float> inputs = dataset.train.inputs.row(pattern);
  if (!dataset.train_rows.empty()) return fmt::format("row {}", dataset.train_rows[pattern]);
  const std::vector<Column>& columns = dataset.coding.inputs;
  const bool plain = std::ranges::all_of(columns, [](const Column& c) { return c.categories.empty(); });
  if (!plain || columns.empty() || columns.size() > 4) return fmt::format("pattern {}", pattern + 1);
  std::string name;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    name += (i == 0 ? "(" : ", ") + short_text(columns[i].scaling.to_user_as_typed(inputs[i]));
  }
  return name + ")";
}

std::string names_of_worst_patterns(const Network& network, const Baselines& baselines, Loss loss) {
  constexpr std::size_t kMostNamed = 4;
  const Dataset& dataset = baselines.dataset();
  const std::vector<std::size_t> worst =
      worst_patterns(evaluate_each(network, baselines.sample(), dataset.coding, loss));
  std::vector<std::string> names;
  for (const std::size_t k : std::span(worst).first(std::min(worst.size(), kMostNamed)))
    names.push_back(name_of_pattern(dataset, baselines.sample_places()[k]));
  if (worst.size() > kMostNamed) names.emplace_back("others");
  return listed(names, "and");
}

std::string shortfall_sentence(Shortfall shortfall, Task task) {
  const char* const constant = task == Task::classify ? "the largest class" : "the mean";
  switch (shortfall) {
    case Shortfall::constant:
      return fmt::format("It does no better than always answering {}. ", constant);
    case Shortfall::test_constant:
      return fmt::format("On the test patterns it does no better than always answering {}. ", constant);
    case Shortfall::neighbour:
    case Shortfall::none:
      break;
  }
  return "";
}

// Writes the sentence for one run. Each part that gives flags begins them with a blank.
class Adviser {
 public:
  Adviser(const Outcome& outcome, const Baselines& baselines, const NetworkSettings& start,
          const Learning& learning)
      : outcome_(outcome),
        baselines_(baselines),
        start_(start),
        learning_(learning),
        network_(outcome.last.network),
        output_(network_.layers.back().activation) {}

  std::string sentence(const Cause& cause) const {
    const std::string layer = name_of_layer(network_, cause.layer);
    switch (cause.finding) {
      case Finding::too_few_neurons:
        return too_few_neurons();
      case Finding::alike:
        return fmt::format("The neurons of {} started alike, get the same updates and stay alike; try{}.",
                           layer, new_weights());
      case Finding::unscaled:
        return fmt::format(
            "The column '{}' is not scaled, and its values are far from the size that suits a network; "
            "try{}.",
            baselines_.unscaled_column().value(), scaling());
      case Finding::diverging:
        return fmt::format(
            "{}, as each step overshoots. It needs a smaller learning rate; try{}.",
            outcome_.status == Status::diverged ? "The numbers overflowed" : "The error has grown",
            smaller_steps(1, ""));
      case Finding::too_much_decay:
        return fmt::format("The penalty keeps the weights too small to fit the patterns; try{}.",
                           less_penalty());
      case Finding::improving:
        return improving();
      case Finding::dead:
        return fmt::format(
            "Half or more of the ReLU neurons in {} are dead, giving 0 for every pattern; try{}.", layer,
            against_dead_neurons(cause.layer));
      case Finding::oscillating:
        return fmt::format("The steps are too long for the error to settle; try{}.",
                           smaller_steps(3, longer(3)));
      case Finding::saturated:
        return fmt::format("The neurons of {} are saturated, so almost no gradient passes; try{}.", layer,
                           new_weights());
      case Finding::overfitting:
        return overfitting();
      case Finding::no_signal:
        return "The inputs may say too little about the target, or the patterns be too few to show it.";
      case Finding::noise_floor:
        return "The test error has stopped falling, and the training error that is left looks like noise. "
               "The stop rule asks too much: meeting it would overfit.";
      case Finding::kept_too_early:
        return kept_too_early();
      case Finding::stuck:
        break;
    }
    return stuck();
  }

 private:
  std::size_t widest() const { return start_.hidden.empty() ? 0 : std::ranges::max(start_.hidden); }

  // A rate that is safe with hidden layers of this width. The error curves more sharply with more and larger
  // inputs to a neuron, and less behind the slope of a sigmoid output. Momentum lengthens the steps.
  double safe_rate(std::size_t width, bool rescaled = false) const {
    if (learning_.optimizer == Optimizer::adam || learning_.optimizer == Optimizer::rmsprop) return 0.01;
    const Matrix& inputs = baselines_.sample().inputs;
    double squares = 0;
    for (const double input : inputs.values) squares += rescaled ? 1 : input * input;
    const double curvature =
        1 + std::max(squares / static_cast<double>(inputs.rows), static_cast<double>(width) / 2);
    const bool damped = output_ == Activation::sigmoid && learning_.loss == Loss::squared;
    return (damped ? 2.5 : 0.25) * (has_velocity(learning_.optimizer) ? 1 - learning_.momentum : 1) /
           curvature;
  }

  // Rprop finds its own rate, and a perceptron's does not matter.
  bool has_rate() const { return learning_.optimizer != Optimizer::rprop && output_ != Activation::step; }

  static std::string rate(double eta) { return " --eta " + short_text(eta, 1); }

  // Nothing if the run's own rate will do.
  std::string rate_in_range(std::size_t width, bool rescaled = false) const {
    const double safe = safe_rate(width, rescaled);
    return has_rate() && (learning_.eta > 2 * safe || learning_.eta < safe / 10) ? rate(safe) : "";
  }

  // Given weights bring their own layers and scaling.
  std::string new_network(const std::string& flags, bool names_a_start = false) const {
    if (!start_.weights) return flags;
    return flags + (names_a_start ? "" : " --init xavier") + " in place of the given weights";
  }

  std::string new_weights() const { return new_network(" --init xavier" + rate_in_range(widest()), true); }

  std::string scaling() const {
    const bool bounded = baselines_.dataset().coding.task == Task::regress && output_ != Activation::linear;
    return new_network(
        fmt::format(" --scale {}{}", bounded ? "minmax" : "standard", rate_in_range(widest(), true)));
  }

  // At most `safe_multiple` times the safe rate.
  std::string smaller_steps(double safe_multiple, const std::string& epochs) const {
    if (output_ == Activation::step) return smooth_output();
    if (learning_.optimizer == Optimizer::rprop || learning_.optimizer == Optimizer::quickprop)
      return " --optimizer adam --eta 0.01" + epochs;
    return rate(std::min(learning_.eta / 5.0, safe_multiple * safe_rate(widest()))) + epochs;
  }

  std::string smooth_output() const {
    return new_network(" --activation sigmoid --output-activation sigmoid");
  }

  // Some penalty is of use where noisy patterns are to predict others.
  std::string less_penalty() const {
    const Score& last = outcome_.last.score;
    const Shortfall shortfall = shortfall_of(last, baselines_);
    const bool useful = last.test && baselines_.is_noisy() && shortfall != Shortfall::constant;
    const double kept = !useful ? 0 : shortfall == Shortfall::none ? 0.3 : 0.03;
    std::string flags;
    if (learning_.decay > 0) flags += " --decay " + short_text(std::min(kept * learning_.decay, 0.01), 1);
    if (learning_.l1 > 0) flags += " --l1 " + short_text(std::min(kept * learning_.l1, 0.01), 1);
    return flags + (learning_.eta < 10 * safe_rate(widest()) ? "" : rate_in_range(widest()));
  }

  // A flat spot has no effect without a sigmoid, and is then refused.
  std::string curved_activation() const {
    return learning_.flat_spot > 0 ? " --activation sigmoid" : " --activation tanh";
  }

  // Empty if no hidden layer is narrower than `least`.
  std::string wider(std::size_t least) const {
    std::vector<std::size_t> hidden = start_.hidden;
    for (std::size_t& neurons : hidden) neurons = std::max(neurons, least);
    return hidden == start_.hidden ? "" : fmt::format(" --hidden {}", fmt::join(hidden, ","));
  }

  std::string against_dead_neurons(std::size_t layer) const {
    if (layer + 1 == network_.layers.size())
      return new_network(" --output-activation linear" + rate_in_range(widest()));
    const bool low_biases = std::ranges::any_of(start_.init_biases, [](float bias) { return bias < 0; });
    return new_network(
        fmt::format(" --activation leaky-relu --init he{}{}{}", low_biases ? " --init-biases 0" : "",
                    wider(8), rate_in_range(std::max<std::size_t>(8, widest()))),
        true);
  }

  // Each sigmoid layer passes back at most a quarter of the gradient.
  bool is_deep_sigmoid() const {
    return std::count_if(network_.layers.begin(), network_.layers.end() - 1,
                         [](const Layer& layer) { return layer.activation == Activation::sigmoid; }) > 1;
  }

  std::string more_capacity() const {
    if (learning_.freeze_biases) return " --no-freeze-biases" + longer(3);
    if (output_ == Activation::step) return smooth_output();
    if (widest() == 0 || is_linear(network_, baselines_.dataset().coding.task)) return first_hidden_layer();
    const std::size_t width = std::max<std::size_t>(8, 2 * widest());
    const std::string rate = rate_in_range(width);
    return new_network(wider(width) + (is_deep_sigmoid() ? curved_activation() : "") + rate +
                       (rate.empty() ? "" : longer(5)));
  }

  std::string longer(Epoch factor) const { return fmt::format(" --epochs {}", factor * learning_.epochs); }

  std::string first_hidden_layer() const {
    const std::size_t neurons =
        std::clamp<std::size_t>(4 * network_.inputs(), baselines_.is_exact() ? 8 : 16, 32);
    std::string flags = fmt::format(" --hidden {}{}", neurons, curved_activation());
    if (output_ == Activation::step) flags += " --output-activation sigmoid";
    if (start_.init_biases.size() > 2) flags += " --init-biases 0";
    return new_network(flags + rate_in_range(neurons));
  }

  std::string too_few_neurons() const {
    const char* const fault =
        baselines_.dataset().coding.task == Task::regress
            ? "No straight line fits these patterns, and this network can draw nothing else"
        : output_ == Activation::step
            ? "No single line separates these classes, so the perceptron's corrections go round in a cycle "
              "for ever"
            : "No single line separates these classes, and this network can draw only one";
    return fmt::format("{}; try{}.", fault, first_hidden_layer());
  }

  std::string improving() const {
    const Score& last = outcome_.last.score;
    const Patterns& sample = baselines_.sample();
    const bool slow = has_rate() && learning_.eta < safe_rate(widest()) / 10;
    const std::string faster = slow ? rate(safe_rate(widest())) : "";
    if (!answers_all_alike(outputs_of(network_, sample.inputs), sample.targets)) {
      // Near the end, a long step could pass the lowest test error.
      const Epoch factor = last.test && shortfall_of(last, baselines_) == Shortfall::none ? 3 : 10;
      return fmt::format("The error is still falling; try{}.", slow ? faster : longer(factor));
    }
    constexpr Epoch kUpdatesToLeaveAPlateau = 10'000;
    const Epoch updates = learning_.epochs * updates_per_epoch(learning_, baselines_.dataset().train.size());
    const Epoch factor = slow ? 3 : 10;
    const std::string flags =
        faster + longer(std::max(factor, baselines_.is_exact() ? kUpdatesToLeaveAPlateau / updates : 0));
    return fmt::format(
        "Training is still on its first plateau, where all patterns get about the same output; try{}.",
        is_deep_sigmoid() ? new_network(curved_activation() + flags) : flags);
  }

  std::string stuck() const {
    const bool by_luck = !start_.weights && !start_.hidden.empty() && start_.init.kind != Init::Kind::zero;
    const bool early = outcome_.last.score.epoch < 1000;
    return fmt::format("Training is stuck{}, with the output still wrong for {}; try{}{}.",
                       early ? " (or on a plateau that more epochs would leave)" : "",
                       names_of_worst_patterns(network_, baselines_, learning_.loss), more_capacity(),
                       by_luck ? fmt::format(", or else --seed {}", start_.seed + 1) : "");
  }

  std::string kept_too_early() const {
    const std::string kept = grouped_text(outcome_.kept().score.epoch);
    if (outcome_.status == Status::stopped_early)
      return fmt::format("Training stopped early, and keeps the poor epoch {}; try --patience {}.", kept,
                         10 * learning_.patience);
    return fmt::format(
        "The kept epoch {} is poor, and the last is not: {} may be too few to judge by; try --keep last.",
        kept, counted(baselines_.dataset().validation.size(), "validation pattern"));
  }

  std::string overfitting() const {
    const Score& best = test_optimum(outcome_);
    const double error = outcome_.last.score.test->error;
    const bool never_did_well = shortfall_of(best, baselines_) != Shortfall::none;
    const std::string decay = short_text(std::max(never_did_well ? 0.03 : 0.01, 5.0 * learning_.decay), 1);
    if (error < 1.1 * best.test->error)
      return fmt::format(
          "The network is overfitted: it has learned its training patterns by heart; try --decay {}.", decay);
    return fmt::format(
        "The network is overfitted: the test error was {} at epoch {}, and has risen to {} while the "
        "training error fell; try --epochs {}, or else --decay {}.",
        short_text(best.test->error), grouped_text(best.epoch), short_text(error), best.epoch, decay);
  }

  const Outcome& outcome_;
  const Baselines& baselines_;
  const NetworkSettings& start_;
  const Learning& learning_;
  const Network& network_;
  Activation output_;
};

}  // namespace

std::string rare_class_note(const RunSummary& summary, const Dataset& dataset) {
  constexpr std::size_t kFewestToJudge = 5;
  const std::vector<Recall>& trained = summary.train.recalls;
  if (trained.empty() || !dataset.train.weights.empty() || summary.epochs == 0) return "";
  std::vector<Recall> all = trained;
  for (std::size_t k = 0; k < summary.test.recalls.size(); ++k)
    all[k] = {all[k].patterns + summary.test.recalls[k].patterns,
              all[k].found + summary.test.recalls[k].found};
  const std::size_t commonest = std::ranges::max(all, {}, &Recall::patterns).patterns;
  for (std::size_t k = 0; k < all.size(); ++k) {
    const bool by_test = summary.test.patterns > 0 && summary.test.recalls[k].patterns >= kFewestToJudge;
    const Recall recall = by_test ? summary.test.recalls[k] : all[k];
    if (recall.patterns < kFewestToJudge || 3 * all[k].patterns > commonest ||
        2 * recall.found >= recall.patterns)
      continue;
    return fmt::format(
        "The accuracy hides the rare class '{}': the network finds {} of its {} {}patterns; try "
        "--class-weights balanced.",
        dataset.coding.classes[k], grouped_text(recall.found), grouped_text(recall.patterns),
        by_test ? "test " : "");
  }
  return "";
}

std::optional<Diagnosis> diagnosis_with_advice(const Outcome& outcome, const Dataset& dataset,
                                               const Settings& settings) {
  const Baselines baselines(dataset);
  const std::optional<Cause> cause = diagnose(outcome, baselines, settings.learning);
  if (!cause) return std::nullopt;
  const Shortfall shortfall =
      outcome.status == Status::diverged ? Shortfall::none : shortfall_of(outcome.kept().score, baselines);
  return Diagnosis{cause->finding,
                   shortfall_sentence(shortfall, dataset.coding.task) +
                       Adviser(outcome, baselines, settings.network, settings.learning).sentence(*cause)};
}

RunSummary advised_summary(const Outcome& outcome, const Outputs& outputs, const Settings& settings,
                           const Dataset& dataset) {
  RunSummary summary = summary_of(outcome);
  summary.train = summarize_part(outputs.train, dataset.train, dataset.coding);
  summary.validation = summarize_part(outputs.validation, dataset.validation, dataset.coding);
  summary.test = summarize_part(outputs.test, dataset.test, dataset.coding);
  summary.seed = settings.network.seed;
  summary.diagnosis = diagnosis_with_advice(outcome, dataset, settings);
  summary.note = rare_class_note(summary, dataset);
  return summary;
}

}  // namespace mlpviz
