#include "commands/report/run_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/numbers.h"

namespace mlpviz {
namespace {

std::string task_sentence(const Dataset& dataset, const RunSummary& summary) {
  const Coding& coding = dataset.coding;
  const std::string task = coding.task == Task::regress ? "regression"
                           : coding.classes.empty()     ? "classification"
                                                        : fmt::format("{} classes", coding.classes.size());
  const std::string test =
      summary.test.patterns > 0 ? fmt::format(" and {} to test on", grouped_text(summary.test.patterns)) : "";
  return fmt::format("a {} network, {}, {}{}", fmt::join(summary.layers, "-"), task,
                     counted(summary.train.patterns, "pattern"), test);
}

std::string goal_text(const StopRule& rule) {
  return fmt::format("{} {} {}", name_of(rule.figure),
                     rule.figure == StopRule::Figure::accuracy ? "at least" : "at most",
                     exact_text(rule.bound));
}

std::string ending_sentence(const RunSummary& summary, const Learning& learning) {
  const std::string epochs = counted(summary.score.epoch, "epoch");
  if (summary.status == Status::converged)
    return fmt::format("Converged after {}: {}.", epochs, goal_text(learning.stop));
  if (summary.status == Status::interrupted) return fmt::format("Interrupted after {}.", epochs);
  if (summary.status == Status::diverged)
    return fmt::format("Diverged after {}. These are the last finite figures.", epochs);
  if (learning.epochs == 0) return "Evaluated, without training.";
  if (learning.stop.figure == StopRule::Figure::none)
    return fmt::format("{} the limit of {}.", summary.diagnosis ? "Failed, after training to" : "Trained to",
                       epochs);
  return fmt::format("Did not converge: the limit of {} came before {}.", epochs, goal_text(learning.stop));
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

// The header and the row of one part's figures.
std::pair<TextRow, TextRow> figure_rows(const std::string& name, const Metrics& metrics,
                                        const PartSummary& part) {
  std::pair<TextRow, TextRow> rows{{""}, {name}};
  const auto add = [&](std::string heading, std::string value) {
    rows.first.push_back(std::move(heading));
    rows.second.push_back(std::move(value));
  };
  add("error", short_text(metrics.error, 4));
  add("sse", short_text(metrics.sse, 4));
  add("max error", short_text(metrics.max_error, 4));
  if (metrics.accuracy) add("accuracy", percent(*metrics.accuracy));
  if (part.largest_class) add("largest class", percent(*part.largest_class));
  if (part.fit) add("R²", part.fit->r2 ? short_text(*part.fit->r2, 4) : "-");
  if (part.fit) add("rmse", short_text(part.fit->rmse, 4));
  return rows;
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped_text(count), noun, count == 1 ? "" : "s");
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char letter) {
    return letter >= 0x80 || std::isalnum(letter) != 0 ||
           std::string_view("_-+.,:/=@%").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
  std::string quoted = "'";
  for (const char letter : text) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted += '\'';
}

std::string flag_text(const Option& flag) {
  if (flag.value == "true") return "--" + flag.name;
  if (flag.value == "false") return "--no-" + flag.name;
  return fmt::format("--{} {}", flag.name, shell_word(flag.value));
}

std::string settings_report(const Settings& settings, const Dataset& dataset, const RunSummary& summary,
                            const std::vector<FlagGroup>& groups) {
  constexpr std::size_t kLongestValue = 300;
  std::string text =
      fmt::format("{}: {}\n", printable(settings.pictures.title), task_sentence(dataset, summary));
  for (const FlagGroup& group : groups) {
    std::vector<std::string> pieces;
    for (const Option& flag : group.flags) {
      pieces.push_back(flag.value.size() > kLongestValue ? fmt::format("--{} (see run.json)", flag.name)
                                                         : flag_text(flag));
    }
    if (!pieces.empty()) text += wrapped(fmt::format("  {:<10}", group.name), pieces);
  }
  return text;
}

std::string outcome_report(const RunSummary& summary, const Learning& learning) {
  const auto train = figure_rows("train", summary.score.train, summary.train);
  std::vector<TextRow> rows{train.first, train.second};
  if (summary.score.test) rows.push_back(figure_rows("test", *summary.score.test, summary.test).second);
  // The advice after an overflow is a complaint of its own.
  const bool advises = summary.diagnosis && summary.status != Status::diverged;
  const std::string diagnosis = advises ? wrapped_words("", printable(summary.diagnosis->sentence)) : "";
  return ending_sentence(summary, learning) + "\n" + diagnosis + aligned(rows, 1);
}

std::string divergence_advice(const RunSummary& summary) {
  return fmt::format("training diverged in epoch {}, and the files hold epoch {}. {}",
                     summary.score.epoch + 1, summary.score.epoch, summary.diagnosis.value().sentence);
}

std::string files_report(const std::filesystem::path& folder, std::size_t frames,
                         const PictureSettings& pictures) {
  std::vector<TextRow> rows{{"Files", folder.string()}};
  if (frames > 0)
    rows.push_back(
        {"Frames", fmt::format("{} ({})", (folder / "index.html").string(), counted(frames, "frame"))});
  if (frames > 0 && pictures.video) rows.push_back({"Video", pictures.video->string()});
  return aligned(rows, 2, "");
}

}  // namespace mlpviz
