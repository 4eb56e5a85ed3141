#include "client/editor/panels/toolbar.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "client/editor/figures.hpp"

namespace handfast::editor {
namespace {

constexpr float kButtonHeight = 28;
constexpr float kRightWidth = 400;

struct ToolButton {
  const char* symbol;
  const char* name;
  SDL_Keycode key;
  Tool tool;
  const char* help;
  std::optional<ObjectClass> way;  // what it puts in hand
};

// clang-format off
constexpr std::array<ToolButton, 6> kStreetTools{{
  {"➤", "Select", SDLK_v, Tool::Select, "Picks, moves and resizes objects, tiles and the map."},
  {"✎", "Brush", SDLK_b, Tool::Brush, "Paints or places what is in hand."},
  {"▬", "Block", SDLK_r, Tool::Block, "Fills a rectangle with the tile in hand."},
  {"◧", "Fill", SDLK_f, Tool::Fill, "Fills a patch of like tiles."},
  {"◻", "Erase", SDLK_e, Tool::Eraser, "Takes tiles away."},
  {"⚡", "Wire", SDLK_w, Tool::Wire, "Connects a switch to what it works."}}};

constexpr std::array<ToolButton, 8> kPlanTools{{
  {"➤", "Select", SDLK_v, Tool::Select, "Picks and moves streets and their nodes."},
  {"✎", "Draw", SDLK_n, Tool::NewStreet, "Draws a new street, node by node."},
  {"⋈", "Stitch", SDLK_t, Tool::Stitch, "Makes two streets one, with their tiles and objects."},
  {"✂", "Split", SDLK_k, Tool::Split, "Cuts a street in two, at a seam or under a gate."},
  {"⊙", "Seam", SDLK_s, Tool::Seam, "Joins one street's end to another's start."},
  {"↱", "Alley", SDLK_a, Tool::Brush, "A turn that a pair takes hand in hand.", ObjectClass::Alley},
  {"∏", "Gate", SDLK_g, Tool::Brush, "Hands both runners to a street that overlaps.",
   ObjectClass::Gate},
  {"⇊", "Drop", SDLK_d, Tool::Brush, "What falls in lands on a street below.", ObjectClass::Drop}}};
// clang-format on

std::span<const ToolButton> tools_of(const Studio& studio) {
  if (studio.side == Side::Plan) return kPlanTools;
  return kStreetTools;
}

bool is_in_use(const Studio& studio, const ToolButton& tool) {
  const edit::NewObject* held = lone_object(studio.desk.hand.clip);
  return studio.tool == tool.tool &&
         (!tool.way || (held != nullptr && held->class_name == spec_of(*tool.way).name));
}

void use(Studio& studio, const ToolButton& tool) {
  const bool needs_tile = tool.tool == Tool::Block || tool.tool == Tool::Fill;
  if (needs_tile && lone_tile(studio.desk.hand.clip) == nullptr) {
    studio.desk.hand = studio.desk.last_tile;
  }
  if (tool.way) studio.desk.hand = swatch_of(*tool.way);
  studio.tool = tool.tool;
}

void show_sides(Studio& studio) {
  for (const Side side : {Side::Plan, Side::Street}) {
    const std::string name = side == Side::Plan ? "Plan" : "Street";
    if (toggle(name, name, studio.side == side, {107, kButtonHeight})) studio.show(side);
    tooltip(side == Side::Plan ? "The whole world, from above." : "One street, from the side.",
            "Tab");
    ImGui::SameLine(0, 2);
  }
}

void show_snap(Desk& desk) {
  constexpr std::array<std::pair<double, const char*>, 4> kSnaps{
      {{1, "Snap 1"}, {0.5, "Snap ½"}, {0.25, "Snap ¼"}, {0, "No snap"}}};
  const auto* now = std::ranges::find(kSnaps, desk.snap, &std::pair<double, const char*>::first);
  if (toggle("snap", std::string{now->second} + " ▾", false, {92, kButtonHeight})) {
    ImGui::OpenPopup("snap");
  }
  tooltip("The part of a tile that objects and nodes keep to.", "Hold Ctrl to move freely");
  if (!ImGui::BeginPopup("snap")) return;
  for (const auto& [step, label] : kSnaps) {
    if (menu_item(label)) desk.snap = step;
  }
  ImGui::EndPopup();
}

const Action* find(std::span<const Action> actions, std::string_view label) {
  const auto found = std::ranges::find(actions, label, &Action::label);
  return found == actions.end() ? nullptr : &*found;
}

}  // namespace

void add_tool_actions(Actions& actions, Studio& studio) {
  for (const ToolButton& tool : tools_of(studio)) {
    actions.push_back({.shortcut = {tool.key}, .run = [&studio, &tool] { use(studio, tool); }});
  }
}

const Action* show_toolbar(Studio& studio, std::span<const Action> actions) {
  show_sides(studio);
  float gap = 20;
  for (const ToolButton& tool : tools_of(studio)) {
    ImGui::SameLine(0, std::exchange(gap, 2));
    if (toggle(std::string{"tool "} + tool.name, std::string{tool.symbol} + " " + tool.name,
               is_in_use(studio, tool), {0, kButtonHeight})) {
      use(studio, tool);
    }
    tooltip(tool.help, Shortcut{tool.key}.text());
  }

  const Action* chosen = nullptr;
  ImGui::SameLine(0, 12);
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - kRightWidth));
  show_snap(studio.desk);
  ImGui::SameLine(0, 2);
  if (toggle("overlays", "Overlays ▾", false, {100, kButtonHeight})) ImGui::OpenPopup("overlays");
  if (ImGui::BeginPopup("overlays")) {
    chosen = show_menu_items(actions, "Overlays");
    ImGui::EndPopup();
  }
  ImGui::SameLine(0, 16);
  if (toggle("record", "● Record", false, {90, kButtonHeight})) {
    chosen = find(actions, "Record a route");
  }
  tooltip("Plays from the nearest checkpoint, and keeps the play as a route for bots.", "F6");
  ImGui::SameLine(0, 2);
  if (toggle("play", "▶ Play", true, {88, kButtonHeight})) {
    chosen = find(actions, "Play from the cursor");
  }
  tooltip("Plays from the last place that you clicked. The key plays from the pointer.", "F5");
  return chosen;
}

}  // namespace handfast::editor
