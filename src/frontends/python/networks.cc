// Layers, pictures, and networks with their columns.
#include "binding.h"

namespace mlpviz::python {
namespace {

Matrix outputs_for(const Predictor& predictor, const Table& table) {
  constexpr std::size_t kMostBriefProducts = 10'000'000;
  if (table.view.rows * (predictor.model().network.parameter_count() + 1000) < kMostBriefProducts)
    return predictor.outputs(table.view, noting_monitor());
  Matrix outputs;
  wait_for([&](const Monitor& monitor) { outputs = predictor.outputs(table.view, monitor); });
  return outputs;
}

Array<std::size_t> class_places(const Predictor& predictor, const Table& table) {
  return array_of(classes_of(predictor.model().coding, outputs_for(predictor, table)), {table.view.rows});
}

Array<float> probabilities(const Predictor& predictor, const Table& table) {
  return array_of(probabilities_of(predictor.model().coding, outputs_for(predictor, table)));
}

Array<double> quantities(const Predictor& predictor, const Table& table) {
  const Coding& coding = predictor.model().coding;
  std::vector<double> values = quantities_of(coding, outputs_for(predictor, table));
  if (coding.targets.size() == 1) return array_of(std::move(values), {table.view.rows});
  return array_of(std::move(values), {table.view.rows, coding.targets.size()});
}

// However their tables were written.
bool are_equal(const Predictor& one, const Predictor& other) {
  Coding coding = other.model().coding;
  const TableFormat& format = one.model().coding.format;
  const bool has_same_gaps =
      format.missing == coding.format.missing && format.not_missing == coding.format.not_missing;
  coding.format = format;
  return has_same_gaps && one.model().network == other.model().network && one.model().coding == coding;
}

void bind_parts(nb::module_& module) {
  nb::class_<Layer>(module, "Layer", "Neuron j computes activation(weights[j] @ inputs + biases[j]).")
      .def_prop_ro("activation", [](const Layer& layer) { return name_of(layer.activation); })
      .def_prop_ro("weights",
                   [](const Layer& layer) {
                     return Array<const float>(layer.weights.values.data(),
                                               {layer.neurons(), layer.inputs()});
                   })
      .def_prop_ro(
          "biases",
          [](const Layer& layer) { return Array<const float>(layer.biases.data(), {layer.neurons()}); })
      .def("__repr__", [](const Layer& layer) {
        return nb::str("<Layer {} to {}, {}>")
            .format(layer.inputs(), layer.neurons(), name_of(layer.activation));
      });
  nb::class_<Column>(module, "Column")
      .def_ro("name", &Column::name)
      .def_ro("categories", &Column::categories)
      .def_ro("is_date", &Column::is_date);
  nb::class_<Picture>(module, "Picture", "A drawing, which a notebook shows.")
      .def_prop_ro("png", [](const Picture& picture) { return bytes_of(to_png(picture)); })
      .def_prop_ro("svg", to_svg)
      .def("save", save_picture, nb::arg("path"), "Writes or replaces a .png, .svg or .pdf file.")
      .def("_repr_png_", [](const Picture& picture) { return bytes_of(to_png(picture)); })
      .def("__repr__", [](const Picture& picture) {
        return nb::str("<Picture {}x{}>").format(picture.pixels.width, picture.pixels.height);
      });
}

}  // namespace

void bind_networks(nb::module_& module) {
  const auto without_gil = nb::call_guard<nb::gil_scoped_release>();
  bind_parts(module);
  module.attr("LEAK") = kLeak;
  module.attr("GAP_CATEGORY") = kGapCategory;
  nb::class_<Predictor>(module, "Network")
      .def_static(
          "load", [](const std::filesystem::path& path) { return Predictor(load_model(path)); }, without_gil)
      .def_static(
          "parse", [](const std::string& text) { return Predictor(model_in(text)); }, without_gil)
      .def(
          "save",
          [](const Predictor& self, const std::filesystem::path& file) { save_model(self.model(), file); },
          without_gil)
      .def(
          "text", [](const Predictor& self) { return model_text(self.model()); }, without_gil)
      .def(
          "draw",
          [](const Predictor& self, const Flags& flags) { return draw(self.model(), options_in(flags)); },
          without_gil)
      .def("up_to_layer", [](const Predictor& self,
                             std::size_t layer) { return Predictor(up_to_layer(self.model(), layer)); })
      .def("equals", are_equal)
      .def_prop_ro("layers", [](const Predictor& self) { return self.model().network.layers; })
      .def_prop_ro("inputs", [](const Predictor& self) { return self.model().coding.inputs; })
      .def_prop_ro("targets", [](const Predictor& self) { return self.model().coding.targets; })
      .def_prop_ro("classes", [](const Predictor& self) { return self.model().coding.classes; })
      .def("outputs",
           [](const Predictor& self, const Table& table) { return array_of(outputs_for(self, table)); })
      .def("class_places", class_places)
      .def("probabilities", probabilities)
      .def("quantities", quantities);
}

}  // namespace mlpviz::python
