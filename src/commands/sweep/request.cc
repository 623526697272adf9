#include "commands/sweep/request.h"

#include <map>

#include "commands/sweep/variations.h"
#include "io/store/problems.h"

namespace mlpviz {
namespace {

bool is_flag_of(const std::string& flag, Group last_group) {
  return flag == "problem" || setting_for_flag(flag, kSweep).group <= last_group;
}

// The flags that decide a run's numbers.
Options deciding_flags(Options options) {
  std::erase_if(options, [](const Option& option) { return !is_flag_of(option.name, Group::learning); });
  return options;
}

// What the network asks of the data.
std::string demands_key(const Choices& choices) {
  const Choice* hidden = choices.find("hidden");
  const bool is_linear =
      hidden != nullptr && choices.find("data") == nullptr && hidden->alone().network.hidden.empty();
  std::string key = is_linear ? "linear\n" : "\n";
  if (const Choice* weights = choices.find("weights"))
    key += weights->value->is_structured() ? "inline" : weights->value->dump();
  if (const Choice* output = choices.find("output_activation"))
    key += "\n" + name_of(output->alone().network.output_activation);
  return key;
}

std::string misspelling_hint(const std::vector<Varied>& varied) {
  Names flags{"problem"};
  for (const OptionInfo& info : options_of(kSweep)) flags.push_back(info.name);
  for (const Varied& each : varied) {
    const std::string near = each.parameter.empty() ? "" : suggestion(each.parameter, flags);
    if (!near.empty()) return fmt::format(" No setting is named '{}' either.{}", each.parameter, near);
  }
  return "";
}

SweepRequest varied_request(const Options& typed, const std::vector<Varied>& varied) {
  SweepRequest request;
  for (const Varied& each : varied) {
    request.plan.variations.push_back(each.variation);
    request.combinations *= each.variation.values.size();
  }
  request.hint = misspelling_hint(varied);
  request.choices_of =
      [typed, varied, plan = request.plan,
       problems = std::map<std::optional<std::string>, Choices>()](std::size_t combination) mutable {
        Options options = typed;
        std::string key;
        const std::vector<std::string> values = plan.values_of(combination);
        for (std::size_t k = 0; k < values.size(); ++k) {
          const Option option = varied[k].option(values[k]);
          options.insert(option.name == "problem" ? options.begin() : options.end(), option);
          if (is_flag_of(option.name, Group::data)) key += values[k] + '\n';
        }
        Options flags = deciding_flags(options);
        const std::optional<std::string> problem = take_option(options, "problem");
        if (!problems.contains(problem)) problems[problem] = problem_choices(problem);
        Choices choices = choices_over(problems[problem], std::move(options), kSweep);
        key += demands_key(choices);
        return CombinationChoices{std::move(choices), std::move(flags), std::move(key)};
      };
  return request;
}

Options overridden(Options flags, const Options& typed) {
  for (const Option& option : typed) {
    std::erase_if(flags, [&](const Option& flag) {
      return flag.name == option.name &&
             (flag.name != "set" || split(flag.value, "=").front() == split(option.value, "=").front());
    });
  }
  flags.append_range(typed);
  return flags;
}

Choices with_changes(Choices choices, const Json& changes, const std::filesystem::path& file) {
  Json values = Json::object();
  for (const auto& item : changes.items()) {
    choices.drop_below(kTyped, {item.key()});
    if (!item.value().is_null()) values[item.key()] = item.value();
  }
  add_keys(choices, std::move(values), file, kTyped - 1);
  return choices;
}

SweepRequest stored_request(const std::filesystem::path& file, const Options& typed) {
  const auto stored = std::make_shared<const SweepFile>(read_sweep(file));
  for (const Variation& variation : stored->plan.variations) {
    for (const Option& option : typed) {
      if (varied_column_of(option) == variation.name)
        refuse("--{}: the stored sweep varies {}", option.name, variation.name);
    }
  }
  SweepRequest request{stored->plan, stored->plan.combinations.size(), {}};
  request.plan.combinations.clear();
  if (std::ranges::contains(typed, "title", &Option::name)) request.plan.pictures.title.clear();
  if (std::ranges::contains(typed, "epochs", &Option::name)) request.plan.curve_epochs.clear();
  // Each base is read once.
  request.choices_of = [stored, file, typed,
                        bases = std::map<std::size_t, Choices>()](std::size_t combination) mutable {
    const Derivation& derivation = stored->derivations[combination];
    auto [base, is_new] = bases.try_emplace(derivation.base, Choices{{}, stored->plan.name, {file}});
    if (is_new) add_keys(base->second, stored->bases[derivation.base], file, kTyped - 1);
    return CombinationChoices{
        choices_over(with_changes(base->second, derivation.changes, file), typed, kSweep),
        overridden(stored->plan.combinations[combination].flags, deciding_flags(typed)),
        std::to_string(derivation.base)};
  };
  return request;
}

}  // namespace

SweepRequest sweep_request(Options options) {
  const std::vector<std::string> vary = take_repeated_option(options, "vary");
  Options others = options;
  const std::optional<std::string> problem = take_option(others, "problem");
  const auto stored = problem && !built_in_problem(*problem) ? find_sweep_file(*problem) : std::nullopt;
  if (!stored) return varied_request(options, varied_in(vary, options));
  if (!vary.empty()) refuse("--vary: {} is a stored sweep, which brings its own combinations", *problem);
  return stored_request(*stored, others);
}

}  // namespace mlpviz
