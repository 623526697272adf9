#include "io/data/views.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "io/data/cell_meanings.h"
#include "io/data/gaps.h"
#include "io/data/matching.h"
#include "io/table/cells.h"
#include "io/table/table_copy.h"

namespace mlpviz {
namespace {

void check_width(const TableView& view, const std::vector<Column>& columns, std::string_view kind) {
  if (view.columns.size() == columns.size()) return;
  Names names;
  for (const Column& column : columns) names.push_back(column.name);
  refuse("the network has {} ({}), and cannot take {}", counted(columns.size(), kind), quoted_cells(names, 8),
         counted(view.columns.size(), "column"));
}

void check_image(const TableView& view, const Coding& coding) {
  if (view.image && coding.image && view.image != coding.image)
    refuse("the network was not made for images of {} x {} pixels", view.image->width, view.image->height);
}

void append_named(TableView& whole, const TableView& part, const std::vector<Column>& usual,
                  std::string_view kind) {
  const bool has_names = part.has_names();
  if (!has_names) check_width(part, usual, kind);
  for (std::size_t k = 0; k < part.columns.size(); ++k) {
    whole.columns.push_back(part.columns[k]);
    std::string& name = whole.columns.back().name;
    if (name.empty()) name = has_names ? placeholder_name(whole.columns.size() - 1) : usual[k].name;
  }
}

std::vector<std::size_t> input_places(const Coding& coding, const TableView& view, Notes& notes) {
  check_image(view, coding);
  if (!view.has_names()) {
    check_width(view, coding.inputs, "input");
    return all_rows(view.columns.size());
  }
  if (std::ranges::equal(view.columns, coding.inputs, {}, &ColumnView::name, &Column::name))
    return all_rows(view.columns.size());
  return match_columns(heading_of(view), coding, false, notes).inputs;
}

// [input]; empty if any cell needs more than scaling.
std::vector<const Numbers*> plain_numbers(const Coding& coding, const TableView& view,
                                          std::span<const std::size_t> places) {
  if (!coding.features.empty() || !coding.format.missing.empty()) return {};
  std::vector<const Numbers*> numbers(places.size());
  for (std::size_t k = 0; k < places.size(); ++k) {
    const ColumnView& column = view.columns[places[k]];
    numbers[k] = std::get_if<Numbers>(&column.cells);
    if (numbers[k] == nullptr || !coding.inputs[k].categories.empty() ||
        coding.inputs[k].is_date != column.is_date)
      return {};
  }
  bool are_plain = true;
  for_each_row_block(view.rows, [&](std::size_t first, std::size_t end) {
    for (std::size_t k = 0; k < numbers.size() && are_plain; ++k) {
      const auto check = [&, limit = highest_sentinel(coding.inputs[k])](auto cells) {
        for (std::size_t row = first; row < end; ++row) {
          const auto number = static_cast<double>(cells[row]);
          if (!(number > limit && number < HUGE_VAL)) are_plain = false;
        }
      };
      std::visit(check, *numbers[k]);
    }
  });
  if (!are_plain) numbers.clear();
  return numbers;
}

}  // namespace

TableView joined(const DataView& data, const std::optional<Coding>& trained) {
  const TableView& inputs = data.table;
  if (inputs.rows == 0 || inputs.columns.empty()) refuse("the table is empty");
  const std::size_t targets = data.targets ? data.targets->columns.size() : 0;
  Coding usual = trained.value_or(plain_coding(inputs.columns.size(), targets));
  check_image(inputs, usual);
  TableView whole{inputs.rows, {}, inputs.image};
  if (!data.targets && !inputs.has_names() && inputs.columns.size() > usual.inputs.size())
    usual.inputs.append_range(usual.targets);
  append_named(whole, inputs, usual.inputs, "input");
  if (!data.targets) return whole;
  if (data.targets->rows != inputs.rows)
    refuse("there are {} rows of inputs, but {} of targets", inputs.rows, data.targets->rows);
  if (targets == 0) refuse("there is no column of targets");
  append_named(whole, *data.targets, usual.targets, "target");
  // The one target of a trained network cannot be mistaken, whatever it is called now.
  if (trained && targets == 1 && usual.targets.size() == 1) whole.columns.back().name = usual.targets[0].name;
  // Inputs are often named x and y, and a target that is made from a column has its name.
  const auto own = std::span(whole.columns).first(inputs.columns.size());
  for (ColumnView& target : std::span(whole.columns).subspan(own.size())) {
    while (std::ranges::contains(own, target.name, &ColumnView::name)) target.name += " (target)";
  }
  return whole;
}

DataSettings settings_for_view(DataSettings settings, const DataView& data, const TableView& whole,
                               bool has_trained_columns) {
  Names inputs;
  Names targets;
  for (const ColumnView& column : whole.columns)
    (inputs.size() < data.table.columns.size() ? inputs : targets).push_back(column.name);
  if (data.targets && !settings.target.empty() && settings.target != targets)
    refuse("--target cannot apply, as the targets are given apart");
  if (data.targets) settings.target = targets;
  if ((data.targets || whole.image) && settings.inputs.empty() && !has_trained_columns)
    settings.inputs = inputs;
  return settings;
}

Coding with_pixel_scaling(Coding coding, const ColumnValues& values) {
  const auto are_bytes = [](const Numbers* pixels) {
    return pixels != nullptr && std::holds_alternative<Strided<std::uint8_t>>(*pixels);
  };
  double brightest = std::ranges::all_of(values.originals, are_bytes) ? 255 : 1;
  for (const Series& pixel : values.inputs) {
    for (const double value : pixel) brightest = std::max(brightest, std::abs(value));
  }
  for (Column& pixel : coding.inputs) pixel.scaling = {0, brightest};
  return coding;
}

ColumnValues values_in_view(const Coding& coding, const TableView& view, std::size_t threads, Notes& notes) {
  const std::vector<std::size_t> places = input_places(coding, view, notes);
  if (auto numbers = plain_numbers(coding, view, places); !numbers.empty())
    return {{}, {}, {}, std::move(numbers)};

  TableView used{view.rows};
  for (std::size_t k = 0; k < places.size(); ++k) {
    used.columns.push_back(view.columns[places[k]]);
    used.columns.back().name = coding.inputs[k].name;
  }
  Table table = copy_of(used, coding.format, threads);
  const ColumnChoice choice{all_rows(places.size()), {}};
  read_as_trained(table, choice, coding);
  const Rows rows = all_rows(table.rows);
  const InputGaps gaps = find_input_gaps(table, choice, coding, rows);
  ColumnValues values = take_values(table, choice, coding, rows);
  if (!gaps.rows.empty() && coding.gaps == Gaps::drop)
    refuse("there is no answer for {} with {}, as this network fills no gaps", rows_text(table, gaps.rows),
           gaps.cause());
  if (!gaps.rows.empty())
    notes.push_back(fmt::format("Filled {} with {}.", rows_text(table, gaps.rows), gaps.cause()));
  values.features = features_of(coding, values.inputs);
  values.originals.clear();
  return values;
}

}  // namespace mlpviz
