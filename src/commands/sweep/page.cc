#include <set>

#include "commands/report/html.h"
#include "commands/sweep/report.h"

namespace mlpviz {
namespace {

constexpr std::size_t kMostGroupsOnPage = 2000;

std::string replays_html(const SweepPlan& plan, const GroupSummary& group) {
  std::string html;
  const auto add = [&](std::string_view kind, const RunRecord& record) {
    html +=
        fmt::format("<dt>{}</dt><dd><code>{}</code></dd>\n", kind, html_text(replay_command(plan, record)));
  };
  add("typical", group.typical);
  if (group.worst) add("worst", *group.worst);
  if (group.failure && (!group.worst || group.worst->run != group.failure->run))
    add("failed", *group.failure);
  return html;
}

std::string cells_html(const TextRow& row, std::string_view tag) {
  std::string html;
  for (const std::string& cell : row) html += fmt::format("<{0}>{1}</{0}>", tag, html_text(cell));
  return html;
}

// A group's figures and its commands share a body, so that sorting keeps them together.
std::string table_html(const SweepPlan& plan, const GroupTable& table, const SweepSummary& summary) {
  std::string html = "<thead><tr>" + cells_html(table.rows[0], "th") + "</tr></thead>\n";
  for (std::size_t k = 1; k < table.rows.size(); ++k) {
    const bool best = k == table.best_row;
    TextRow row = table.rows[k];
    if (best) row.push_back(fmt::format("← {}", best_caption(best_group(summary))));
    html += fmt::format("<tbody><tr{}>{}</tr>\n<tr><td colspan=\"{}\"><dl>\n{}</dl></td></tr></tbody>\n",
                        best ? " class=\"best\"" : "", cells_html(row, "td"), table.rows[0].size() + 1,
                        replays_html(plan, *table.groups[k - 1]));
  }
  return html;
}

// Each chart is shown once, in the first of its formats that is an image.
std::string charts_html(const std::vector<std::filesystem::path>& files, const PictureSettings& pictures) {
  std::string html;
  std::set<std::filesystem::path> shown;
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".pdf" || !shown.insert(file.stem()).second) continue;
    html += fmt::format("<img src=\"{}\" width=\"{}\" height=\"{}\" alt=\"Chart: {}\">\n", html_link(file),
                        pictures.width, pictures.height, html_text(file.stem().string()));
  }
  return html;
}

std::string file_links_html(std::vector<std::filesystem::path> files) {
  files.insert(files.begin(), {"runs.csv", "groups.csv", "curves.csv", "summary.json", "sweep.json"});
  std::string html;
  for (const std::filesystem::path& file : files)
    html += fmt::format("<a href=\"{}\">{}</a>\n", html_link(file), html_text(file.string()));
  return html;
}

}  // namespace

std::string sweep_html(const SweepPlan& plan, const SweepSummary& summary,
                       const std::vector<std::filesystem::path>& charts) {
  const GroupTable table = group_table(plan, summary, kMostGroupsOnPage);
  std::string shared;
  for (const Option& flag : plan.shared) shared += "<code>" + html_text(flag_text(flag)) + "</code>\n";
  return filled_page("sweep", {{"title", html_text(plan.pictures.title)},
                               {"theme", name_of(plan.pictures.theme)},
                               {"scope", html_text(sweep_scope(plan, summary))},
                               {"shared", shared},
                               {"table", table_html(plan, table, summary)},
                               {"remarks", html_text(table.remarks)},
                               {"charts", charts_html(charts, plan.pictures)},
                               {"links", file_links_html(charts)}});
}

}  // namespace mlpviz
