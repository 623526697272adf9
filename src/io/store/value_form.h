// The forms that a setting's value takes among flags and in files.
#pragma once

namespace mlpviz {

enum class Form {
  value,
  toggle,      // takes no value, and has a --no- form
  repeatable,  // the values of all its flags are read as one list
  path         // in a problem file, relative to that file
};

}  // namespace mlpviz
