#include "client/editor/gui/viewport.hpp"

#include <SDL_scancode.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "client/editor/gui/gui.hpp"

namespace handfast::editor {
namespace {

constexpr double kZoomPerNotch = 1.25;
constexpr double kPanPerNotch = 80;  // points
constexpr double kDashPoints = 5;

}  // namespace

Point snapped(Point point, double step) {
  if (step <= 0) return point;
  return {std::round(point.x / step) * step, std::round(point.y / step) * step};
}

Region Region::around(Point a, Point b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

Region Region::around(std::span<const Point> points) {
  if (points.empty()) return {};
  Region all{points[0], points[0]};
  for (const Point point : points) all = all.joined({point, point});
  return all;
}

Region Region::joined(Region other) const {
  return {around(min, other.min).min, around(max, other.max).max};
}

bool Region::touches(Region other) const {
  return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
         other.min.y <= max.y;
}

void Viewport::begin(const char* name) {
  corner_ = ImGui::GetCursorScreenPos();
  size_ = ImMax(ImGui::GetContentRegionAvail(), {1, 1});
  draw_ = ImGui::GetWindowDrawList();
  ImGui::InvisibleButton(name, size_,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  note_item(name);
  is_hovered_ = ImGui::IsItemHovered();
  is_claimed_ = false;
  navigate(ImGui::IsItemActive());
  if (is_pressed() || is_pressed(ImGuiMouseButton_Right)) pressed_at_ = pointer();
  draw_->AddRectFilled(corner_, corner_ + size_, ink::kVoid);
}

void Viewport::navigate(bool is_held) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool wants_pan = ImGui::IsMouseDown(ImGuiMouseButton_Middle) ||
                         (ImGui::IsKeyDown(SDL_SCANCODE_SPACE) && !io.WantTextInput);
  is_panning_ = is_held ? is_panning_ || (ImGui::IsItemActivated() && wants_pan) : false;
  if (is_panning_) {
    if (!ImGui::IsItemActivated()) {
      centre_ = centre_ - Point{io.MouseDelta.x, io.MouseDelta.y} * (1 / scale_);
    }
    is_hovered_ = false;
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }
  if (!is_hovered_) return;

  centre_.x -= (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * kPanPerNotch / scale_;
  if (io.KeyShift || io.MouseWheel == 0) return;
  const Point under_pointer = pointer();
  set_scale(scale_ * std::pow(kZoomPerNotch, io.MouseWheel));
  centre_ = centre_ + under_pointer - pointer();
}

void Viewport::set_scale(double scale) { scale_ = std::clamp(scale, least_scale_, most_scale_); }

void Viewport::fit(Region region, double most_scale) {
  constexpr double kShareFilled = 0.88;
  const Point extent = region.grown(0.5).size();
  centre_ = region.centre();
  set_scale(std::min(most_scale, kShareFilled * std::min(size_.x / extent.x, size_.y / extent.y)));
}

void Viewport::follow_drag() {
  constexpr double kPace = 6;  // times the overshoot, a second
  const ImVec2 spot = ImGui::GetMousePos();
  const ImVec2 beyond = spot - ImClamp(spot, corner_, corner_ + size_);
  centre_ = centre_ + Point{beyond.x, beyond.y} * (kPace * ImGui::GetIO().DeltaTime / scale_);
}

ImVec2 Viewport::to_screen(Point point) const {
  const Point offset = (point - centre_) * scale_;
  return corner_ + size_ * 0.5F +
         ImVec2{static_cast<float>(offset.x), static_cast<float>(offset.y)};
}

Point Viewport::to_tiles(ImVec2 spot) const {
  const ImVec2 offset = spot - corner_ - size_ * 0.5F;
  return centre_ + Point{offset.x, offset.y} * (1 / scale_);
}

double Viewport::round_step(float points) const {
  for (double power = 1;; power *= 10) {
    for (const double step : {power, 2 * power, 5 * power}) {
      if (step * scale_ >= points) return step;
    }
  }
}

bool Viewport::is_pointing_at(ImVec2 spot, float within) const {
  return is_hovered_ && distance(spot, ImGui::GetMousePos()) <= within;
}

bool Viewport::is_pressed(ImGuiMouseButton which) const {
  return is_hovered_ && !is_claimed_ && ImGui::IsMouseClicked(which);
}

bool Viewport::claim_press(ImGuiMouseButton which) {
  if (!is_pressed(which)) return false;
  is_claimed_ = true;
  return true;
}

void Viewport::line(Point from, Point to, ImU32 colour, float width) const {
  draw_->AddLine(to_screen(from), to_screen(to), colour, width);
}

void Viewport::dashes(Point from, Point to, ImU32 colour, float width) const {
  constexpr double kMostDashes = 200;
  const double count =
      std::clamp(std::round(length(to - from) * scale_ / (2 * kDashPoints)), 1.0, kMostDashes);
  const Point stride = (to - from) * (1 / count);
  for (int i = 0; i < count; ++i) {
    line(from + stride * (i + 0.2), from + stride * (i + 0.8), colour, width);
  }
}

void Viewport::trace(std::span<const Point> points, ImU32 colour, float width,
                     bool is_closed) const {
  for (const Point point : points) draw_->PathLineToMergeDuplicate(to_screen(point));
  draw_->PathStroke(colour, is_closed ? ImDrawFlags_Closed : ImDrawFlags_None, width);
}

void Viewport::fill(Region region, ImU32 colour) const {
  draw_->AddRectFilled(whole(to_screen(region.min)), whole(to_screen(region.max)), colour);
}

void Viewport::fill_convex(std::span<const Point> points, ImU32 colour) const {
  for (const Point point : points) draw_->PathLineToMergeDuplicate(to_screen(point));
  draw_->PathFillConvex(colour);
}

void Viewport::outline(Region region, ImU32 colour, float width) const {
  draw_->AddRect(whole(to_screen(region.min)), whole(to_screen(region.max)), colour, 0, 0, width);
}

void Viewport::arrowhead(ImVec2 tip, Point heading, ImU32 colour, float length) const {
  const double norm = std::hypot(heading.x, heading.y);
  if (norm == 0) return;
  const ImVec2 along =
      ImVec2{static_cast<float>(heading.x / norm), static_cast<float>(heading.y / norm)} * length;
  const ImVec2 across{-along.y / 2, along.x / 2};
  draw_->AddTriangleFilled(tip, tip - along + across, tip - along - across, colour);
}

void Viewport::tag(ImVec2 foot, std::string_view words, ImU32 colour) const {
  if (words.empty()) return;
  const ImFont* font = small_font();
  const float height = font->FontSize * ImGui::GetIO().FontGlobalScale;
  const char* end = words.data() + words.size();
  const ImVec2 extent = font->CalcTextSizeA(height, FLT_MAX, 0, words.data(), end);
  const ImVec2 at = whole(foot - ImVec2{extent.x / 2, extent.y + 2});
  draw_->AddRectFilled(at - ImVec2{3, 1}, at + extent + ImVec2{3, 2}, faded(ink::kVoid, 0.75F), 3);
  draw_->AddText(font, height, at, colour, words.data(), end);
}

void Viewport::symbol(ImVec2 middle, const char* letter, float height, ImU32 colour) const {
  draw_symbol(*draw_, middle, letter, height, colour);
}

void Viewport::grid(Region within, double step, ImU32 colour) const {
  const Region seen = visible();
  const Point from{std::max(within.min.x, seen.min.x), std::max(within.min.y, seen.min.y)};
  const Point to{std::min(within.max.x, seen.max.x), std::min(within.max.y, seen.max.y)};
  if (from.x >= to.x || from.y >= to.y) return;
  // Rectangles a point wide stay sharp, and cost a software renderer less than lines.
  const auto rule = [&](Point start, Point end, ImVec2 width) {
    draw_->AddRectFilled(whole(to_screen(start)), whole(to_screen(end)) + width, colour);
  };
  for (double i = std::ceil(from.x / step); i * step <= to.x; ++i) {
    rule({i * step, from.y}, {i * step, to.y}, {1, 0});
  }
  for (double i = std::ceil(from.y / step); i * step <= to.y; ++i) {
    rule({from.x, i * step}, {to.x, i * step}, {0, 1});
  }
}

void draw_symbol(ImDrawList& draw, ImVec2 middle, const char* letter, float height, ImU32 colour) {
  const ImFont* font = height > ImGui::GetFontSize() ? large_font() : ImGui::GetFont();
  unsigned code = 0;
  ImTextCharFromUtf8(&code, letter, nullptr);
  const ImFontGlyph& glyph = *font->FindGlyph(static_cast<ImWchar>(code));
  const ImVec2 ink_middle =
      ImVec2{glyph.X0 + glyph.X1, glyph.Y0 + glyph.Y1} * (height / font->FontSize / 2);
  draw.AddText(font, height, whole(middle - ink_middle), colour, letter);
}

}  // namespace handfast::editor
