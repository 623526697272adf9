#include "commands.h"

#include <algorithm>

#include "mlpviz/list.h"
#include "mlpviz/predict.h"
#include "mlpviz/render.h"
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
      {.name = "render",
       .summary = "Draw a finished run again, into a new folder; several runs race side by side.",
       .operands = "RUN...",
       .least_operands = 1,
       .most_operands = kAnyNumber,
       .examples = {"mlpviz render runs/xor-001 --theme dark --format pdf",
                    "mlpviz render runs/xor-001 runs/xor-002 --frames 300 --video race.mp4"},
       .options = render_options,
       .run =
           [](const Operands& runs, const Options& options, const Monitor& monitor) {
             return render({runs.begin(), runs.end()}, options, monitor);
           }},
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
      {.name = "list",
       .summary = "Name the built-in problems, or print the file of one, to copy and edit.",
       .operands = "[NAME]",
       .most_operands = 1,
       .examples = {"mlpviz list", "mlpviz list xor > my-problem.json"},
       .options = [] { return OptionInfos(); },
       .run = [](const Operands& name, const Options&,
                 const Monitor&) { return name.empty() ? list_problems() : show_problem(name[0]); }},
  };
  return all;
}

OptionInfos flags_of(const Command& command) {
  OptionInfos flags = command.options();
  for (const OptionInfo& common : {OptionInfo{"json", "Terminal", "", "Print the result as one JSON object."},
                                   OptionInfo{"quiet", "Terminal", "", "Leave out progress and notes."}}) {
    if (std::ranges::count(flags, common.name, &OptionInfo::name) == 0) flags.push_back(common);
  }
  return flags;
}

}  // namespace mlpviz::cli
