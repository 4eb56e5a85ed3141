#include "client/editor/workspace.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/editor/inspector/inspector.hpp"
#include "client/editor/panels/toolbar.hpp"

namespace handfast::editor {
namespace {

constexpr float kToolbarHeight = 44;
constexpr float kLeftWidth = 244;
constexpr float kRightWidth = 304;
constexpr float kStripHeight = 39;
constexpr float kSmallPreviewHeight = 171;
constexpr ImGuiWindowFlags kStill =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

// One that is filled to its edges.
void begin_picture_pane(const char* name, ImVec2 corner, ImVec2 size) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
  begin_pane(name, corner, size, kStill | ImGuiWindowFlags_NoBackground);
  ImGui::PopStyleVar();
}

}  // namespace

Workspace::Workspace(Desk& desk, edit::Project project, render::Quality quality)
    : studio_{desk, std::move(project)}, preview_{quality} {}

const Action* Workspace::show(float top, float bottom, Palettes& palettes,
                              std::span<const Action> actions) {
  const float width = ImGui::GetIO().DisplaySize.x;
  const float below_tools = top + kToolbarHeight;
  const float height = bottom - below_tools;
  show_right({width - kRightWidth, below_tools}, {kRightWidth, height});

  begin_pane("toolbar", {0, top}, {width, kToolbarHeight - 1}, kStill);
  const Action* chosen = show_toolbar(studio_, actions);
  ImGui::End();

  show_left({0, below_tools}, {kLeftWidth, height});
  palettes.show(studio_, {width - kRightWidth, below_tools + 24});
  show_middle({kLeftWidth + 1, below_tools}, {width - kLeftWidth - kRightWidth - 2, height});
  return chosen;
}

bool Workspace::is_stirring() const {
  const bool shows_street = studio_.side == Side::Street;
  return studio_.has_news() || (studio_.desk.shows_preview && preview_.is_settling()) ||
         (shows_street && (street_.has_news() || studio_.is_time_running));
}

void Workspace::show_left(ImVec2 corner, ImVec2 size) {
  const float on_street = studio_.project.streets().size() > 4 ? 0.26F : 0.18F;
  const float list_height = std::floor(size.y * (studio_.side == Side::Plan ? 0.45F : on_street));
  begin_pane("outline", corner, {size.x, list_height}, kStill);
  outline_.show(studio_);
  ImGui::End();
  begin_pane("kit", corner + ImVec2{0, list_height + 1}, size - ImVec2{0, list_height + 1}, kStill);
  kit_.show(studio_);
  ImGui::End();
}

void Workspace::show_right(ImVec2 corner, ImVec2 size) {
  if (studio_.desk.shows_preview && !studio_.desk.has_large_preview) {
    size.y -= kSmallPreviewHeight;
    show_preview(corner + ImVec2{0, size.y}, {size.x, kSmallPreviewHeight});
  }
  begin_pane("inspector", corner, size);
  show_inspector(studio_);
  ImGui::End();
}

void Workspace::show_middle(ImVec2 corner, ImVec2 size) {
  // Each takes its height from the bottom of what is left.
  const auto take = [&](float height) {
    size.y -= height + 1;
    return corner + ImVec2{0, size.y + 1};
  };
  const float problems_height = problems_.height(studio_);
  const ImVec2 problems_corner = take(problems_height);
  if (studio_.desk.shows_preview && studio_.desk.has_large_preview) {
    const float height = std::floor(size.y * 0.45F);
    show_preview(take(height), {size.x, height});
  }
  if (studio_.side == Side::Street) {
    begin_pane("strip", take(kStripHeight), {size.x, kStripHeight}, kStill);
    street_.show_strip(studio_);
    ImGui::End();
  }

  begin_picture_pane("view", corner, size);
  if (studio_.side == Side::Plan) {
    plan_.show(studio_);
  } else {
    street_.show(studio_);
  }
  ImGui::End();

  begin_pane("problems", problems_corner, {size.x, problems_height}, kStill);
  problems_.show(studio_);
  ImGui::End();
}

void Workspace::show_preview(ImVec2 corner, ImVec2 size) {
  begin_picture_pane("preview", corner, size);
  preview_.show(studio_);
  ImGui::End();
}

}  // namespace handfast::editor
