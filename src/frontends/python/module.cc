// mlpviz._core: the library for the Python files in mlpviz/, which add keyword arguments and pandas.
#include "binding.h"

namespace mlpviz::python {
namespace {

void raise_in_python(const std::exception_ptr& exception, void* /*payload*/) {
  try {
    std::rethrow_exception(exception);
  } catch (const InputError& error) {
    const nb::str message = message_of(error.what());
    if (error.error_number == 0)
      PyErr_SetObject(PyExc_ValueError, message.ptr());
    else
      PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.error_number, message).ptr());
  } catch (const OutputError& error) {
    PyErr_SetObject(PyExc_OSError, message_of(error.what()).ptr());
  } catch (const std::filesystem::filesystem_error& error) {
    PyErr_SetObject(PyExc_OSError, message_of(error.what()).ptr());
  }
}

void bind_options(nb::module_& module) {
  nb::class_<OptionInfo>(module, "OptionInfo")
      .def_ro("name", &OptionInfo::name)
      .def_ro("group", &OptionInfo::group)
      .def_ro("placeholder", &OptionInfo::placeholder)
      .def_ro("help", &OptionInfo::help)
      .def_ro("words", &OptionInfo::words)
      .def_ro("repeatable", &OptionInfo::repeatable);
  module.def("problem_options", problem_options);
  module.def("picture_options", picture_options);
  module.def("film_options", film_options);
  module.def("sweep_options", sweep_options);
}

std::filesystem::path folder_of_sweep(const Flags& flags, const Given& given) {
  FinishedSweep finished;
  wait_for([&](const Monitor& monitor) { finished = sweep(options_in(flags), monitor, given.memory()); });
  return finished.folder;
}

}  // namespace

Options options_in(const Flags& flags) {
  Options options;
  for (const auto& [name, value] : flags) options.push_back({name, value});
  return options;
}

}  // namespace mlpviz::python

NB_MODULE(_core, module) {
  using namespace mlpviz::python;
  nb::register_exception_translator(raise_in_python);
  bind_options(module);
  bind_tables(module);
  bind_networks(module);
  bind_training(module);
  module.def("sweep", folder_of_sweep);
  module.def("version", mlpviz::version);
}
