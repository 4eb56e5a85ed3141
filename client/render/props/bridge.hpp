#pragma once

#include "client/render/frame.hpp"
#include "client/render/modeller.hpp"

namespace handfast::render {

// The smooth line of a bridge's planks, in street space. The simulation's rope has only a few
// rigid segments: this rounds them off, and bends to meet the feet of each rider.
class Deck {
 public:
  Deck(const World& world, const Object& bridge, const Frame& frame);

  // `share` runs from 0 at the left anchor to 1 at the right.
  [[nodiscard]] vec2 at(float share) const;
  [[nodiscard]] float length() const;

 private:
  struct Rider {
    float x = 0;
    float lift = 0;  // from the rounded rope up to their feet
  };

  [[nodiscard]] vec2 rounded(float share) const;
  [[nodiscard]] float rounded_height(float x) const;

  std::vector<vec2> joints_;
  std::vector<Rider> riders_;
};

// In street space, to be bent.
void model_bridge(const Modeller& model, const World& world, const Object& bridge,
                  const Frame& frame);

}  // namespace handfast::render
