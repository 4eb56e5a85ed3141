#include "client/editor/inspector/plot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/editor/gui/gui.hpp"

namespace handfast::editor {
namespace {

constexpr float kMargin = 20;
constexpr float kHandleReach = 8;

}  // namespace

Plot::Plot(std::string name, float height, Point top_left, Point bottom_right, float aspect)
    : name_{std::move(name)}, top_left_{top_left}, bottom_right_{bottom_right} {
  const ImVec2 outer = ImGui::GetCursorScreenPos();
  const ImVec2 room{ImGui::GetContentRegionAvail().x, height};
  ImGui::Dummy(room);
  after_ = ImGui::GetCursorScreenPos();
  draw().AddRectFilled(outer, outer + room, ink::kField, 4);
  size_ = room - ImVec2{2 * kMargin, 2 * kMargin};
  if (aspect > 0) size_.x = std::min(size_.x, size_.y * aspect);
  corner_ = outer + (room - size_) * 0.5F;
}

Plot::~Plot() { ImGui::SetCursorScreenPos(after_); }

ImVec2 Plot::to_screen(Point value) const {
  const Point range = bottom_right_ - top_left_;
  const Point offset = value - top_left_;
  return corner_ + ImVec2{static_cast<float>(offset.x / range.x) * size_.x,
                          static_cast<float>(offset.y / range.y) * size_.y};
}

Point Plot::pointer() const {
  const Point range = bottom_right_ - top_left_;
  const ImVec2 offset = ImGui::GetMousePos() - corner_;
  return top_left_ + Point{std::clamp(offset.x / size_.x, 0.0F, 1.0F) * range.x,
                           std::clamp(offset.y / size_.y, 0.0F, 1.0F) * range.y};
}

bool Plot::patch(const std::string& part, ImVec2 from, ImVec2 to) const {
  const std::string name = name_ + " " + part;
  ImGui::SetCursorScreenPos(from);
  const bool pressed = ImGui::InvisibleButton(
      name.c_str(), {std::max(to.x - from.x, 1.0F), std::max(to.y - from.y, 1.0F)});
  note_item(name);
  return pressed;
}

std::optional<Point> Plot::handle(const std::string& part, Point value, ImU32 colour) const {
  const ImVec2 spot = to_screen(value);
  const ImVec2 reach{kHandleReach, kHandleReach};
  patch(part, spot - reach, spot + reach);
  const bool is_hot = ImGui::IsItemHovered() || ImGui::IsItemActive();
  draw().AddCircleFilled(spot, is_hot ? 7.5F : 6.0F, ink::kField);
  draw().AddCircleFilled(spot, is_hot ? 6.0F : 4.5F, is_hot ? ink::kText : colour);
  if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return {};
  return pointer();
}

void Plot::caption(Point value, const std::string& words, ImVec2 align, ImU32 colour) const {
  ImGui::PushFont(small_font());
  const ImVec2 extent = ImGui::CalcTextSize(words.c_str());
  const ImVec2 at = to_screen(value) - ImVec2{extent.x * align.x, extent.y * align.y};
  draw().AddText({std::round(at.x), std::round(at.y)}, colour, words.c_str());
  ImGui::PopFont();
}

void Plot::rule(Point from, Point to, ImU32 colour, float width) const {
  draw().AddLine(to_screen(from), to_screen(to), colour, width);
}

void draw_shape(ImDrawList& draw, const Polygon& shape, ImVec2 from, ImVec2 to, ImU32 fill,
                ImU32 edge) {
  const auto spot = [&](Vec2 share) {
    return from +
           ImVec2{share.x.to_float() * (to.x - from.x), share.y.to_float() * (to.y - from.y)};
  };
  for (std::size_t i = 0; i < shape.count; ++i) draw.PathLineTo(spot(shape.corners[i]));
  draw.PathFillConvex(fill);
  for (std::size_t i = 0; i < shape.count; ++i) {
    if (shape.is_solid(i))
      draw.AddLine(spot(shape.edge_start(i)), spot(shape.edge_end(i)), edge, 2);
  }
}

Fixed stepped(double value, double step) { return Fixed::nearest(std::round(value / step) * step); }

bool set_number(Object& settings, Property key, Fixed value) {
  const PropertySpec& property = *find_property(settings.kind, key);
  const std::int32_t stored = std::clamp(value.raw, property.least, property.most);
  if (stored == settings.whole(key)) return false;
  settings.set(key, stored);
  return true;
}

const PropertySpec* find_property(ObjectClass kind, Property key) {
  const std::vector<PropertySpec>& properties = spec_of(kind).properties;
  const auto found = std::ranges::find(properties, key, &PropertySpec::key);
  return found == properties.end() ? nullptr : &*found;
}

}  // namespace handfast::editor
