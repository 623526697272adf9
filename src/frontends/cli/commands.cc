#include "commands.h"

#include <algorithm>

#include "mlpviz/check.h"
#include "mlpviz/explain.h"
#include "mlpviz/list.h"
#include "mlpviz/playground.h"
#include "mlpviz/predict.h"
#include "mlpviz/render.h"
#include "mlpviz/resume.h"
#include "mlpviz/sweep.h"
#include "mlpviz/train.h"

namespace mlpviz::cli {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{
      {.name = "train",
       .summary = "Train one network, and write its log, weights and frames into a run folder.",
       .operands = "",
       .examples = {"mlpviz train --problem xor --eta 0.5",
                    "mlpviz train --problem xor --frames 300 --video xor.mp4",
                    "mlpviz train --formula 'sin(3*x)' --hidden 6",
                    "mlpviz train --data penguins.csv --target species"},
       .options = train_options,
       .run = [](const Operands&, const Options& options,
                 const Monitor& monitor) { return train(options, monitor).report; }},
      {.name = "sweep",
       .summary =
           "Train every combination of varied settings over many seeds, and write statistics and charts.",
       .operands = "",
       .examples = {"mlpviz sweep --problem xor --vary eta=0.1,0.5,2 --vary hidden=2,4 --seeds 1..1000",
                    "mlpviz sweep --problem xor --vary eta=log:0.05..5:12 --expect 'converged>0.5'",
                    "mlpviz sweep --problem hole-in-square --vary radius=0.4,0.6 --shard 1/8 --out part-1"},
       .options = sweep_options,
       .run = [](const Operands&, const Options& options,
                 const Monitor& monitor) { return sweep(options, monitor).report; }},
      {.name = "merge",
       .summary = "Join the shards of one sweep into the folder that the whole sweep would have written.",
       .operands = "SHARD...",
       .least_operands = 1,
       .most_operands = kAnyNumber,
       .examples = {"mlpviz merge part-1 part-2 --out whole"},
       .options = merge_options,
       .run = [](const Operands& shards, const Options& options,
                 const Monitor& monitor) { return merge(shards, options, monitor).report; }},
      {.name = "resume",
       .summary = "Go on with an interrupted or killed run, sweep or shard, or with a run to a higher limit.",
       .operands = "FOLDER",
       .least_operands = 1,
       .most_operands = 1,
       .examples = {"mlpviz resume runs/mnist-001", "mlpviz resume runs/xor-001 --epochs 50000"},
       .options = resume_options,
       .run = [](const Operands& folder, const Options& options,
                 const Monitor& monitor) { return resume(folder[0], options, monitor); }},
      {.name = "render",
       .summary = "Draw a finished run again, into a new folder; several runs race side by side.",
       .operands = "RUN...",
       .least_operands = 1,
       .most_operands = kAnyNumber,
       .examples = {"mlpviz render runs/xor-001 --theme dark --format pdf",
                    "mlpviz render runs/xor-001 runs/xor-002 --frames 300 --video race.mp4"},
       .options = render_options,
       .run = render},
      {.name = "predict",
       .summary = "Print the answers of a run's or a weights file's network, as CSV.",
       .operands = "RUN",
       .least_operands = 1,
       .most_operands = 1,
       .examples = {"mlpviz predict runs/xor-001 --input 0,1",
                    "mlpviz predict runs/penguins-001 --data new-penguins.csv"},
       .options = predict_options,
       .run = [](const Operands& run, const Options& options,
                 const Monitor& monitor) { return predict(run[0], options, monitor); }},
      {.name = "check",
       .summary = "Repeat stored runs and sweeps, and compare their numbers.",
       .operands = "RUN...",
       .least_operands = 1,
       .most_operands = kAnyNumber,
       .examples = {"mlpviz check runs/xor-001", "mlpviz check runs/* --tolerance 1e-6"},
       .options = check_options,
       .run = check},
      {.name = "explain",
       .summary = "Work out steps of backpropagation, number by number.",
       .operands = "",
       .examples =
           {"mlpviz explain --problem mazur",
            "mlpviz explain --problem xor --init grid:-1..1:0.1 --digits 4 --seeds 1..30 --as latex",
            "mlpviz explain --problem xor --init grid:-1..1:0.1 --digits 4 --seeds 7 --answers answers.json",
            "mlpviz explain --problem negnevitsky --notation threshold --out step"},
       .options = explain_options,
       .run = [](const Operands&, const Options& options,
                 const Monitor& monitor) { return explain(options, monitor); }},
      {.name = "playground",
       .summary = "Write one HTML file that trains live in a browser, with the same numbers.",
       .operands = "",
       .examples = {"mlpviz playground --problem xor",
                    "mlpviz playground --problem circle --controls hidden,eta --out circle.html",
                    "mlpviz playground --data penguins.csv --target species",
                    "mlpviz playground --weights runs/mnist-001 --out digits.html"},
       .options = playground_options,
       .run = [](const Operands&, const Options& options,
                 const Monitor& monitor) { return playground(options, monitor); }},
      {.name = "list",
       .summary = "Name the built-in problems, or print the file of one, to copy and edit.",
       .operands = "[NAME]",
       .most_operands = 1,
       .examples = {"mlpviz list", "mlpviz list xor > my-problem.json"},
       .options = [] { return OptionInfos(); },
       .run = [](const Operands& name, const Options&,
                 const Monitor&) { return name.empty() ? list_problems() : show_problem(name[0].string()); }},
  };
  return all;
}

OptionInfos flags_of(const Command& command) {
  OptionInfos flags = command.options();
  for (const OptionInfo& common :
       {OptionInfo{"json", kTerminalGroup, "", "Print the result as one JSON object."},
        OptionInfo{"quiet", kTerminalGroup, "", "Leave out progress and notes."}}) {
    if (!std::ranges::contains(flags, common.name, &OptionInfo::name)) flags.push_back(common);
  }
  return flags;
}

}  // namespace mlpviz::cli
