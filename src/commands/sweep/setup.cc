#include "commands/sweep/setup.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "commands/settings/checks.h"
#include "commands/settings/experiment.h"
#include "commands/sweep/request.h"
#include "commands/sweep/statistics.h"
#include "commands/sweep/variations.h"
#include "core/model/limits.h"
#include "io/files/json_values.h"
#include "io/store/paths.h"

namespace mlpviz {
namespace {

std::size_t bytes_of(const Dataset& dataset) {
  std::size_t values = 0;
  for (const Patterns* part : dataset.parts())
    values += part->inputs.values.size() + part->targets.values.size();
  return values * sizeof(float);
}

// Those that say something of all the runs of a combination.
Options nonzero_flags(const Settings& settings, const Dataset& dataset) {
  Options flags = training_flags(settings, dataset);
  std::erase_if(flags, [](const Option& flag) {
    return flag.name == "seed" || flag.value == "0" || flag.value == "false" || flag.value == "constant";
  });
  return flags;
}

// Resolves the combinations through the steps that `train` takes for its one run.
class SweepResolver {
 public:
  SweepResolver(PreparedSweep& sweep, const SweepRequest& request, std::size_t most_kept_bytes,
                const Monitor& monitor)
      : sweep_(sweep), plan_(sweep.file.plan), request_(request), most_kept_bytes_(most_kept_bytes) {
    notes_.note = [this, &monitor](std::string_view note) {
      constexpr std::size_t kMostNotes = 20;
      if (noted_.size() < kMostNotes && noted_.emplace(note).second) monitor.note(note);
    };
  }

  // Base by base, so that only one set of patterns need be in memory.
  void resolve_all() {
    std::map<std::string, std::size_t> places;
    std::vector<std::vector<std::size_t>> members;
    for (std::size_t combination = 0; combination < request_.combinations; ++combination) {
      naming(combination, [&] {
        const auto place = places.try_emplace(request_.choices_of(combination).base_key, members.size());
        if (place.second) members.emplace_back();
        members[place.first->second].push_back(combination);
      });
    }
    plan_.combinations.resize(request_.combinations);
    sweep_.run_plans.resize(request_.combinations);
    sweep_.file.derivations.resize(request_.combinations);
    for (const std::vector<std::size_t>& combinations : members) resolve_base(combinations);

    if (!unused_everywhere_.empty()) throw InputError(unused_everywhere_.begin()->second);
    if (titles_.size() > kMostTitles) titles_.back() = "…";
    const std::string& settled = request_.plan.pictures.title;
    plan_.pictures.title = settled.empty() ? fmt::to_string(fmt::join(titles_, " · ")) : settled;
  }

 private:
  static constexpr std::size_t kMostTitles = 4;

  template <class Work>
  void naming(std::size_t combination, Work work) const {
    try {
      work();
    } catch (const InputError& error) {
      if (plan_.variations.empty()) throw;
      const bool no_parameter = dynamic_cast<const UnknownParameter*>(&error) != nullptr;
      refuse("with --vary {}: {}{}", plan_.label_of(combination), error.what(),
             no_parameter ? request_.hint : "");
    }
  }

  void resolve_base(const std::vector<std::size_t>& combinations) {
    LoadedData data;
    naming(combinations.front(), [&] { data = add_base(request_.choices_of(combinations.front()).choices); });
    data.settings.rows.clear();  // they may be many, and have done their work
    table_defaults_.clear();
    for (const std::size_t combination : combinations)
      naming(combination, [&] { add_combination(combination, data); });

    kept_bytes_ += bytes_of(data.dataset);
    if (sweep_.bases.size() == 1 || kept_bytes_ <= most_kept_bytes_)
      sweep_.bases.back().dataset = std::move(data.dataset);
  }

  LoadedData add_base(const Choices& choices) {
    for (const char* key : {"data", "test_data"}) {
      const Choice* file = choices.find(key);
      if (file == nullptr || sweep_.copies.empty()) continue;
      if (const std::filesystem::path path = path_in(text_in(*file->value));
          is_stream(path) && !is_regular_file(path))
        refuse(
            "standard input or a pipe can be read only once; to vary how the data is used, save it to a "
            "file");
    }
    LoadedData data = load_chosen_data(choices, notes_);
    Settings settings = checked_settings(choices, data);
    if (sweep_.bases.empty()) {
      plan_.name = experiment_name(choices, settings);
      plan_.pictures = settings.pictures;
      plan_.output = settings.output;
    }
    if (titles_.size() <= kMostTitles && !std::ranges::contains(titles_, settings.pictures.title))
      titles_.push_back(settings.pictures.title);
    for (const auto& copy : data.copies) {
      if (sweep_.copies.insert(copy).first->second != copy.second)
        refuse("the combinations use different columns of {}; copy it to a file of another name", copy.first);
    }
    for (const std::filesystem::path& source : experiment_sources(choices, settings)) {
      if (!std::ranges::contains(sweep_.sources, source)) sweep_.sources.push_back(source);
    }
    sweep_.bases.push_back({choices, std::nullopt, settings.network.weights});
    sweep_.file.bases.push_back(sweep_settings_json(std::move(settings), data.dataset));
    return data;
  }

  void add_combination(std::size_t combination, const LoadedData& data) {
    CombinationChoices chosen = request_.choices_of(combination);
    chosen.choices.drop_below(kTyped, {"rows"});
    Settings settings = checked_settings(chosen.choices, data);
    const OldFaults faults = old_faults(chosen.choices, settings, data.dataset);
    if (!faults.training.empty()) sweep_.old_faults.training = faults.training;
    if (faults.accuracy) sweep_.old_faults.accuracy = true;
    const auto without_effect = unused_flags(settings, data.dataset, chosen.choices);
    std::erase_if(chosen.flags, [&](const Option& flag) { return without_effect.contains(flag.name); });
    keep_what_all_have(combination == 0, without_effect, nonzero_flags(settings, data.dataset));
    if (!settings.reason_for_defaults.empty())
      note_unequal_defaults(training_flags(settings, data.dataset), chosen.choices);

    plan_.combinations[combination] = {std::move(chosen.flags),
                                       setting_for_key("seed").why_unused(settings, data.dataset).empty(),
                                       settings.learning.epochs, settings.learning.stop};
    const Json keys = sweep_settings_json(settings, data.dataset);
    sweep_.file.derivations[combination] = {sweep_.bases.size() - 1,
                                            changes_between(sweep_.file.bases.back(), keys)};
    settings.network.weights.reset();
    settings.network.coding.reset();
    sweep_.run_plans[combination] = {std::move(settings.network), settings.learning};
  }

  // A table's defaults follow the network and the optimizer, so a comparison may vary more than it says.
  void note_unequal_defaults(const Options& flags, const Choices& choices) {
    const Names following{"init", "eta", "decay", "l1", "dropout"};
    for (const Option& flag : flags) {
      if (!std::ranges::contains(following, flag.name) || choices.has(flag.name)) continue;
      if (table_defaults_.try_emplace(flag.name, flag.value).first->second == flag.value) continue;
      notes_.note(fmt::format(
          "The default of --{0} differs between the combinations, to suit each; give --{0} to hold it equal.",
          flag.name));
    }
  }

  void keep_what_all_have(bool first, const std::map<std::string, std::string>& without_effect,
                          const Options& flags) {
    if (first) {
      unused_everywhere_ = without_effect;
      plan_.shared = flags;
    }
    std::erase_if(unused_everywhere_, [&](const auto& flag) { return !without_effect.contains(flag.first); });
    std::erase_if(plan_.shared, [&](const Option& kept) { return !std::ranges::contains(flags, kept); });
  }

  PreparedSweep& sweep_;
  SweepPlan& plan_;
  const SweepRequest& request_;
  std::size_t most_kept_bytes_;
  Monitor notes_;
  std::set<std::string> noted_;
  std::map<std::string, std::string> unused_everywhere_;
  std::map<std::string, std::string> table_defaults_;  // of the base's first combination
  Names titles_;
  std::size_t kept_bytes_ = 0;
};

void settle_seeds(SweepPlan& plan, bool typed) {
  if (std::ranges::any_of(plan.combinations, &Combination::seeded)) return;
  if (typed && plan.seeds.size() > 1) {
    refuse(
        "--seeds has no effect with given weights or --init zero, as all runs would be alike; --init draws "
        "new weights, and --vary data-seed=1..100 changes the data");
  }
  plan.seeds.resize(1);
}

void settle_curve_epochs(SweepPlan& plan, const std::optional<std::string>& log_every) {
  const Epoch limit = plan.highest_limit();
  if (log_every) {
    const Epoch interval = with_context("--log-every", [&] { return count_in(*log_every, 1, kMostEpochs); });
    check_sweep_size(plan.combinations.size(), plan.seeds.size(), (limit + interval - 1) / interval);
    plan.curve_epochs.clear();
    for (Epoch epoch = 0; epoch < limit; epoch += interval) plan.curve_epochs.push_back(epoch);
  } else if (plan.curve_epochs.empty()) {
    plan.curve_epochs = usual_curve_epochs(limit);
  }
  check_sweep_size(plan.combinations.size(), plan.seeds.size(), plan.curve_epochs.size());
}

}  // namespace

PreparedSweep prepare_sweep(Options options, const Monitor& monitor, std::size_t most_kept_bytes,
                            const InMemory& memory) {
  if (memory.weights != nullptr)
    refuse("--weights: a sweep names its weights by their file, so save them first");
  options.append_range(flags_for(memory));
  const auto seeds = take_option(options, "seeds");
  const auto shard = take_option(options, "shard");
  const auto log_every = take_option(options, "log-every");
  const auto frames = take_option(options, "frames");
  if (frames && lowercase(*frames) != "none")
    refuse("--frames: a sweep draws charts and no frames; only 'none', which leaves them out, applies");
  SweepRequest request = sweep_request(std::move(options));
  request.choices_of = [choices_of = std::move(request.choices_of), memory](std::size_t combination) {
    CombinationChoices chosen = choices_of(combination);
    chosen.choices = with_tables(std::move(chosen.choices), memory);
    return chosen;
  };

  PreparedSweep sweep;
  SweepPlan& plan = sweep.file.plan = request.plan;
  if (shard) sweep.file.shard = with_context("--shard", [&] { return shard_in(*shard); });
  if (seeds || plan.seeds.empty())
    plan.seeds = with_context("--seeds", [&] { return seeds_in(seeds.value_or("1..100")); });
  check_sweep_size(request.combinations, plan.seeds.size(), 0);
  SweepResolver(sweep, request, most_kept_bytes, monitor).resolve_all();
  plan.pictures.frames = frames ? 0 : request.plan.pictures.frames;
  settle_seeds(plan, seeds.has_value());
  settle_curve_epochs(plan, log_every);
  return sweep;
}

}  // namespace mlpviz
