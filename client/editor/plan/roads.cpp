#include "client/editor/plan/roads.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "client/editor/gui/class_looks.hpp"

namespace handfast::editor {
namespace {

constexpr double kSampleStep = 1;     // tiles
constexpr double kMostSamples = 600;  // on a long street they lie further apart
constexpr double kRoadWidth = 2.4;    // tiles, as the game builds it
constexpr float kPickReach = 9;
constexpr double kLeastScaleForMarks = 3.5;

void sample(Road& road) {
  const int steps =
      static_cast<int>(std::clamp(std::ceil(road.length / kSampleStep), 1.0, kMostSamples));
  road.samples.clear();
  for (int i = 0; i <= steps; ++i) {
    road.samples.push_back(road.street.path->at(road.length * i / steps).position);
  }
  road.bounds = Region::around(road.samples);
}

// With as many of its samples as the eye can tell apart.
void stroke(const Viewport& view, const Road& road, ImU32 colour, float width) {
  const std::size_t last = road.samples.size() - 1;
  const double apart = road.length / static_cast<double>(last) * view.scale();
  const auto stride = static_cast<std::size_t>(std::clamp(7 / apart, 1.0, kMostSamples));
  ImDrawList& draw = view.draw();
  for (std::size_t i = 0; i < last; i += stride) draw.PathLineTo(view.to_screen(road.samples[i]));
  draw.PathLineTo(view.to_screen(road.end()));
  draw.PathStroke(colour, ImDrawFlags_None, width);
}

// On the camera's side of it.
void draw_marks(const Viewport& view, const Road& road, float width, bool is_numbered) {
  const double step = view.round_step(48);
  const Region seen = view.visible();
  for (double i = 1; i * step < road.length; ++i) {
    const PathPoint at = road.street.path->at(i * step);
    if (!seen.holds(at.position)) continue;
    const ImVec2 spot = view.to_screen(at.position);
    const ImVec2 right{static_cast<float>(-at.heading.y), static_cast<float>(at.heading.x)};
    view.draw().AddLine(spot + right * (width / 2), spot + right * (width / 2 + 5),
                        is_numbered ? ink::kText : ink::kDim);
    if (!is_numbered) continue;
    view.tag(spot + right * (width / 2 + 16) + ImVec2{0, 8}, short_number(i * step), ink::kDim);
  }
}

void draw_road(const Viewport& view, const Road& road, ImU32 colour, bool is_chosen) {
  const float width = std::clamp(static_cast<float>(kRoadWidth * view.scale()), 2.0F, 14.0F);
  const Path& path = *road.street.path;
  const double on_screen = road.length * view.scale();
  // Where the line runs on beyond its map.
  constexpr int kPieces = 16;
  const double spare = path.length() - road.length;
  for (int i = 0; i < kPieces && spare > 0.5 && on_screen > 30; ++i) {
    view.dashes(path.at(road.length + spare * i / kPieces).position,
                path.at(road.length + spare * (i + 1) / kPieces).position, colour);
  }
  stroke(view, road, width > 5 ? faded(colour, 0.3F) : colour, width);
  if (on_screen < 30) return;
  if (width > 5) stroke(view, road, colour, 2);
  const PathPoint end = path.at(road.length);
  view.arrowhead(view.to_screen(end.position), end.heading, colour, width + 5);
  if (is_chosen || view.scale() >= kLeastScaleForMarks) draw_marks(view, road, width, is_chosen);
}

void draw_name(const Viewport& view, const Road& road, bool is_lit, bool is_chosen) {
  const std::string& name = road.street.name;
  const ImVec2 middle = view.to_screen(road.street.path->at(road.length / 2).position);
  if (view.visible().holds(view.to_tiles(middle))) {
    const bool has_room = road.length * view.scale() > 7.0 * static_cast<double>(name.size()) + 20;
    if (has_room) note_spot("street " + name, middle);
    if (!has_room && !is_lit) return;
    // The chosen one's is clear of its nodes' buttons, which are on its left.
    const Point heading = road.street.path->at(road.length / 2).heading;
    const ImVec2 left{static_cast<float>(heading.y) * 70, static_cast<float>(-heading.x) * 44 + 8};
    view.tag(middle + (is_chosen ? left : ImVec2{0, -9}), name, is_lit ? ink::kText : ink::kRoad);
  }
}

void draw_ways(const Viewport& view, const World& world, const Road& road) {
  const std::optional<StreetId> id = world.find_street(road.street.name);
  if (!id) return;
  for (const Way& way : world.street(*id).ways) {
    if (world.object(way.object).street != *id) continue;  // it is the way back
    const ClassLook look = look_of(way.kind);
    const ImVec2 spot =
        view.to_screen(road.street.path->at(way.area.centre().x.to_double()).position);
    view.draw().AddCircleFilled(spot, 9, ink::kPanel);
    view.draw().AddCircle(spot, 9, look.colour, 0, 1.5F);
    view.symbol(spot, look.symbol, 14, look.colour);
  }
}

}  // namespace

void Roads::follow(const edit::Project& project) {
  if (std::exchange(revision_, project.revision()) == project.revision()) return;
  const std::span<const edit::PlanStreet> streets = project.streets();
  const auto has_name = [](const Road& road, const edit::PlanStreet& street) {
    return road.street.name == street.name;
  };
  if (!std::ranges::equal(roads_, streets, has_name)) {
    index_.clear();
    for (std::size_t i = 0; i < streets.size(); ++i) index_.emplace(streets[i].name, i);
  }
  roads_.resize(streets.size());
  for (std::size_t i = 0; i < streets.size(); ++i) {
    Road& road = roads_[i];
    const edit::MapPtr map = project.map(streets[i].name);
    const double length = map ? map->bounds().width : streets[i].path->length();
    const bool is_same = road.street.path == streets[i].path && road.length == length;
    if (road.street.line != streets[i].line || !is_same) road.street = streets[i];
    road.length = length;
    if (!is_same) sample(road);
  }
  for (Road& road : roads_) {
    const Road* next = find(road.street.next);
    road.has_next = next != nullptr;
    if (next != nullptr) road.next_start = next->start();
  }
}

const Road* Roads::find(std::string_view name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : &roads_[found->second];
}

const Road* Roads::under_pointer(const Viewport& view) const {
  const Road* nearest = nullptr;
  float least = kPickReach;
  for (const Road& road : roads_) {
    if (!road.bounds.grown(kPickReach / view.scale()).holds(view.pointer())) continue;
    for (std::size_t i = 1; i < road.samples.size(); ++i) {
      const float gap = distance_to_line(ImGui::GetMousePos(), view.to_screen(road.samples[i - 1]),
                                         view.to_screen(road.samples[i]));
      if (gap >= least) continue;
      least = gap;
      nearest = &road;
    }
  }
  return nearest;
}

void Roads::draw(const Studio& studio, const Road* hovered) const {
  const Viewport& view = studio.plan_view;
  const Region seen = view.visible().grown(60 / view.scale());
  std::vector<const Road*> shown;
  for (const Road& road : roads_) {
    if (seen.touches(road.bounds)) shown.push_back(&road);
  }
  const auto is_chosen = [&](const Road& road) {
    return studio.is_selected(edit::kPlan, road.street.ref().id);
  };
  for (const Road* road : shown) {
    ImU32 colour = road == hovered ? ink::kText : ink::kRoad;
    if (is_chosen(*road)) colour = ink::kAccent;
    draw_road(view, *road, colour, is_chosen(*road));
  }
  const World* world = studio.compiled().world.get();
  for (const Road* road : shown) {
    if (road->length * view.scale() >= 30) {
      if (road->has_next) {
        view.dashes(road->end(), road->next_start, ink::kGood, 1.5F);
        view.draw().AddCircle(view.to_screen(road->end()), 5, ink::kGood, 0, 2);
      }
      if (world != nullptr) draw_ways(view, *world, *road);
    }
    if (!studio.desk.overlays.names) continue;
    draw_name(view, *road, road == hovered || is_chosen(*road), is_chosen(*road));
  }
}

}  // namespace handfast::editor
