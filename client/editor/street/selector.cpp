#include "client/editor/street/selector.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/line_editing.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/streets.hpp"

namespace handfast::editor {
namespace {

constexpr float kHandleHalf = 4;
constexpr float kDragBegins = 4;
constexpr double kLeastSize = 0.25;

struct Handle {
  Point side;
  const char* name;
  ImGuiMouseCursor cursor;
};

// The edges first.
constexpr std::array<Handle, 8> kHandles{{
    {{-1, 0}, "left", ImGuiMouseCursor_ResizeEW},
    {{1, 0}, "right", ImGuiMouseCursor_ResizeEW},
    {{0, -1}, "top", ImGuiMouseCursor_ResizeNS},
    {{0, 1}, "bottom", ImGuiMouseCursor_ResizeNS},
    {{-1, -1}, "top left", ImGuiMouseCursor_ResizeNWSE},
    {{1, 1}, "bottom right", ImGuiMouseCursor_ResizeNWSE},
    {{1, -1}, "top right", ImGuiMouseCursor_ResizeNESW},
    {{-1, 1}, "bottom left", ImGuiMouseCursor_ResizeNESW},
}};

Point on_side(Region region, Point side) {
  return region.centre() + Point{region.size().x * side.x, region.size().y * side.y} * 0.5;
}

Region with_side_at(Region region, Point side, Point to, double least) {
  if (side.x < 0) region.min.x = std::min(to.x, region.max.x - least);
  if (side.x > 0) region.max.x = std::max(to.x, region.min.x + least);
  if (side.y < 0) region.min.y = std::min(to.y, region.max.y - least);
  if (side.y > 0) region.max.y = std::max(to.y, region.min.y + least);
  return region;
}

void show_size(const Viewport& view, Point size) {
  view.tag(ImGui::GetMousePos() - ImVec2{0, 12},
           short_number(size.x) + " × " + short_number(size.y));
}

bool has_moved(const Viewport& view) {
  return distance(view.to_screen(view.pressed_at()), ImGui::GetMousePos()) > kDragBegins;
}

Result<> clear_marquee(Studio& studio) {
  const std::optional<std::size_t> layer = studio.tile_layer();
  if (studio.marquee.empty() || !layer) return {};
  return edit::fill(studio.project, studio.street, *layer, studio.marquee, 0);
}

Result<> move_tiles(Studio& studio, Point by) {
  const auto clip =
      edit::copy(studio.project, studio.street, studio.tile_layer(), studio.marquee, {});
  if (!clip) return fail(clip.error());
  return clear_marquee(studio).and_then([&] {
    const Point corner = corner_of(studio.marquee.corner()) + by;
    return edit::paste(studio.project, studio.street, studio.tile_layer(), *clip, corner)
        .map([](const auto& /*objects*/) {});
  });
}

}  // namespace

Result<> move_selection(Studio& studio, Point by) {
  edit::CellBox& marquee = studio.marquee;
  if (marquee.empty()) return edit::move_objects(studio.project, studio.selection, by);
  by = snapped(by, 1);
  Result<> moved = studio.project.change("Move", [&] {
    return move_tiles(studio, by).and_then([&] {
      return edit::move_objects(studio.project, studio.selection, by);
    });
  });
  if (moved) {
    marquee.x += cell_at(by).x;
    marquee.y += cell_at(by).y;
  }
  return moved;
}

Result<> delete_selection(Studio& studio) {
  return studio.project.change("Delete", [&] {
    return clear_marquee(studio).and_then(
        [&] { return edit::remove_objects(studio.project, studio.selection); });
  });
}

void Selector::run(Studio& studio, const edit::ItemPtr& hovered) {
  Viewport& view = studio.street_view;
  studio.desk.hint = hovered ? "Drag to move it, or into a palette. Shift adds to the selection."
                             : "Click an object, or drag round tiles and objects to select them.";
  if (drag_ == Drag::None && studio.selection.size() == 1 && studio.marquee.empty()) {
    const edit::ObjectRef only = studio.selection.front();
    edit_line(studio, nodes_, only);
    if (const edit::ItemPtr item = studio.project.item(only)) offer_box_handles(studio, *item);
  }
  if (drag_ == Drag::None) offer_map_edges(studio);
  if (view.claim_press()) press(studio, hovered);

  switch (drag_) {
    case Drag::None: return;
    case Drag::Marquee: drag_marquee(studio); break;
    case Drag::Move: drag_selection(studio); break;
    case Drag::Resize: drag_box_handle(studio); break;
    case Drag::MapEdge: drag_map_edge(studio); break;
  }
  if (!studio.desk.carried) view.follow_drag();
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  drag_ = Drag::None;
  applied_.reset();
}

void Selector::offer_box_handles(Studio& studio, const edit::Item& item) {
  const edit::Figure& figure = item.figure;
  if (figure.has_points() || figure.shape == edit::Shape::Dot || figure.rotation != 0) return;
  Viewport& view = studio.street_view;
  const Region box = region_of(figure.bounds());
  // Outside it, so that even a small one keeps a middle to be moved by.
  const Region ring = box.grown(kHandleHalf / view.scale());
  for (const Handle& handle : kHandles) {
    const ImVec2 spot = view.to_screen(on_side(ring, handle.side));
    const ImVec2 half{kHandleHalf, kHandleHalf};
    const bool is_hot = view.is_pointing_at(spot, kHandleHalf + 2);
    view.draw().AddRectFilled(spot - half, spot + half, is_hot ? ink::kText : ink::kAccent, 1);
    view.draw().AddRect(spot - half, spot + half, ink::kVoid, 1);
    note_spot(std::string{"handle "} + handle.name, spot);
    if (!is_hot) continue;
    ImGui::SetMouseCursor(handle.cursor);
    if (!view.claim_press()) continue;
    drag_ = Drag::Resize;
    side_ = handle.side;
    before_ = box;
  }
}

void Selector::offer_map_edges(Studio& studio) {
  Viewport& view = studio.street_view;
  const Region all = region_of(studio.map()->bounds());
  const Region ring = all.grown(8 / view.scale());
  const Region seen = view.visible();
  // Each grip keeps to the middle of the part of its edge that is in sight.
  const Region shown{{std::max(ring.min.x, seen.min.x), std::max(ring.min.y, seen.min.y)},
                     {std::min(ring.max.x, seen.max.x), std::min(ring.max.y, seen.max.y)}};
  if (!ring.touches(seen)) return;
  for (const Handle& handle : std::span{kHandles}.first(4)) {
    const bool is_upright = handle.side.x != 0;
    const Point edge = on_side(ring, handle.side);
    const ImVec2 spot = view.to_screen(is_upright ? Point{edge.x, shown.centre().y}
                                                  : Point{shown.centre().x, edge.y});
    const ImVec2 half = is_upright ? ImVec2{3, 16} : ImVec2{16, 3};
    const bool is_hot = view.is_pointing_at(spot, 14);
    view.draw().AddRectFilled(spot - half, spot + half, is_hot ? ink::kAccent : ink::kHover, 3);
    note_spot(std::string{"map "} + handle.name, spot);
    if (!is_hot) continue;
    ImGui::SetMouseCursor(handle.cursor);
    studio.desk.hint =
        "Drag to resize the map. New columns repeat the edge, unless you hold Shift.";
    if (!view.claim_press()) continue;
    drag_ = Drag::MapEdge;
    side_ = handle.side;
    before_ = all;
  }
}

void Selector::press(Studio& studio, const edit::ItemPtr& hovered) {
  const bool adds = ImGui::GetIO().KeyShift;
  const bool is_in_marquee = studio.marquee.holds(cell_at(studio.street_view.pointer()));
  if (!hovered && !is_in_marquee) {
    if (!adds) studio.select({});
    kept_ = studio.selection;
    drag_ = Drag::Marquee;
    return;
  }
  if (hovered) {
    const edit::ObjectRef ref{studio.street, hovered->id};
    if (!studio.is_selected(ref.map, ref.id)) {
      if (!adds) studio.select({});
      studio.selection.push_back(ref);
    } else if (adds) {
      std::erase(studio.selection, ref);
      return;
    }
  }
  drag_ = Drag::Move;
  before_ = hovered ? region_of(hovered->figure.bounds()) : Region{};
  marquee_before_ = studio.marquee;
}

void Selector::drag_marquee(Studio& studio) const {
  const Viewport& view = studio.street_view;
  if (!has_moved(view)) return;
  studio.marquee = edit::intersection(
      cells_between(cell_at(view.pressed_at()), cell_at(view.pointer())), studio.map()->bounds());
  studio.selection = edit::objects_in(studio.project, studio.street, studio.marquee);
  for (const edit::ObjectRef& ref : kept_) {
    if (!studio.is_selected(ref.map, ref.id)) studio.selection.push_back(ref);
  }
  show_size(view, region_of(studio.marquee).size());
}

void Selector::drag_selection(Studio& studio) {
  const Viewport& view = studio.street_view;
  Desk& desk = studio.desk;
  if (!applied_ && !has_moved(view)) return;
  const Point travel = view.pointer() - view.pressed_at();
  Point by = snapped(before_.min + travel, studio.snap()) - before_.min;
  if (!marquee_before_.empty()) by = snapped(travel, 1);
  if (desk.is_over_palette) by = {};

  if (applied_ != by) {
    applied_ = by;
    studio.drag("Move");
    studio.marquee = marquee_before_;
    if (by != Point{}) desk.attempt(move_selection(studio, by));
  }
  if (!desk.is_over_palette) return desk.carried.reset();
  if (desk.carried) return;
  if (auto clip = studio.copy_selection()) desk.carried = swatch_of(std::move(*clip));
}

void Selector::drag_box_handle(Studio& studio) {
  const Viewport& view = studio.street_view;
  if (studio.selection.size() != 1 || (!applied_ && !has_moved(view))) return;
  const Point to =
      snapped(on_side(before_, side_) + view.pointer() - view.pressed_at(), studio.snap());
  const Region box = with_side_at(before_, side_, to, std::max(studio.snap(), kLeastSize));
  show_size(view, box.size());
  if (std::exchange(applied_, to) == to) return;
  studio.drag("Resize");
  const edit::ObjectRef& ref = studio.selection.front();
  const edit::Shape shape = studio.project.item(ref)->figure.shape;
  studio.desk.attempt(edit::reshape(studio.project, ref, {shape, box.min, box.size()}));
}

void Selector::drag_map_edge(Studio& studio) const {
  Viewport& view = studio.street_view;
  const Point to = snapped(on_side(before_, side_) + view.pointer() - view.pressed_at(), 1);
  const Region box = with_side_at(before_, side_, to, 1);
  view.outline(box, ink::kAccent, 2);
  show_size(view, box.size());
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left) || box.size() == before_.size()) return;

  const edit::Cell lead = cell_at(before_.min - box.min);
  const edit::Cell trail = cell_at(box.max - before_.max);
  const auto columns =
      ImGui::GetIO().KeyShift ? edit::NewColumns::Empty : edit::NewColumns::LikeTheEdge;
  if (studio.desk.attempt(edit::resize(studio.project, studio.street,
                                       {lead.x, lead.y, trail.x, trail.y}, columns))) {
    // The map is measured from its new corner, and should not seem to jump.
    view.look_at(view.centre() - box.min);
    studio.marquee = {};
  }
}

}  // namespace handfast::editor
