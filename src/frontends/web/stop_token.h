// A standard library without threads lacks this class. In a page, work is never stopped from outside.
#pragma once

namespace std {

struct stop_token {  // NOLINT(bugprone-std-namespace-modification)
  static bool stop_requested() { return false; }
};

}  // namespace std
