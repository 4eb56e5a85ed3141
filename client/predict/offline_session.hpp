#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/predict/recent_events.hpp"
#include "client/predict/session.hpp"
#include "client/predict/session_observer.hpp"
#include "common/net/protocol.hpp"
#include "common/saves/save_store.hpp"

namespace handfast {

class SavedGame;

struct OfflineOptions {
  std::shared_ptr<SaveStore> saves;  // without it nothing is loaded or saved
  std::string room{kDefaultRoom};
  std::string checkpoint;            // a name; otherwise where the save is, or the world's start
  std::optional<State> first_state;  // to go on exactly where another session of this game stood
  SessionObserver* observer = nullptr;
};

// A game that runs here, with both seats played here. Its clock starts at the first advance().
class OfflineSession final : public Session {
 public:
  // After a longer stall the game picks up where it was, and does not race to catch up.
  static constexpr Micros kLongestStride = kMicrosPerSecond / 4;

  // The observer must outlive it, and is told of each tick as a confirmed one.
  OfflineSession(const std::shared_ptr<const World>& world, EntityId checkpoint,
                 SessionObserver* observer = nullptr);

  // Resumes the room's save, and saves as it runs and when it is destroyed. Refuses a save that is
  // damaged, newer, or being played elsewhere.
  [[nodiscard]] static Result<std::unique_ptr<OfflineSession>> open(
      std::shared_ptr<const World> world, OfflineOptions options);

  OfflineSession(const OfflineSession&) = delete;
  OfflineSession& operator=(const OfflineSession&) = delete;
  ~OfflineSession() override;

  // From the next tick on. Both seats begin as Here.
  void set_presence(Seat seat, Presence presence) { inputs_.presence[seat] = presence; }

  void advance(Micros now, const IntentSource& intents) override;

  [[nodiscard]] SessionStatus status() const override { return {.phase = Phase::Playing}; }
  [[nodiscard]] std::string save_trouble() const override;
  [[nodiscard]] std::shared_ptr<const World> world() const override { return world_; }
  [[nodiscard]] bool plays(Seat /*seat*/) const override { return true; }
  [[nodiscard]] const State& previous() const override { return previous_; }
  [[nodiscard]] const State& current() const override { return current_; }
  [[nodiscard]] float between() const override;
  [[nodiscard]] std::span<const Event> fresh_events() const override { return events_; }
  [[nodiscard]] std::span<const Event> recent_events() const override { return recent_.all(); }

 private:
  OfflineSession(std::shared_ptr<const World> world, State first_state, SessionObserver* observer);

  void run_tick(const IntentSource& intents);

  std::shared_ptr<const World> world_;
  SessionObserver* observer_;
  std::unique_ptr<SavedGame> game_;  // may be null
  State current_;
  State previous_;
  TickInputs inputs_;
  Events events_;
  RecentEvents recent_;
  std::optional<Micros> advanced_at_;
  // How far current_ is ahead of the clock, in millionths of a beat, in which nothing is rounded.
  std::int64_t lead_ = 0;
};

}  // namespace handfast
