// Throwing the library's errors, with formatted messages.
#pragma once

#include <fmt/format.h>

#include <utility>

#include "mlpviz/error.h"

namespace mlpviz {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_output(fmt::format_string<Args...> message, Args&&... args) {
  throw OutputError(fmt::format(message, std::forward<Args>(args)...));
}

// Runs `work`, and puts the flag or the place in a file before the message of any refusal.
template <class Work>
decltype(auto) with_context(std::string_view place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", place, error.what()), error.error_number);
  }
}

}  // namespace mlpviz
