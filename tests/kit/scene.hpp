#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "common/sim/prompts.hpp"
#include "common/sim/step.hpp"
#include "tests/kit/scene_world.hpp"

namespace handfast {

// What a player holds down. They combine with |.
using Keys = unsigned;
constexpr Keys kNothing = 0;
constexpr Keys kJump = bit(Button::Jump);
constexpr Keys kHand = bit(Button::Hand);
constexpr Keys kThrow = bit(Button::Throw);
constexpr Keys kUse = bit(Button::Use);
constexpr Keys kTool = bit(Button::Tool);
constexpr Keys kLeft = 1U << 8U;
constexpr Keys kRight = 1U << 9U;
constexpr Keys kUp = 1U << 10U;
constexpr Keys kDown = 1U << 11U;

constexpr Seat kPlayer1 = 0;
constexpr Seat kPlayer2 = 1;

// A small level drawn in text, played by holding keys. Positions are the picture's, in tiles.
class Scene {
 public:
  using Done = std::function<bool()>;

  // Throws if the layout is not a valid world. A runner who is not drawn starts beside the other.
  explicit Scene(SceneLayout layout);
  explicit Scene(Picture picture) : Scene{SceneLayout{.picture = std::move(picture)}} {}

  // Keys stay held until that player is given others.
  void hold(Seat seat, Keys keys, Ticks ticks = 0);
  void hold_both(Keys keys, Ticks ticks = 0);
  void intend(Seat seat, const Intent& intent) { intents_[seat] = intent; }
  void command(Seat seat, Command command) { intents_[seat].command = command; }
  void aim(Seat seat, Aim point) { intents_[seat].aim = point; }
  void set_presence(Seat seat, Presence presence) { inputs_.presence[seat] = presence; }

  void wait(Ticks ticks);
  // Returns false if it is still not done after `most` ticks.
  [[nodiscard]] bool wait_until(const Done& done, Ticks most = 600);
  [[nodiscard]] bool wait_for(EventKind kind, Ticks most = 600);
  [[nodiscard]] bool wait_until_standing(Seat seat);
  [[nodiscard]] bool wait_until_airborne(Seat seat);
  // Both offer a hand, until they are side by side.
  [[nodiscard]] bool join_hands();

  // Called after every tick from now on.
  void watch(std::function<void()> watcher) { watchers_.push_back(std::move(watcher)); }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Runner& runner(Seat seat) const { return state_.runners[seat]; }
  [[nodiscard]] Grip grip() const { return state_.link.grip; }
  [[nodiscard]] Device device(std::string_view name) const;
  [[nodiscard]] Vec2 position(Seat seat) const;
  [[nodiscard]] Vec2 position(std::string_view object) const;
  [[nodiscard]] double x(Seat seat) const { return position(seat).x.to_double(); }
  [[nodiscard]] double y(Seat seat) const { return position(seat).y.to_double(); }
  [[nodiscard]] double speed(Seat seat) const { return runner(seat).body.velocity.x.to_double(); }
  [[nodiscard]] int count(EventKind kind) const;
  [[nodiscard]] bool prompts(Seat seat, Action action) const;

  // The picture again, with the runners and crates where they now are.
  [[nodiscard]] Picture picture() const;

 private:
  [[nodiscard]] const Object& object(std::string_view name) const;

  SceneLayout layout_;
  World world_;
  State state_;
  std::array<Intent, kSeats> intents_{};
  TickInputs inputs_;
  Events events_;
  std::vector<std::function<void()>> watchers_;
};

}  // namespace handfast
