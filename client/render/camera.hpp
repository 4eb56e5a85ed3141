#pragma once

#include <array>

#include "client/render/frame.hpp"
#include "client/render/view.hpp"

namespace handfast::render {

// Follows the runners round the bends and into alleys, and keeps those that a frame names in view.
// If they part by more than it can pull back, it stays with the first of them.
class Camera {
 public:
  // It never stands further from the street than this, so scenery need only keep clear so far.
  static constexpr float kFurthest = 80;

  View follow(const World& world, const Frame& frame, float aspect);

 private:
  // Critically damped, and exact at any frame rate.
  struct Spring {
    float value = 0;
    float speed = 0;

    void pull(float goal, float stiffness, float seconds);
  };

  // A point that must stay in the picture: a runner's feet, or a lean towards them.
  struct Mark {
    vec3 goal{};
    vec3 glide{};      // takes up a leap of the goal, then dies away
    float ground = 0;  // the height that it last stood at: a jump does not move the camera

    [[nodiscard]] vec3 point() const { return goal + glide; }
    [[nodiscard]] float framed_height() const;
    void move_to(vec3 next, bool supported, float seconds);
  };

  struct Sighting;

  [[nodiscard]] std::array<Sighting, kSeats> sight(const World& world, const Frame& frame);
  void steer(const std::array<Sighting, kSeats>& sightings, float seconds);
  void keep_marks_in_view();
  [[nodiscard]] float zoom_to_fit(vec3 gap, float margin) const;
  [[nodiscard]] vec2 half_picture() const;
  [[nodiscard]] vec3 along() const;
  [[nodiscard]] View view() const;

  bool placed_ = false;
  bool parted_ = false;
  float aspect_ = 1;
  Seat leader_ = 0;
  StreetId street_ = 0;  // the leader's, on the last frame
  vec3 heading_{};
  std::array<Mark, kSeats> marks_;
  std::array<Spring, 3> focus_;
  Spring yaw_;
  Spring zoom_{1};
  Spring turning_;
  float pace_ = 0;    // tiles a second along the street, smoothed
  float travel_ = 1;  // from -1 to 1: the way that they have lately been going
};

}  // namespace handfast::render
