// A standard library without threads lacks this class. In a page, work is never stopped from outside.
#pragma once

namespace std {  // NOLINT(bugprone-std-namespace-modification)

struct stop_token {  // NOLINT(readability-identifier-naming)
  static bool stop_requested() { return false; }
};

}  // namespace std
