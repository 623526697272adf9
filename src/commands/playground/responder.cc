#include "commands/playground/responder.h"

#include "commands/playground/controls.h"
#include "commands/playground/screen.h"
#include "commands/playground/shape_numbers.h"
#include "commands/playground/sketch.h"
#include "commands/train/advice.h"
#include "core/base/numbers.h"
#include "core/views/common/headings.h"
#include "io/store/weights_file.h"

namespace mlpviz {
namespace {

Options pairs_in(const Json& list) {
  Options options;
  for (const Json& pair : list) options.push_back({pair.at(0), pair.at(1)});
  return options;
}

Json pairs_json(const Options& options) {
  Json list = Json::array();
  for (const Option& option : options) list.push_back(Json::array({option.name, option.value}));
  return list;
}

Point place_in(const Json& pair) { return {pair.at(0), pair.at(1)}; }

}  // namespace

struct Responder::State {
  Catalogue catalogue;
  const TextMeasure& measure;
  Session session{catalogue};
  Screen screen = {};
  std::vector<Polyline> sketch = {};

  void act(const std::string& action, const Json& request, Json& reply);
  void point_at(const Json& request, Json& reply);
  void show(const Json& request, Json& reply, ShapeNumbers& shapes);
  std::string diagnosis();
};

void Responder::State::act(const std::string& action, const Json& request, Json& reply) {
  const double seconds = request.value("seconds", 0.05);
  if (action == "open") {
    with_context("The address", [&] {
      session.open(pairs_in(request.at("address")));
      check_some_view_applies(session);
    });
  } else if (action == "catch up") {
    with_context("The address", [&] { session.catch_up(seconds); });
  } else if (action == "change") {
    reply["remark"] = session.change(pairs_in(request.at("changes")));
  } else if (action == "advance") {
    session.advance(request.at("epochs"), seconds);
  } else if (action == "go") {
    session.show(request.at("epoch"));
  } else if (action == "pause") {
    session.show(session.epoch());
  } else if (action == "reset") {
    session.reset();
  } else if (action == "sketch") {
    sketch.clear();
    for (const Json& stroke : request.at("strokes"))
      std::ranges::transform(stroke, std::back_inserter(sketch.emplace_back()), place_in);
  } else if (action == "diagnose") {
    reply["remark"] = diagnosis();
  }
}

std::string Responder::State::diagnosis() {
  if (session.epoch() == 0 && !session.has_ended())
    return "The page has not trained yet, so there is no run to diagnose.";
  if (session.has_spent_its_rate() && session.timeline().passed_end().value_or(kLastEpoch) < session.epoch())
    return "The schedule has lowered the rate to nearly 0, so little more is learned; try --schedule "
           "constant.";
  Settings settings = session.setup().settings;
  Outcome outcome;
  std::tie(outcome, settings.learning) = session.timeline().outcome_at(session.epoch());
  const std::optional<Diagnosis> found = diagnosis_with_advice(outcome, *session.setup().dataset, settings);
  if (found) return fmt::format("{}: {}", name_of(found->finding), found->sentence);
  return session.has_ended() ? "" : "Nothing is wrong with this run.";
}

void Responder::State::point_at(const Json& request, Json& reply) {
  const Point place = place_in(request.at("place"));
  if (const auto weight = screen.weight_under(request.at("picture"), place)) {
    reply["weight"] = weight_json(weight_at(*weight, session.timeline().snapshot_at(session.epoch()).network,
                                            session.setup().dataset->coding,
                                            screen.looks().notation.value_or(Notation::threshold)));
  } else if (const auto values = screen.values_under(request.at("picture"), place)) {
    reply["values"] = Names{short_text(values->x, 5), short_text(values->y, 5)};
  }
}

void Responder::State::show(const Json& request, Json& reply, ShapeNumbers& shapes) {
  const Json& room = request.at("window");
  const Window window{room.at("width"), room.at("height"), room.at("dark")};
  Timeline& timeline = session.timeline();
  const bool is_busy = session.is_catching_up() || (request.value("playing", false) && !session.has_ended());
  reply.update({{"epoch", session.epoch()},
                {"end", timeline.end()},
                {"ended", session.has_ended()},
                {"diverged", session.has_ended() && timeline.status() == Status::diverged},
                {"catchingUp", session.is_catching_up()}});
  Snapshot moment = timeline.snapshot_at(session.epoch());
  if (!is_busy || request.at("action") == "open") {
    const std::string why = session.why_unrepeatable();
    reply.update({{"controls", controls_json(catalogue, session, moment.network, looks_of(session, window))},
                  {"command", why.empty() ? session.command() : ""},
                  {"whyNoCommand", why}});
  }
  if (!is_busy) reply["address"] = pairs_json(session.address());

  screen.update(session, window, measure);
  const std::span run(&screen.run(), 1);
  reply["heading"] = {{"title", session.offer().title},
                      {"setup", setup_text(run)},
                      {"time", time_text(run, {&moment, 1})},
                      {"score", score_text(screen.run(), moment)},
                      {"dark", screen.looks().theme == ThemeName::dark}};
  if (request.contains("slide")) {
    try {
      const ShownSlide slide = slide_of(session, request["slide"], window, measure);
      reply["slide"] = {{"title", slide.title}, {"words", slide.words}, {"isLast", slide.is_last}};
      return shapes.add(slide.picture);
    } catch (const InputError& error) {
      reply["refusal"] = error.what();
    }
  }
  moment.own_inputs = inputs_of_sketch(sketch, screen.run().dataset.coding);
  for (const Picture& picture : screen.draw(moment, measure)) shapes.add(picture);
}

Responder::Responder(std::string_view catalogue, const TextMeasure& measure)
    : state_(new State{catalogue_in(catalogue), measure}) {}

Responder::~Responder() = default;

Response Responder::respond(std::string_view text) {
  State& state = *state_;
  Session& session = state.session;
  const Json request = Json::parse(text);
  const std::string action = request.at("action");
  Json reply = Json::object();
  ShapeNumbers shapes;
  const auto attempt = [&](const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      if (!reply.contains("refusal")) reply["refusal"] = error.what();
    }
  };
  if (action == "point at") {
    state.point_at(request, reply);
  } else if (action == "save") {
    reply["weights"] = weights_text(session.timeline().snapshot_at(session.epoch()).network,
                                    session.setup().dataset->coding);
  } else {
    attempt([&] { state.act(action, request, reply); });
    attempt([&] { state.show(request, reply, shapes); });
  }
  reply["texts"] = std::move(shapes.texts);
  return {reply.dump(-1, ' ', false, Json::error_handler_t::replace), std::move(shapes.numbers)};
}

}  // namespace mlpviz
