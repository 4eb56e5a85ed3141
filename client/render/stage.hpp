#pragma once

#include "client/render/camera.hpp"
#include "client/render/effects.hpp"
#include "client/render/props/props.hpp"

namespace handfast::render {

// All of a picture that is modelled anew each frame.
struct MovingParts {
  Patch props;
  std::vector<vec3> lamps;  // that the props have lit
  Mesh figures;
  Sprites overlay;  // in front of everything but the figures
};

// What the picture remembers from frame to frame. It needs no OpenGL.
class Stage {
 public:
  // The world must outlive it.
  explicit Stage(const World& world) : world_{world}, props_{world} {}

  void advance(const Frame& frame, float aspect);
  // Of the frame that it last advanced to.
  [[nodiscard]] MovingParts model(const Frame& frame) const;

  [[nodiscard]] const View& view() const { return view_; }
  // In seconds, for idle movement.
  [[nodiscard]] float clock() const;

 private:
  const World& world_;
  double seconds_ = 0;
  Camera camera_;
  View view_;
  Cast cast_;
  Puffs puffs_;
  Props props_;
};

}  // namespace handfast::render
