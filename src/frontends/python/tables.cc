// NumPy's arrays as the library's tables, without a copy.
#include "binding.h"

namespace mlpviz::python {
namespace {

template <int kDimensions>
using AnyArray = nb::ndarray<nb::ro, nb::ndim<kDimensions>, nb::device::cpu>;
using Places = nb::ndarray<const std::int64_t, nb::ndim<1>, nb::device::cpu>;

// The column that begins so many values into the array.
Numbers numbers_at(const nb::ndarray<nb::ro>& array, std::ptrdiff_t offset) {
  const auto as = [&]<class Value>(Value) -> Numbers {
    return Strided<Value>{static_cast<const Value*>(array.data()) + offset, array.stride(0)};
  };
  if (array.dtype() == nb::dtype<double>()) return as(double());
  if (array.dtype() == nb::dtype<float>()) return as(float());
  if (array.dtype() == nb::dtype<std::int64_t>()) return as(std::int64_t());
  if (array.dtype() == nb::dtype<std::uint8_t>()) return as(std::uint8_t());
  throw nb::type_error("the array's type is none of float64, float32, int64 and uint8");
}

nb::ndarray<nb::ro> keep(Table& table, nb::ndarray<nb::ro> array) {
  if (array.shape(0) != table.view.rows) throw nb::value_error("the columns differ in length");
  return table.arrays.emplace_back(std::move(array));
}

Table table_of_array(const AnyArray<2>& values, std::optional<std::pair<std::size_t, std::size_t>> image) {
  Table table{{values.shape(0)}};
  const auto array = keep(table, nb::ndarray<nb::ro>(values));
  table.view.columns.reserve(array.shape(1));
  for (std::size_t k = 0; k < array.shape(1); ++k)
    table.view.columns.push_back({{}, numbers_at(array, static_cast<std::ptrdiff_t>(k) * array.stride(1))});
  if (image) table.view.image = {image->second, image->first};
  return table;
}

void add_numbers(Table& table, std::string name, const AnyArray<1>& values, bool is_date) {
  table.view.columns.push_back(
      {std::move(name), numbers_at(keep(table, nb::ndarray<nb::ro>(values)), 0), is_date});
}

void add_texts(Table& table, std::string name, const Places& places, Names texts, bool are_categories) {
  keep(table, nb::ndarray<nb::ro>(places));
  table.view.columns.push_back(
      {std::move(name), Texts{{places.data(), places.stride(0)}, std::move(texts), are_categories}});
}

void set_data(Given& given, bool is_test, const Table& table, const Table* targets) {
  DataView& data = (is_test ? given.test_data : given.data).emplace(table.view);
  if (targets != nullptr) data.targets = targets->view;
}

}  // namespace

void bind_tables(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Table>(module, "Table")
      .def("__init__", [](Table* table, std::size_t rows) { new (table) Table{{rows}}; })
      .def_static("of_array", table_of_array, "values"_a, "image"_a = nb::none())
      .def("add_numbers", add_numbers, "name"_a, "values"_a, "is_date"_a = false)
      .def("add_texts", add_texts, "name"_a, "places"_a, "texts"_a, "are_categories"_a = false);
  nb::class_<Given>(module, "Given")
      .def(nb::init<>())
      .def("set_data", set_data, "is_test"_a, "table"_a, "targets"_a.none(), nb::keep_alive<1, 3>(),
           nb::keep_alive<1, 4>())
      .def("set_weights", [](Given& given, const Predictor& network) { given.weights = network; });
}

}  // namespace mlpviz::python
