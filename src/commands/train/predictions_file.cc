#include "commands/train/predictions_file.h"

#include "core/base/parallel.h"
#include "io/data/questions.h"
#include "io/files/csv.h"

namespace mlpviz {
namespace {

// The training, the validation or the test patterns.
struct PredictedPart {
  std::string_view name;
  const Matrix& targets;
  const std::vector<std::size_t>& row_numbers;  // rising
  const Matrix& outputs;
};

struct PredictedRow {
  const PredictedPart* part;
  std::size_t pattern;

  std::size_t number() const { return part->row_numbers[pattern]; }
};

std::string predictions_header(const std::vector<Column>& targets, CsvDialect dialect) {
  Csv csv(dialect);
  csv.text("row").text("part");
  for (const std::string kind : {"target", "prediction"}) {
    for (const Column& target : targets) csv.text(targets.size() == 1 ? kind : kind + "_" + target.name);
  }
  csv.end_row();
  return csv.take();
}

std::string prediction_lines(std::span<const PredictedRow> rows, const Coding& coding, CsvDialect dialect) {
  Csv csv(dialect);
  for (const PredictedRow& row : rows) {
    csv.count(row.number()).text(row.part->name);
    for (const Matrix* values : {&row.part->targets, &row.part->outputs}) {
      for (const Cell& cell : predicted_cells(coding, values->row(row.pattern))) csv.cell(cell);
    }
    csv.end_row();
  }
  return csv.take();
}

}  // namespace

void write_predictions(const std::filesystem::path& file, const Outputs& outputs, const Dataset& dataset,
                       bool has_test_file, const OutputSettings& output) {
  const PredictedPart train{"train", dataset.train.targets, dataset.train_rows, outputs.train};
  const PredictedPart test{"test", dataset.test.targets, dataset.test_rows, outputs.test};
  const PredictedPart validation{"validation", dataset.validation.targets, dataset.validation_rows,
                                 outputs.validation};
  std::vector<PredictedRow> rows;
  for (const PredictedPart* part : {&train, &validation, &test}) {
    const auto earlier = std::ssize(rows);
    for (std::size_t pattern = 0; pattern < part->row_numbers.size(); ++pattern)
      rows.push_back({part, pattern});
    if (part != &test || !has_test_file)
      std::ranges::inplace_merge(rows, rows.begin() + earlier, {}, &PredictedRow::number);
  }

  // Printing the numbers takes longer than computing them.
  constexpr std::size_t kBlockRows = 20'000;
  std::vector<std::string> blocks((rows.size() + kBlockRows - 1) / kBlockRows);
  parallel_for(blocks.size(), output.threads, [&](std::size_t block) {
    const std::span<const PredictedRow> rest = std::span(rows).subspan(block * kBlockRows);
    blocks[block] =
        prediction_lines(rest.first(std::min(kBlockRows, rest.size())), dataset.coding, output.csv_dialect);
  });
  WholeFile csv(file);
  csv.append(predictions_header(dataset.coding.targets, output.csv_dialect));
  for (const std::string& block : blocks) csv.append(block);
  csv.finish();
}

}  // namespace mlpviz
