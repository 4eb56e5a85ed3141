#include "client/editor/panels/swatches.hpp"

#include <algorithm>
#include <cmath>

#include "client/editor/figures.hpp"
#include "client/editor/gui/gui.hpp"

namespace handfast::editor {
namespace {

bool is_in_hand(const Studio& studio, const edit::Swatch& swatch) {
  const Tool tool = studio.tool;
  if (tool != Tool::Brush && tool != Tool::Block && tool != Tool::Fill) return false;
  const edit::Swatch& hand = studio.desk.hand;
  const edit::TileRef* held = lone_tile(hand.clip);
  const edit::TileRef* offered = lone_tile(swatch.clip);
  if (held != nullptr && offered != nullptr) return *held == *offered;
  return hand.label == swatch.label && hand.clip.tiles.size() == swatch.clip.tiles.size() &&
         hand.clip.objects.size() == swatch.clip.objects.size();
}

}  // namespace

void swatch_button(Studio& studio, const std::string& name, const edit::Swatch& swatch,
                   ImVec2 size) {
  Desk& desk = studio.desk;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool is_clicked = ImGui::InvisibleButton("swatch", size);
  note_item(name);
  if (is_clicked && !desk.carried) studio.take_in_hand(swatch);
  if (!desk.carried && ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
    desk.carried = swatch;
  }
  if (!ImGui::IsItemVisible()) return;

  ImDrawList& draw = *ImGui::GetWindowDrawList();
  const bool is_held = is_in_hand(studio, swatch);
  const ImU32 fill = ImGui::IsItemHovered() || is_held ? ink::kHover : ink::kField;
  draw.AddRectFilled(corner, corner + size, fill, 3);
  const float inset = std::floor(size.y / 10);
  draw_thumbnail(draw, desk.images, swatch.clip, corner + ImVec2{inset, inset}, size.y - 2 * inset);
  if (size.x > size.y) {
    ImGui::PushFont(small_font());
    draw.PushClipRect(corner, corner + size - ImVec2{2, 0}, true);
    // A label takes a second line if the button is high enough.
    const bool wraps = size.y > 2 * ImGui::GetFontSize();
    const float room = wraps ? size.x - size.y - 2 : 0;
    const float height = ImGui::CalcTextSize(swatch.label.c_str(), nullptr, false, room).y;
    draw.AddText(nullptr, 0,
                 corner + ImVec2{size.y, std::max(std::floor((size.y - height) / 2), 0.F)},
                 ink::kText, swatch.label.c_str(), nullptr, room);
    draw.PopClipRect();
    ImGui::PopFont();
  }
  if (is_held) draw.AddRect(corner, corner + size, ink::kAccent, 3, 0, 2);
}

void flow_on(float width, float gap) {
  const float right = ImGui::GetWindowPos().x + ImGui::GetContentRegionMax().x;
  if (ImGui::GetItemRectMax().x + gap + width <= right + 0.5F) ImGui::SameLine(0, gap);
}

void show_carried(Desk& desk) {
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) desk.carried.reset();
  if (!desk.carried) return;
  constexpr float kSide = 30;
  ImDrawList& draw = *ImGui::GetForegroundDrawList();
  const ImVec2 corner = ImGui::GetMousePos() + ImVec2{16, 16};
  draw.AddRectFilled(corner, corner + ImVec2{kSide, kSide}, ink::kRaised, 4);
  draw_thumbnail(draw, desk.images, desk.carried->clip, corner + ImVec2{3, 3}, kSide - 6);
}

}  // namespace handfast::editor
