// ISO 8601 dates as numbers: days since 1970-01-01 UTC.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mlpviz {

// For a message: "... is not {}".
inline constexpr std::string_view kLikeADate = "a date of the calendar, written as 2024-01-31";

// For 2020-01, 2020-01-31, 2020-01-31T12:30 or 2020-01-31 12:30:05.25+01:00, to the millisecond. A month
// stands for its first day, and a time without a zone is in UTC. None for a day that no calendar has.
std::optional<double> days_in(std::string_view cell);

// "2020-01-31", or with a time of day "2020-01-31T11:30:05.250". "" outside the years 1 to 9999.
std::string date_text(double days);

// Rounds days.
double to_the_second(double days);

}  // namespace mlpviz
