#include "mlpviz/playground.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "commands/playground/controls.h"
#include "commands/playground/offers.h"
#include "commands/report/html.h"
#include "core/base/numbers.h"
#include "io/files/files.h"
#include "io/files/glib_text.h"
#include "io/files/gzip.h"
#include "io/store/paths.h"
#include "mlpviz/train.h"

namespace mlpviz {
namespace {

// Each page begins with it, so that a later one may take its place.
constexpr std::string_view kPageMark = "<!-- mlpviz playground -->";

// Beside the program in a build folder, or where it was installed.
std::string module_text(const std::string& kind) {
  constexpr std::size_t kMostModuleBytes = 10'000'000;
  std::error_code unreadable;
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe", unreadable).parent_path();
  std::vector folders{program / "web", program.parent_path() / "share/mlpviz"};
  if (const char* chosen = g_getenv("MLPVIZ_MODULES")) folders = {chosen};
  for (const std::filesystem::path& folder : folders) {
    const std::filesystem::path file = folder / (kind + ".wasm.gz");
    if (exists(file, unreadable)) return base64(read_file(file, kMostModuleBytes));
  }
  fail_output(
      "there is no {}.wasm.gz in {}; scripts/build-modules builds the modules, and installing takes them "
      "along",
      kind, folders.back().string());
}

std::string scripts_named(std::initializer_list<std::string_view> names) {
  const std::map<std::string_view, std::string_view> scripts{
#include "scripts.inc"
  };
  std::string text;
  for (const std::string_view name : names) text += scripts.at(name);
  return text;
}

Names controls_in(const std::optional<std::string>& text) {
  Names controls;
  if (!text) return controls;
  const Names known = control_names();
  for (const std::string& name : items_in(*text))
    controls.push_back(known[index_of_name(lowercase(name) == "noise" ? "set" : name, known)]);
  if (controls.empty()) controls.emplace_back("none");
  return controls;
}

void check_can_replace(const std::filesystem::path& file, bool overwrite) {
  std::error_code unreadable;
  if (is_directory(file, unreadable)) refuse("--out: {} is a folder; name the file to write", file.string());
  if (overwrite || !exists(file, unreadable)) return;
  std::string line;
  std::getline(std::ifstream(file), line);
  if (line != kPageMark)
    refuse("--out: {} is there and is no playground; --overwrite replaces it", file.string());
}

void leave_out_idle_flags(Options& flags, const Monitor& monitor) {
  Names idle;
  std::erase_if(flags, [&](const Option& flag) {
    if (flag.name == problem_option().name) return false;
    const Setting& setting = setting_for_flag(flag.name, kTrain);
    const bool is_idle = setting.group == Group::output ||
                         (setting.group == Group::pictures && !is_a_look(setting) && flag.name != "title");
    if (is_idle) idle.push_back("--" + flag.name);
    return is_idle;
  });
  if (!idle.empty())
    monitor.note(
        fmt::format("A page writes no run folder and no frames, so it leaves out {}.", listed(idle, "and")));
}

// Whoever gets the page gets these, so it is said whether or not notes are wanted.
std::string disclosure(const Offer& offer) {
  if (!offer.description.empty()) return "";
  const Dataset& dataset = offer.data.front().dataset;
  std::size_t patterns = 0;
  for (const Patterns* part : dataset.parts()) patterns += part->size();
  return fmt::format(
      "The page contains your data: {} with the names of their columns{}. Whoever has the page can read "
      "them.\n",
      counted(patterns, "pattern"), offer.weights ? ", and your weights" : "");
}

}  // namespace

Report playground(Options options, const Monitor& monitor) {
  const std::optional<std::string> out = take_option(options, "out");
  const std::filesystem::path file = with_context(
      "--out", [&] { return path_in(filled_text_in(path_text(out.value_or("playground.html")))); });
  const Names controls =
      with_context("--controls", [&] { return controls_in(take_option(options, "controls")); });
  check_can_replace(file, switch_in(take_option(options, "overwrite").value_or("false")));
  leave_out_idle_flags(options, monitor);
  const std::string relaxed = module_text("relaxed");
  const std::string plain = module_text("plain");

  const bool with_others = controls.empty() || std::ranges::contains(controls, "problem");
  const Catalogue catalogue =
      catalogue_for(std::move(options), with_others, absolute(file).parent_path(), monitor);
  const Offer& first = catalogue.front();
  if (!first.notice.empty()) monitor.note(trimmed(first.notice));
  const std::string page =
      std::string(kPageMark) + '\n' +
      filled_page(
          "playground",
          {{"title", html_text(first.title)},
           {"theme", ""},
           {"controls", html_text(fmt::to_string(fmt::join(controls, " ")))},
           {"relaxed", relaxed},
           {"plain", plain},
           {"catalogue", base64(gzipped(catalogue_bytes(catalogue)))},
           {"worker", scripts_named({"worker"})},
           {"script", scripts_named({"elements", "engine", "painter", "controls", "pointer", "player"})}});
  monitor.before_writing();
  std::error_code failure;  // writing then says why
  create_directories(absolute(file).parent_path(), failure);
  write_file(file, page);

  Json document = new_document("playground");
  document.update(
      {{"file", path_text(file)}, {"bytes", page.size()}, {"contains_own_data", !disclosure(first).empty()}});
  for (const Offer& offer : catalogue) document["problems"].push_back(offer.name);
  return {.text = fmt::format("Wrote {} ({:.1f} MB, {}). It opens in a browser, without a network.\n{}",
                              file.string(), static_cast<double>(page.size()) / 1e6,
                              counted(catalogue.size(), "problem"), disclosure(first)),
          .json = json_text(document)};
}

OptionInfos playground_options() {
  OptionInfos infos = train_options();
  const auto info = [&](std::string_view name) -> OptionInfo& {
    return *std::ranges::find(infos, name, &OptionInfo::name);
  };
  info("out").placeholder = "FILE.html";
  info("out").help = "The page to write. Default: playground.html.";
  info("overwrite").help = "Replace a file that is no playground.";
  infos.push_back({"controls", name_of(Group::output), "NAME,...",
                   "Show only these controls, beside play, step and reset.", control_names()});
  return infos;
}

}  // namespace mlpviz
