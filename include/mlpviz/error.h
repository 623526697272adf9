// The exceptions of the library.
#pragma once

#include <stdexcept>

namespace mlpviz {

// Everything that the library throws on purpose. The message is written for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A setting or a file is wrong. Nothing has been written.
class InputError : public Error {
 public:
  using Error::Error;
};

// Writing failed, or a helper program is missing or failed.
class OutputError : public Error {
 public:
  using Error::Error;
};

}  // namespace mlpviz
