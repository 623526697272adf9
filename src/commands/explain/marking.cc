#include "commands/explain/marking.h"

#include <array>
#include <limits>
#include <nlohmann/json.hpp>

#include "commands/explain/answers.h"
#include "commands/explain/leeway.h"
#include "commands/explain/notation.h"
#include "commands/explain/on_paper.h"
#include "commands/explain/walkthrough_json.h"
#include "commands/report/terminal_text.h"

namespace mlpviz {
namespace {

using algebra::StepTerms;
using algebra::Term;

// A result, and its place in the JSON.
struct Blank {
  std::string place;
  Term term;
  bool has_formula = true;
};

// Lists the results of one step in the order of working.
struct StepBlanks {
  const StepTerms& terms;
  std::string step;
  bool online;
  std::vector<Blank>& blanks;

  void add(const std::string& key, Term term, bool has_formula = true) const {
    blanks.push_back({step + "." + key, std::move(term), has_formula});
  }

  void add_signal(const std::string& list, std::size_t pattern, std::size_t neuron, const Term& term) const {
    if (online) return add(fmt::format("{}[{}]", list, neuron), term);
    add(fmt::format("{}[{}][{}]", list, pattern, neuron),
        of_pattern(term, terms.at(pattern).pattern_number()));
  }

  void add_forward(std::size_t pattern) const {
    const StepTerms one = terms.at(pattern);
    for (std::size_t l = 0; l <= one.last_layer(); ++l) {
      for (std::size_t j = 0; j < one.network().layers[l].neurons(); ++j) {
        add_signal(fmt::format("sums[{}]", l), pattern, j, one.sum(l, j));
        add_signal(fmt::format("activations[{}]", l), pattern, j, one.output(l, j));
        if (l == one.last_layer()) add_signal("outputs", pattern, j, one.output(l, j));
      }
    }
  }

  void add_backward(std::size_t pattern) const {
    const StepTerms one = terms.at(pattern);
    for (std::size_t l = one.last_layer() + 1; l-- > 0;) {
      for (std::size_t j = 0; j < one.network().layers[l].neurons(); ++j)
        add_signal(fmt::format("deltas[{}]", l), pattern, j, one.delta(l, j));
    }
  }

  void add_update(std::size_t layer) const {
    for (std::size_t j = 0; j < terms.network().layers[layer].neurons(); ++j) {
      for (const Parameter& each : terms.parameters(layer, j)) {
        const std::string entry =
            each.input ? fmt::format("weights[{}][{}]", j, *each.input)
                       : fmt::format("{}[{}]", terms.uses_thresholds() ? "thresholds" : "biases", j);
        add(fmt::format("gradients[{}].{}", layer, entry), terms.gradient(each));
        add(fmt::format("layers[{}].{}", layer, entry), terms.new_weight(each));
      }
    }
  }

  void add_all() const {
    const StepTerms after = terms.after_update();
    const auto error = [](const StepTerms& when) {
      return quantity(when.loss().symbol, when.losses().batch, false);
    };
    const auto training_error = [](const StepTerms& when) {
      return algebra::quantity({"the mean " + when.loss().symbol.text + " of all patterns", ""},
                               when.losses().all, false);
    };
    for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern) {
      add_forward(pattern);
      if (pattern + 1 == terms.batch_size()) add("error", error(terms));
      add_backward(pattern);
    }
    for (std::size_t layer = terms.last_layer() + 1; layer-- > 0;) add_update(layer);
    for (std::size_t pattern = 0; pattern < terms.batch_size(); ++pattern) {
      for (std::size_t j = 0; j < terms.network().outputs(); ++j)
        add_signal("outputs_after", pattern, j, after.at(pattern).output(terms.last_layer(), j));
    }
    add("error_after", error(after));
    add("training_error", training_error(terms), false);
    add("training_error_after", training_error(after), false);
  }
};

std::vector<Blank> blanks_of(const Walkthrough& walk, const Settings& settings, const Dataset& dataset) {
  std::vector<Blank> blanks;
  for (std::size_t step = 0; step < walk.steps.size(); ++step) {
    const StepTerms terms(walk, step, settings.learning, settings.explanation);
    // The JSON has the chain rule's δ, and not its ∂E/∂net.
    StepBlanks{terms.by_chain_rule() ? terms.in_style(SheetStyle::recipe) : terms,
               fmt::format("steps[{}]", step), is_online(settings, dataset), blanks}
        .add_all();
  }
  return blanks;
}

struct KnownSlip {
  Slip slip;
  const char* name;
  const char* explanation;
};

constexpr std::array<KnownSlip, 7> kKnownSlips{{
    {Slip::uphill, "sign",
     "The sign of the change is wrong: the weights have moved up the gradient, and not down."},
    {Slip::no_hidden_slope, "derivative",
     "The derivative of the activation is missing from the hidden deltas."},
    {Slip::no_output_slope, "derivative",
     "The derivative of the activation is missing from the output deltas."},
    {Slip::no_slopes, "derivative", "The derivative of the activation is missing from all deltas."},
    {Slip::early_update, "early-update",
     "The weights were updated too early: the deltas must pass back through the old ones."},
    {Slip::no_bias, "bias", "The biases or thresholds are missing from the sums."},
    {Slip::no_rate, "rate", "The learning rate is missing from the change of the weights."},
}};

// Marks against one working of the steps.
class AnswerKey {
 public:
  AnswerKey(const Walkthrough& walk, const Settings& settings, const Dataset& dataset)
      : walk_(walk),
        settings_(settings),
        dataset_(dataset),
        leeway_(walk, settings, dataset),
        blanks_(blanks_of(walk, settings, dataset)) {}

  Marks marks(const Json& document) const {
    Answers answers = answers_in(document, walkthrough_json(walk_, settings_, dataset_));
    Marks marks{settings_.pictures.title, blanks_.size()};
    for (std::size_t index = 0; index < blanks_.size(); ++index) {
      const auto answer = answers.extract(blanks_[index].place);
      if (answer.empty()) continue;
      const double found = answer.mapped().found;
      ++marks.answered;
      if (std::abs(found - blanks_[index].term.value) <= leeway_of(blanks_[index])) {
        ++marks.right;
        if (found != 0) ++marks.right_and_not_zero;
      } else if (!marks.first_mistake) {
        marks.first_mistake = mistake_at(index, found);
      }
    }
    if (marks.answered == 0)
      refuse("there is no result in it to mark, such as outputs, deltas or the new layers of a step");
    // What is left over is given, and so comes before all results.
    for (const auto& [place, answer] : answers) {
      if (std::abs(answer.found - answer.expected) <= leeway_.of(algebra::constant(answer.expected)))
        continue;
      marks.first_mistake = {
          place,           "",      answer.found,
          answer.expected, "given", "The sheet gives this number. Do the answers belong to another sheet?"};
      break;
    }
    return marks;
  }

 private:
  double leeway_of(const Blank& blank) const {
    return std::max(leeway_.of(blank.term), blank.has_formula ? 0 : leeway_.rough_share() * blank.term.value);
  }

  // Of the slips that come near the student's number, the nearest is named.
  Mistake mistake_at(std::size_t index, double found) const {
    const Blank& blank = blanks_[index];
    const double right = blank.term.value;
    Mistake mistake{blank.place, blank.term.symbol.text, found, right};
    double nearest = std::numeric_limits<double>::infinity();
    const auto consider = [&](double slipped, const char* name, const char* explanation) {
      const double distance = std::abs(found - slipped);
      if (distance >= nearest ||
          distance > leeway_of(blank) + leeway_.rough_share() * std::abs(slipped - right))
        return;
      if (std::abs(slipped - right) <= leeway_of(blank) / 2) return;
      nearest = distance;
      mistake.slip = name;
      mistake.explanation = explanation;
    };
    consider(-right, "sign",
             blank.place.contains("deltas") ? "The size is right, and the sign is wrong. Books differ in the "
                                              "sign of δ, and the sheet states its own."
                                            : "The size is right, and the sign is wrong.");
    if (blank.place.contains("error") && settings_.learning.loss == Loss::squared)
      consider(2 * right, "half", "The factor ½ is missing from the error.");
    for (const KnownSlip& known : kKnownSlips) {
      const std::vector<Blank> slipped =
          blanks_of(worked_with(known.slip, walk_, settings_, dataset_), settings_, dataset_);
      if (index < slipped.size()) consider(slipped[index].term.value, known.name, known.explanation);
    }
    for (int digits = 2; mistake.slip.empty() && digits < static_cast<int>(settings_.explanation.digits);
         ++digits) {
      if (found != rounded_to(digits, right)) continue;
      mistake.slip = "digits";
      mistake.explanation = "It is rounded to fewer significant digits than --digits asks for.";
    }
    return mistake;
  }

  const Walkthrough& walk_;
  const Settings& settings_;
  const Dataset& dataset_;
  algebra::Leeway leeway_;
  std::vector<Blank> blanks_;
};

Json marks_json(const Marks& marks) {
  Json json = new_document("marks");
  json.update({{"title", marks.title},
               {"blanks", marks.blanks},
               {"answered", marks.answered},
               {"right", marks.right},
               {"first_mistake", nullptr}});
  if (const auto& mistake = marks.first_mistake) {
    json["first_mistake"] = {{"place", mistake->place},
                             {"symbol", mistake->symbol},
                             {"found", mistake->found},
                             {"expected", mistake->expected},
                             {"slip", mistake->slip.empty() ? Json() : Json(mistake->slip)}};
  }
  return json;
}

}  // namespace

Marks marks_for(const Json& answers, const Walkthrough& engine, const Settings& settings,
                const Dataset& dataset) {
  Marks by_program = AnswerKey(engine, settings, dataset).marks(answers);
  const Walkthrough paper = true_on_paper(engine, settings, dataset).walk;
  if (paper.steps.size() < engine.steps.size()) return by_program;
  Marks by_hand = AnswerKey(paper, settings, dataset).marks(answers);
  return by_program.right > by_hand.right ? by_program : by_hand;
}

bool fits_better(const Marks& some, const Marks& others) {
  const auto fit = [](const Marks& marks) {
    const std::string slip = marks.first_mistake ? marks.first_mistake->slip : "";
    return std::pair(marks.right_and_not_zero, !slip.empty() && slip != "given");
  };
  return fit(some) > fit(others);
}

Report marking_report(const Marks& marks, const ExplanationSettings& explanation) {
  Report report{.verdict = marks.first_mistake ? Verdict::unmet : Verdict::done,
                .json = json_text(marks_json(marks))};
  report.text = fmt::format("{}\nRight: {} of {}. Left out: {}.\n", printable(marks.title), marks.right,
                            counted(marks.answered, "answer"), marks.blanks - marks.answered);
  if (const auto& mistake = marks.first_mistake) {
    report.text += fmt::format("The first wrong number is {}at {}: {} should be {}.\n",
                               mistake->symbol.empty() ? "" : mistake->symbol + ", ", mistake->place,
                               short_text(mistake->found, 9),
                               short_text(mistake->expected, static_cast<int>(explanation.digits)));
    if (!mistake->slip.empty()) report.text += mistake->explanation + "\n";
  }
  if (explanation.form == SheetForm::json) report.text = report.json;
  return report;
}

}  // namespace mlpviz
