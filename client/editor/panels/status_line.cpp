#include "client/editor/panels/status_line.hpp"

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "common/os/clock.hpp"

namespace handfast::editor {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 12> kGestures{{
    {"Wheel", "Zoom. With Shift, move along the street."},
    {"Middle or Space drag", "Move the view."},
    {"Tab", "Between the plan and the street."},
    {"V  B  R  F  E  W", "Select, brush, block, fill, erase, wire."},
    {"N  T  K  S  A  G  D", "On the plan: draw, stitch, split and the ways."},
    {"Right drag", "Erase, with any tile tool."},
    {"Shift", "A rectangle, one more object, or add to the selection."},
    {"Alt click", "Take the tile under the pointer in hand."},
    {"Ctrl drag", "Move without snapping."},
    {"Arrows", "Nudge the selection, or move the view."},
    {"1 to 8", "Overlays."},
    {"F5", "Play from the pointer, and come back."},
}};

std::string whereabouts(Workspace& workspace) {
  Studio& studio = workspace.studio();
  const Viewport& view = studio.view();
  std::string words;
  if (view.is_hovered()) {
    const edit::Cell cell = cell_at(view.pointer());
    words = "x " + std::to_string(cell.x) + "   y " + std::to_string(cell.y) + "      ";
  }
  return words + (workspace.safekeeping().has_unsaved_work() ? "● Unsaved" : "Saved");
}

}  // namespace

void show_status_line(Desk& desk, Workspace* workspace) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 5});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, ink::kField);
  begin_pane("status", {0, screen.y - kStatusHeight}, {screen.x, kStatusHeight},
             ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();

  const std::string right = workspace != nullptr ? whereabouts(*workspace) : "";
  const float right_start = screen.x - ImGui::CalcTextSize(right.c_str()).x - 12;
  ImGui::PushClipRect({0, 0}, {right_start - 12, screen.y}, true);
  if (is_fresh(desk.notice)) {
    text(desk.notice.text, desk.notice.is_refusal ? ink::kFault : ink::kGood);
    tooltip(desk.notice.text);
  } else {
    text(desk.hint, ink::kDim);
  }
  ImGui::PopClipRect();
  ImGui::SameLine(right_start);
  text(right, ink::kDim);
  ImGui::End();
}

bool is_fresh(const Notice& notice) {
  const Micros lasts = (notice.is_refusal ? 8 : 4) * kMicrosPerSecond;
  return !notice.text.empty() && os::now() - notice.given_at < lasts;
}

Dialog help_dialog() {
  const auto show = [] {
    for (const auto& [keys, meaning] : kGestures) {
      text(keys, ink::kAccent);
      ImGui::SameLine(180);
      paragraph(meaning, ink::kText);
    }
  };
  return {"Mouse and keys", "The menus show the rest.", {{"Close"}}, show};
}

}  // namespace handfast::editor
