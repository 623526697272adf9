#include "commands/settings/data_parsers.h"
#include "commands/settings/declare.h"
#include "commands/settings/picture_parsers.h"
#include "commands/settings/run_parsers.h"
#include "commands/settings/unused_settings.h"
#include "core/model/limits.h"

// Every setting, declared once. A new one needs a field in settings.h and an entry here.
// Those of a table's format are in io/store/value_parsers.h, as weights files hold them too.
namespace mlpviz::parsers {
namespace {

constexpr Commands kTraining = kTrain | kSweep | kExplain;
constexpr Commands kAnimating = kTrain | kRender | kExplain;
constexpr Commands kWriting = kTraining | kRender;
constexpr std::uint64_t kAnySeed = std::numeric_limits<std::uint64_t>::max();

std::vector<Setting> record_settings() {
  const Declare record{Group::data, kFileOnly};
  return {
      record("data-checksum", &DataRecord::data_checksum, text("TEXT"), "Other data is refused."),
      record("test-data-checksum", &DataRecord::test_data_checksum, text("TEXT"),
             "Other test data is refused."),
      record("patterns-checksum", &DataRecord::patterns_checksum, text("TEXT"), "Other patterns get a note."),
      record("decisions", &DataRecord::decisions, repeated_text("TEXT"), "What was read off the data."),
      record("migrated-from", &DataRecord::migrated_from, count(1, 1), "The version that the file had."),
  };
}

std::vector<Setting> data_settings() {
  const Declare data{Group::data, kTraining};
  const Declare table{Group::data, kTraining | kPredict};
  const auto names = list_of(text("COLUMN"));
  std::vector<Setting> settings{
      data("columns", &DataSettings::columns, columns(), "Names, or names with formulas.")
          .taken_by(kFileOnly),
      data("rows", &DataSettings::rows, rows(), "The table itself.").taken_by(kFileOnly),
      table("data", &DataSettings::data, path("FILE"),
            "A table or ARFF file, - for standard input, or a folder of IDX files.")
          .taken_by(kTraining | kPredict | kRender),
      data("test-data", &DataSettings::test_data, path("FILE"), "Patterns to test on, in the same form.")
          .taken_by(kTraining | kRender),
      data("formula", &DataSettings::formula, text("FORMULA"),
           "A target in x, or in x and y, sampled on [-1, 1]: 'sin(3*x)', 'x*y>0'."),
      data("inputs", &DataSettings::inputs, names, "The input columns, by name or by number from 1.",
           "all that suit"),
      data("target", &DataSettings::target, names, "The target columns.", "the last"),
      data("features", &DataSettings::features, list_of(text("FORMULA"), Emptiness::allowed),
           "More inputs, computed from the inputs: 'x*y,sin(x)'."),
      data("task", &DataSettings::task, choice<Task>(), "What the target means.", "read off the data")
          .unused_when(unused::in_an_autoencoder),
      data("autoencode", &DataSettings::autoencode, toggle(),
           "The targets are the inputs. A file's columns are then all inputs, but for any --target.")
          .left_out_when_unset(),
      data("class-names", &DataSettings::class_names, list_of(text("NAME"), Emptiness::allowed),
           "Names for numbered classes, in their order.")
          .unused_when(unused::in_an_autoencoder_without_classes)
          .left_out_when_unset(),
      data("class-weights", &DataSettings::class_weights, class_weights(),
           "Weighs each class's loss; balanced makes all classes count alike.")
          .unused_when(unused::in_an_autoencoder)
          .left_out_when_unset(),
      data("set", "NAME=VALUE", Form::repeatable, parameters_in, parameters_json,
           "A parameter of the problem, such as radius=0.4.")
          .keyed("parameters"),
      data("points", &DataSettings::points, count(1, kMostDrawnPoints),
           "How many patterns a generated problem draws.")
          .unused_when(unused::without_drawn_points),
      data("test-points", &DataSettings::test_points, count(0, kMostDrawnPoints),
           "How many more it draws to test on.")
          .unused_when(unused::without_drawn_points),
      data("test-split", &DataSettings::test_split, share(), "The share held out for testing.",
           "0.2 of a table file with 30 rows or more and no test data, else 0"),
      data("validation-split", &DataSettings::validation_split, share(),
           "The share of the training part that only judges each epoch, for --patience and --keep.")
          .left_out_when_unset(),
      data("train-rows", &DataSettings::train_rows, count_or("all", kAllRows, 1, kMostPatterns),
           "Train on only so many of the training patterns, drawn by --data-seed.")
          .left_out_when_unset(),
      data("split", &DataSettings::split, row_split(), "The rows to train and to test on.")
          .taken_by(kFileOnly),
      table("gaps", &DataSettings::gaps, choice<Gaps>(),
            "Whether a row with a missing input is filled in or left out.", "fill; in predict, as in the run")
          .unused_when(unused::without_gaps),
      data("ignore-case", &DataSettings::ignore_case, toggle(),
           "Spellings that differ only in letter case are one value.", "unless they look like codes")
          .unused_when(unused::without_a_table_file),
      data("scale", &DataSettings::scale, choice<Scale>(),
           "How columns are scaled; auto scales only those of an awkward size.",
           "standard for a table file, else auto"),
      data("levels", &DataSettings::levels, levels(), "What 0 and 1 of a truth table become: 0.01,0.99."),
      data("target-levels", &DataSettings::target_levels, levels(), "Likewise, in the targets alone."),
  };
  for_each_format_field([&](const std::string& key, const auto&... declaration) {
    settings.push_back(
        table(replaced(key, "_", "-"), declaration...).unused_when(unused::without_a_table_file));
  });
  settings.push_back(data("data-seed", &DataSettings::data_seed, count(0, kAnySeed),
                          "Decides generated points, the split and the shuffled order.")
                         .unused_when(unused::without_chance_in_the_data));
  return settings;
}

std::vector<Setting> network_settings() {
  const Declare network{Group::network, kTraining};
  return {
      network("hidden", &NetworkSettings::hidden, hidden_layers(),
              "The hidden layers' widths: 4, 8,8,8 or 8-8-8.")
          .unused_when(unused::under_given_weights),
      network("activation", &NetworkSettings::activation, hidden_activations(),
              "One for all hidden layers, or one for each. step applies to the output layer too.")
          .unused_when(unused::without_a_layer_for_it),
      network("output-activation", &NetworkSettings::output_activation, choice<Activation>(),
              "The output layer's.", "sigmoid; linear for regression; softmax for more than two classes")
          .unused_when(unused::under_given_weights),
      network("init", &NetworkSettings::init, init(), "How the starting weights are drawn.")
          .unused_when(unused::under_given_weights),
      network("init-biases", &NetworkSettings::init_biases, list_of(any_float(), Emptiness::allowed),
              "Fixed starting biases: one value, or one for each layer.")
          .unused_when(unused::under_given_weights),
      network("seed", &NetworkSettings::seed, count(0, kAnySeed),
              "Decides the starting weights and what dropout leaves out, and nothing else.")
          .unused_when(unused::without_drawn_weights)
          .taken_by(kTrain | kExplain),
      network("weights", "FILE", Form::path, starting_weights_in, starting_weights_json,
              "Start from this weights file or run folder, with its layers and scaling."),
  };
}

std::vector<Setting> learning_settings() {
  const Declare learning{Group::learning, kTraining};
  return {
      learning("loss", &Learning::loss, choice<Loss>(), "What training lowers.",
               "squared; cross-entropy with softmax"),
      learning("optimizer", &Learning::optimizer, choice<Optimizer>(), "The rule that changes the weights."),
      learning("eta", &Learning::eta, positive_float(), "The learning rate.",
               "0.5 for sgd; each optimizer has its own"),
      learning("schedule", &Learning::schedule, schedule(),
               "How the rate changes over --epochs; step multiplies it by F every N epochs.")
          .unused_when(unused::without_a_rate),
      learning("momentum", &Learning::momentum, float_below_one(),
               "The share of the last change that is added to the next.")
          .unused_when(unused::without_a_velocity),
      learning("decay", &Learning::decay, float_from_zero(),
               "Adds decay * w to each weight's gradient, and not to a bias's."),
      learning("l1", &Learning::l1, float_from_zero(), "Likewise adds l1 * sign(w)."),
      learning("dropout", &Learning::dropout, float_below_one(),
               "The chance that a hidden output is left out of a training pass.")
          .unused_when(unused::without_a_hidden_layer),
      learning("flat-spot", &Learning::flat_spot, float_from_zero(), "Is added to the sigmoid's derivative.")
          .unused_when(unused::without_a_sigmoid),
      learning("batch", &Learning::batch, count_or("full", kFullBatch, 1, kMostPatterns),
               "Patterns in each update.", "1; full for rprop and quickprop"),
      learning("shuffle", &Learning::shuffle, toggle(), "Present the patterns in a new order each epoch.")
          .unused_when(unused::in_a_full_batch),
      learning("freeze-biases", &Learning::freeze_biases, toggle(), "Train the weights only."),
      learning("epochs", &Learning::epochs, count(0, kMostEpochs),
               "The epoch limit; 0 only evaluates and draws."),
      learning("stop", &Learning::stop, stop_rule(),
               "Stop at the first epoch with an error of at most X, or an accuracy of at least X."),
      learning("patience", &Learning::patience, count_or("none", 0, 1, kMostEpochs),
               "Stop after so many epochs without a lower validation error.")
          .unused_when(unused::without_validation),
      learning("keep", &Learning::keep, choice<Keep>(),
               "The weights of the epoch with the lowest validation error, or of the last.")
          .unused_when(unused::without_validation),
  };
}

std::vector<Setting> picture_settings() {
  const Declare picture{Group::pictures, kWriting};
  const Declare look{Group::pictures, kAnimating};
  const Declare frame{Group::pictures, kTrain | kRender};
  return {
      frame("frames", &PictureSettings::frames, count_or("none", 0, 1, kMostFrames),
            "How many frames, the first and the last epoch among them.")
          .unused_when(unused::under_chosen_epochs),
      frame(
          "spacing", &PictureSettings::spacing, choice<Spacing>(),
          "Even steps in how the network changes, in log epochs or in epochs; or a frame after each update.",
          "change; step for a perceptron")
          .unused_when(unused::under_chosen_epochs),
      frame("frame-epochs", &PictureSettings::frame_epochs,
            list_of(count_or("last", kLastEpoch, 0, kMostEpochs)),
            "Draw these epochs instead: 0,100,1000,last."),
      frame("frame-every", &PictureSettings::frame_every, count(1, kMostEpochs),
            "Draw every N-th epoch instead."),
      picture("format", &PictureSettings::formats, formats(), "The pictures' files.",
              "png; none beside a video")
          .keyed("frame_format"),
      picture("size", "WxH", Form::value, picture_size_in, picture_size_json, "Width and height in pixels."),
      picture("theme", &PictureSettings::theme, choice<ThemeName>(), "The colours."),
      picture("title", &PictureSettings::title, title(), "The heading.", "the problem's"),
      look("bare", &PictureSettings::bare, toggle(), "The panels alone, without the heading.")
          .left_out_when_unset(),
      look("background", &PictureSettings::background, choice<Background>(),
           "With none, PNG, SVG and PDF files are transparent.")
          .left_out_when_unset(),
      look("text-scale", &PictureSettings::text_scale, number_between("X", kLeastTextScale, kMostTextScale),
           "All text is so many times as large, and the layout makes room.")
          .left_out_when_unset(),
      look("notation", &PictureSettings::notation, choice<Notation>(),
           "Whether a neuron adds a bias or subtracts a threshold.", "threshold; in explain, bias"),
      frame("views", &PictureSettings::views, list_of(text("VIEW")), "What each frame shows.",
            "what suits the problem"),
      frame("sample", &PictureSettings::sample, sample(),
            "The pattern that the activations view shows; cycle takes the next in each frame.")
          .unused_when(unused::without_the_activations_view),
      frame("range", &PictureSettings::ranges, axis_ranges(), "Fixes an axis, such as x=-2..2 or error=0..1.")
          .left_out_when_unset(),
      frame("error-axis", &PictureSettings::error_axis, choice<AxisKind>(), "The scale of the error.",
            "what suits the errors"),
      frame("layer", &PictureSettings::layer, count(1, kMostHiddenLayers),
            "The hidden layer that the hidden view shows.", "the last; an autoencoder's narrowest"),
      frame("plane", &PictureSettings::plane, list_of(text("WEIGHT"), Emptiness::allowed),
            "Two weights for the landscape's axes, as weights.csv names them: w1_1_1,b1_1.",
            "those of a network with two, else the main directions of motion")
          .left_out_when_unset(),
      frame("video", &PictureSettings::video, video_file(), "Write the frames as an .mp4 or .gif video.")
          .taken_by(kAnimating)
          .unstored(),
      frame("fps", &PictureSettings::fps, number_between("X", 0.1, 240), "The video's frames in a second.")
          .taken_by(kAnimating)
          .unused_when(unused::without_a_video),
      frame("seconds", &PictureSettings::seconds, number_between("S", 0.1, 3600),
            "As many frames as give a video of this length.")
          .unused_when(unused::without_a_video)
          .unstored(),
  };
}

std::vector<Setting> output_settings() {
  const Declare output{Group::output, kWriting};
  return {
      output("out", &OutputSettings::out, path("FOLDER"), "Where the files go.",
             "the next free runs/NAME-001")
          .unstored(),
      output("overwrite", &OutputSettings::overwrite, toggle(),
             "Replace an earlier run's files and video, and no others.")
          .unstored(),
      output("log-every", &OutputSettings::log_every, count(1, kMostEpochs),
             "Epochs between the rows of errors.csv.",
             "50 for a truth table, else what suits the epoch limit")
          .taken_by(kTrain),
      output("log-every-chosen", &OutputSettings::log_every_chosen, toggle(),
             "A resumed run keeps its log_every under a new epoch limit.")
          .taken_by(kFileOnly)
          .left_out_when_unset(),
      output("log-weights", &OutputSettings::log_weights, toggle(),
             "Also write weights.csv, with a row for each logged epoch.")
          .taken_by(kTrain),
      output("csv-dialect", &OutputSettings::csv_dialect, choice<CsvDialect>(),
             "excel-eu writes semicolons and decimal commas.")
          .taken_by(kTrain | kSweep | kRender | kPredict),
      output("expect", &OutputSettings::expect, repeated_text("FORMULA"),
             "A condition on the summary's numbers, such as 'epochs<5000'. A false one gives exit status 1.")
          .taken_by(kTrain | kSweep),
      output("threads", &OutputSettings::threads, count(1, kMostThreads), "Never changes a result.",
             "the cores that the process may use, within OMP_NUM_THREADS and a container's quota")
          .taken_by(kWriting | kPredict)
          .unstored(),
      output("save-every", &OutputSettings::save_every, number_between("SECONDS", 0.001, 1e6),
             "How often the state is saved for `mlpviz resume`; less often where saving is slow.")
          .taken_by(kTrain | kSweep)
          .unstored(),
  };
}

std::vector<Setting> explanation_settings() {
  const Declare explanation{Group::explanations, kExplain};
  std::vector<Setting> settings{
      explanation("steps", &ExplanationSettings::steps, count(1, kMostEpochs),
                  "How many updates to work out."),
      explanation("at-epoch", &ExplanationSettings::at_epoch, count_or("last", kLastEpoch, 0, kMostEpochs),
                  "Train this many epochs first; last is where --stop or --epochs ends the run."),
      explanation("pattern", &ExplanationSettings::pattern, count(1, kMostPatterns),
                  "Begin with this pattern, from 1, and skip those before it.", "the epoch's first"),
      explanation("input", &ExplanationSettings::input, list_of(any_float()),
                  "A pattern of one's own: a value for each input neuron."),
      explanation("want", &ExplanationSettings::want, list_of(any_float()),
                  "Its targets, one for each output."),
      explanation("style", &ExplanationSettings::style, choice<SheetStyle>(),
                  "Deltas by their rule, products of partial derivatives, or matrices."),
      explanation("as", &ExplanationSettings::form, choice<SheetForm>(), "The explanation's form."),
      explanation("digits", &ExplanationSettings::digits, count(1, std::numeric_limits<float>::max_digits10),
                  "Significant digits of each number."),
      explanation("exercise", &ExplanationSettings::exercise, toggle(), "Leave the results blank."),
      explanation("formulas", &ExplanationSettings::formulas, toggle(),
                  "Without them, an exercise gives only the network and the blanks."),
  };
  for (Setting& setting : settings) setting.stored = false;
  return settings;
}

std::vector<Setting> declared_settings() {
  std::vector<Setting> all;
  for (const auto group : {data_settings, network_settings, learning_settings, picture_settings,
                           output_settings, explanation_settings, record_settings}) {
    for (Setting& setting : group()) all.push_back(std::move(setting));
  }
  return all;
}

}  // namespace
}  // namespace mlpviz::parsers

const std::vector<mlpviz::Setting>& mlpviz::all_settings() {
  static const std::vector<Setting> settings = parsers::declared_settings();
  return settings;
}
