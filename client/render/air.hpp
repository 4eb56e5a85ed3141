#pragma once

#include "client/render/palette.hpp"
#include "common/level/districts.hpp"

namespace handfast::render {

// The colours of a district's sky, from the top down. Mist and shade take theirs from these.
struct Air {
  Colour zenith;
  Colour mid_sky;
  Colour horizon;
  Colour depths;
};

constexpr Air air_of(DistrictStyle style) {
  switch (style) {
    case DistrictStyle::Domes: break;
    case DistrictStyle::Towers: return {rgb(0x100F38), rgb(0x3A3C8A), rgb(0xAC90C8), rgb(0x363E8E)};
    case DistrictStyle::Gardens:
      return {rgb(0x08153A), rgb(0x224A90), rgb(0x809ED6), rgb(0x264892)};
    case DistrictStyle::Spires: return {rgb(0x0E0B38), rgb(0x35348E), rgb(0x8C84D4), rgb(0x343692)};
  }
  return {rgb(0x0B1238), rgb(0x2C428A), rgb(0x868ECA), rgb(0x30448E)};
}

constexpr Air mix(const Air& from, const Air& to, float share) {
  return {mix(from.zenith, to.zenith, share), mix(from.mid_sky, to.mid_sky, share),
          mix(from.horizon, to.horizon, share), mix(from.depths, to.depths, share)};
}

// `district` may be null.
inline DistrictStyle style_of(const Object* district) {
  if (district == nullptr) return DistrictStyle::Domes;
  return static_cast<DistrictStyle>(district->whole(Property::DistrictStyle));
}

}  // namespace handfast::render
