#include "client/editor/street/overlay_painter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "client/render/street/lamps.hpp"

namespace handfast::editor {
namespace {

constexpr ImU32 kMoverInk = rgb(0xE889B8);
constexpr double kLeastScaleForEdges = 4;
constexpr double kLeastScaleForMovers = 2;

void draw_edges(const Viewport& view, const Street& street,
                const std::vector<edit::Segment>& cancelled) {
  const Region seen = view.visible();
  for (const edit::Segment& edge : cancelled) {
    if (!seen.touches(Region::around(edge.from, edge.to))) continue;
    view.dashes(edge.from, edge.to, faded(ink::kFault, 0.6F));
  }
  for (const Edge& edge : street.edges) {
    const Point from = point_of(edge.from);
    const Point to = point_of(edge.to);
    if (!seen.touches(Region::around(from, to))) continue;
    const ImU32 colour = edge.one_way ? ink::kGood : ink::kText;
    view.line(from, to, colour, 2);
    // A tick on the side that it stops.
    const Point outward = point_of(edge.outward());
    const Point middle = (from + to) * 0.5;
    view.line(middle, middle + outward * (5 / view.scale() / length(outward)), colour);
  }
}

void draw_light(const Viewport& view, const World& world, const Street& street) {
  for (const Object& object : street.objects) {
    if (object.kind != ObjectClass::Dark) continue;
    view.fill(Region::of(object.area), faded(IM_COL32_BLACK, 0.55F));
  }
  for (const Object& object : street.objects) {
    if (!render::is_lamp(object)) continue;
    const render::Light light = render::light_of(world, object);
    const Point foot = point_of(object.area.foot());
    const Point centre{
        foot.x, foot.y - (light.centre.y - render::station_at(world, object.place()).origin.y)};
    if (!view.visible().grown(light.radius).holds(centre)) continue;
    const ImVec2 spot = view.to_screen(centre);
    const float radius = light.radius * static_cast<float>(view.scale());
    for (const float share : {1.0F, 0.7F, 0.4F}) {
      view.draw().AddCircleFilled(spot, radius * share, faded(ink::kWarning, 0.09F));
    }
    view.draw().AddCircle(spot, radius, faded(ink::kWarning, 0.45F));
  }
}

void draw_bridge(const Viewport& view, const edit::BridgeRange& bridge) {
  if (!view.visible().touches(Region::around(bridge.lowest))) return;
  for (std::size_t i = 0; i < std::min(bridge.at_rest.size(), bridge.lowest.size()); ++i) {
    view.line(bridge.at_rest[i], bridge.lowest[i], faded(kMoverInk, 0.5F));
    if (i > 0) view.dashes(bridge.lowest[i - 1], bridge.lowest[i], kMoverInk);
  }
  view.trace(bridge.at_rest, ink::kText, 2.5F);
}

// Draws the paths, and says how high and how far the best of them go.
void draw_flights(const Viewport& view, const std::vector<edit::Polyline>& paths, ImU32 colour,
                  const std::string& name) {
  std::optional<Point> peak;
  double ground = 0;
  for (const edit::Polyline& path : paths) {
    view.trace(path, faded(colour, 0.85F), 1.5F);
    for (const Point point : path) {
      if (peak && point.y >= peak->y) continue;
      peak = point;
      ground = path.front().y;
    }
    if (!path.empty()) view.draw().AddCircleFilled(view.to_screen(path.back()), 3, colour);
  }
  if (!peak) return;
  view.tag(view.to_screen(*peak) - ImVec2{0, 3},
           name + ": " + short_number(ground - peak->y) + " up", colour);
}

}  // namespace

void OverlayPainter::draw(Studio& studio) {
  const std::optional<StreetId> id = studio.compiled_street();
  if (!id) return;
  const Overlays& shown = studio.desk.overlays;
  const Subject subject{studio.compiled().world, *id, shown.edges};
  survey_.want(subject, [&] { return [subject] { return survey(subject); }; });
  if (!shown.reach) reach_.collect();

  // An infinite map's corner is not at 0, as a compiled street's is.
  Viewport view = studio.street_view;
  view.look_at(view.centre() - studio.origin());
  if (shown.light) draw_light(view, *subject.world, subject.world->street(*id));
  if (shown.reach) draw_reach(view, subject, !ImGui::IsAnyMouseDown());

  const std::optional<Subject>& surveyed = survey_.key();
  if (!surveyed || surveyed->world->street(surveyed->street).name != studio.street) return;
  if (shown.edges && view.scale() >= kLeastScaleForEdges) {
    draw_edges(view, surveyed->world->street(surveyed->street), survey_.value().cancelled);
  }
  if (shown.movers && view.scale() >= kLeastScaleForMovers) draw_movers(view, studio.tick());
  if (!shown.bridges) return;
  for (const edit::BridgeRange& bridge : survey_.value().bridges) draw_bridge(view, bridge);
}

Ticks OverlayPainter::longest_period() const {
  Ticks longest = 0;
  for (const edit::Mover& mover : survey_.value().movers) longest = std::max(longest, mover.period);
  return longest;
}

OverlayPainter::Survey OverlayPainter::survey(const Subject& subject) {
  const World& world = *subject.world;
  const Street& street = world.street(subject.street);
  Survey found{.movers = edit::movers_of(world, subject.street),
               .collisions = edit::collisions_of(world, subject.street)};
  if (subject.wants_edges) found.cancelled = edit::cancelled_edges(street);
  for (const Object& object : street.objects) {
    if (object.kind != ObjectClass::Bridge) continue;
    found.bridges.push_back(edit::range_of_bridge(world, object.id));
  }
  return found;
}

void OverlayPainter::draw_movers(const Viewport& view, Tick tick) const {
  constexpr double kLargestMover = 16;
  const World& world = *survey_.key()->world;
  const Region seen = view.visible().grown(kLargestMover);
  ImDrawList& draw = view.draw();
  for (const edit::Mover& mover : survey_.value().movers) {
    if (!seen.touches(Region::around(mover.path))) continue;
    // Its pieces overlap, so they are opaque to look like one shape. They lie under the tiles.
    draw.ChannelsSetCurrent(0);
    for (const edit::Polyline& piece : mover.swept) view.fill_convex(piece, rgb(0x352A48));
    draw.ChannelsSetCurrent(1);
    view.trace(mover.path, faded(kMoverInk, 0.5F));
    const Region now = region_of(edit::mover_at(world, mover.object, tick));
    view.fill(now, faded(kMoverInk, 0.55F));
    view.outline(now, kMoverInk);
  }
  for (const edit::Collision& collision : survey_.value().collisions) {
    const Region where = region_of(collision.where).grown(2 / view.scale());
    if (!seen.touches(where)) continue;
    view.fill(where, faded(ink::kFault, 0.35F));
    view.outline(where, ink::kFault, 2);
    const std::string other =
        collision.other == kNoEntity ? "the terrain" : world.object(collision.other).name;
    view.tag(view.to_screen({where.centre().x, where.max.y}) + ImVec2{0, 20},
             "⚠ hits " + other + " at " +
                 short_number(static_cast<double>(collision.tick) / kTicksPerSecond) + " s",
             ink::kFault);
  }
}

void OverlayPainter::draw_reach(const Viewport& view, Subject subject, bool follows_pointer) {
  if (view.is_hovered() && follows_pointer) reach_point_ = snapped(view.pointer(), 0.25);
  subject.point = reach_point_;
  reach_.want(subject, [&] {
    return [subject] { return edit::reach_from(*subject.world, subject.street, subject.point); };
  });
  draw_flights(view, reach_.value().throws, ink::kAccent, "Thrown");
  draw_flights(view, reach_.value().jumps, ink::kGood, "Alone");
}

}  // namespace handfast::editor
