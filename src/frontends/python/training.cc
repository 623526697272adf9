// Problems, trainers, their steps and their runs.
#include <atomic>
#include <ranges>

#include "binding.h"

namespace mlpviz::python {
namespace {

std::shared_ptr<Problem> load_problem(const Flags& flags, const Given& given) {
  std::shared_ptr<Problem> loaded;
  wait_for([&](const Monitor&) {
    loaded = std::make_shared<Problem>(problem_from(options_in(flags), given.memory()));
  });
  return loaded;
}

// The GIL does not guard a trainer, as training releases it.
class GuardedTrainer {
 public:
  GuardedTrainer(std::shared_ptr<const Problem> problem, bool keep_history)
      : problem_(std::move(problem)), trainer_(trainer_of(problem_, keep_history)) {}

  template <class Use>
  auto with(Use use) {
    if (busy_.test_and_set()) throw nb::value_error("another thread is using this trainer");
    const std::unique_ptr<std::atomic_flag, decltype([](std::atomic_flag* flag) { flag->clear(); })> release(
        &busy_);
    return std::invoke(use, trainer_);
  }

  TrainingRun run(std::optional<Epoch> epochs) {
    return with([&](Trainer& trainer) {
      wait_for([&](const Monitor& monitor) { trainer.run_epochs(epochs.value_or(kLastEpoch), monitor); });
      return TrainingRun(problem_, trainer);
    });
  }

  Picture picture(const Flags& flags) {
    return with([&](const Trainer& trainer) {
      const PictureOptions options = pictures_of(*problem_, options_in(flags), noting_monitor());
      const nb::gil_scoped_release release;
      return draw(trainer, options);
    });
  }

  Predictor network() {
    return with(
        [&](const Trainer& trainer) { return Predictor({trainer.network(), problem_->dataset.coding}); });
  }

 private:
  std::shared_ptr<const Problem> problem_;
  Trainer trainer_;
  std::atomic_flag busy_;
};

auto of_each_layer(Matrix Signals::* part) {
  return [part](const StepTrace& step) {
    std::vector<Array<float>> arrays;
    arrays.reserve(step.layers.size());
    for (const Signals& signals : step.layers) arrays.push_back(array_of(signals.*part));
    return arrays;
  };
}

auto layers_of(Network StepTrace::* network) {
  return [network](const StepTrace& step) { return (step.*network).layers; };
}

auto patterns_in(Patterns Dataset::* part) {
  return [part](const Problem& problem) {
    return std::pair(array_of((problem.dataset.*part).inputs), array_of((problem.dataset.*part).targets));
  };
}

void bind_step(nb::module_& module) {
  constexpr auto kOwned = nb::rv_policy::automatic;
  nb::class_<StepTrace>(module, "Step",
                        "Every number of one weight update. The lists have an item for each layer.")
      .def_ro("epoch", &StepTrace::epoch, "The whole epochs before this step.")
      .def_ro("update", &StepTrace::update, "Its number in the run, from 1.")
      .def_ro("patterns", &StepTrace::patterns, "The batch, from 0.")
      .def_ro("eta", &StepTrace::eta, "The rate, as the schedule had it.")
      .def_prop_ro("sums", of_each_layer(&Signals::sums), kOwned, "[pattern][neuron]")
      .def_prop_ro("outputs", of_each_layer(&Signals::outputs), kOwned, "[pattern][neuron]")
      .def_prop_ro("deltas", of_each_layer(&Signals::deltas), kOwned, "-dloss/dsum, as [pattern][neuron]")
      .def_prop_ro("before", layers_of(&StepTrace::before))
      .def_prop_ro("gradient", layers_of(&StepTrace::gradient), "dloss/dweight, without the penalties.")
      .def_prop_ro("after", layers_of(&StepTrace::after))
      .def("__repr__",
           [](const StepTrace& step) { return nb::str("<Step: update {}>").format(step.update); });
}

std::pair<std::vector<nb::bytes>, std::string> film_of(const TrainingRun& run, const Flags& flags) {
  Film film;
  wait_for([&](const Monitor& monitor) { film = run.animate(options_in(flags), monitor); });
  return {film.frames | std::views::transform(bytes_of) | std::ranges::to<std::vector>(),
          std::move(film.html)};
}

void bind_run(nb::module_& module) {
  nb::class_<TrainingRun>(module, "Run")
      .def_prop_ro("status", [](const TrainingRun& run) { return name_of(run.history().outcome.status); })
      .def_prop_ro("epochs", [](const TrainingRun& run) { return run.history().outcome.last.score.epoch; })
      .def("network", [](const TrainingRun& run) { return Predictor(run.model()); })
      .def("score", [](const TrainingRun& run) { return named_figures(run.history().outcome.kept().score); })
      .def("curve",
           [](const TrainingRun& run) {
             const auto row_of = [](const Score& score) {
               return std::pair(score.epoch, named_figures(score));
             };
             return run.history().curve | std::views::transform(row_of) | std::ranges::to<std::vector>();
           })
      .def("report",
           [](const TrainingRun& run) {
             Report report;
             wait_for([&](const Monitor&) { report = run.report(); });
             return std::pair(message_of(report.text), report.json);
           })
      .def("animate", film_of);
}

}  // namespace

void bind_training(nb::module_& module) {
  using namespace nb::literals;
  constexpr auto kOwned = nb::rv_policy::automatic;
  bind_step(module);
  bind_run(module);
  nb::class_<Problem>(module, "Problem")
      .def_static("load", load_problem)
      .def("network",
           [](const Problem& problem) { return Predictor({problem.network, problem.dataset.coding}); })
      .def("settings", settings_text)
      .def_prop_ro("notes",
                   [](const Problem& problem) {
                     return problem.notes | std::views::transform(message_of) |
                            std::ranges::to<std::vector>();
                   })
      .def_prop_ro("train", patterns_in(&Dataset::train), kOwned)
      .def_prop_ro("validation", patterns_in(&Dataset::validation), kOwned)
      .def_prop_ro("test", patterns_in(&Dataset::test), kOwned);
  nb::class_<GuardedTrainer>(module, "Trainer")
      .def_static("of",
                  [](const std::shared_ptr<const Problem>& problem, bool keep_history) {
                    std::shared_ptr<GuardedTrainer> trainer;
                    wait_for([&](const Monitor&) {
                      trainer = std::make_shared<GuardedTrainer>(problem, keep_history);
                    });
                    return trainer;
                  })
      .def("run", &GuardedTrainer::run, "epochs"_a.none())
      .def("step", [](GuardedTrainer& self) { return self.with(&Trainer::step); })
      .def("draw", &GuardedTrainer::picture)
      .def("network", &GuardedTrainer::network)
      .def("score", [](GuardedTrainer& self) { return named_figures(self.with(&Trainer::score)); })
      .def_prop_ro("status", [](GuardedTrainer& self) { return name_of(self.with(&Trainer::status)); })
      .def_prop_ro("epoch", [](GuardedTrainer& self) { return self.with(&Trainer::epoch); });
}

}  // namespace mlpviz::python
