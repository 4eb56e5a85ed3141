#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "client/render/runners/pose.hpp"
#include "client/render/runners/scarf.hpp"

namespace handfast::render {

// A runner as they are to be drawn.
struct Figure {
  Role role{};
  Station feet;
  Pose pose;                    // in street space, so its limbs are listed left, right
  std::array<vec3, 2> hands{};  // in the world, where joined hands can be the very same point
  Scarf::Curve scarf{};
  float size = 1;
  bool flashing = false;        // safe after a hit
  float lantern = 0;            // its size, or 0 for none
  vec3 flame{};                 // of the lantern
  std::optional<Potion> flask;  // in the throwing hand
  std::size_t back_arm = 0;
};

// Animates the two runners from frame to frame.
class Cast {
 public:
  void update(const World& world, const Frame& frame, float clock);

  [[nodiscard]] const std::array<Figure, kSeats>& figures() const { return figures_; }

 private:
  struct Memory {
    Scarf scarf;
    float stride = 0;
    float squash = 0;
    float heave = 0;
    float fall_pace = 0;
  };

  void animate(const Frame& frame, Seat seat, float clock, float seconds);
  void circle_post(const World& world, const Frame& frame);
  void join_hands(const Frame& frame);
  void hang_lantern(const State& state, Seat seat);
  void put_hand(Seat seat, std::size_t arm, vec3 point);

  bool placed_ = false;
  std::array<Figure, kSeats> figures_;
  std::array<Memory, kSeats> memories_;
};

}  // namespace handfast::render
