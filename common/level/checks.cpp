#include "common/level/checks.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "common/level/limits.hpp"

namespace handfast {
namespace {

using std::to_string;

// Takes the first character off the text. Nothing if it is not well-formed UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  constexpr std::array<char32_t, 5> kLeastOfLength{0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<std::uint8_t>(text.front());
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t bytes = std::max<std::size_t>(ones, 1);
  if (ones == 1 || ones > 4 || bytes > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> ones);
  for (const char byte : text.substr(1, bytes - 1)) {
    const auto bits = static_cast<std::uint8_t>(byte);
    if (bits >> 6U != 0b10) return std::nullopt;
    code = code << 6U | (bits & 0x3FU);
  }
  text.remove_prefix(bytes);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kLeastOfLength[bytes] || code > 0x10FFFF || surrogate) return std::nullopt;
  return code;
}

bool is_plain_text(std::string_view text) {
  while (!text.empty()) {
    const auto code = take_character(text);
    if (!code || *code < 0x20 || (*code >= 0x7F && *code < 0xA0)) return false;
  }
  return true;
}

Result<> check_count(std::uint64_t count, std::uint64_t most, const char* what) {
  if (count <= most) return {};
  return fail("it has " + to_string(count) + " " + what + ", and the limit is " + to_string(most));
}

Result<> check_near(std::span<const Vec2> points, Vec2 street_size) {
  constexpr Fixed kMargin = Fixed::from_int(kStreetMargin);
  const Box allowed = grown({{}, street_size}, {kMargin, kMargin});
  if (std::ranges::all_of(points, [&](Vec2 point) { return touches(allowed, {point, point}); })) {
    return {};
  }
  return fail("it lies more than " + to_string(kStreetMargin) + " tiles outside its map");
}

Result<> check_surface(Surface surface) {
  if (surface.material > Material::Ice) return fail("its material is unknown");
  return {};
}

Result<> check_edge(const Edge& edge, Vec2 street_size) {
  if (edge.from == edge.to) return fail("it has no length");
  if (auto near = check_near(std::array{edge.from, edge.to}, street_size); !near) return near;
  return check_surface(edge.surface);
}

Result<> check_values(const Object& object, const ClassSpec& spec) {
  auto unclaimed = object.values;
  for (const PropertySpec& property : spec.properties) {
    if (!is_single_number(property.type)) continue;
    const std::int32_t value = object.whole(property.key);
    if (value < property.least || value > property.most) {
      return fail("its '" + std::string{property.name} + "' is out of range");
    }
    unclaimed[static_cast<std::size_t>(property.key)] = 0;
  }
  if (unclaimed != decltype(unclaimed){}) return fail("it has a property of another class");
  return {};
}

Result<> check_texts(const Object& object, const ClassSpec& spec) {
  for (const auto& [key, text] : object.texts) {
    const auto property = std::ranges::find(spec.properties, key, &PropertySpec::key);
    if (property == spec.properties.end() ||
        (property->type != PropertyType::Text && property->type != PropertyType::File)) {
      return fail("it has a text that its class does not take");
    }
    if (text.size() > kMaxTextValueBytes || !is_plain_text(text)) {
      return fail("its '" + std::string{property->name} + "' must be one line of at most " +
                  to_string(kMaxTextValueBytes) + " bytes of UTF-8");
    }
  }
  return {};
}

Result<> check_lists(const Object& object, const ClassSpec& spec) {
  for (const auto& [key, numbers] : object.lists) {
    const auto property = std::ranges::find(spec.properties, key, &PropertySpec::key);
    if (property == spec.properties.end() || property->type != PropertyType::Numbers) {
      return fail("it has a list that its class does not take");
    }
    const auto fits = [&](Fixed n) { return n.raw >= property->least && n.raw <= property->most; };
    if (!std::ranges::all_of(numbers, fits)) {
      return fail("its '" + std::string{property->name} + "' is out of range");
    }
    if (auto few = check_count(numbers.size(), kMaxListNumbers, "numbers in a list"); !few) {
      return few;
    }
  }
  return {};
}

Result<> check_wires(const Object& object, const ClassSpec& spec) {
  for (const Wire& wire : object.wires) {
    const auto port = std::ranges::find(spec.properties, wire.port, &PropertySpec::key);
    if (port == spec.properties.end() || port->type != PropertyType::Wires) {
      return fail("it has a wire that its class does not take");
    }
    if (auto named = check_name(wire.source_name); !named) return named;
  }
  return check_count(object.wires.size(), kMaxWiresPerObject, "wires");
}

Result<> check_area(const Object& object) {
  const Vec2 size = object.area.size();
  const auto [shorter, longer] = std::minmax(size.x, size.y);
  if (object.kind == ObjectClass::Crate && (shorter < kMinCrateSide || longer > kMaxCrateSide)) {
    return fail("a crate's sides must be from 0.5 to 8 tiles");
  }
  if (shorter == Fixed{}) return fail("it must be a rectangle with a width and a height");
  return {};
}

Result<> check_span(std::span<const Vec2> points) {
  if (points.size() != 2) return fail("it must be a line with two points");
  const Vec2 reach = points[1] - points[0];
  if (reach.x < Fixed::from_int(kMinSpan) || !is_within(reach, Fixed::from_int(kMaxSpan))) {
    return fail("its right end must be from " + to_string(kMinSpan) + " to " + to_string(kMaxSpan) +
                " tiles beyond its left end");
  }
  return {};
}

Result<> check_track(std::span<const Vec2> points, Fixed spacing) {
  if (points.size() < 2 || spacing < kMinTrackSpacing) return fail("its track has no length");
  if (spacing.to_double() * static_cast<double>(points.size() - 1) > kMaxTrackLength) {
    return fail("its track is longer than " + to_string(kMaxTrackLength) + " tiles");
  }
  const auto leaps = [&](Vec2 a, Vec2 b) { return !is_within(b - a, spacing + spacing / 16); };
  if (std::ranges::adjacent_find(points, leaps) != points.end()) {
    return fail("its track's points lie further apart than its spacing");
  }
  return {};
}

Result<> check_geometry(const Object& object, Geometry geometry) {
  const Vec2 size = object.area.size();
  if (size.x < Fixed{} || size.y < Fixed{}) return fail("its size is negative");
  if (geometry == Geometry::Span) return check_span(object.points);
  if (geometry == Geometry::Track) return check_track(object.points, object.spacing);
  if (geometry == Geometry::Terrain) return fail("it is terrain, which must be compiled to blocks");
  if (!object.points.empty()) return fail("its class takes no points");
  return geometry == Geometry::Area ? check_area(object) : Result<>{};
}

Result<> check_overhang(const Street& street, Fixed first, Fixed last) {
  const Fixed margin = Fixed::from_int(kSeamOverhang);
  for (const Box& box : bounds_of(street.blocks)) {
    if (box.min.x >= first - margin && box.max.x <= last + margin) continue;
    return fail("street '" + street.name + "' has terrain more than " + to_string(kSeamOverhang) +
                " tiles past its seam");
  }
  return {};
}

Result<> check_outline(const Street& street) {
  for (const Result<>& checked :
       {check_street_size(street.size.x.to_double(), street.size.y.to_double()),
        street.next_name.empty() ? Result<>{} : check_name(street.next_name),
        check_path(street.path.spec()),
        check_count(street.blocks.size(), kMaxBlocksPerStreet, "blocks"),
        check_count(street.edges.size(), kMaxEdgesPerStreet, "edges"),
        check_count(street.objects.size(), kMaxObjectsPerStreet, "objects")}) {
    if (!checked) return checked;
  }
  if (std::abs(street.base_height.to_double()) > kMaxBaseHeight) {
    return fail("its base height is more than " + to_string(kMaxBaseHeight) + " tiles from 0");
  }
  return {};
}

Result<> check_street(const Street& street) {
  if (auto sound = check_outline(street); !sound) return sound;
  for (const Block& block : street.blocks) {
    if (auto sound = check_block(block, street.size); !sound) {
      return fail("a block: " + sound.error().message);
    }
  }
  for (const Edge& edge : street.edges) {
    if (auto sound = check_edge(edge, street.size); !sound) {
      return fail("an edge: " + sound.error().message);
    }
  }
  for (const Object& object : street.objects) {
    if (auto named = check_name(object.name); !named) return named;
    if (auto sound = check_object(object, street.size); !sound) {
      return fail("'" + object.name + "': " + sound.error().message);
    }
  }
  return {};
}

Result<> check_totals(std::span<const Street> streets) {
  std::uint64_t area = 0;
  std::uint64_t entries = 0;
  std::uint64_t objects = 0;
  std::uint64_t nodes = 0;
  for (const Street& street : streets) {
    area += static_cast<std::uint64_t>(street.size.x.floor()) * street.size.y.floor();
    entries += Grid::entries_for(street.size, bounds_of(street.blocks));
    entries += Grid::entries_for(street.size, bounds_of(street.edges));
    objects += street.objects.size();
    nodes += street.path.spec().nodes.size();
  }
  for (const Result<>& checked : {check_count(streets.size(), kMaxStreets, "streets"),
                                  check_count(area, kMaxWorldArea, "tiles"),
                                  check_count(entries, kMaxWorldGridEntries, "grid entries"),
                                  check_count(objects, kMaxWorldObjects, "objects"),
                                  check_count(nodes, kMaxWorldPathNodes, "path nodes")}) {
    if (!checked) return fail("the world is too large: " + checked.error().message);
  }
  return {};
}

}  // namespace

Result<> check_name(std::string_view name) {
  if (name.empty() || name.size() > kMaxNameBytes) {
    return fail("a name must be from 1 to " + to_string(kMaxNameBytes) + " bytes long");
  }
  if (!is_plain_text(name)) return fail("a name must be UTF-8 text with no control characters");
  return {};
}

Result<> check_street_size(double length, double height) {
  if (length < kMinStreetLength || length > kMaxStreetLength) {
    return fail("a street must be from " + to_string(kMinStreetLength) + " to " +
                to_string(kMaxStreetLength) + " tiles long, not " +
                to_string(std::llround(length)));
  }
  if (height < 1 || height > kMaxStreetHeight) {
    return fail("a street must be from 1 to " + to_string(kMaxStreetHeight) + " tiles high, not " +
                to_string(std::llround(height)));
  }
  return {};
}

Result<> check_path(const PathSpec& path) {
  const auto on_plan = [](PlanPoint point) {
    return std::abs(point.x) <= kMaxPlanCoordinate && std::abs(point.y) <= kMaxPlanCoordinate;
  };
  if (!std::ranges::all_of(path.nodes, on_plan) ||
      !on_plan(path.start_heading.value_or(PlanPoint{})) ||
      !on_plan(path.end_heading.value_or(PlanPoint{}))) {
    return fail("its path leaves the plan");
  }
  return check_count(path.nodes.size(), kMaxNodesPerPath, "path nodes");
}

Result<> check_block(const Block& block, Vec2 street_size) {
  const Polygon& shape = block.shape;
  if (shape.count > Polygon::kMaxCorners || shape.solid_edges >> shape.count != 0) {
    return fail("it has too many edges");
  }
  if (auto near = check_near({shape.corners.data(), shape.count}, street_size); !near) return near;
  if (!is_convex_and_clockwise(shape)) return fail("it has no size, or is not convex");
  if (block.damage > kMaxDamage) return fail("its damage is out of range");
  return check_surface(block.surface);
}

Result<> check_object(const Object& object, Vec2 street_size) {
  if (static_cast<std::size_t>(object.kind) >= kObjectClassCount) {
    return fail("its class is unknown");
  }
  const ClassSpec& spec = spec_of(object.kind);
  return check_name(object.name)
      .and_then([&] {
        return check_near({{object.area.min, object.area.max}}, street_size);
      })
      .and_then([&] { return check_near(object.points, street_size); })
      .and_then([&] { return check_geometry(object, spec.geometry); })
      .and_then([&] { return check_values(object, spec); })
      .and_then([&] { return check_texts(object, spec); })
      .and_then([&] { return check_lists(object, spec); })
      .and_then([&] { return spec.check == nullptr ? Result<>{} : spec.check(object); })
      .and_then([&] { return check_wires(object, spec); });
}

Result<> check_seam(const Street& street, const Street& next) {
  const Fixed drop = street.shift_to(next).y;
  if (drop >= next.size.y || -drop >= street.size.y) {
    return fail("street '" + street.name + "' ends wholly above or below '" + next.name + "'");
  }
  const Fixed margin = Fixed::from_int(kStreetMargin);
  return check_overhang(street, -margin, street.size.x).and_then([&] {
    return check_overhang(next, {}, next.size.x + margin);
  });
}

Result<> check_streets(std::span<const Street> streets) {
  for (const Street& street : streets) {
    if (auto named = check_name(street.name); !named) return named;
    if (auto sound = check_street(street); !sound) {
      return fail("street '" + street.name + "': " + sound.error().message);
    }
  }
  return check_totals(streets);
}

}  // namespace handfast
