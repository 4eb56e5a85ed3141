#include "client/render/street/masonry.hpp"

#include <optional>

#include "client/render/budget.hpp"
#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kHair = 0.002F;
constexpr float kArchSpan = 5.2F;
constexpr float kHalfPier = 0.7F;
constexpr float kEndPier = 0.6F;
constexpr float kAboveCrown = 1.2F;
// An arch stays under every floor this near, or it would look like a way through a wall.
constexpr int kArchClearance = 3;
constexpr int kSketchStrip = 4;  // tiles

// Blocks, over all the strips of a stretch. A heap of them makes as many strips.
constexpr std::size_t kMostSearched = 2'000'000;

Box column_of(const Street& street, Stretch stretch) {
  return {{Fixed::nearest(stretch.from), Fixed{}}, {Fixed::nearest(stretch.to), street.size.y}};
}

int arch_stones(Stretch stretch) { return stretch.sketch ? 3 : 11; }

// Solid from bottom to top across a strip. Each has its height at the left and at the right.
struct Run {
  vec2 bottom{};
  vec2 top{};
};

// No corner may lie inside the strip.
std::optional<Run> run_through(const Polygon& shape, Stretch strip) {
  const float middle = (strip.from + strip.to) / 2;
  std::optional<Run> run;
  for (std::size_t i = 0; i < shape.count; ++i) {
    const vec2 start = upright(shape.edge_start(i));
    const vec2 end = upright(shape.edge_end(i));
    if ((start.x < middle) == (end.x < middle)) continue;
    const float slope = (end.y - start.y) / (end.x - start.x);
    if (!run) run.emplace();
    (start.x < end.x ? run->top : run->bottom) =
        start.y + (vec2{strip.from, strip.to} - start.x) * slope;
  }
  return run;
}

// From the bottom up, with blocks that touch made one.
std::vector<Run> runs_in(const Street& street, Stretch strip) {
  std::vector<Run> runs;
  for (const std::uint32_t index : indices_near(street.block_grid, street, strip)) {
    const Polygon& shape = street.blocks[index].shape;
    if (!shape.is_closed()) continue;
    if (const std::optional<Run> run = run_through(shape, strip)) runs.push_back(*run);
  }
  std::ranges::sort(runs, {}, [](const Run& run) { return run.bottom.x + run.bottom.y; });

  std::vector<Run> merged;
  for (const Run& run : runs) {
    if (!merged.empty() && all(lessThan(run.bottom, merged.back().top + kHair))) {
      merged.back().top = max(merged.back().top, run.top);
    } else {
      merged.push_back(run);
    }
  }
  return merged;
}

float map_bottom(const Street& street) { return -street.size.y.to_float(); }

bool is_grounded(const Street& street, const Run& run) {
  return std::max(run.bottom.x, run.bottom.y) < map_bottom(street) + kHair;
}

// Where a pier at x ends.
float foot_at(const Street& street, const Viaduct& viaduct, float x) {
  constexpr float kCorbel = 2.5F;  // below the spring of any arch
  const bool overpasses =
      std::ranges::any_of(viaduct.overpasses, [&](Stretch part) { return part.holds(x); });
  return map_bottom(street) - (overpasses ? kCorbel : kViaductDrop);
}

// The top of what stands on the map's bottom edge at x.
std::optional<float> ground_at(const Street& street, float x) {
  const std::vector<Run> runs = runs_in(street, {x - kHair, x + kHair});
  if (runs.empty() || !is_grounded(street, runs.front())) return std::nullopt;
  return runs.front().top.x;
}

std::optional<float> lowest_ground_in_column(const Street& street, int column) {
  std::optional<float> lowest;
  for (const float across : {0.02F, 0.5F, 0.98F}) {
    const std::optional<float> ground = ground_at(street, static_cast<float>(column) + across);
    if (!ground) return std::nullopt;
    lowest = std::min(*ground, lowest.value_or(*ground));
  }
  return lowest;
}

// `grounds` are the heights of unbroken ground, a column each from `first_column` on.
void add_arcade(std::vector<Arch>& arches, int first_column, std::span<const float> grounds) {
  const float length = static_cast<float>(grounds.size()) - 2 * kEndPier;
  const int count = static_cast<int>(std::lround(length / kArchSpan));
  for (int i = 0; i < count; ++i) {
    const float span = length / static_cast<float>(count);
    const float middle = kEndPier + span * (static_cast<float>(i) + 0.5F);
    const float radius = std::min(span, kArchSpan) / 2 - kHalfPier;
    const int from = std::max(0, static_cast<int>(middle - radius) - kArchClearance);
    const int to = std::min(static_cast<int>(grounds.size()),
                            static_cast<int>(middle + radius) + kArchClearance + 1);
    const float crown = std::ranges::min(grounds.subspan(from, to - from)) - kAboveCrown;
    arches.push_back({{static_cast<float>(first_column) + middle, crown - radius}, radius});
  }
}

vec2 on_arch(const Arch& arch, int joint, int stones, float beyond = 0) {
  return arch.centre + unit(kPi * (1 - static_cast<float>(joint) / static_cast<float>(stones))) *
                           (arch.radius + beyond);
}

float soffit_height(const Arch& arch, float x) {
  const float across = x - arch.centre.x;
  return arch.centre.y + std::sqrt(std::max(0.0F, arch.radius * arch.radius - across * across));
}

// It faces along the street if `side` is 1, and back if it is -1.
void model_pier_side(const Modeller& model, vec2 top, float bottom, float side) {
  const vec2 depths = side > 0 ? vec2{kStreetFront, kStreetBack} : vec2{kStreetBack, kStreetFront};
  model_upright(
      model,
      {{{top.x, bottom, depths.x}, {top.x, bottom, depths.y}, {top, depths.y}, {top, depths.x}}},
      bottom + 0.8F * kViaductDrop);
}

// `feet` are the heights at which its left and right piers end.
void model_arch(const Modeller& model, const Arch& arch, vec2 feet, Stretch stretch) {
  const int stones = arch_stones(stretch);
  constexpr float kRing = 0.42F;
  constexpr float kProud = kStreetFront + 0.04F;
  const Modeller inside = model.painted(kWallInShade, Finish::Masonry);
  const vec2 left = on_arch(arch, 0, stones);
  const vec2 right = on_arch(arch, stones, stones);
  model_pier_side(inside, left, feet.x, 1);
  model_pier_side(inside, right, feet.y, -1);

  Dice dice{0, std::lround(arch.centre.x)};
  for (int stone = 0; stone < stones; ++stone) {
    const vec2 start = on_arch(arch, stone, stones);
    const vec2 end = on_arch(arch, stone + 1, stones);
    inside.face(
        {{end, kStreetFront}, {start, kStreetFront}, {start, kStreetBack}, {end, kStreetBack}});
    if (!stretch.fine) continue;
    const vec2 joint = normalize(end - start) * 0.018F;
    model.painted(mix(palette::kWall, rgb(0x5C68B4), dice.between(0.25F, 0.55F)), Finish::Stone)
        .face({{start + joint, kProud},
               {end - joint, kProud},
               {on_arch(arch, stone + 1, stones, kRing) - joint, kProud},
               {on_arch(arch, stone, stones, kRing) + joint, kProud}});
  }
}

// Where strips must end: at every tile, so that they can bend, and at every corner.
std::vector<float> strip_borders(const Street& street, std::span<const Arch> arches,
                                 Stretch stretch) {
  std::vector<float> borders{stretch.to};
  const auto add = [&](float x) {
    if (stretch.holds(x)) borders.push_back(x);
  };
  for (int x = static_cast<int>(stretch.from); static_cast<float>(x) < stretch.to; ++x) {
    if (!stretch.sketch || x % kSketchStrip == 0) add(static_cast<float>(x));
  }
  for (const std::uint32_t index : indices_near(street.block_grid, street, stretch)) {
    const Polygon& shape = street.blocks[index].shape;
    for (std::size_t i = 0; i < shape.count; ++i) add(shape.corners[i].x.to_float());
  }
  if (stretch.sketch) add(stretch.from);
  const int stones = arch_stones(stretch);
  for (const Arch& arch : arches) {
    for (int joint = 0; joint <= stones; ++joint) add(on_arch(arch, joint, stones).x);
  }
  std::ranges::sort(borders);
  borders.erase(std::unique(borders.begin(), borders.end()), borders.end());
  return borders;
}

// Carries a grounded run down to an arch, or on into the mist.
void found(const Modeller& side, const Street& street, const Viaduct& viaduct, Stretch strip,
           Run& run) {
  const std::span<const Arch> arches = viaduct.arches;
  const float middle = (strip.from + strip.to) / 2;
  const auto arch = std::ranges::find_if(
      arches, [&](const Arch& each) { return std::abs(middle - each.centre.x) < each.radius; });
  if (arch != arches.end()) {
    run.bottom = {soffit_height(*arch, strip.from), soffit_height(*arch, strip.to)};
    return;
  }
  const float top = map_bottom(street);
  const float bottom = foot_at(street, viaduct, middle);
  run.bottom = vec2{bottom};
  if (!ground_at(street, strip.from - 0.01F) ||
      foot_at(street, viaduct, strip.from - 0.01F) > bottom) {
    model_pier_side(side, {strip.from, top}, bottom, -1);
  }
  if (!ground_at(street, strip.to + 0.01F) || foot_at(street, viaduct, strip.to + 0.01F) > bottom) {
    model_pier_side(side, {strip.to, top}, bottom, 1);
  }
  if (bottom > top - kViaductDrop) {
    side.face({{strip.from, bottom, kStreetBack},
               {strip.to, bottom, kStreetBack},
               {strip.to, bottom, kStreetFront},
               {strip.from, bottom, kStreetFront}});
  }
}

}  // namespace

std::vector<std::uint32_t> indices_near(const Grid& grid, const Street& street, Stretch stretch) {
  std::vector<std::uint32_t> indices;
  grid.for_each_near(column_of(street, stretch),
                     [&](std::uint32_t index) { indices.push_back(index); });
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

void model_upright(const Modeller& model, std::array<vec3, 4> corners, float plain_below) {
  constexpr float kCourse = 2;
  auto& [left, right, top_right, top_left] = corners;
  const float lowest = std::max({left.y, right.y, plain_below});
  for (auto course = static_cast<int>(std::floor(lowest / kCourse)) + 1;; ++course) {
    const float cut = static_cast<float>(course) * kCourse;
    if (cut >= std::min(top_left.y, top_right.y)) break;
    model.face({left, right, {right.x, cut, right.z}, {left.x, cut, left.z}});
    left.y = right.y = cut;
  }
  model.face(corners);
}

std::vector<Arch> plan_arches(const Street& street) {
  std::vector<Arch> arches;
  std::vector<float> grounds;
  const int columns = street.size.x.floor();
  for (int column = 0; column <= columns; ++column) {
    const auto ground = column < columns ? lowest_ground_in_column(street, column) : std::nullopt;
    if (ground) {
      grounds.push_back(*ground);
    } else {
      add_arcade(arches, column - static_cast<int>(grounds.size()), grounds);
      grounds.clear();
    }
  }
  return arches;
}

void model_masonry(Mesh& mesh, const Street& street, const Viaduct& viaduct, Stretch stretch) {
  const Modeller model{mesh};
  const Modeller wall = model.painted(palette::kWall, Finish::Masonry);
  const Modeller side = model.painted(kWallInShade, Finish::Masonry);
  const std::vector<float> borders = strip_borders(street, viaduct.arches, stretch);
  std::size_t searched = 0;
  for (std::size_t i = 1; i < borders.size() && searched < kMostSearched && !is_full(mesh); ++i) {
    const Stretch strip{borders[i - 1], borders[i]};
    street.block_grid.for_each_near(column_of(street, strip), [&](std::uint32_t) { ++searched; });
    for (Run run : runs_in(street, strip)) {
      if (is_grounded(street, run)) found(side, street, viaduct, strip, run);
      const vec2 low_left{strip.from, run.bottom.x};
      const vec2 low_right{strip.to, run.bottom.y};
      const vec2 high_right{strip.to, run.top.y};
      const vec2 high_left{strip.from, run.top.x};
      model_upright(wall,
                    {{{low_left, kStreetFront},
                      {low_right, kStreetFront},
                      {high_right, kStreetFront},
                      {high_left, kStreetFront}}},
                    stretch.fine ? map_bottom(street) : 0);
      wall.face({{high_left, kStreetBack},
                 {high_right, kStreetBack},
                 {low_right, kStreetBack},
                 {low_left, kStreetBack}});
    }
  }
  for (const Arch& arch : viaduct.arches) {
    if (!stretch.holds(arch.centre.x)) continue;
    const vec2 feet{foot_at(street, viaduct, arch.centre.x - arch.radius - 0.01F),
                    foot_at(street, viaduct, arch.centre.x + arch.radius + 0.01F)};
    model_arch(model, arch, feet, stretch);
  }
}

}  // namespace handfast::render
