// The exceptions of the library.
#pragma once

#include <stdexcept>
#include <string>

namespace mlpviz {

// Everything that the library throws on purpose. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A setting or a file is wrong. Nothing has been written.
class InputError : public Error {
 public:
  explicit InputError(const std::string& message, int system_error = 0)
      : Error(message), error_number(system_error) {}

  int error_number;  // the errno of a file that could not be read, else 0
};

// Writing failed, or a helper program is missing or failed.
class OutputError : public Error {
 public:
  using Error::Error;
};

}  // namespace mlpviz
