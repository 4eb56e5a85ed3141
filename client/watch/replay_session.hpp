#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>

#include "client/predict/recent_events.hpp"
#include "client/predict/session.hpp"
#include "common/replay/replay.hpp"

namespace handfast {

// Shows the states that a replay holds. It runs no rules, so it is not upset when they change.
class ReplaySession final : public Session {
 public:
  // In percent.
  static constexpr std::array kSpeeds{10, 25, 50, 100, 200, 400, 800};

  [[nodiscard]] static Result<std::unique_ptr<ReplaySession>> open(
      const std::filesystem::path& path);

  // In frames, which are ticks counted from the start of the file.
  [[nodiscard]] std::int64_t position() const { return position_; }
  [[nodiscard]] std::int64_t last_position() const;
  [[nodiscard]] bool is_cut_short() const { return replay_.is_cut_short(); }
  // It stops at either end. The events that it passes over are never fresh.
  void seek(std::int64_t position);
  // Whether the picture must cut, because the last advance() did not follow on from the one before.
  [[nodiscard]] bool has_jumped() const { return has_jumped_; }

  // It pauses by itself at the end, and playing on from there begins again.
  [[nodiscard]] bool is_paused() const { return is_paused_; }
  void set_paused(bool paused);

  [[nodiscard]] int speed() const { return kSpeeds[gear_]; }
  // Moves along kSpeeds, and stops at either end.
  void shift_speed(int gears);

  void advance(Micros now, const IntentSource& /*intents*/) override;

  [[nodiscard]] SessionStatus status() const override { return status_; }
  [[nodiscard]] std::shared_ptr<const World> world() const override { return world_; }
  // Nobody is a distant partner here, to be waited for.
  [[nodiscard]] bool plays(Seat /*seat*/) const override { return true; }
  [[nodiscard]] const State& previous() const override { return previous_; }
  [[nodiscard]] const State& current() const override { return current_; }
  [[nodiscard]] float between() const override;
  [[nodiscard]] std::span<const Event> fresh_events() const override { return events_; }
  [[nodiscard]] std::span<const Event> recent_events() const override { return recent_.all(); }

 private:
  static constexpr std::size_t kUsualGear = 3;
  static_assert(kSpeeds[kUsualGear] == 100);

  ReplaySession(replay::Replay replay, std::string name);

  // Null, with nothing shown changed, if the frame cannot be shown.
  const replay::Frame* show(std::int64_t position);
  [[nodiscard]] Result<const replay::Frame*> try_to_show(std::size_t position);
  void recall_events(std::size_t position);

  replay::Replay replay_;
  std::string name_;
  SessionStatus status_{.phase = Phase::Playing};

  const replay::Replay::Chapter* chapter_ = nullptr;
  std::vector<replay::Frame> frames_;  // of that chapter
  ByteView stage_;
  std::shared_ptr<const World> world_;  // of that stage
  State previous_;
  State current_;
  Events events_;
  RecentEvents recent_;

  std::int64_t position_ = 0;
  std::size_t gear_ = kUsualGear;
  bool is_paused_ = false;
  bool is_jumping_ = false;
  bool has_jumped_ = false;
  std::optional<Micros> advanced_at_;
  // How far current_ is ahead of the clock, in a unit in which no speed is rounded.
  std::int64_t lead_ = 0;
};

}  // namespace handfast
