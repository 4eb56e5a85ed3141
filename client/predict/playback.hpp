#pragma once

#include <memory>
#include <optional>

#include "client/predict/event_filter.hpp"
#include "client/predict/ledger.hpp"
#include "client/predict/own_inputs.hpp"
#include "client/predict/predictor.hpp"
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

  [[nodiscard]] const Setup& setup() const { return setup_; }
  // The calls below need a picture.
  [[nodiscard]] bool has_picture() const { return own_.has_value(); }
  [[nodiscard]] const State& confirmed() const { return ledger_.state(); }
  [[nodiscard]] const State& previous() const;
  [[nodiscard]] const State& current() const;
  [[nodiscard]] float between() const { return between_; }
  [[nodiscard]] Smoothing smoothing(EntityId entity) const { return smoother_.offset(entity); }
  // All but the loss, which only the connection knows.
  [[nodiscard]] LinkQuality quality() const;

 private:
  void correct(Events& fresh);
  void run_tick(const IntentSource& intents, Events& fresh);

  Setup setup_;
  Ledger ledger_;
  TickClock clock_;
  std::optional<OwnInputs> own_;
  std::optional<Predictor> predictor_;
  Smoother smoother_;
  EventFilter filter_;

  Tick tick_ = kNever;  // the last one that has our input
  float between_ = 1;
  Micros advanced_at_ = 0;
  std::optional<Micros> sent_at_;
  Tick sent_through_ = kNever;
  Ticks sends_left_ = 0;  // of the latest change
  LinkQuality quality_;
  State before_correction_;
  Events events_;
};

}  // namespace handfast
