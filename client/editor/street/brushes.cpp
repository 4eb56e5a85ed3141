#include "client/editor/street/brushes.hpp"

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "client/editor/figures.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/settings.hpp"

namespace handfast::editor {
namespace {

constexpr double kFloorPull = 1.25;  // tiles within which an object is stood on the floor

// Where the clip's corner goes, for a pointer there.
Point corner_for(const Studio& studio, const edit::Clip& clip, Point pointer) {
  const edit::NewObject* object = lone_object(clip);
  if (object == nullptr) {
    const Point corner = pointer - corner_of({clip.width, clip.height}) * 0.5;
    return snapped(corner, 1);
  }
  if (object->figure.has_points()) return snapped(pointer, studio.snap()) - object->figure.at;

  const Region bounds = region_of(object->figure.bounds());
  Point corner = snapped(pointer - bounds.size() * 0.5, studio.snap());
  const std::optional<double> floor =
      edit::floor_under(*studio.map(), {pointer.x, pointer.y - kFloorPull});
  if (floor && *floor < corner.y + bounds.size().y + kFloorPull && !ImGui::GetIO().KeyCtrl) {
    corner.y = *floor - bounds.size().y;
  }
  return corner - bounds.min;
}

// The object's figure, as a drag between two points draws it.
std::optional<edit::Figure> dragged_figure(const edit::NewObject& object, Point from, Point to) {
  const edit::Figure& usual = object.figure;
  if (usual.points.size() == 2 && from != to) return edit::Figure::line({from, to});
  const Region box = Region::around(from, to);
  if (usual.has_points() || usual.shape == edit::Shape::Dot) return std::nullopt;
  if (box.size().x == 0 || box.size().y == 0) return std::nullopt;
  return edit::Figure{usual.shape, box.min, box.size()};
}

bool put_down(Studio& studio, const edit::Clip& clip, Point corner,
              const std::optional<edit::Figure>& figure) {
  const edit::NewObject* object = lone_object(clip);
  const std::string label = object != nullptr ? "Place " + object->class_name : "Paste";
  std::vector<edit::ObjectRef> placed;
  const Result<> done = studio.project.change(label, [&]() -> Result<> {
    auto refs = edit::paste(studio.project, studio.street, studio.tile_layer(), clip, corner);
    if (!refs) return fail(refs.error());
    placed = std::move(*refs);
    return figure ? edit::reshape(studio.project, placed.front(), *figure) : Result<>{};
  });
  if (!studio.desk.attempt(done)) return false;
  studio.select(std::move(placed));
  return true;
}

// The layer, which is made if the map has none, and the gid. A null tile erases.
Result<std::pair<std::size_t, edit::Gid>> prepare(Studio& studio, const edit::TileRef* tile) {
  const std::optional<std::size_t> chosen = studio.tile_layer();
  const Result<std::size_t> layer =
      chosen ? *chosen
             : edit::add_layer(studio.project, studio.street, edit::LayerKind::Tiles, "Terrain");
  if (!layer) return fail(layer.error());
  if (tile == nullptr) return std::pair{*layer, edit::Gid{0}};
  return edit::use_tile(studio.project, studio.street, *tile).map([&](edit::Gid gid) {
    return std::pair{*layer, gid};
  });
}

void pick_tile(Studio& studio) {
  studio.desk.hint = "Click a tile to take it in hand.";
  const std::optional<std::size_t> layer = studio.tile_layer();
  if (!layer || !studio.street_view.claim_press()) return;
  const edit::MapPtr map = studio.map();
  const edit::Gid gid = map->layers()[*layer].cells->at(cell_at(studio.street_view.pointer()));
  if (const auto tile = edit::tile_ref(*map, gid)) {
    studio.take_in_hand(swatch_of(edit::clip_of(*tile)));
  }
}

const char* hint_for(Tool tool) {
  switch (tool) {
    case Tool::Block: return "Drag to fill a rectangle. Right-drag clears one.";
    case Tool::Fill: return "Click to fill a patch. Right-click clears one.";
    case Tool::Eraser: return "Drag to erase tiles. Shift-drag clears a rectangle.";
    default:
      return "Drag to paint, Shift-drag for a rectangle. Right-drag erases. Alt picks a tile.";
  }
}

}  // namespace

void Brushes::run(Studio& studio) {
  if (ImGui::GetIO().KeyAlt && !held_) return pick_tile(studio);
  const edit::Clip& clip = studio.desk.hand.clip;
  const edit::TileRef* tile = lone_tile(clip);
  if (studio.tool == Tool::Eraser) return paint(studio, nullptr);
  if (tile != nullptr) return paint(studio, tile);
  if (studio.tool == Tool::Brush) return place(studio, clip);
  studio.desk.hint = "Choose a tile on the left to fill with.";
}

void Brushes::receive(Studio& studio, const edit::Clip& clip) {
  const Point corner = corner_for(studio, clip, studio.street_view.pointer());
  draw_clip(studio.street_view, studio.desk.images, clip, corner);
  if (!ImGui::IsMouseReleased(ImGuiMouseButton_Left)) return;
  if (put_down(studio, clip, corner, {}) && !clip.objects.empty()) studio.tool = Tool::Select;
}

void Brushes::paint(Studio& studio, const edit::TileRef* tile) {
  Viewport& view = studio.street_view;
  studio.desk.hint = hint_for(studio.tool);
  const edit::Cell cell = cell_at(view.pointer());
  bool has_begun = false;
  for (const ImGuiMouseButton which : {ImGuiMouseButton_Left, ImGuiMouseButton_Right}) {
    if (held_ || !view.claim_press(which)) continue;
    held_ = which;
    has_begun = true;
    last_cell_ = cell;
    studio.select({});
  }
  if (held_ && !ImGui::IsMouseDown(*held_)) held_.reset();
  if (!held_) {
    if (!view.is_hovered()) return;
    if (tile != nullptr) draw_clip(view, studio.desk.images, edit::clip_of(*tile), corner_of(cell));
    view.outline(region_of(cells_between(cell, cell)),
                 tile != nullptr ? ink::kAccent : ink::kFault);
    return;
  }

  view.follow_drag();
  const bool is_block = studio.tool == Tool::Block || ImGui::GetIO().KeyShift;
  const edit::CellBox box = cells_between(cell_at(view.pressed_at()), cell);
  if (is_block) {
    view.outline(region_of(box), ink::kAccent);
    view.tag(ImGui::GetMousePos() - ImVec2{0, 12},
             std::to_string(box.width) + " × " + std::to_string(box.height));
  }
  if (!has_begun && (cell == last_cell_ || studio.tool == Tool::Fill)) return;

  if (held_ == ImGuiMouseButton_Right) tile = nullptr;
  studio.stroke(tile != nullptr ? "Paint" : "Erase");
  if (is_block) studio.project.rewind_gesture();
  studio.desk.attempt(prepare(studio, tile).and_then([&](std::pair<std::size_t, edit::Gid> with) {
    const auto [layer, gid] = with;
    edit::Project& project = studio.project;
    if (studio.tool == Tool::Fill) return edit::flood(project, studio.street, layer, cell, gid);
    if (is_block) return edit::fill(project, studio.street, layer, box, gid);
    return edit::paint_line(project, studio.street, layer, last_cell_, cell, gid);
  }));
  last_cell_ = cell;
}

void Brushes::place(Studio& studio, const edit::Clip& clip) {
  Viewport& view = studio.street_view;
  const edit::NewObject* object = lone_object(clip);
  studio.desk.hint = object != nullptr
                         ? "Click to place it, or drag to give it a size. Hold Shift to place more."
                         : "Click to stamp it. Escape puts it away.";
  if (view.claim_press(ImGuiMouseButton_Right)) {
    studio.tool = Tool::Select;
    return held_.reset();
  }
  if (view.claim_press()) held_ = ImGuiMouseButton_Left;
  if (!held_ && !view.is_hovered()) return;

  std::optional<edit::Figure> figure;
  const bool is_dragged = distance(view.to_screen(view.pressed_at()), ImGui::GetMousePos()) > 8;
  if (held_ && object != nullptr && is_dragged) {
    view.follow_drag();
    figure = dragged_figure(*object, snapped(view.pressed_at(), studio.snap()),
                            snapped(view.pointer(), studio.snap()));
  }
  const Point corner = corner_for(studio, clip, view.pointer());
  if (figure) {
    draw_figure(view, *figure, authoring::find_class(object->class_name), Emphasis::Ghost);
  } else {
    draw_clip(view, studio.desk.images, clip, corner);
  }
  if (!held_ || ImGui::IsMouseDown(*held_)) return;
  held_.reset();
  if (put_down(studio, clip, corner, figure) && object != nullptr && !ImGui::GetIO().KeyShift) {
    studio.tool = Tool::Select;
  }
}

}  // namespace handfast::editor
