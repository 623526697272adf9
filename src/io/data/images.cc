#include "io/data/images.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "io/data/encode.h"
#include "io/data/holdout.h"
#include "io/data/matching.h"
#include "io/data/profile.h"

namespace mlpviz {
namespace {

TableColumn label_column(const LabelledImages& set) {
  TableColumn column;
  for (std::size_t index = 0; index < set.size(); ++index)
    column.numbers.push_back(static_cast<double>(set.label(index)));
  return column;
}

Coding coding_of_images(const LabelledImages& set, bool autoencodes) {
  Coding coding;
  coding.image = set.shape();
  for (std::size_t pixel = 1; pixel <= set.images.item(0).size(); ++pixel)
    coding.inputs.push_back({fmt::format("pixel{}", pixel), {0, 255}, {}});
  if (autoencodes) return coding;
  coding.targets = {{"label", {}, {}}};
  coding.classes = categories_of(label_column(set), all_rows(set.size()));
  if (coding.classes.size() < 2)
    refuse("the training labels have only one class, so there is nothing to learn");
  return coding;
}

Dataset::Labels labels_of(const LabelledImages& set, const Rows& rows) {
  const TableColumn column = label_column(set);
  Dataset::Labels labels{categories_of(column, all_rows(set.size())), {}};
  const Series places = category_places(column, labels.names);
  for (const std::size_t row : rows) labels.of_patterns.push_back(static_cast<std::size_t>(places[row]));
  return labels;
}

Patterns image_patterns(const Coding& coding, const LabelledImages& set, const Rows& rows,
                        const Demands& demands) {
  if (rows.empty()) return {};
  if (coding.targets.empty()) return {image_inputs(coding, set, rows, demands.threads), {}};
  const ColumnValues values{{}, {}, {category_places(label_column(set), coding.classes)}};
  for (const std::size_t row : rows) {
    if (std::isnan(values.targets[0][row]))
      refuse("image {} has the label {}, which is none of the network's classes", row + 1, set.label(row));
  }
  return {image_inputs(coding, set, rows, demands.threads),
          encode_targets(coding, values, rows, demands.output_activation == Activation::softmax)};
}

}  // namespace

void refuse_settings_for_tables(const DataSettings& settings) {
  const std::initializer_list<std::pair<const char*, bool>> flags{
      {"--inputs", !settings.inputs.empty()},
      {"--target", !settings.target.empty()},
      {"--features", !settings.features.empty()},
      {"--task regress", settings.task == Task::regress},
      {"--levels", settings.levels.has_value()},
      {"--scale", settings.scale.value_or(Scale::none) != Scale::none}};
  for (const auto& flag : flags) {
    if (flag.second)
      refuse("{} does not apply to images, whose pixels are divided by 255 and whose labels are classes",
             flag.first);
  }
}

Matrix image_inputs(const Coding& coding, const LabelledImages& set, const Rows& rows, std::size_t threads) {
  constexpr std::size_t kBlockImages = 256;
  const std::size_t pixels = set.images.item(0).size();
  const auto is_text = [](const Column& column) { return !column.categories.empty(); };
  if (coding.inputs.size() != pixels || coding.image.value_or(set.shape()) != set.shape() ||
      !coding.features.empty() || std::ranges::any_of(coding.inputs, is_text))
    refuse("the network was not made for images of {} x {} pixels", set.shape().width, set.shape().height);
  std::vector<float> offsets;
  std::vector<float> spreads;
  for (const Column& column : coding.inputs) {
    const Scaling scaling = coding.image || column.scaling != Scaling{} ? column.scaling : Scaling{0, 255};
    offsets.push_back(static_cast<float>(scaling.offset));
    spreads.push_back(static_cast<float>(scaling.spread));
  }
  Matrix inputs = Matrix::zeros(rows.size(), pixels);
  parallel_for((rows.size() + kBlockImages - 1) / kBlockImages, threads, [&](std::size_t block) {
    for (std::size_t k = block * kBlockImages; k < std::min(rows.size(), (block + 1) * kBlockImages); ++k) {
      const std::uint8_t* const image = set.images.item(rows[k]).data();
      float* const pattern = inputs.row(k).data();
#pragma omp simd
      for (std::size_t pixel = 0; pixel < pixels; ++pixel)
        pattern[pixel] = (static_cast<float>(image[pixel]) - offsets[pixel]) / spreads[pixel];
    }
  });
  return inputs;
}

LoadedData load_images(const DataSettings& settings, const Demands& demands) {
  refuse_settings_for_tables(settings);
  LoadedData loaded;
  loaded.settings = settings;
  Dataset& dataset = loaded.dataset;
  dataset.source = Source::images;
  const double share = settings.test_split.value_or(0);
  Checksum checksum;
  {  // the bytes go before the test images come
    const auto train = read_images(*settings.data, ImagePart::train, checksum);
    if (!train) refuse_folder_without_images(*settings.data);
    dataset.coding = demands.coding ? *demands.coding : coding_of_images(*train, settings.autoencode);
    dataset.coding.target_levels = settings.target_levels.value_or(dataset.coding.target_levels);
    const Series labels = label_column(*train).numbers;
    const Holdout holdout =
        hold_out(all_rows(train->size()), labels, share, {settings.data_seed, Stream::split});
    const TrainingRows rows = training_rows(holdout.train, labels, settings);
    dataset.train = image_patterns(dataset.coding, *train, rows.train, demands);
    if (settings.autoencode) dataset.labels = labels_of(*train, rows.train);
    dataset.validation = image_patterns(dataset.coding, *train, rows.validation, demands);
    dataset.test = image_patterns(dataset.coding, *train, holdout.test, demands);
  }
  std::optional<LabelledImages> test;
  if (settings.test_data) {
    Checksum test_checksum;
    test = read_test_images(*settings.test_data, test_checksum);
    loaded.test_data_checksums.as_kept = test_checksum.text();
  } else if (share == 0) {
    test = read_images(*settings.data, ImagePart::test, checksum);
  } else {
    loaded.decisions.emplace_back("The test images are held out from the training files.");
  }
  if (test)
    dataset.test = with_context("the test images", [&] {
      return image_patterns(dataset.coding, *test, all_rows(test->size()), demands);
    });
  if (!demands.coding && settings.class_names.empty() &&
      lowercase(settings.data->string()).find("fashion") != std::string::npos)
    loaded.decisions.emplace_back(
        "The classes are numbers; --problem fashion-mnist gives those of Fashion-MNIST their names.");
  loaded.data_checksums.as_kept = checksum.text();
  loaded.settings.task = Task::classify;
  loaded.settings.test_split = share;
  loaded.settings.scale = Scale::none;
  return loaded;
}

}  // namespace mlpviz
