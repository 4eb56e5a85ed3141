// stitch() and split(), of streets.hpp.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "common/authoring/edit/carry.hpp"
#include "common/authoring/edit/curves.hpp"
#include "common/authoring/edit/cutting.hpp"
#include "common/authoring/edit/names.hpp"
#include "common/authoring/edit/objects.hpp"
#include "common/authoring/edit/step.hpp"
#include "common/authoring/edit/street_parts.hpp"
#include "common/authoring/edit/tilesets.hpp"
#include "common/authoring/edit/written.hpp"
#include "common/authoring/plan_objects.hpp"
#include "common/authoring/text.hpp"
#include "common/level/limits.hpp"
#include "common/level/ways.hpp"

namespace handfast::edit {
namespace {

using authoring::quote;

// In tiles.
constexpr int kLeastOverlap = 4;
constexpr double kFar = 1e18;

void check_own_map(const Project& project, const PlanStreet& street) {
  need(project.need_map(street.name));
  if (shares_its_map(project, street)) {
    refuse(quote(street.name) + " shares its map with another street");
  }
}

// So that its cells are counted as the street's are.
void make_finite(Project& project, std::string_view street) {
  MapFile map = copy_of(project, street);
  if (map.head().infinite) need(map.reframe(map.bounds()));
  project.put(std::move(map));
}

struct Overlap {
  ObjectRef gate;
  int start = 0;  // the column of the first street at which the second begins
};

std::optional<Overlap> find_overlap(const Project& project, const PlanStreet& first,
                                    const PlanStreet& second) {
  for (const bool on_first : {true, false}) {
    const PlanStreet& home = on_first ? first : second;
    const PlanStreet& far = on_first ? second : first;
    for (const ItemPtr& gate : project.map(home.name)->items()) {
      if (gate->kind != ObjectClass::Gate || way_target(project, home.name, *gate) != far.name)
        continue;
      const double middle = gate->figure.bounds().middle().x;
      const double at = number_in(*gate, "at")
                            .value_or(nearest_on(project, far, home.path->at(middle).position).x);
      const double start = std::round(on_first ? middle - at : at - middle);
      const double shared = length_of(project, first) - start;
      if (start > 0 && shared > 0 && shared <= kLongestOverlap &&
          shared < length_of(project, second)) {
        return Overlap{{home.name, gate->id}, static_cast<int>(start)};
      }
    }
  }
  return std::nullopt;
}

// The point, if the plan were slid and turned so that `from` lay on `to`.
Point carried_along(Point point, PathPoint from, PathPoint to) {
  const Point offset = point - from.position;
  const Point right{-to.heading.y, to.heading.x};
  return to.position + to.heading * dot(offset, from.heading) + right * cross(from.heading, offset);
}

// Streets that meet keep their places. Otherwise the one that stays has the other brought to it.
std::vector<Point> joined_line(const Path& first, double joint, const Path& second,
                               double second_length, End stays) {
  constexpr double kMeeting = 4;  // tiles
  const PathPoint end = first.at(joint);
  PathPoint start = second.at(0);
  if (length(start.position - end.position) <= kMeeting) start.heading = end.heading;
  const auto curve = [&](double x) {
    if (x < joint) {
      const Point point = first.at(x).position;
      return stays == End::Start ? point : carried_along(point, end, start);
    }
    const Point point = second.at(x - joint).position;
    return stays == End::Start ? carried_along(point, start, end) : point;
  };
  std::vector<double> distances = distances_within(first, 0, joint);
  distances.pop_back();
  for (const double x : distances_within(second, 0, second_length)) distances.push_back(joint + x);
  return nodes_along(curve, std::move(distances));
}

void check_ends_are_free(const Project& project, const PlanStreet& first,
                         const PlanStreet& second) {
  if (first.name == second.name) refuse("a street cannot be stitched to itself");
  if (!first.next.empty() && first.next != second.name) {
    refuse(quote(first.name) + " already leads to " + quote(first.next));
  }
  const PlanStreet* before = street_before(project, second.name);
  if (before != nullptr && before->name != first.name) {
    refuse(quote(before->name) + " already leads to " + quote(second.name));
  }
}

bool is_terrain(const Item& item) {
  return item.kind ? spec_of(*item.kind).geometry == Geometry::Terrain
                   : item.drawn.class_name.empty();
}

// The columns that one part of a split street has, and those whose objects are its own.
struct Part {
  int from = 0;
  int to = 0;
  double own_from = 0;
  double own_to = 0;

  [[nodiscard]] bool owns(const Item& item) const {
    const double x = item.figure.bounds().middle().x;
    return x >= own_from && x < own_to;
  }
};

// Terrain that was drawn as objects is cut like tiles where it can be. The rest stays whole: in one
// part at a seam, across which it is felt, and in both where they overlap.
void keep_only(MapFile& map, const Part& part, bool has_overlap) {
  const double left = part.from > 0 ? part.from : -kFar;
  const double right = part.to < map.bounds().width ? part.to : kFar;
  for (const ItemPtr& item : map.items()) {
    const auto [min, max] = item->figure.bounds();
    const bool touches = is_terrain(*item) && min.x < right && max.x > left;
    if (const auto cut = touches ? terrain_between(*item, left, right) : std::nullopt) {
      if (*cut != item->figure) need(map.reshape_item(item->id, *cut));
    } else if (!part.owns(*item) && !(touches && has_overlap)) {
      map.remove_item(item->id);
    } else if (touches && item->kind &&
               std::max(left - min.x, max.x - right) >
                   (has_overlap ? kStreetMargin : kSeamOverhang)) {
      refuse("object " + std::to_string(item->id) + ", a " + item->drawn.class_name +
             ", cannot be cut in two there; split the street beside it");
    }
  }
  need(map.reframe({part.from, 0, part.to - part.from, map.bounds().height}));
}

// A district reaches on over seams, but not through a gate. So the street beyond a new gate is
// given the one that its start was in.
void continue_district(const Project& project, const PlanStreet& old, double cut, MapFile& tail) {
  const PlanStreet* street = &old;
  for (std::size_t seen = 0; street != nullptr && seen < project.streets().size(); ++seen) {
    const MapPtr map = need(project.need_map(street->name));
    ItemPtr last;
    for (const ItemPtr& item : map->items()) {
      const double x = item->figure.bounds().middle().x;
      if (item->kind != ObjectClass::District || (seen == 0 && x >= cut)) continue;
      if (!last || x >= last->figure.bounds().middle().x) last = item;
    }
    if (last) {
      tiled::Node node = carried(*last, *map, tail);
      erase(node, "name");
      erase_property(node, "checkpoint");
      const Point to_start{-last->figure.bounds().min.x, 1 - last->figure.bounds().max.y};
      need(tail.add_item(need(object_layer(tail, {})), std::move(node),
                         last->figure.moved(to_start)));
      return;
    }
    street = street_before(project, street->name);
  }
}

// Those ways and objects on the plan that name the street, and lie beyond the cut.
struct Beyond {
  std::vector<ObjectRef> ways;
  std::vector<ObjectRef> plan_objects;
};

Beyond find_beyond(const Project& project, const PlanStreet& street, double cut) {
  const auto x_of = [&](const ObjectRef& ref) {
    const ItemPtr item = project.item(ref);
    Point point = item->figure.bounds().middle();
    if (ref.map != kPlan) point = project.street(ref.map)->path->at(point.x).position;
    return nearest_on(project, street, point).x;
  };
  Beyond found{ways_into(project, street.name), plan_objects_on(project, street.name)};
  std::erase_if(found.ways, [&](const ObjectRef& ref) {
    return ref.map == street.name || number_in(*project.item(ref), "at").value_or(x_of(ref)) < cut;
  });
  std::erase_if(found.plan_objects, [&](const ObjectRef& ref) {
    return names_in(project, ref, "street").empty() || x_of(ref) < cut;
  });
  return found;
}

void add_gate(Project& project, const std::string& street, const std::string& to, int column,
              int overlap) {
  const MapPtr map = project.map(street);
  const double floor =
      floor_under(*map, {column + overlap / 2.0, 0}).value_or(map->bounds().height);
  const double height = authoring::size_of_way(ObjectClass::Gate).y;
  const Figure figure = Figure::box({static_cast<double>(column), floor - height},
                                    {static_cast<double>(overlap), height});
  need(place(project, street,
             {"gate",
              unused_name(project, to + "_gate"),
              figure,
              {{"to", to}, {"at", exact_text(overlap / 2.0)}}}));
}

}  // namespace

Result<> stitch(Project& project, std::string_view street, End end, std::string_view other) {
  return as_step(project, "Stitch", [&] {
    const PlanStreet kept = need_planned(project, street);
    const PlanStreet gone = need_planned(project, other);
    const bool appends = end == End::Finish;
    const PlanStreet& first = appends ? kept : gone;
    const PlanStreet& second = appends ? gone : kept;
    check_ends_are_free(project, first, second);
    for (const PlanStreet* each : {&kept, &gone}) {
      check_own_map(project, *each);
      make_finite(project, each->name);
    }
    const double rise = gone.height - kept.height;
    if (rise != std::round(rise) || std::abs(rise) > kMaxStreetHeight) {
      refuse("their heights must differ by a whole number of tiles, up to " +
             std::to_string(kMaxStreetHeight));
    }
    const auto overlap = find_overlap(project, first, second);
    if (overlap) need(remove_objects(project, {&overlap->gate, 1}));
    const int joint = overlap ? overlap->start : project.map(first.name)->bounds().width;
    const int second_length = project.map(second.name)->bounds().width;

    const CellBox mine = project.map(kept.name)->bounds();
    CellBox theirs = project.map(gone.name)->bounds();
    theirs.x = appends ? joint : -joint;
    theirs.y = mine.height - theirs.height - static_cast<int>(rise);
    const CellBox both = box_around(mine, theirs);
    const Cell at = theirs.corner() - both.corner();
    add_to(project, ways_into(project, gone.name), "at", at.x);
    add_to(project, plan_objects_on(project, gone.name), "y", at.y);
    resize_map(project, kept.name,
               {-both.x, -both.y, both.right() - mine.width, both.bottom() - mine.height},
               NewColumns::Empty);

    set_next(project, first.name, {});
    redirect_ways(project, gone.name, kept.name);
    if (appends || second.next == first.name) {
      set_next(project, kept.name, second.next == first.name ? std::string{} : second.next);
    }
    MapFile whole = copy_of(project, kept.name);
    MapFile part = copy_of(project, gone.name);
    pin_names(part, gone.name, [](const Item& /*item*/) { return true; });
    const ItemId first_new = whole.next_id();
    merge_map(whole, part, at);
    drop_street(project, need_planned(project, gone.name));
    for (ItemId id = first_new; id < whole.next_id(); ++id)
      avoid_taken_name(project, kept.name, whole, id);
    project.put(std::move(whole));
    set_line(project, kept.name,
             joined_line(*first.path, joint, *second.path, second_length,
                         appends ? End::Start : End::Finish));
  });
}

Result<> split(Project& project, std::string_view street, int column, std::string_view new_name,
               int overlap) {
  return as_step(project, "Split", [&] {
    const PlanStreet old = need_planned(project, street);
    const std::string name{new_name};
    check_own_map(project, old);
    check_new_street(project, name);
    if (overlap != 0 && (overlap < kLeastOverlap || overlap > kLongestOverlap)) {
      refuse("a gate's overlap must be from " + std::to_string(kLeastOverlap) + " to " +
             std::to_string(kLongestOverlap) + " tiles");
    }
    make_finite(project, old.name);
    MapFile first = copy_of(project, old.name);
    const int width = first.bounds().width;
    if (column < kMinStreetLength || column > width - kMinStreetLength - overlap) {
      refuse("each part must have " + std::to_string(kMinStreetLength) + " tiles of its own");
    }
    const auto file = old.file.parent_path() / (name + old.file.extension().string());
    if (need(project.load(file))) refuse(file.string() + " is already there");

    const double cut = column + overlap / 2.0;
    const Part head{0, column + overlap, -kFar, cut};
    const Part tail{column, width, cut, kFar};
    const Beyond beyond = find_beyond(project, old, cut);
    pin_names(first, old.name, [&](const Item& item) { return tail.owns(item); });
    MapFile second = first;
    second.set_file(file);
    keep_only(first, head, overlap > 0);
    keep_only(second, tail, overlap > 0);
    if (overlap > 0) continue_district(project, old, cut, second);
    project.put(std::move(first));
    project.put(std::move(second));

    set_line(project, old.name, stretch_of(*old.path, 0, head.to));
    add_line(project, name, stretch_of(*old.path, column, width), old.height, file);
    set_next(project, name, old.next);
    set_next(project, old.name, overlap > 0 ? std::string{} : name);
    if (overlap > 0) add_gate(project, old.name, name, column, overlap);
    add_to(project, beyond.ways, "at", -column);
    for (const ObjectRef& ref : beyond.ways) need(set_property(project, ref, "to", name));
    for (const ObjectRef& ref : beyond.plan_objects)
      need(set_property(project, ref, "street", name));
  });
}

}  // namespace handfast::edit
