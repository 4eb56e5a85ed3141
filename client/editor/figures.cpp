#include "client/editor/figures.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "client/editor/gui/class_looks.hpp"
#include "common/authoring/settings.hpp"
#include "common/math/shapes.hpp"

namespace handfast::editor {
namespace {

constexpr float kPickReach = 6;
constexpr double kLeastScaleForNames = 11;
constexpr std::size_t kMostGhostTiles = 4000;

ClassLook look_or_plain(std::optional<ObjectClass> kind) {
  return kind ? look_of(*kind) : ClassLook{"◇", {}, ink::kDim, true};
}

float pin_radius(const Viewport& view) {
  return std::clamp(static_cast<float>(view.scale()) * 0.6F, 4.0F, 13.0F);
}

// As the game curves it through its nodes.
std::vector<Point> curve_of(const edit::Figure& track) {
  const Path path{{track.points, track.shape == edit::Shape::Polygon}};
  const std::size_t pieces = 12 * track.points.size();
  std::vector<Point> curve;
  for (std::size_t i = 0; i <= pieces; ++i) {
    const double share = static_cast<double>(i) / static_cast<double>(pieces);
    curve.push_back(path.at(path.length() * share).position);
  }
  return curve;
}

bool is_track(std::optional<ObjectClass> kind) {
  return kind && spec_of(*kind).geometry == Geometry::Track;
}

std::vector<Point> outline_of(const edit::Figure& figure, std::optional<ObjectClass> kind) {
  if (is_track(kind) && figure.points.size() > 2) return curve_of(figure);
  std::vector<Point> corners = figure.outline();
  if (figure.shape != edit::Shape::Ellipse || corners.size() != 4) return corners;
  constexpr int kSides = 24;
  const Point middle = (corners[0] + corners[2]) * 0.5;
  std::vector<Point> ring;
  for (int i = 0; i < kSides; ++i) {
    const double angle = 2 * std::numbers::pi * i / kSides;
    ring.push_back(middle + (corners[1] - corners[0]) * (std::cos(angle) / 2) +
                   (corners[3] - corners[0]) * (std::sin(angle) / 2));
  }
  return ring;
}

void draw_pin(const Viewport& view, Point foot, const ClassLook& look, ImU32 rim, float width) {
  const float radius = pin_radius(view);
  const ImVec2 tip = view.to_screen(foot);
  const ImVec2 head = tip - ImVec2{0, radius * 1.6F};
  view.draw().AddTriangleFilled(tip, head + ImVec2{-radius / 2, radius * 0.8F},
                                head + ImVec2{radius / 2, radius * 0.8F}, rim);
  view.draw().AddCircleFilled(head, radius, ink::kPanel);
  view.draw().AddCircle(head, radius, rim, 0, width);
  if (radius > 6) view.symbol(head, look.symbol, radius * 1.45F, look.colour);
}

// What its `shape` makes of a blocker's or a hazard's box.
void draw_filling(const Viewport& view, const edit::Item& item) {
  const bool is_terrain = item.kind && spec_of(*item.kind).geometry == Geometry::Terrain;
  if (!is_terrain || item.figure.shape != edit::Shape::Rectangle) return;
  Object settings = make_object(*item.kind, {}, {});
  authoring::Findings told_elsewhere;
  authoring::apply_values(settings, item.drawn.properties, {}, {}, told_elsewhere);
  const auto kind = static_cast<ShapeKind>(settings.whole(Property::Shape));
  if (kind == ShapeKind::Box) return;

  const Polygon unit = make_shape(kind, {{}, {1_fx, 1_fx}});
  const std::vector<Point> box = item.figure.outline();
  std::vector<Point> corners;
  for (std::size_t i = 0; i < unit.count; ++i) {
    const Point share = point_of(unit.corners[i]);
    corners.push_back(box[0] + (box[1] - box[0]) * share.x + (box[3] - box[0]) * share.y);
  }
  const ImU32 colour = look_of(*item.kind).colour;
  view.fill_convex(corners, faded(colour, 0.55F));
  view.trace(corners, colour, 2, true);
}

bool is_under_pointer(const Viewport& view, const edit::Item& item) {
  const edit::Figure& figure = item.figure;
  const Region cover = cover_of(view, figure);
  if (!cover.grown(kPickReach / view.scale()).holds(view.pointer())) return false;
  if (figure.shape == edit::Shape::Dot) return true;
  const bool is_zone = look_or_plain(item.kind).is_zone && figure.shape != edit::Shape::Tile;
  if (!is_zone && !is_track(item.kind) && figure.shape != edit::Shape::Polyline) return true;

  const std::vector<Point> outline = outline_of(figure, item.kind);
  if (!figure.has_points() && view.is_pointing_at(view.to_screen(cover.centre()), 14)) return true;
  const std::size_t sides = outline.size() - (figure.shape == edit::Shape::Polyline ? 1 : 0);
  for (std::size_t i = 0; i < sides && !outline.empty(); ++i) {
    const float gap = distance_to_line(ImGui::GetMousePos(), view.to_screen(outline[i]),
                                       view.to_screen(outline[(i + 1) % outline.size()]));
    if (gap <= kPickReach) return true;
  }
  return false;
}

}  // namespace

void draw_figure(const Viewport& view, const edit::Figure& figure, std::optional<ObjectClass> kind,
                 Emphasis emphasis) {
  const ClassLook look = look_or_plain(kind);
  ImU32 rim = look.colour;
  if (emphasis == Emphasis::Selected) rim = ink::kAccent;
  if (emphasis == Emphasis::Hovered) rim = ink::kText;
  if (emphasis == Emphasis::Ghost) rim = faded(rim, 0.7F);
  const float width = emphasis == Emphasis::Selected ? 2.5F : 1.5F;
  if (figure.shape == edit::Shape::Dot) return draw_pin(view, figure.at, look, rim, width);

  const std::vector<Point> outline = outline_of(figure, kind);
  if (figure.has_points()) {
    view.trace(outline, rim, width, figure.shape == edit::Shape::Polygon);
    if (!outline.empty() && view.scale() > 6) {
      const std::size_t before = (outline.size() - 1) / 4;
      const Point after = outline[std::min(before + 1, outline.size() - 1)];
      const ImVec2 middle = view.to_screen((outline[before] + after) * 0.5);
      view.draw().AddCircleFilled(middle, 9, ink::kPanel);
      view.symbol(middle, look.symbol, 15, look.colour);
    }
    return;
  }
  if (figure.shape != edit::Shape::Tile) {
    view.fill_convex(outline, faded(look.colour, look.is_zone ? 0.06F : 0.28F));
  }
  const bool is_quiet = look.is_zone && emphasis == Emphasis::Plain;
  view.trace(outline, is_quiet ? faded(rim, 0.5F) : rim, is_quiet ? 1 : width, true);
  const Region bounds = region_of(figure.bounds());
  const auto room = static_cast<float>(std::max(bounds.size().x, bounds.size().y) * view.scale());
  if (room < 12 || figure.shape == edit::Shape::Tile) return;
  view.symbol(view.to_screen(bounds.centre()), look.symbol, std::min(room * 0.8F, 21.0F),
              look.colour);
}

void draw_item(const Viewport& view, TileImages& images, const edit::Item& item, Emphasis emphasis,
               std::string_view name) {
  const Region cover = cover_of(view, item.figure);
  const tiled::TileUse& tile = item.drawn.tile;
  if (tile.tileset != nullptr) {
    images.of(*tile.tileset, tile.id)
        .draw(view.draw(), view.to_screen(cover.min), view.to_screen(cover.max), tile.flips);
    if (!item.kind && emphasis == Emphasis::Plain) return;
  }
  draw_filling(view, item);
  draw_figure(view, item.figure, item.kind, emphasis);
  if (view.scale() < kLeastScaleForNames && emphasis == Emphasis::Plain) return;
  view.tag(view.to_screen({cover.centre().x, cover.min.y}) - ImVec2{0, 4}, name,
           emphasis == Emphasis::Plain ? ink::kDim : ink::kText);
}

void draw_clip(const Viewport& view, TileImages& images, const edit::Clip& clip, Point corner) {
  if (clip.tiles.size() <= kMostGhostTiles) {
    for (const auto& [cell, tile] : clip.tiles) {
      const Point at = corner + corner_of(cell);
      images.of(tile).draw(view.draw(), view.to_screen(at), view.to_screen(at + Point{1, 1}),
                           tile.id, faded(IM_COL32_WHITE, 0.65F));
    }
  }
  if (!clip.tiles.empty()) {
    view.outline({corner, corner + corner_of({clip.width, clip.height})}, ink::kAccent);
  }
  for (const edit::ClipObject& each : clip.objects) {
    draw_figure(view, each.object.figure.moved(corner),
                authoring::find_class(each.object.class_name), Emphasis::Ghost);
  }
}

void draw_thumbnail(ImDrawList& draw, TileImages& images, const edit::Clip& clip, ImVec2 corner,
                    float side) {
  const ImVec2 middle = corner + ImVec2{side, side} * 0.5F;
  if (const edit::NewObject* object = lone_object(clip)) {
    if (const auto& tile = clip.objects[0].tile) {
      return images.of(*tile).draw(draw, corner, corner + ImVec2{side, side}, tile->id);
    }
    const ClassLook look = look_or_plain(authoring::find_class(object->class_name));
    return draw_symbol(draw, middle, look.symbol, std::min(side, 21.0F), look.colour);
  }
  const float scale = side / static_cast<float>(std::max({clip.width, clip.height, 1}));
  const auto spot = [&](Point point) {
    return middle + ImVec2{static_cast<float>(point.x - clip.width / 2.0),
                           static_cast<float>(point.y - clip.height / 2.0)} *
                        scale;
  };
  const std::size_t stride = clip.tiles.size() / kMostGhostTiles + 1;
  for (std::size_t i = 0; i < clip.tiles.size(); i += stride) {
    const auto& [cell, tile] = clip.tiles[i];
    const ImVec2 at = spot(corner_of(cell));
    images.of(tile).draw(draw, at, at + ImVec2{1, 1} * std::max(scale, 1.0F), tile.id);
  }
  for (const edit::ClipObject& each : clip.objects) {
    const ClassLook look = look_or_plain(authoring::find_class(each.object.class_name));
    const ImVec2 at = spot(each.object.figure.bounds().middle());
    draw_symbol(draw, middle + (at - middle) * 0.7F, look.symbol, 13, look.colour);
  }
}

Region cover_of(const Viewport& view, const edit::Figure& figure) {
  if (figure.shape != edit::Shape::Dot) return region_of(figure.bounds());
  const double radius = pin_radius(view) / view.scale();
  return {figure.at - Point{radius, 2.6 * radius}, figure.at + Point{radius, 0}};
}

edit::ItemPtr item_under_pointer(const Viewport& view, std::span<const edit::ItemPtr> items) {
  if (!view.is_hovered()) return nullptr;
  edit::ItemPtr best;
  double least = std::numeric_limits<double>::max();
  for (const edit::ItemPtr& item : items) {
    if (!is_under_pointer(view, *item)) continue;
    const Point size = cover_of(view, item->figure).size();
    if (size.x + size.y > least) continue;
    least = size.x + size.y;
    best = item;
  }
  return best;
}

const edit::TileRef* lone_tile(const edit::Clip& clip) {
  const bool is_lone = clip.tiles.size() == 1 && clip.objects.empty();
  return is_lone ? &clip.tiles[0].tile : nullptr;
}

const edit::NewObject* lone_object(const edit::Clip& clip) {
  const bool is_lone = clip.objects.size() == 1 && clip.tiles.empty();
  return is_lone ? &clip.objects[0].object : nullptr;
}

edit::Swatch swatch_of(ObjectClass kind) {
  return {in_words(spec_of(kind).name), edit::clip_of(kind)};
}

edit::Swatch swatch_of(edit::Clip clip) {
  std::string label = std::to_string(clip.width) + "×" + std::to_string(clip.height) + " piece";
  if (const edit::TileRef* tile = lone_tile(clip)) {
    label = "Tile " + std::to_string(tile->id & tiled::kGidBits);
  }
  if (const edit::NewObject* object = lone_object(clip)) {
    label = in_words(object->name.empty() ? object->class_name : object->name);
  }
  return {std::move(label), std::move(clip)};
}

}  // namespace handfast::editor
