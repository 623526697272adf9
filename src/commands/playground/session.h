// What a user has done in a page, in the terms of its address: a problem, changes at epochs, and the epoch in
// view.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "commands/playground/setup.h"
#include "commands/playground/timeline.h"

namespace mlpviz {

// The catalogue must outlive it. A refusal leaves it in working order.
class Session {
 public:
  explicit Session(const Catalogue& catalogue);

  // Begins anew. Training up to the address's epochs is left to `catch_up`.
  void open(const Options& address);
  bool is_catching_up() const { return !pending_.empty(); }
  void catch_up(double seconds);

  // Flags, weights and points, as in an address. They hold from the epoch in view, and what came after it is
  // forgotten. Another shape, seed or problem starts the run again. Returns a sentence on
  // the settings that have changed along with them, if any.
  std::string change(const Options& changes);
  // To epoch 0, with the present settings and points. Weights that were set there go only if it is in view.
  void reset();

  // Shows the next epochs, and trains where they are new. It stops where the run ends, and from there it goes
  // on.
  void advance(Epoch epochs, double seconds);
  void show(Epoch epoch);

  Epoch epoch() const { return epoch_; }
  const Offer& offer() const { return *offer_; }
  const Setup& setup() const { return stage().setup; }
  const Options& looks() const { return looks_; }
  Timeline& timeline() { return *timeline_; }
  bool has_ended() const { return epoch_ == timeline_->end() && timeline_->status() != Status::running; }
  // Whether a schedule has left next to nothing of the rate.
  bool has_spent_its_rate() const;
  // It is another whenever a picture needs a new layout.
  std::pair<std::uint64_t, Epoch> version() const { return {version_, stage().at}; }

  Options address() const;
  // Why no command gives the weights in view; empty where `command` does.
  std::string why_unrepeatable() const;
  std::string command() const;

 private:
  struct Stage {
    Epoch at = 0;
    Setup setup;
    Options weights = {};   // set by hand
    RunState arrival = {};  // before these changes, so that taking them back leaves no trace
  };
  struct Pending {
    Epoch at = 0;
    Options changes = {};
  };

  const Stage& stage_at(Epoch epoch) const;
  const Stage& stage() const { return stage_at(epoch_); }
  void begin(const Offer& offer, Setup setup, const Options& weights = {});
  void carry_on(Setup setup, const Options& weights);
  void change_looks(const Options& changes);
  void change_run(const Options& changes);
  void train_to(Epoch epoch, double seconds, bool past_ends);

  const Catalogue& catalogue_;
  const Offer* offer_ = nullptr;
  Options looks_;
  std::vector<Stage> stages_;
  std::optional<Timeline> timeline_;
  std::deque<Pending> pending_;
  Epoch epoch_ = 0;
  std::uint64_t version_ = 0;
};

}  // namespace mlpviz
