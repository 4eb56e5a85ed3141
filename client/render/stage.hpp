#pragma once

#include <array>
#include <cstddef>

#include "client/render/air.hpp"
#include "client/render/dark/darkness.hpp"
#include "client/render/effects.hpp"
#include "client/render/murals/skins.hpp"
#include "client/render/props/props.hpp"
#include "client/render/split.hpp"
#include "client/render/story/ghosts.hpp"

namespace handfast::render {

// All of a pane that is modelled anew each frame.
struct MovingParts {
  Patch props;  // with every light near the pane
  Mesh figures;
  Mesh spirits;     // seen through; a pattern holds the opacity face on, and edge on
  Sprites overlay;  // in front of everything but the figures
  Particles particles;
  std::vector<Skin> skins;
  Gloom gloom;
};

// A pane, and where it is set.
struct Setting {
  Pane pane;
  Spot spot;  // of the runner whom it follows first
  Air air;
  Neighbourhood neighbourhood;
};

// What the picture remembers from frame to frame. It needs no OpenGL.
class Stage {
 public:
  // The world must outlive it.
  explicit Stage(const World& world);

  void advance(const Frame& frame, float aspect);
  // Of the frame that it last advanced to.
  [[nodiscard]] MovingParts model(const Frame& frame, std::size_t pane = 0) const;

  [[nodiscard]] const Split& split() const { return split_; }
  [[nodiscard]] const Setting& setting(std::size_t pane) const { return settings_[pane]; }
  [[nodiscard]] const View& view() const { return settings_[0].pane.view; }
  // In seconds, for idle movement.
  [[nodiscard]] float clock() const;

 private:
  void model_runners(MovingParts& parts, const Frame& frame, const View& view) const;

  const World& world_;
  double seconds_ = 0;
  bool placed_ = false;
  Split split_;
  std::array<Setting, kSeats> settings_;
  Cast cast_;
  GhostCast ghosts_;
  Props props_;
  Wardrobe wardrobe_{world_};
  Lights lamps_;
};

}  // namespace handfast::render
