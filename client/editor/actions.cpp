#include "client/editor/actions.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/street/selector.hpp"

namespace handfast::editor {
namespace {

constexpr auto kCtrl = Shortcut::kCtrl;
constexpr auto kShift = Shortcut::kShift;

bool copy(Studio& studio) {
  Result<edit::Clip> clip = studio.copy_selection();
  if (!studio.desk.attempt(clip)) return false;
  studio.desk.clipboard = std::move(*clip);
  studio.desk.tell("Copied. Ctrl+V puts it in hand, on this street or another.");
  return true;
}

void remove(Studio& studio) {
  if (studio.desk.attempt(delete_selection(studio))) studio.select({});
}

// Beside the original.
void duplicate(Studio& studio) {
  const Result<edit::Clip> clip = studio.copy_selection();
  if (!studio.desk.attempt(clip)) return;
  edit::CellBox box = studio.marquee;
  Point corner = corner_of(box.corner());
  if (box.empty()) {
    const edit::Figure& original = studio.project.item(studio.selection.front())->figure;
    corner = original.at - clip->objects.front().object.figure.at;
  }
  const int width = std::max(clip->width, 1);
  auto pasted = edit::paste(studio.project, studio.street, studio.tile_layer(), *clip,
                            corner + corner_of({width, 0}));
  if (!studio.desk.attempt(pasted)) return;
  studio.select(std::move(*pasted));
  box.x += width;
  studio.marquee = box;
}

void select_all(Studio& studio) {
  const edit::CellBox all = studio.map()->bounds();
  studio.tool = Tool::Select;
  studio.select(edit::objects_in(studio.project, studio.street, all));
  studio.marquee = all;
}

void let_go(Studio& studio) {
  studio.desk.carried.reset();
  if (std::exchange(studio.tool, Tool::Select) == Tool::Select) studio.select({});
}

void flip_hand(Studio& studio, bool is_across) {
  edit::Clip& clip = studio.desk.hand.clip;
  for (auto& [cell, tile] : clip.tiles) {
    tile.id ^= is_across ? tiled::kFlippedAcross : tiled::kFlippedDown;
    if (is_across) cell.x = clip.width - 1 - cell.x;
    if (!is_across) cell.y = clip.height - 1 - cell.y;
  }
}

void nudge_tiles(Studio& studio, Point way) {
  Studio::Nudges& nudges = studio.nudges;
  edit::CellBox& marquee = studio.marquee;
  if (nudges.revision == studio.project.revision() && nudges.to == marquee) {
    studio.project.undo();
    marquee.x -= cell_at(nudges.sum).x;
    marquee.y -= cell_at(nudges.sum).y;
    way = way + nudges.sum;
  }
  nudges = {};
  const std::uint64_t before = studio.project.revision();
  if (way == Point{} || !studio.desk.attempt(move_selection(studio, way))) return;
  if (studio.project.revision() != before) nudges = {studio.project.revision(), marquee, way};
}

void add_nudges(Actions& actions, Studio& studio) {
  constexpr std::array<std::pair<SDL_Keycode, Point>, 4> kArrows{
      {{SDLK_LEFT, {-1, 0}}, {SDLK_RIGHT, {1, 0}}, {SDLK_UP, {0, -1}}, {SDLK_DOWN, {0, 1}}}};
  for (const auto& [key, heading] : kArrows) {
    const auto nudge = [&studio, way = heading] {
      Viewport& view = studio.view();
      if (studio.selection.empty() && studio.marquee.empty()) {
        return view.look_at(view.centre() + way * (60 / view.scale()));
      }
      if (!studio.marquee.empty()) return nudge_tiles(studio, way);
      studio.desk.attempt(move_selection(studio, way * studio.snap()));
    };
    actions.push_back({.shortcut = {key}, .run = nudge, .repeats = true});
  }
}

void turn_to_street(Studio& studio, std::ptrdiff_t by) {
  const auto streets = studio.project.streets();
  const auto count = static_cast<std::ptrdiff_t>(streets.size());
  const auto at = std::ranges::find(streets, studio.street, &edit::PlanStreet::name);
  if (count > 0) studio.choose_street(streets[(at - streets.begin() + by + count) % count].name);
}

void zoom(Studio& studio, double by) { studio.view().set_scale(studio.view().scale() * by); }

void fit(Studio& studio) {
  const edit::MapPtr map = studio.map();
  if (studio.side == Side::Street && map) {
    studio.street_view.fit(region_of(map->bounds()), 48);
  } else {
    studio.wants_fit = true;
  }
}

Action switch_for(std::string_view menu, std::string label, SDL_Keycode key, bool& is_on) {
  return {.menu = menu,
          .label = std::move(label),
          .shortcut = {key},
          .run = [&is_on] { is_on = !is_on; },
          .is_ticked = is_on};
}

}  // namespace

void add_edit_actions(Actions& actions, Studio& studio) {
  edit::Project& project = studio.project;
  const std::string undone{project.undo_label()};
  const std::string redone{project.redo_label()};
  const auto undo = [&studio, undone] {
    studio.marquee = {};
    if (studio.project.undo()) studio.desk.tell("Undone: " + undone);
  };
  const auto redo = [&studio, redone] {
    studio.marquee = {};
    if (studio.project.redo()) studio.desk.tell("Redone: " + redone);
  };
  const bool is_on_street = studio.side == Side::Street && studio.map();
  const bool has_any = !studio.selection.empty() || !studio.marquee.empty();
  const bool can_copy = is_on_street && has_any;
  const bool holds_tiles = is_on_street && studio.desk.hand.clip.objects.empty();
  const auto cut = [&studio] {
    if (copy(studio)) remove(studio);
  };
  const auto paste = [&studio] { studio.take_in_hand(swatch_of(*studio.desk.clipboard)); };

  // clang-format off
  actions.insert(actions.end(), {
    {.menu = "Edit", .label = "Undo", .shortcut = {SDLK_z, kCtrl}, .run = undo,
     .is_enabled = !undone.empty(), .repeats = true},
    {.menu = "Edit", .label = "Redo", .shortcut = {SDLK_y, kCtrl}, .run = redo,
     .is_enabled = !redone.empty(), .repeats = true},
    {.shortcut = {SDLK_z, kCtrl | kShift}, .run = redo, .repeats = true},
    {.menu = "Edit", .label = "Cut", .shortcut = {SDLK_x, kCtrl}, .run = cut,
     .is_enabled = can_copy, .starts_group = true},
    {"Edit", "Copy", {SDLK_c, kCtrl}, [&studio] { copy(studio); }, can_copy},
    {"Edit", "Paste", {SDLK_v, kCtrl}, paste, is_on_street && studio.desk.clipboard},
    {"Edit", "Duplicate", {SDLK_d, kCtrl}, [&studio] { duplicate(studio); }, can_copy},
    {"Edit", "Delete", {SDLK_DELETE}, [&studio] { remove(studio); }, has_any},
    {.menu = "Edit", .label = "Select all", .shortcut = {SDLK_a, kCtrl},
     .run = [&studio] { select_all(studio); }, .is_enabled = is_on_street, .starts_group = true},
    {"Edit", "Let go", {SDLK_ESCAPE}, [&studio] { let_go(studio); }},
    {.menu = "Edit", .label = "Flip the tiles in hand across", .shortcut = {SDLK_x},
     .run = [&studio] { flip_hand(studio, true); }, .is_enabled = holds_tiles,
     .starts_group = true},
    {"Edit", "Flip them upside down", {SDLK_y}, [&studio] { flip_hand(studio, false); },
     holds_tiles}});
  // clang-format on
  add_nudges(actions, studio);
}

void add_view_actions(Actions& actions, Studio& studio) {
  Desk& desk = studio.desk;
  Overlays& overlays = desk.overlays;
  const Side other_side = studio.side == Side::Plan ? Side::Street : Side::Plan;
  // clang-format off
  actions.insert(actions.end(), {
    {"View", "Plan or street", {SDLK_TAB}, [&studio, other_side] { studio.show(other_side); }},
    {"View", "Next street", {SDLK_PAGEDOWN}, [&studio] { turn_to_street(studio, 1); }},
    {"View", "Previous street", {SDLK_PAGEUP}, [&studio] { turn_to_street(studio, -1); }},
    {.menu = "View", .label = "Fit all", .shortcut = {SDLK_HOME}, .run = [&studio] { fit(studio); },
     .starts_group = true},
    {"View", "Zoom in", {SDLK_EQUALS}, [&studio] { zoom(studio, 1.5); }},
    {"View", "Zoom out", {SDLK_MINUS}, [&studio] { zoom(studio, 1 / 1.5); }},
    switch_for("View", "3D preview", SDLK_p, desk.shows_preview),
    switch_for("Overlays", "Solid edges", SDLK_1, overlays.edges),
    switch_for("Overlays", "Movers' paths", SDLK_2, overlays.movers),
    switch_for("Overlays", "Bridges' range", SDLK_3, overlays.bridges),
    switch_for("Overlays", "Light", SDLK_4, overlays.light),
    switch_for("Overlays", "Jump and throw reach", SDLK_5, overlays.reach),
    switch_for("Overlays", "Wires", SDLK_6, overlays.wires),
    switch_for("Overlays", "Names", SDLK_7, overlays.names),
    switch_for("Overlays", "Grid", SDLK_8, overlays.grid)});
  // clang-format on
}

const Action* pressed_action(std::span<const Action> actions) {
  // A key in the middle of a drag would pull the ground from under it.
  if (ImGui::IsAnyMouseDown()) return nullptr;
  for (const Action& action : actions) {
    if (action.is_enabled && action.shortcut.is_pressed(action.repeats)) return &action;
  }
  return nullptr;
}

const Action* show_menu_items(std::span<const Action> actions, std::string_view menu) {
  const Action* chosen = nullptr;
  for (const Action& action : actions) {
    if (action.menu != menu) continue;
    if (action.starts_group) ImGui::Separator();
    if (ImGui::MenuItem(action.label.c_str(), action.shortcut.text().c_str(), action.is_ticked,
                        action.is_enabled)) {
      chosen = &action;
    }
    note_item(action.label);
  }
  return chosen;
}

}  // namespace handfast::editor
