#pragma once

#include <deque>

#include "client/bot/route.hpp"
#include "client/bot/tool_steps.hpp"

namespace handfast {

// How late a bot sees its partner and its cues, as a person would.
constexpr Ticks kReaction = 12;

// Follows its role's steps once, from the top.
class ScriptPilot final : public Pilot {
 public:
  explicit ScriptPilot(Script script) : script_{std::move(script)} {}

  Intent decide(const World& world, const State& shown, Seat seat) override;
  [[nodiscard]] bool is_done() const override { return !seen_.empty() && next_ >= steps().size(); }
  [[nodiscard]] std::string activity() const override;

  // How long it has been at a step that is not a wait for the clock.
  [[nodiscard]] Ticks ticks_held_up() const;

  // Between "offer hand on cue" and "let go". The drill gives the cue, and holds the hand out.
  [[nodiscard]] bool awaits_cue() const { return awaits_cue_; }

 private:
  [[nodiscard]] const std::vector<RouteStep>& steps() const {
    return script_[static_cast<std::size_t>(role_)];
  }

  // Each returns whether the step is over.
  bool run(const RouteStep& step, const Viewpoint& view, Intent& intent);
  bool start_clock(const State& shown, Intent& intent);
  bool run_past(const Landmark& target, const Viewpoint& view);
  bool run_to(const Landmark& target, const Viewpoint& view);

  Script script_;
  Role role_ = Role::Alchemist;  // that it began in
  ToolSteps tools_;
  std::deque<State> seen_;
  Tick began_at_ = kNever;
  bool counts_from_restart_ = false;
  std::size_t next_ = 0;
  Ticks step_ticks_ = 0;
  int side_ = 0;  // of the landmark being run past
  Stick stick_;
  std::optional<Stick> aim_;  // overrides the stick for one tick
  Buttons held_ = 0;
  Ticks jump_ticks_ = 0;
  bool awaits_cue_ = false;
};

}  // namespace handfast
