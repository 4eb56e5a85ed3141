#pragma once

#include <memory>
#include <optional>

#include "client/predict/event_filter.hpp"
#include "client/predict/input_pacer.hpp"
#include "client/predict/ledger.hpp"
#include "client/predict/own_inputs.hpp"
#include "client/predict/predictor.hpp"
#include "client/predict/recent_events.hpp"
#include "client/predict/session.hpp"
#include "client/predict/session_observer.hpp"
#include "client/predict/smoother.hpp"
#include "client/predict/tick_clock.hpp"

namespace handfast {

// The game as one connection sees it. It takes the time and the server's messages as arguments,
// and gives the picture and the messages to send back.
class Playback {
 public:
  struct Setup {
    std::shared_ptr<const World> world;
    Seat seat = 0;
    Epoch epoch = 0;
    bool predicts = true;
    SessionObserver* observer = nullptr;
  };

  explicit Playback(Setup setup);
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;

  // Both append the events that they see for the first time to `fresh`.
  [[nodiscard]] Ledger::Verdict receive(Micros now, const Snapshot& snapshot, Events& fresh);
  void advance(Micros now, const IntentSource& intents, Events& fresh);
  void receive(RelayMessage relay);
  // Call it after advance().
  [[nodiscard]] std::optional<InputMessage> message_due(Micros now);

  // Whether to play the other seat too. It needs a picture.
  void set_standing_in(bool stands_in);
  [[nodiscard]] bool is_standing_in() const { return stand_in_.has_value(); }
  // While it does, this goes with each message that is due.
  [[nodiscard]] InputMessage stand_in_message() const;

  [[nodiscard]] const Setup& setup() const { return setup_; }
  // The calls below need a picture.
  [[nodiscard]] bool has_picture() const { return own_.has_value(); }
  [[nodiscard]] const State& confirmed() const { return ledger_.state(); }
  [[nodiscard]] const State& previous() const;
  [[nodiscard]] const State& current() const;
  [[nodiscard]] float between() const { return between_; }
  [[nodiscard]] Smoothing smoothing(EntityId entity) const { return smoother_.offset(entity); }
  [[nodiscard]] std::span<const Event> recent_events() const { return recent_.all(); }
  // All but the loss, which only the connection knows.
  [[nodiscard]] LinkQuality quality() const;

 private:
  // When our last tick was due and how long it lasts, in beats.
  struct Timing {
    double due_at = 0;
    double length = 1;
  };

  void count_beats(const Snapshot& snapshot, Tick tick_before, const TickInputs& inputs_before);
  [[nodiscard]] Timing timing() const;
  void correct(Events& fresh);
  void run_tick(const IntentSource& intents, Events& fresh);

  Setup setup_;
  Ledger ledger_;
  TickClock clock_;
  std::optional<OwnInputs> own_;
  std::optional<OwnInputs> stand_in_;
  std::optional<Predictor> predictor_;
  Smoother smoother_;
  EventFilter filter_;
  RecentEvents recent_;

  double confirmed_at_ = 0;  // the beat at which the ledger's tick was due
  Tick tick_ = kNever;       // the last one that has our input
  float between_ = 1;
  Micros advanced_at_ = 0;
  InputPacer pacer_;
  LinkQuality quality_;
  State before_correction_;
  Events events_;
};

}  // namespace handfast
