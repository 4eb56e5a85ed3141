#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "common/level/art.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "common/level/media.hpp"
#include "common/level/pack.hpp"
#include "common/math/shapes.hpp"
#include "tests/unit/level/media_files.hpp"
#include "tests/unit/senseless/nonsense.hpp"

namespace handfast::test {
namespace {

constexpr Fixed kHair = Fixed::from_raw(1);
constexpr Fixed kMargin = Fixed::from_int(kStreetMargin);

class Maker {
 public:
  explicit Maker(Random& random) : random_{random} {}

  World world() {
    streets_.resize(static_cast<std::size_t>(random_.between(1, 4)));
    for (std::size_t id = 0; id < streets_.size(); ++id) {
      streets_[id] = bare_street("street " + std::to_string(id));
    }
    streets_[0].objects.push_back(make_object(ObjectClass::Checkpoint, "start", {}));
    for (Street& street : streets_) furnish(street);
    for (Street& street : streets_) {
      for (Object& object : street.objects) wire(object);
    }
    // Most of what ties things together is refused, so each tie is tried by itself.
    for (Street& street : streets_) {
      street.next_name = any_of(streets_).name;
      if (!assemble()) street.next_name.clear();
    }
    for (const Object& tie : ties_) {
      Street& street = any_of(streets_);
      street.objects.push_back(tie);
      if (!assemble()) street.objects.pop_back();
    }
    return read_pack(write_pack(assemble().value())).value();
  }

 private:
  [[nodiscard]] Result<World> assemble() const { return World::assemble("w", streets_, media_); }

  template <typename T>
  T& any_of(std::vector<T>& all) {
    return all[random_.next() % all.size()];
  }

  template <typename T>
  T one_of(std::initializer_list<T> all) {
    return all.begin()[random_.next() % all.size()];
  }

  std::int32_t within(std::int32_t least, std::int32_t most) {
    return one_of({least, most, random_.between(least, most)});
  }

  Fixed along(Fixed side) {
    if (random_.percent(15)) return one_of({-kMargin, Fixed{}, side, side + kMargin});
    return Fixed::ratio(random_.between(0, 4 * std::min(side.floor(), 24)), 4);
  }

  Vec2 point_in(const Street& street) { return {along(street.size.x), along(street.size.y)}; }

  Box box_in(const Street& street) {
    const auto side = [&] { return one_of({kHair, 0.5_fx, 1_fx, 2_fx, 3_fx, 8_fx, 40_fx}); };
    const Vec2 corner = point_in(street);
    return {corner, corner + Vec2{side(), side()}};
  }

  PlanPoint plan_point(PlanPoint middle) {
    const double spread = one_of({0.0, 1e-5, 3.0, 60.0, 2.0 * kMaxPlanCoordinate});
    const auto near = [&](double at) {
      return std::clamp<double>(at + spread * (random_.unit() - 0.5), -kMaxPlanCoordinate,
                                kMaxPlanCoordinate);
    };
    return {near(middle.x), near(middle.y)};
  }

  Street bare_street(std::string name) {
    PathSpec path{.closed = random_.percent(30)};
    const PlanPoint middle = plan_point({});
    for (int nodes = random_.between(0, 5); nodes > 0; --nodes) {
      path.nodes.push_back(plan_point(middle));
    }
    if (random_.percent(30)) path.start_heading = plan_point({});
    if (random_.percent(30)) path.end_heading = plan_point({});
    return {.name = std::move(name),
            .size = {one_of({8_fx, 8.01_fx, 30_fx, 60_fx}), one_of({1_fx, 12_fx, 20_fx, 1000_fx})},
            .path = Path{std::move(path)},
            .base_height = one_of({0_fx, 0_fx, 0_fx, -3_fx, 4000_fx, -4000_fx})};
  }

  Surface surface() { return {static_cast<Material>(random_.between(0, 3)), random_.percent(50)}; }

  // Edges need have nothing to do with blocks.
  void add_terrain(Street& street) {
    for (int count = 0; count < 8; ++count) {
      const auto kind = static_cast<ShapeKind>(random_.between(0, 7));
      const SolidSides sides{.top = random_.percent(80)};
      const Block block{make_shape(kind, box_in(street), sides), surface(),
                        one_of<std::uint8_t>({0, 0, 0, kMaxDamage})};
      if (check_block(block, street.size)) street.blocks.push_back(block);
      const Vec2 from = point_in(street);
      const Vec2 to = random_.percent(50) ? Vec2{from.x + 4_fx, from.y} : point_in(street);
      if (from == to || to.x > street.size.x + kMargin) continue;
      street.edges.push_back({from, to, surface(), random_.percent(30)});
    }
  }

  void add_art(Street& street) {
    const std::string header = png_header(4, 4);
    const Bytes image{header.begin(), header.end()};
    const std::string name = media_name(image, MediaKind::Png);
    media_[name] = std::make_shared<const Bytes>(image);
    const auto any = [&] { return Fixed::from_raw(within(INT32_MIN, INT32_MAX)); };
    const auto side = [&] { return random_.percent(30) ? Vec2{any(), any()} : point_in(street); };
    Art art{{{name}}};
    for (std::uint32_t decal = 0; decal < 6; ++decal) {
      art.decals.push_back({side(), side(), side(), {0, 0, 0, 4, 4}});
      if (random_.percent(50)) art.worn.push_back({decal, any_of(street.objects).name});
    }
    street.art = std::make_shared<const Art>(std::move(art));
  }

  void add_points(Object& object, Geometry geometry) {
    const Vec2 first = object.area.min;
    if (geometry == Geometry::Span) {
      object.points = {first, first + Vec2{one_of({2_fx, 9_fx, 32_fx}), one_of({0_fx, 31_fx})}};
    } else if (geometry == Geometry::Track) {
      object.spacing = one_of({kMinTrackSpacing, 0.5_fx, 500_fx});
      object.points = {first};
      for (int count = random_.between(1, 4); count > 0; --count) {
        const Fixed stride = std::min(object.spacing, 3_fx) * random_.between(-1, 1);
        object.points.push_back(object.points.back() + one_of<Vec2>({{stride, {}}, {{}, stride}}));
      }
    }
  }

  std::string text_for(Property key) {
    if (key == Property::To) return any_of(streets_).name;
    if (key == Property::Subject) return one_of<std::string>({"", "start"});
    if (key == Property::PartResponses) return one_of<std::string>({"", "ignore", "weak point"});
    return one_of<std::string>({"", " ", "{move}{{}{", "橋", std::string(kMaxTextValueBytes, 'W')});
  }

  Object object_of(const ClassSpec& spec, const Street& street) {
    Object object = make_object(spec.kind, "object " + std::to_string(++named_), box_in(street));
    add_points(object, spec.geometry);
    for (const PropertySpec& property : spec.properties) {
      if (is_single_number(property.type) && random_.percent(70)) {
        object.set(property.key, within(property.least, property.most));
      } else if (property.type == PropertyType::Text) {
        object.set_text(property.key, text_for(property.key));
      } else if (property.key == Property::At) {
        object.set_numbers(property.key, {object.area.centre().x});
      } else if (property.type == PropertyType::Numbers && random_.percent(20)) {
        std::vector<Fixed> numbers(one_of<std::size_t>({1, 2, 4}));
        for (Fixed& number : numbers) number.raw = within(property.least, property.most);
        object.set_numbers(property.key, std::move(numbers));
      }
    }
    return object;
  }

  void furnish(Street& street) {
    add_terrain(street);
    for (int count = 0; count < 60; ++count) {
      const ClassSpec& spec = object_classes()[random_.next() % kObjectClassCount];
      Object object = object_of(spec, street);
      if (!check_object(object, street.size)) continue;
      if (spec.is_switch) switches_.push_back(object.name);
      if (spec.kind == ObjectClass::Flag) flags_.push_back(object.name);
      if (spec.kind == ObjectClass::Platform) add_siding_for(object);
      const bool is_tie = !object.text(Property::To).empty() || spec.kind == ObjectClass::Siding ||
                          spec.kind == ObjectClass::District;
      (is_tie ? ties_ : street.objects).push_back(std::move(object));
    }
    add_art(street);
  }

  void add_siding_for(const Object& platform) {
    Object siding = make_object(ObjectClass::Siding, platform.name + "'s siding", platform.area);
    siding.points = {platform.points.back(), platform.points.back() + Vec2{kHair, {}}};
    siding.spacing = platform.spacing;
    siding.set(Property::Inverted, random_.between(0, 1));
    ties_.push_back(std::move(siding));
  }

  // Loops included.
  void wire(Object& object) {
    for (const PropertySpec& port : spec_of(object.kind).properties) {
      std::vector<std::string>& sources = port.key == Property::Raises ? flags_ : switches_;
      if (port.type != PropertyType::Wires || sources.empty()) continue;
      while (random_.percent(35)) object.wires.push_back({port.key, any_of(sources)});
    }
  }

  Random& random_;
  std::vector<Street> streets_;
  Media media_;
  std::vector<Object> ties_;
  std::vector<std::string> switches_;
  std::vector<std::string> flags_;
  int named_ = 0;
};

}  // namespace

World senseless_world(Random& random) { return Maker{random}.world(); }

}  // namespace handfast::test
