#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "client/app/trial/records.hpp"
#include "client/render/frame.hpp"
#include "client/ui/story/race_clock.hpp"

namespace handfast::app {

// A run through one district against the clock. It only watches a game that began at the district's
// first checkpoint, so it is the same offline, for a host and for a guest.
class Trial {
 public:
  enum class Stage : std::uint8_t {
    Gathering,  // until both runners stand at the start
    Ready,      // until either leaves it
    Running,    // until the pair is in a later district, or at the ending
    Finished,
  };

  static constexpr Fixed kStartReach = 2.5_fx;
  // Online, a finish is only predicted at first.
  static constexpr Ticks kFinishSettles = kTicksPerSecond;

  Trial(Records records, Records::Report report);

  // Once a frame. On finishing, it keeps the run if it is the best.
  void follow(const std::shared_ptr<const World>& world, const State& state);

  [[nodiscard]] Stage stage() const { return stage_; }
  [[nodiscard]] const std::string& title() const { return title_; }
  // Its best time is the one to beat, also once this run has beaten it.
  [[nodiscard]] ui::RaceFacts facts() const;
  [[nodiscard]] render::Ghosts ghosts() const;

 private:
  void begin(const Object& district);
  void run(const Object& district, const State& state);
  [[nodiscard]] bool are_at_start(const Object& district, const State& state) const;
  void move_ghosts(Ticks at);

  Records records_;
  Records::Report report_;
  std::shared_ptr<const World> world_;
  std::string district_;  // its object's name
  std::string title_;
  Stage stage_ = Stage::Gathering;
  Tick started_at_ = kNever;
  Ghost run_;
  std::optional<Ghost> best_;
  std::optional<State> ghosts_before_;
  std::optional<State> ghosts_now_;
  float ghost_opacity_ = 0;
};

}  // namespace handfast::app
