#pragma once

#include <cstdint>

#include "common/sim/runner.hpp"

namespace handfast::ui {

struct Colour {
  std::uint32_t rgb = 0;
  float alpha = 1;

  [[nodiscard]] constexpr Colour faded(float share) const { return {rgb, alpha * share}; }
};

constexpr Colour kInk{0x171638};
constexpr Colour kNight{0x0B1238};
constexpr Colour kCream{0xFFFDF6};
constexpr Colour kMist{0xD6DCF6};
constexpr Colour kLamp{0xFFC48A};
constexpr Colour kRose{0xF2A9BB};   // for what went wrong
constexpr Colour kPaper{0xFF8FA6};  // of the lanterns that there are to find
// These two belong to the runners, and mean nothing else.
constexpr Colour kAmber{0xFFA51F};
constexpr Colour kTeal{0x3CF0D4};

constexpr Colour colour_of(Role role) { return role == Role::Alchemist ? kAmber : kTeal; }
constexpr const char* title_of(Role role) {
  return role == Role::Alchemist ? "Alchemist" : "Striker";
}

}  // namespace handfast::ui
