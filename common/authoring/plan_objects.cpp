#include "common/authoring/plan_objects.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/authoring/atlas.hpp"
#include "common/authoring/figures.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/spawns.hpp"
#include "common/authoring/text.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "common/level/ways.hpp"

namespace handfast::authoring {
namespace {

constexpr double kAtJunction = 4;  // tiles: a way is this near to both of its streets

class Placer {
 public:
  Placer(const tiled::Map& plan, std::span<Street> streets, ObjectSources& sources,
         Findings& findings)
      : plan_{plan}, streets_{streets}, sources_{sources}, findings_{findings} {}

  void place_all(bool complete) {
    for (const tiled::Layer* layer : plan_.all_layers()) {
      for (const tiled::Object& drawn : layer->objects) names_.emplace(drawn.id, name_of(drawn));
    }
    for (const tiled::Layer* layer : plan_.all_layers()) {
      const Transform to_tiles =
          Transform::shift(layer->offset)
              .then(Transform::scale({1 / plan_.tile_size.x, 1 / plan_.tile_size.y}));
      for (const tiled::Object& drawn : layer->objects) {
        if (name_key(drawn.class_name) == kStreetClass || drawn.shape == tiled::Shape::Text)
          continue;
        const Source source = source_of(plan_, drawn);
        if (const auto kind = find_class(drawn.class_name)) {
          const auto placed = place(*kind, drawn, placement_of(drawn).then(to_tiles), source);
          // Its street may be one that was left out for a fault of its own.
          if (!placed && complete) findings_.fault(source, placed.error().message);
        } else if (trimmed(drawn.class_name).empty()) {
          findings_.warn(source, "objects with no class are left out");
        } else {
          warn_of_unknown_class(drawn.class_name, source, findings_);
        }
      }
    }
  }

 private:
  static std::string name_of(const tiled::Object& drawn) {
    const std::string name{trimmed(drawn.name)};
    return name.empty() ? "plan_" + std::to_string(drawn.id) : name;
  }

  Result<> place(ObjectClass kind, const tiled::Object& drawn, const Transform& to_plan,
                 const Source& source) {
    Object object = make_object(kind, name_of(drawn), {});
    if (const auto [first, is_new] = sources_.emplace(object.name, source); !is_new) {
      return fail("its name is already taken, at " + first->second.text());
    }
    std::vector<tiled::Value> values = drawn.properties;
    std::erase_if(values, [](const tiled::Value& value) {
      return name_key(value.name) == kStreetClass || name_key(value.name) == "y";
    });
    apply_own_values(object, values, names_, source, findings_);
    const auto to = street_named_in(drawn, "to");
    const auto named = street_named_in(drawn, kStreetClass);
    if (!to || !named) return fail((to ? named : to).error());
    if (is_way(kind)) object.set_text(Property::To, *to);

    const PlanPoint middle = to_plan(drawn.points.empty() ? drawn.size * 0.5 : drawn.points[0]);
    const auto home = find_home(object, *named, middle);
    if (!home) return fail(home.error());
    const auto figure = figure_on_street(kind, drawn, to_plan, *home);
    if (!figure) return fail(figure.error());
    return add(std::move(object), *figure, streets_[home->street]);
  }

  // By name or by reference. Empty if there is no such property.
  [[nodiscard]] Result<std::string> street_named_in(const tiled::Object& drawn,
                                                    std::string_view property) const {
    const tiled::Value* value = find_value(drawn.properties, property);
    if (value == nullptr) return std::string{};
    if (value->type != tiled::ValueType::Reference) return std::string{trimmed(value->text)};
    return names_in(*value, names_).map([](const std::vector<std::string>& names) {
      return names.empty() ? std::string{} : names.front();
    });
  }

  Result<Projection> find_home(const Object& object, const std::string& named, PlanPoint point) {
    if (!named.empty()) {
      std::vector<std::string_view> known;
      for (const Street& street : streets_) {
        if (street.name == named) return project_onto(streets_, known.size(), point, 0);
        known.emplace_back(street.name);
      }
      return fail("'street' is " + quote(named) + ", which is not a street" +
                  nearest_hint(named, known));
    }
    if (!atlas_) atlas_.emplace(streets_);
    std::vector<Projection> near = atlas_->streets_near(point, 0);
    std::erase_if(near, [&](const Projection& each) {
      return streets_[each.street].name == object.text(Property::To);
    });
    if (near.empty()) return fail("no street passes within 8 tiles of it; name one in 'street'");
    if (!is_way(object.kind)) return near.front();
    const double furthest = near.front().gap + kAtJunction;
    std::erase_if(near, [&](const Projection& each) { return each.gap > furthest; });
    return std::ranges::min(near, {}, [&](const Projection& each) {
      return rank_as_home(object, streets_[each.street], each.x);
    });
  }

  // The y of the foot of something that reaches `aside` to either side of x.
  static Result<double> foot_at(ObjectClass kind, const tiled::Object& drawn, const Street& street,
                                double x, double aside) {
    const tiled::Value* given = find_value(drawn.properties, "y");
    if (given != nullptr && !trimmed(given->text).empty()) {
      if (const auto y = parse_number(given->text)) return *y;
      return fail("'y' is " + quote(given->text) + ", and must be a number");
    }
    if (kind == ObjectClass::Drop) return street.size.y.to_double();
    // A mouth stands over its gap, level with the floor beside it.
    for (const double offset : {0.0, -aside - 0.5, aside + 0.5}) {
      if (kind == ObjectClass::Alley && offset == 0) continue;
      if (const auto floor = highest_floor(street.blocks, x + offset)) return *floor;
    }
    return fail(quote(street.name) + " has no floor at x = " + number_text(std::round(x)) +
                "; give it a 'y'");
  }

  // What the designer would have drawn on the street's own map, in tiles.
  [[nodiscard]] Result<tiled::Object> figure_on_street(ObjectClass kind, const tiled::Object& drawn,
                                                       const Transform& to_plan,
                                                       const Projection& home) const {
    const Street& street = streets_[home.street];
    tiled::Object figure{.shape = drawn.shape};
    for (const Point point : drawn.points) {
      const double x = project_onto(streets_, home.street, to_plan(point), 0).x;
      const auto y = foot_at(kind, drawn, street, x, 0);
      if (!y) return fail(y.error());
      figure.points.push_back({x, *y});
    }
    if (!figure.points.empty()) return figure;

    figure.size = {drawn.size.x / plan_.tile_size.x, drawn.size.y / plan_.tile_size.y};
    if (figure.size == Point{}) figure.size = size_of_way(kind);
    double left = home.x - figure.size.x / 2;
    if (is_way(kind)) left = std::round(left);  // to match the columns of a gap
    const auto y = foot_at(kind, drawn, street, left + figure.size.x / 2, figure.size.x / 2);
    if (!y) return fail(y.error());
    figure.position = {left, *y - figure.size.y};
    return figure;
  }

  static Result<> add(Object object, const tiled::Object& figure, Street& street) {
    const Transform to_street = Transform::shift(figure.position);
    if (spec_of(object.kind).geometry != Geometry::Terrain) {
      if (street.objects.size() >= kMaxObjectsPerStreet) return fail("its street is full");
      return shape_object(object, figure, to_street)
          .and_then([&] { return check_object(object, street.size); })
          .map([&] { street.objects.push_back(std::move(object)); });
    }
    const auto blocks = blocks_of(object, figure, to_street);
    if (!blocks) return fail(blocks.error());
    for (const Block& block : *blocks) {
      if (auto sound = check_block(block, street.size); !sound) return sound;
      street.blocks.push_back(block);
    }
    return {};
  }

  const tiled::Map& plan_;
  std::span<Street> streets_;
  ObjectSources& sources_;
  Findings& findings_;
  NamesById names_;
  std::optional<Atlas> atlas_;
};

}  // namespace

Point size_of_way(ObjectClass kind) {
  if (kind == ObjectClass::Alley) return {3, 4};
  if (kind == ObjectClass::Gate) return {12, 8};
  return kind == ObjectClass::Drop ? Point{6, 1} : Point{};
}

double rank_as_home(const Object& way, const Street& street, double x) {
  const double left = street.size.x.to_double() - x;
  if (way.kind == ObjectClass::Drop) return -street.base_height.to_double();
  if (way.kind == ObjectClass::Gate) return way.whole(Property::Side) == 0 ? left : x;
  return -std::min({x, left, Atlas::kReach});
}

void place_plan_objects(const tiled::Map& plan, std::span<Street> streets, ObjectSources& sources,
                        bool complete, Findings& findings) {
  Placer{plan, streets, sources, findings}.place_all(complete);
}

}  // namespace handfast::authoring
