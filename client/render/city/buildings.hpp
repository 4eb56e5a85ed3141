#pragma once

#include "client/render/dice.hpp"
#include "client/render/modeller.hpp"
#include "client/render/patch.hpp"
#include "common/level/districts.hpp"

// The white city's architecture. Each piece stands on its modeller's origin, and goes on down into
// the mist. Its outline depends only on its dice, never on the detail.

namespace handfast::render {

class Architect {
 public:
  // How far walls go on below the origin.
  static constexpr float kFootings = 9;

  Architect(Patch& patch, Detail detail, DistrictStyle style)
      : patch_{patch}, detail_{detail}, style_{style} {}

  // A house, a tower or some trees.
  void any_building(const Modeller& model, Dice dice) const;
  // To be seen from near by: a mansion if it is grand, or else a bell tower.
  void landmark(const Modeller& model, bool grand, Dice dice) const;
  // The tiered crown of a hill.
  void rotunda(const Modeller& model, Dice dice) const;
  // One arch of a distant viaduct, with its road and its lamp. The points are on the road.
  void viaduct_span(vec3 from, vec3 to, float drop) const;

 private:
  struct Storeys {
    vec2 size{};
    float top = 0;
    int count = 1;  // that have windows, from the top down
  };

  void house(const Modeller& model, Dice& dice) const;
  void mansion(const Modeller& model, Dice& dice) const;
  void walls(const Modeller& model, Storeys storeys, Dice dice) const;
  void window(const Modeller& model, bool lit) const;
  // A dome, or what the district has in its place. Some are tiled, and the rest plastered.
  void crown(const Modeller& model, float radius, bool tiled) const;
  void loggia(const Modeller& model, vec2 size, float height) const;
  void belfry(const Modeller& model, float width, float height, Dice& dice) const;
  void minaret(const Modeller& model, float height) const;
  void trees(const Modeller& model, float height, Dice& dice) const;

  // The segments in a half circle that has `finely` at the finest.
  [[nodiscard]] int arcs(int finely) const {
    return sketch_ ? 1 : fine_ ? finely : (finely + 1) / 2;
  }

  Patch& patch_;
  Detail detail_;
  DistrictStyle style_;
  bool fine_ = detail_ == Detail::Fine;
  bool sketch_ = detail_ == Detail::Sketch;
};

}  // namespace handfast::render
