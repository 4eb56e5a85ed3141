#pragma once

#include <imgui.h>

#include <cstdint>

namespace handfast::editor {

constexpr ImU32 rgb(std::uint32_t hex) {
  return IM_COL32(hex >> 16U & 0xFFU, hex >> 8U & 0xFFU, hex & 0xFFU, 0xFFU);
}

constexpr ImU32 faded(ImU32 colour, float opacity) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT;
}

namespace ink {

constexpr ImU32 kVoid = rgb(0x0E0F1C);  // beyond a map's edges
constexpr ImU32 kPaper = rgb(0x191B30);
constexpr ImU32 kPanel = rgb(0x202236);
constexpr ImU32 kField = rgb(0x151626);
constexpr ImU32 kRaised = rgb(0x32365A);
constexpr ImU32 kHover = rgb(0x444A7A);
constexpr ImU32 kText = rgb(0xE8E9F6);
constexpr ImU32 kDim = rgb(0x979BC0);

constexpr ImU32 kAccent = rgb(0xFFB347);  // what is selected, or in hand
constexpr ImU32 kGood = rgb(0x4FE0C4);
constexpr ImU32 kFault = rgb(0xFF6B81);
constexpr ImU32 kWarning = rgb(0xF5D76E);
constexpr ImU32 kWire = rgb(0xD3A6FF);
constexpr ImU32 kRoad = rgb(0xA9B4F5);

}  // namespace ink

void apply_theme();

}  // namespace handfast::editor
