// Everything that can be chosen about a run, by group.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/names.h"
#include "mlpviz/dataset.h"
#include "mlpviz/learning.h"
#include "mlpviz/network.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

struct ColumnSpec {
  std::string name;
  std::optional<std::string> formula;

  bool has_formula() const { return formula.has_value(); }
  bool operator==(const ColumnSpec&) const = default;
};

using Cell = std::variant<double, std::string>;

enum class Scale { none, standard, minmax, automatic };
inline Names names_of(Scale) { return {"none", "standard", "minmax", "auto"}; }

// The rows of a table that are trained and tested on, from 1. Those of `test` are the test data's, if any.
struct RowSplit {
  std::vector<std::size_t> train;
  std::vector<std::size_t> test;

  bool operator==(const RowSplit&) const = default;
};

// What is left empty is decided by the data.
struct DataSettings {
  std::vector<ColumnSpec> columns;
  std::vector<std::vector<Cell>> rows;
  std::optional<std::filesystem::path> data;
  std::optional<std::filesystem::path> test_data;
  std::optional<std::string> formula;
  std::vector<std::string> inputs;
  std::vector<std::string> target;
  std::vector<std::string> features;
  std::optional<Task> task;
  std::map<std::string, double> parameters;
  std::size_t points = 200;
  std::size_t test_points = 0;
  std::optional<double> test_split;
  std::optional<RowSplit> split;
  Gaps gaps = Gaps::fill;
  std::optional<bool> ignore_case;
  std::optional<Scale> scale;
  std::optional<Interval> levels;
  std::optional<Interval> target_levels;
  TableFormat format;
  std::uint64_t data_seed = 1;

  // Formulas always give a number, and a problem's rows write a gap as text.
  bool can_have_gaps() const {
    const auto is_text = [](const Cell& cell) { return std::holds_alternative<std::string>(cell); };
    return data || test_data ||
           std::ranges::any_of(rows, [&](const auto& row) { return std::ranges::any_of(row, is_text); });
  }

  // End to end, to search for a name.
  std::string all_formulas() const {
    std::string text = formula.value_or("");
    for (const std::string& feature : features) text += " " + feature;
    for (const ColumnSpec& column : columns) text += " " + column.formula.value_or("");
    return text;
  }

  bool operator==(const DataSettings&) const = default;
};

struct NetworkSettings : NetworkOptions {
  std::vector<std::size_t> hidden{4};
  std::optional<Network> weights;  // starts from these instead
  std::optional<Coding> coding;    // the columns and scaling that were saved with them
  std::optional<std::filesystem::path> weights_file;

  bool operator==(const NetworkSettings&) const = default;
};

enum class Spacing { change, log, linear, step };
inline Names names_of(Spacing) { return {"change", "log", "linear", "step"}; }

enum class Format { png, svg, pdf };
inline Names names_of(Format) { return {"png", "svg", "pdf"}; }

inline constexpr std::uint64_t kMostFrames = 100'000;

struct PictureSettings : PictureOptions {
  std::size_t frames = 12;  // 0 for none
  Spacing spacing = Spacing::change;
  std::vector<Epoch> frame_epochs;
  std::optional<Epoch> frame_every;
  std::vector<Format> formats{Format::png};  // empty for a video alone
  std::optional<std::filesystem::path> video;
  double fps = 30;

  // The frames follow single weight updates, not epochs.
  bool by_updates() const { return spacing == Spacing::step && frame_epochs.empty() && !frame_every; }
};

enum class CsvDialect { standard, excel_eu };
inline Names names_of(CsvDialect) { return {"standard", "excel-eu"}; }

struct OutputSettings {
  std::optional<std::filesystem::path> out;
  bool overwrite = false;
  Epoch log_every = 50;
  bool log_weights = false;
  CsvDialect csv_dialect = CsvDialect::standard;
  std::vector<std::string> expect;
  std::size_t threads = 1;
};

enum class SheetForm { text, markdown, latex, json };
inline Names names_of(SheetForm) { return {"text", "markdown", "latex", "json"}; }

enum class Notation { bias, threshold };
inline Names names_of(Notation) { return {"bias", "threshold"}; }

struct ExplanationSettings {
  std::size_t steps = 1;
  Epoch at_epoch = 0;
  std::optional<std::size_t> pattern;  // from 1
  SheetForm form = SheetForm::text;
  std::size_t digits = 6;
  Notation notation = Notation::bias;
  bool exercise = false;
};

// What run.json notes of the data that the run had.
struct Remarks {
  std::optional<std::string> data_checksum;
  std::optional<std::string> test_data_checksum;
  std::optional<std::string> patterns_checksum;
  std::vector<std::string> decisions;
  std::optional<std::uint64_t> migrated_from = {};  // the version of the file, if it is an earlier one
};

// Every setting in effect for one run.
struct Settings {
  DataSettings data;
  NetworkSettings network;
  Learning learning;
  PictureSettings pictures;
  OutputSettings output;
  Remarks remarks = {};
  ExplanationSettings explanation = {};
};

}  // namespace mlpviz
