// What the parts of the extension module share.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <functional>

#include "mlpviz/mlpviz.h"

namespace mlpviz::python {

namespace nb = nanobind;

void bind_tables(nb::module_& module);
void bind_networks(nb::module_& module);
void bind_training(nb::module_& module);

// A view, and the arrays that it looks at.
struct Table {
  TableView view;
  std::vector<nb::ndarray<nb::ro>> arrays = {};
};

// The settings that are no text. Python keeps the tables alive.
struct Given {
  std::optional<DataView> data;
  std::optional<DataView> test_data;
  std::optional<Predictor> weights;

  InMemory memory() const {
    return {data ? &*data : nullptr, test_data ? &*test_data : nullptr,
            weights ? &weights->model() : nullptr};
  }
};

// Python's form of Options.
using Flags = std::vector<std::pair<std::string, std::string>>;
Options options_in(const Flags& flags);

template <class Value>
using Array = nb::ndarray<nb::numpy, Value>;

// The array takes the values over.
template <class Value>
Array<Value> array_of(std::vector<Value> values, std::initializer_list<std::size_t> shape) {
  auto* const kept = new std::vector<Value>(std::move(values));
  const nb::capsule owner(kept,
                          [](void* vector) noexcept { delete static_cast<std::vector<Value>*>(vector); });
  return {kept->data(), shape, owner};
}

inline Array<float> array_of(Matrix matrix) {
  return array_of(std::move(matrix.values), {matrix.rows, matrix.columns});
}

inline nb::bytes bytes_of(std::string_view bytes) { return nb::bytes(bytes.data(), bytes.size()); }

// Messages may quote paths, which need not be UTF-8.
inline nb::str message_of(const std::string& text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

using Work = std::function<void(const Monitor&)>;

// Does the work without the GIL, while this thread shows its progress and notes. A signal's exception, such
// as KeyboardInterrupt, stops the work and is then raised.
void wait_for(const Work& work);

// For work that is over before anyone could interrupt it, and too short to pay for a thread.
const Monitor& noting_monitor();

}  // namespace mlpviz::python
