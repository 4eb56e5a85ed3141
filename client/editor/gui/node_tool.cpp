#include "client/editor/gui/node_tool.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace handfast::editor {
namespace {

constexpr float kHandleRadius = 6;
constexpr float kBadgeRadius = 8;
constexpr float kBadgeGap = 22;
constexpr float kTipGap = 34;
// Of nodes that are nearer than this on screen, only the one last pointed at shows its badges.
constexpr float kCrowded = 40;

using Kind = NodeWish::Kind;

ImVec2 way_between(Point from, Point to) {
  const double apart = length(to - from);
  if (apart == 0) return {1, 0};
  return {static_cast<float>((to.x - from.x) / apart), static_cast<float>((to.y - from.y) / apart)};
}

bool is_crowded(const Viewport& view, std::span<const Point> nodes, std::size_t index) {
  const auto is_near = [&](std::size_t other) {
    return length(nodes[other] - nodes[index]) * view.scale() < kCrowded;
  };
  return (index > 0 && is_near(index - 1)) || (index + 1 < nodes.size() && is_near(index + 1));
}

std::optional<NodeWish> run_badges(Viewport& view, const NodeTool::Line& line, std::size_t index) {
  const std::size_t last = line.nodes.size() - 1;
  const Point before = line.nodes[index == 0 ? 0 : index - 1];
  const Point after = line.nodes[std::min(index + 1, last)];
  const ImVec2 spot = view.to_screen(line.nodes[index]);
  const ImVec2 along = way_between(before, after);
  const ImVec2 beside = spot + ImVec2{along.y, -along.x} * kBadgeGap;
  const ImVec2 spread = along * (kBadgeRadius + 1);
  const std::string name = "node " + std::to_string(index + 1);
  const bool is_open_end = index == last && !line.is_closed;
  std::optional<NodeWish> wish;
  if (badge(view, name + " +", beside + spread, "+", ink::kGood,
            is_open_end ? "Insert a node before this one" : "Insert a node after this one")) {
    wish = {Kind::InsertAfter, is_open_end ? index - 1 : index};
  }
  if (badge(view, name + " -", beside - spread, "−", ink::kFault, "Remove this node")) {
    wish = {Kind::Remove, index};
  }
  return wish;
}

bool run_tip(Viewport& view, const std::string& which, Point inner, Point end) {
  const ImVec2 spot = view.to_screen(end) + way_between(inner, end) * kTipGap;
  view.dashes(end, view.to_tiles(spot), ink::kGood);
  return badge(view, which + " +", spot, "+", ink::kGood, "Add a node at the " + which);
}

}  // namespace

bool badge(Viewport& view, std::string_view name, ImVec2 middle, const char* sign, ImU32 colour,
           std::string_view help) {
  const bool is_hot = view.is_pointing_at(middle, kBadgeRadius + 1);
  view.draw().AddCircleFilled(middle, kBadgeRadius, is_hot ? colour : ink::kPanel);
  view.draw().AddCircle(middle, kBadgeRadius, colour);
  view.symbol(middle, sign, ImGui::GetFontSize(), is_hot ? ink::kVoid : colour);
  note_spot(name, middle);
  if (!is_hot) return false;
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  if (!ImGui::IsAnyMouseDown()) ImGui::SetTooltip("%s", std::string{help}.c_str());
  return view.claim_press();
}

std::optional<NodeWish> NodeTool::run(Viewport& view, const Line& line, double step) {
  const std::span<const Point> nodes = line.nodes;
  if (dragged_ && (*dragged_ >= nodes.size() || !ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    dragged_.reset();
  }

  const Region seen = view.visible().grown(kTipGap / view.scale());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (seen.holds(nodes[i])) run_handle(view, i, nodes[i]);
  }
  if (dragged_) {
    has_moved_ = has_moved_ || ImGui::IsMouseDragging(ImGuiMouseButton_Left, 3);
    if (!has_moved_) return std::nullopt;
    view.follow_drag();
    const Point to = snapped(view.pointer() + grip_, step);
    if (to == nodes[*dragged_]) return std::nullopt;
    return NodeWish{Kind::Move, *dragged_, to};
  }
  if (line.has_fixed_count || nodes.size() < 2) return std::nullopt;

  std::optional<NodeWish> wish;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!seen.holds(nodes[i]) || (i != touched_ && is_crowded(view, nodes, i))) continue;
    if (const auto asked = run_badges(view, line, i)) wish = asked;
  }
  if (line.is_closed) return wish;
  if (run_tip(view, "start", nodes[1], nodes[0])) wish = {Kind::AddAtStart};
  if (run_tip(view, "end", nodes[nodes.size() - 2], nodes.back())) wish = {Kind::AddAtEnd};
  return wish;
}

void NodeTool::run_handle(Viewport& view, std::size_t index, Point node) {
  const ImVec2 spot = view.to_screen(node);
  const bool is_hot = view.is_pointing_at(spot, kHandleRadius + 3) || dragged_ == index;
  view.draw().AddCircleFilled(spot, kHandleRadius + (is_hot ? 3.0F : 1.5F), ink::kVoid);
  view.draw().AddCircleFilled(spot, kHandleRadius + (is_hot ? 1.5F : 0.0F),
                              is_hot ? ink::kText : ink::kAccent);
  note_spot("node " + std::to_string(index + 1), spot);
  if (!is_hot) return;
  touched_ = index;
  ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (!view.claim_press()) return;
  dragged_ = index;
  grip_ = node - view.pointer();
  has_moved_ = false;
}

}  // namespace handfast::editor
