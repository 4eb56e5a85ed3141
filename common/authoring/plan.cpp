#include "common/authoring/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/endings.hpp"
#include "common/authoring/transform.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::authoring {
namespace {

// In tiles.
constexpr double kFarMove = 4;
constexpr double kVisibleGap = 0.25;
constexpr double kRoomToTurn = 2;  // between a seam and the first node that is kept after it

constexpr std::array<std::string_view, 3> kStreetProperties{"map", "height", "next"};

bool is_street(const tiled::Object& drawn) { return name_key(drawn.class_name) == kStreetClass; }

Result<> read_properties(PlannedStreet& street, const tiled::Map& plan, const tiled::Object& drawn,
                         const NamesById& names) {
  const auto given = [&](std::string_view name) {
    const tiled::Value* value = find_value(drawn.properties, name);
    return value == nullptr || trimmed(value->text).empty() ? nullptr : value;
  };
  street.map_file = map_file_of(plan.file, drawn);
  if (const tiled::Value* height = given("height")) {
    const auto tiles = parse_number(height->text);
    if (!tiles || std::abs(*tiles) > kMaxBaseHeight) {
      return fail("'height' is " + quote(height->text) + ", and must be a number within " +
                  std::to_string(kMaxBaseHeight) + " of 0");
    }
    street.base_height = Fixed::nearest(*tiles);
  }
  if (const tiled::Value* next = find_value(drawn.properties, "next")) {
    const auto named = names_in(*next, names);
    if (!named) return fail(named.error());
    if (named->size() > 1) return fail("'next' names more than one street");
    if (!named->empty()) street.next_name = named->front();
  }
  return {};
}

Result<PathSpec> read_path(const tiled::Map& plan, const tiled::Layer& layer,
                           const tiled::Object& drawn) {
  if (drawn.shape != tiled::Shape::Polyline || drawn.points.size() < 2) {
    return fail("a street must be a polyline");
  }
  const Transform to_tiles =
      placement_of(drawn)
          .then(Transform::shift(layer.offset))
          .then(Transform::scale({1 / plan.tile_size.x, 1 / plan.tile_size.y}));
  PathSpec path;
  for (const Point point : drawn.points) path.nodes.push_back(to_tiles(point));
  return check_path(path).map([&] { return path; });
}

void warn_of_unknown_properties(const tiled::Object& drawn, const Source& source,
                                Findings& findings) {
  for (const tiled::Value& value : drawn.properties) {
    if (std::ranges::count(kStreetProperties, name_key(value.name)) > 0) continue;
    findings.warn(source, "the class 'street' has no property " + quote(value.name) +
                              nearest_hint(value.name, kStreetProperties));
  }
}

NamesById street_names(const tiled::Map& plan) {
  NamesById names;
  for (const tiled::Layer* layer : plan.all_layers()) {
    for (const tiled::Object& drawn : layer->objects) {
      if (is_street(drawn)) names.emplace(drawn.id, trimmed(drawn.name));
    }
  }
  return names;
}

void drop_bad_seams(std::vector<PlannedStreet>& streets, Findings& findings) {
  std::vector<std::string_view> names;
  names.reserve(streets.size());
  for (const PlannedStreet& street : streets) names.emplace_back(street.name);
  std::set<std::string> led_to;
  for (PlannedStreet& street : streets) {
    const std::string& next = street.next_name;
    std::string cause;
    if (next.empty()) continue;
    if (next == street.name) {
      cause = "a street cannot lead to itself";
    } else if (std::ranges::find(names, next) == names.end()) {
      cause = "'next' is " + quote(next) + ", which is not a street" + nearest_hint(next, names);
    } else if (!led_to.insert(next).second) {
      cause = "another street already leads to " + quote(next);
    } else {
      continue;
    }
    findings.fault(street.source, cause);
    street.next_name.clear();
  }
}

PathPoint end_of(const Street& street) { return street.path.at(street.size.x.to_double()); }

}  // namespace

std::filesystem::path map_file_of(const std::filesystem::path& plan, const tiled::Object& line) {
  const tiled::Value* given = find_value(line.properties, "map");
  if (given != nullptr && !trimmed(given->text).empty()) return tiled::find_file(plan, given->text);
  const std::string name{trimmed(line.name)};
  for (const std::string_view ending : tiled::kMapEndings) {
    auto file = tiled::find_file(plan, name + std::string{ending});
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) return file;
  }
  return tiled::resolve_path(plan, name + std::string{tiled::kMapEndings.front()});
}

bool is_plan(const tiled::Map& map) {
  return name_key(map.file.stem().string()) == "plan" || !street_names(map).empty();
}

std::vector<PlannedStreet> read_plan(const tiled::Map& plan, Findings& findings) {
  const NamesById names = street_names(plan);
  std::set<std::string> taken;
  std::vector<PlannedStreet> streets;
  for (const tiled::Layer* layer : plan.all_layers()) {
    for (const tiled::Object& drawn : layer->objects) {
      PlannedStreet street{.name = std::string{trimmed(drawn.name)},
                           .source = source_of(plan, drawn)};
      const auto require = [&](const auto& result) {
        if (!result) findings.fault(street.source, result.error().message);
        return result.has_value();
      };
      if (!is_street(drawn)) continue;
      if (!taken.insert(street.name).second && !street.name.empty()) {
        findings.fault(street.source, "another street has the same name");
      } else if (streets.size() == kMaxStreets) {
        findings.fault({plan.file.string()},
                       "it has more than " + std::to_string(kMaxStreets) + " streets");
      } else if (require(check_name(street.name))) {
        warn_of_unknown_properties(drawn, street.source, findings);
        require(read_properties(street, plan, drawn, names));
        if (const auto path = read_path(plan, *layer, drawn); require(path)) street.path = *path;
        streets.push_back(std::move(street));
      }
    }
  }
  drop_bad_seams(streets, findings);
  return streets;
}

std::vector<std::optional<std::size_t>> next_indices(std::span<const Street> streets) {
  std::map<std::string_view, std::size_t> index_of;
  for (std::size_t i = 0; i < streets.size(); ++i) index_of[streets[i].name] = i;
  std::vector<std::optional<std::size_t>> next(streets.size());
  for (std::size_t i = 0; i < streets.size(); ++i) {
    const auto found = index_of.find(streets[i].next_name);
    if (found != index_of.end()) next[i] = found->second;
  }
  return next;
}

// The nodes that the new start has overtaken are left out, or the path would double back.
Path started_along(const Path& drawn, std::span<const PathPoint> lead_in) {
  const std::vector<PlanPoint>& nodes = drawn.spec().nodes;
  const double overtaken = drawn.project(lead_in.back().position) + kRoomToTurn;
  PathSpec fitted{.start_heading = lead_in.front().heading};
  for (const PathPoint& point : lead_in) fitted.nodes.push_back(point.position);
  double along = 0;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    along += length(nodes[i] - nodes[i - 1]);
    if (along > overtaken) fitted.nodes.push_back(nodes[i]);
  }
  return Path{std::move(fitted)};
}

void fit_paths(std::span<Street> streets, std::span<const Source> sources, Findings& findings) {
  const auto next = next_indices(streets);
  std::vector<bool> follows(streets.size());
  for (const auto& index : next) {
    if (index) follows[*index] = true;
  }
  std::vector<bool> fitted(streets.size());
  const auto fit_chain = [&](std::size_t first) {
    fitted[first] = true;
    std::size_t from = first;
    for (auto to = next[from]; to; from = *to, to = next[from]) {
      const PathPoint seam = end_of(streets[from]);
      const double gap = length(streets[*to].path.at(0).position - seam.position);
      const std::string apart = quote(streets[from].name) + " ends " +
                                number_text(std::round(gap * 10) / 10) + " tiles from its start";
      if (*to == first) {
        if (gap > kVisibleGap) findings.warn(sources[first], apart + ", so the ring shows a gap");
        return;
      }
      if (gap > kFarMove) findings.warn(sources[*to], apart + ", which is moved there");
      streets[*to].path = started_along(streets[*to].path, {&seam, 1});
      fitted[*to] = true;
    }
  };
  for (std::size_t i = 0; i < streets.size(); ++i) {
    if (!follows[i]) fit_chain(i);
  }
  // What is left is rings, each of which begins at its first street on the plan.
  for (std::size_t i = 0; i < streets.size(); ++i) {
    if (!fitted[i]) fit_chain(i);
  }
}

}  // namespace handfast::authoring
