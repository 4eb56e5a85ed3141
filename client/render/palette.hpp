#pragma once

#include <cstdint>

#include "common/sim/runner.hpp"

namespace handfast::render {

// In sRGB, from 0 to 1. Colours are mixed as they are, without going through linear light.
struct Colour {
  float red = 0;
  float green = 0;
  float blue = 0;
};

constexpr Colour rgb(std::uint32_t hex) {
  const auto channel = [hex](unsigned shift) {
    return static_cast<float>(hex >> shift & 0xFFU) / 255;
  };
  return {channel(16), channel(8), channel(0)};
}

constexpr Colour mix(Colour from, Colour to, float share) {
  return {from.red + (to.red - from.red) * share, from.green + (to.green - from.green) * share,
          from.blue + (to.blue - from.blue) * share};
}

namespace palette {

// Amber and teal belong to the runners: nothing else wears them.
constexpr Colour kAmber = rgb(0xFFA51F);
constexpr Colour kTeal = rgb(0x3CF0D4);
constexpr Colour kInk = rgb(0x171638);
constexpr Colour kCream = rgb(0xFFF4DC);

// A white lip over a dark body means "stand here": scenery never has one.
constexpr Colour kLip = rgb(0xFFFDF6);
constexpr Colour kPaving = rgb(0xD6DCF6);
constexpr Colour kWall = rgb(0x3A4486);
constexpr Colour kIron = rgb(0x26204E);
constexpr Colour kBlock = rgb(0xA8527E);
constexpr Colour kOutcrop = rgb(0x7A5CBC);
constexpr Colour kLilac = rgb(0xE2C2FF);
constexpr Colour kDanger = rgb(0xFF4D6D);

constexpr Colour kPlaster = rgb(0xF6F6FF);
constexpr Colour kCypress = rgb(0x2C4F6E);
constexpr Colour kAwning = rgb(0xD98A9E);
constexpr Colour kLamplight = rgb(0xFFC48A);
constexpr Colour kFarRoad = rgb(0xFFD9A8);

}  // namespace palette

constexpr Colour colour_of(Role role) {
  return role == Role::Alchemist ? palette::kAmber : palette::kTeal;
}

}  // namespace handfast::render
