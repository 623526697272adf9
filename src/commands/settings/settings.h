// Everything that can be chosen about a run, by group.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/names.h"
#include "io/data/data_settings.h"
#include "mlpviz/learning.h"
#include "mlpviz/network.h"
#include "mlpviz/picture_options.h"

namespace mlpviz {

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
  std::optional<double> seconds;  // of the video; it decides `frames`

  // The frames follow single weight updates, not epochs.
  bool by_updates() const { return spacing == Spacing::step && frame_epochs.empty() && !frame_every; }
};

struct OutputSettings {
  std::optional<std::filesystem::path> out;
  bool overwrite = false;
  Epoch log_every = 50;
  bool log_every_chosen = false;  // so it stays as it is under a new epoch limit
  bool log_weights = false;
  CsvDialect csv_dialect = CsvDialect::standard;
  std::vector<std::string> expect;
  std::size_t threads = 1;
  double save_every = 30;  // seconds
};

enum class SheetForm { text, markdown, latex, json };
inline Names names_of(SheetForm) { return {"text", "markdown", "latex", "json"}; }

enum class SheetStyle { recipe, chain_rule, matrix };
inline Names names_of(SheetStyle) { return {"recipe", "chain-rule", "matrix"}; }

struct ExplanationSettings {
  std::size_t steps = 1;
  Epoch at_epoch = 0;
  std::optional<std::size_t> pattern;  // from 1
  SheetForm form = SheetForm::text;
  std::size_t digits = 6;
  Notation notation = Notation::bias;
  bool exercise = false;
  bool formulas = true;
  SheetStyle style = SheetStyle::recipe;
  std::vector<float> input = {};  // a pattern of one's own, in place of the data's
  std::vector<float> want = {};
};

// What run.json records of the data that a run had. A repetition holds its own data against this.
struct DataRecord {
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
  DataRecord record = {};
  ExplanationSettings explanation = {};
  std::string reason_for_defaults = {};  // in words, where they follow from a table's figures
};

}  // namespace mlpviz
