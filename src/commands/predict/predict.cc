#include "mlpviz/predict.h"

#include <nlohmann/json.hpp>

#include "commands/settings/choices.h"
#include "core/model/limits.h"
#include "io/data/questions.h"
#include "io/files/csv.h"
#include "io/files/json_values.h"
#include "io/store/staged_folder.h"
#include "mlpviz/evaluate.h"
#include "mlpviz/model.h"

namespace mlpviz {
namespace {

Questions questions_asked(const std::vector<std::string>& typed, const Choices& choices,
                          const Settings& settings, const Coding& coding) {
  const std::optional<std::filesystem::path>& file = settings.data.data;
  if (typed.empty() == !file) refuse("give either --input, such as --input 0,1, or --data with a file");
  if (file) return questions_in_file(coding, *file, settings.data.format, settings.output.threads);
  for (const Choice& choice : choices.all) {
    if (choice.setting->group == Group::data && choice.setting->key != "gaps")
      refuse("{} has no effect without --data", choice.place);
  }
  return with_context("--input", [&] { return questions_typed(coding, typed); });
}

// Gives `use` each row with its answers after it; they are "" where there are none.
template <class Use>
void for_each_answered_row(const Questions& questions, const Matrix& outputs, const Coding& coding, Use use) {
  const std::vector<Cell> no_answer(answer_columns(coding).size(), "");
  for (std::size_t row = 0; row < questions.rows.size(); ++row) {
    const bool finite = all_finite(outputs.row(row));
    const std::vector<Cell> answer =
        questions.answerable[row] && finite ? answer_cells(coding, outputs.row(row)) : no_answer;
    std::vector<Cell> cells = questions.rows[row];
    cells.append_range(answer);
    use(cells);
  }
}

Json answer_json(const std::vector<Cell>& cells) {
  Json row = Json::array();
  for (const Cell& cell : cells) std::visit([&](const auto& content) { row.push_back(content); }, cell);
  return row;
}

}  // namespace

Report predict(const std::filesystem::path& run, const Options& options, const Monitor& monitor) {
  Options others = options;
  const std::vector<std::string> typed = take_repeated_option(others, "input");
  const bool as_json =
      with_context("--json", [&] { return switch_in(take_option(others, "json").value_or("false")); });
  const std::optional<std::string> layer = take_option(others, "layer");
  const Choices choices = choices_from(others, kPredict);
  const Settings settings = settings_from(choices);
  Model model = load_model(run);
  if (std::error_code unreadable; exists(run / kStateFolder, unreadable))
    monitor.note(fmt::format("The work in {} is unfinished; {}.", run.string(), resume_advice(run)));
  Coding& coding = model.coding;
  if (choices.has("gaps")) coding.gaps = settings.data.gaps;
  if (coding.gaps == Gaps::fill && !coding.image && !can_fill_gaps(coding))
    refuse(
        "--gaps fill: these weights hold no medians to fill with; `mlpviz train --weights ... --epochs 0` on "
        "their table adds them");
  // The questions are read as the run's table was, whichever layer answers them.
  const Model answering =
      !layer ? model
             : with_context("--layer", [&] { return up_to_layer(model, count_in(*layer, 0, kMostWeights)); });
  const Questions questions = questions_asked(typed, choices, settings, coding);
  for (const std::string& note : questions.notes) monitor.note(note);
  const Matrix outputs = outputs_of(answering.network, questions.inputs, settings.output.threads);
  Names columns = questions.columns;
  for (std::string& column : answer_columns(answering.coding)) columns.push_back(std::move(column));

  if (as_json) {
    Json document = new_document("predictions");
    document["columns"] = columns;
    Json& rows = document["rows"] = Json::array();
    for_each_answered_row(questions, outputs, answering.coding,
                          [&](const std::vector<Cell>& cells) { rows.push_back(answer_json(cells)); });
    const std::string text = json_text(document);
    return {.text = text, .json = text};
  }
  Csv csv(settings.output.csv_dialect);
  for (const std::string& column : columns) csv.text(column);
  csv.end_row();
  for_each_answered_row(questions, outputs, answering.coding, [&](const std::vector<Cell>& cells) {
    for (const Cell& cell : cells) csv.cell(cell);
    csv.end_row();
  });
  return {.text = csv.take()};
}

OptionInfos predict_options() {
  OptionInfos infos = options_of(kPredict);
  infos.insert(
      infos.begin(),
      {"input", name_of(Group::data), "X,...", "One row of inputs, in the user's units: 25,70.", {}, true});
  infos.push_back({"layer", name_of(Group::output), "N",
                   "Print the outputs of hidden layer N, from 1, in place of the answers."});
  infos.push_back({"json", name_of(Group::output), "",
                   "Print one JSON object, with `columns` and `rows`, in place of CSV."});
  return infos;
}

}  // namespace mlpviz
