#include <algorithm>

#include "core/base/names.h"
#include "core/views/common/patterns.h"
#include "core/views/view.h"

namespace mlpviz {

extern const View kNetworkView, kInputView, kHiddenView, kFunctionView, kPlaneView, kErrorView, kOutputsView,
    kNeuronsView, kLandscapeView, kGradientsView, kActivationsView, kFiltersView, kTransferView,
    kConfusionView, kFitView, kContributionsView, kAccuracyView, kHistogramsView, kMistakesView,
    kReconstructionsView;

const std::vector<View>& all_views() {
  static const std::vector<View> views{
      kNetworkView,       kInputView,    kHiddenView,     kFunctionView,  kPlaneView,
      kErrorView,         kOutputsView,  kNeuronsView,    kLandscapeView, kGradientsView,
      kActivationsView,   kFiltersView,  kTransferView,   kConfusionView, kFitView,
      kContributionsView, kAccuracyView, kHistogramsView, kMistakesView,  kReconstructionsView};
  return views;
}

const View& view_named(std::string_view name) {
  Names names;
  for (const View& view : all_views()) names.emplace_back(view.name);
  return all_views()[index_of_name(name, names)];
}

std::vector<const View*> applicable_views(const std::vector<std::string>& names, const Subject& subject) {
  std::vector<const View*> views;
  for (const std::string& name : names) {
    const View& view = view_named(name);
    if (const Obstacle obstacle = view.obstacle(subject)) refuse("the view '{}' {}.", view.name, *obstacle);
    if (std::ranges::contains(views, &view)) refuse("the view '{}' is named twice.", view.name);
    views.push_back(&view);
  }
  return views;
}

namespace {

std::vector<std::string> views_of_a_run(const Subject& subject) {
  const auto applies = [&](std::string_view name) { return !view_named(name).obstacle(subject); };
  const std::vector<Layer>& layers = subject.network.layers;
  const bool few_patterns = subject.dataset.train.size() <= kFewPatterns;
  const bool hidden_pair = layers.size() == 2 && layers.front().neurons() == 2;
  if (subject.dataset.train.size() == 1) return {"network", "error", "outputs"};
  if (applies("reconstructions"))
    return {applies("hidden") ? "hidden" : "activations", "reconstructions", "error"};
  if (applies("function")) return {"network", "function", "error"};
  if (few_patterns && applies("input"))
    return {"network", "input", hidden_pair ? "hidden" : "plane", "error", "outputs"};
  if (applies("plane")) return {"network", "plane", "error"};
  if (applies("filters"))
    return {"activations", applies("confusion") ? "confusion" : "outputs", "filters", "error"};
  if (!few_patterns && applies("fit")) return {"network", "fit", "error"};
  if (few_patterns && layers.size() > 1 && subject.network.outputs() > 2) return {"activations", "error"};
  std::vector<std::string> names{"network"};
  if (applies("hidden")) names.emplace_back("hidden");
  if (!few_patterns && applies("confusion")) names.emplace_back("confusion");
  names.emplace_back("error");
  if (few_patterns) names.emplace_back("outputs");
  return names;
}

}  // namespace

std::vector<std::string> default_views(const Subject& subject) {
  std::vector<std::string> names = views_of_a_run(subject);
  if (subject.learning.epochs == 0) std::erase(names, "error");
  return names;
}

std::vector<std::string> views_for(const std::vector<std::string>& names, const Subject& subject) {
  if (names.empty()) return default_views(subject);
  std::vector<std::string> spelled;
  for (const View* view : applicable_views(names, subject)) spelled.emplace_back(view->name);
  return spelled;
}

}  // namespace mlpviz
