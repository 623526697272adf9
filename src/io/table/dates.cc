#include "io/table/dates.h"

#include <fmt/format.h>

#include <cmath>

#include "io/files/glib_text.h"

namespace mlpviz {
namespace {

using GlibDate = std::unique_ptr<GDateTime, void (*)(GDateTime*)>;

constexpr double kSecondsPerDay = 86'400;

// GLib would also take week dates, and codes such as 2020-123 as a day of the year.
bool begins_like_a_date(std::string_view cell) {
  return cell.size() >= 7 && g_ascii_isdigit(cell[0]) && cell[4] == '-' &&
         (cell.size() == 7 || cell[7] == '-');
}

}  // namespace

std::optional<double> days_in(std::string_view cell) {
  if (!begins_like_a_date(cell) || cell.contains('\0')) return std::nullopt;
  std::string full(cell);  // GLib needs all parts, down to the seconds
  if (full.size() == 7) full += "-01";
  if (full.size() == 10) full += "T00:00";
  if (full.size() >= 16 && full[13] == ':' && full[16] != ':') full.insert(16, ":00");
  static GTimeZone* const kUtc = g_time_zone_new_utc();
  const GlibDate date(g_date_time_new_from_iso8601(full.c_str(), kUtc), g_date_time_unref);
  if (!date) return std::nullopt;
  const double milliseconds = 1000 * static_cast<double>(g_date_time_to_unix(date.get())) +
                              std::round(g_date_time_get_microsecond(date.get()) / 1000.0);
  return milliseconds / (1000 * kSecondsPerDay);
}

std::string date_text(double days) {
  constexpr double kBeyondAnyDate = 1e7;
  if (!(std::abs(days) < kBeyondAnyDate)) return "";
  const double milliseconds = std::round(days * 1000 * kSecondsPerDay);
  const double seconds = std::floor(milliseconds / 1000);
  const GlibDate date(g_date_time_new_from_unix_utc(static_cast<gint64>(seconds)), g_date_time_unref);
  if (!date) return "";
  const char* const pattern = days == std::floor(days) ? "-%m-%d" : "-%m-%dT%H:%M:%S";
  const double fraction = milliseconds - 1000 * seconds;
  return fmt::format("{:04}{}{}", g_date_time_get_year(date.get()),
                     taken_from_glib(g_date_time_format(date.get(), pattern)),
                     fraction > 0 ? fmt::format(".{:03}", static_cast<int>(fraction)) : "");
}

double to_the_second(double days) { return std::round(days * kSecondsPerDay) / kSecondsPerDay; }

}  // namespace mlpviz
