#include "io/data/scaling.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/parallel.h"
#include "io/table/cells.h"

namespace mlpviz {
namespace {

// Without the branches of std::minmax, which unordered numbers make slow.
Interval ends_of(const Series& numbers) {
  Interval ends{numbers[0], numbers[0]};
  for (const double number : numbers) ends = {std::min(ends.low, number), std::max(ends.high, number)};
  return ends;
}

// What a textbook's network copes with at its rate of 0.5. A linear output copes with less than a sigmoid.
struct PlainSize {
  double largest;
  double least_range;

  bool holds(const Series& numbers) const {
    const auto [low, high] = ends_of(numbers);
    return low == high || (std::max(-low, high) <= largest && high - low >= least_range);
  }
};
constexpr PlainSize kInputToClassify{10, 0.1};
constexpr PlainSize kInputToRegress{4, 0.1};
constexpr PlainSize kTarget{3, 0.01};
// Without a hidden layer the size of a target does not matter, and the weights should read as slopes.
constexpr PlainSize kLinearTarget{HUGE_VAL, 0.01};

Series numbers_in(const Series& series, const Rows& rows) {
  Series numbers(rows.size());
  std::size_t count = 0;
  for (const std::size_t row : rows) count += std::isnan(numbers[count] = series[row]) ? 0U : 1U;
  numbers.resize(count);
  return numbers;
}

// A column may have all its numbers in the test part.
Series training_numbers(const Series& series, const Rows& rows) {
  Series numbers = numbers_in(series, rows);
  return numbers.empty() ? numbers_in(series, all_rows(series.size())) : numbers;
}

// Two of a sample's numbers nearly always enclose the middle ones, and leave few to order.
std::optional<double> median_of(Series numbers) {
  constexpr std::size_t kSampled = 1000;
  constexpr std::size_t kMargin = 60;
  if (numbers.empty()) return std::nullopt;
  Series sample;
  for (std::size_t k = 0; k < numbers.size(); k += 1 + numbers.size() / kSampled)
    sample.push_back(numbers[k]);
  std::ranges::sort(sample);
  const std::size_t guess = sample.size() / 2;
  const double low = sample[guess - std::min(guess, kMargin)];
  const double high = sample[std::min(guess + kMargin, sample.size() - 1)];
  // Without branches, which unordered numbers make slow. Those between go to the front, and none is lost.
  std::size_t below = 0;
  std::size_t up_to_low = 0;
  std::size_t between = 0;
  for (double& number : numbers) {
    const double own = number;
    std::swap(number, numbers[between]);
    below += static_cast<std::size_t>(own < low);
    up_to_low += static_cast<std::size_t>(own <= low);
    between += static_cast<std::size_t>(own > low) & static_cast<std::size_t>(own <= high);
  }
  const auto ranked = [&](std::size_t rank) {
    if (rank >= below && rank < up_to_low) return low;
    const bool is_between = rank >= up_to_low && rank < up_to_low + between;
    Series some(numbers.begin(),
                is_between ? numbers.begin() + static_cast<std::ptrdiff_t>(between) : numbers.end());
    const auto place = some.begin() + static_cast<std::ptrdiff_t>(is_between ? rank - up_to_low : rank);
    std::ranges::nth_element(some, place);
    return *place;
  };
  return std::midpoint(ranked((numbers.size() - 1) / 2), ranked(numbers.size() / 2));
}

// A constant column is only shifted.
Scaling fitted_scaling(const Series& numbers, Scale scale) {
  if (scale == Scale::none || numbers.empty()) return {};
  const auto [low, high] = ends_of(numbers);
  const double range = high - low;
  if (!std::isnormal(range)) return {low, 1};
  if (scale == Scale::minmax) return {low, range};

  const auto count = static_cast<double>(numbers.size());
  const double share = 1 / count;
  double mean_lead = 0;  // over the first value, which keeps the digits of a column such as 1e9 + noise
  for (const double number : numbers) mean_lead += (number - numbers[0]) * share;
  const double mean = numbers[0] + mean_lead;
  double squares = 0;  // in units of the range, so that neither 1e-200 nor 1e200 is lost by squaring
  for (const double number : numbers) {
    const double deviation = (number - mean) / range;
    squares += deviation * deviation;
  }
  return {mean, range * std::sqrt(squares / count)};
}

Scale scale_for_input(const Series& numbers, Scale scale, Task task, const Demands& demands) {
  if (scale != Scale::automatic || numbers.empty()) return scale;
  const PlainSize plain =
      task == Task::regress && demands.has_hidden_layer ? kInputToRegress : kInputToClassify;
  return plain.holds(numbers) ? Scale::none : Scale::standard;
}

Scale scale_for_target(const Series& numbers, Scale scale, const Demands& demands) {
  if (scale == Scale::automatic)
    return (demands.has_hidden_layer ? kTarget : kLinearTarget).holds(numbers) ? Scale::none : Scale::minmax;
  // Standard scores would lie outside the range of a sigmoid.
  const bool is_bounded =
      demands.output_activation && std::isfinite(range_of(*demands.output_activation).low);
  return is_bounded && scale == Scale::standard ? Scale::minmax : scale;
}

// Levels, weights that were typed by hand and the perceptron rule all go by the numbers as they are.
Scale usual_scale(const DataSettings& settings, const Demands& demands) {
  if (settings.data) return Scale::standard;
  const bool as_typed =
      settings.levels || demands.has_weights || demands.output_activation == Activation::step;
  return as_typed ? Scale::none : Scale::automatic;
}

// Most values lie so near 0, beside the spread, that a small miss takes an answer below it.
bool has_a_long_tail(const Series& numbers) {
  if (numbers.empty()) return false;
  if (const auto [low, high] = ends_of(numbers); low < 0 || low == high) return false;
  return median_of(numbers).value() < 0.2 * fitted_scaling(numbers, Scale::standard).spread;
}

void note_long_tails(const Coding& coding, const ColumnValues& values, const Rows& rows, Notes& notes) {
  for (std::size_t k = 0; k < coding.targets.size(); ++k) {
    if (!has_a_long_tail(training_numbers(values.targets[k], rows))) continue;
    notes.push_back(fmt::format(
        "Column {} is mostly small, with a few very large values. Those decide the fit, and answers for the "
        "small ones can be negative; a column of its logarithm is learned better.",
        quoted_cell(coding.targets[k].name)));
  }
}

Names scaled_names(const Coding& coding) {
  Names names;
  for (const auto* columns : {&coding.inputs, &coding.features, &coding.targets}) {
    for (const Column& column : *columns) {
      if (column.scaling != Scaling{}) names.push_back(quoted_cell(column.name));
    }
  }
  return names;
}

}  // namespace

Coding with_medians(Coding coding, const ColumnValues& values, const Rows& rows, std::size_t threads) {
  parallel_for(coding.inputs.size(), threads, [&](std::size_t k) {
    Column& input = coding.inputs[k];
    if (input.categories.empty() && !input.median)
      input.median = median_of(training_numbers(values.inputs[k], rows));
  });
  return coding;
}

ScaledCoding with_scalings(Coding coding, const ColumnValues& values, const Rows& rows,
                           const DataSettings& settings, const Demands& demands, Notes& notes) {
  if (demands.coding) return {std::move(coding), settings.scale};
  const Scale scale = settings.scale.value_or(usual_scale(settings, demands));
  const auto fit = [&](std::vector<Column>& columns, const std::vector<Series>& series, bool are_targets) {
    parallel_for(columns.size(), demands.threads, [&](std::size_t k) {
      if (!columns[k].categories.empty()) return;
      const Series numbers = training_numbers(series[k], rows);
      columns[k].scaling =
          fitted_scaling(numbers, are_targets ? scale_for_target(numbers, scale, demands)
                                              : scale_for_input(numbers, scale, coding.task, demands));
    });
  };
  fit(coding.inputs, values.inputs, false);
  fit(coding.features, values.features, false);
  if (coding.task == Task::regress) fit(coding.targets, values.targets, true);
  if (coding.task == Task::regress && settings.data && !coding.autoencodes)
    note_long_tails(coding, values, rows, notes);
  if (settings.scale || scale != Scale::automatic) return {std::move(coding), scale};

  const Names scaled = scaled_names(coding);
  if (scaled.empty()) return {std::move(coding), Scale::none};
  notes.push_back(
      fmt::format("Scaled {} to a size that the network can learn, so its weights and errors are in other "
                  "units; --scale none keeps yours.",
                  listed(scaled, "and")));
  return {std::move(coding), scale};
}

}  // namespace mlpviz
