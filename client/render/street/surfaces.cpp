#include "client/render/street/surfaces.hpp"

#include "client/render/budget.hpp"
#include "client/render/dice.hpp"

namespace handfast::render {
namespace {

constexpr float kLipFront = Slab{}.front;
constexpr Colour kGrass = rgb(0x74AE8C);
constexpr Colour kSand = rgb(0xE6C795);
constexpr Colour kIce = rgb(0x9CCBFF);

// Its outer side is to the left of the way that it runs.
struct Line {
  vec2 from{};
  vec2 to{};

  [[nodiscard]] vec2 at(float share) const { return mix(from, to, share); }
  [[nodiscard]] vec2 way() const { return normalize(to - from); }
  [[nodiscard]] vec2 outward() const { return {-way().y, way().x}; }

  // Visits the middles of equal parts, each about `spacing` long.
  void every(float spacing, auto&& visit) const {
    const int count = std::max(1, static_cast<int>(std::lround(distance(from, to) / spacing)));
    for (int i = 0; i < count; ++i) {
      visit(at((static_cast<float>(i) + 0.5F) / static_cast<float>(count)));
    }
  }

  // Visits parts no more than `longest` long.
  void in_slices(auto&& visit, float longest = 1) const {
    const float count = std::max(1.0F, std::ceil(distance(from, to) / longest));
    for (int i = 0; static_cast<float>(i) < count; ++i) {
      visit(at(static_cast<float>(i) / count), at(static_cast<float>(i + 1) / count));
    }
  }
};

std::optional<Line> part_within(const Edge& edge, Stretch stretch) {
  const Line line{upright(edge.from), upright(edge.to)};
  const float width = line.to.x - line.from.x;
  if (width == 0) {
    // A wall belongs with the masonry behind it.
    const bool ours = line.from != line.to && stretch.holds(line.from.x - line.outward().x / 100);
    return ours ? std::optional{line} : std::nullopt;
  }
  const vec2 shares = clamp((vec2{stretch.from, stretch.to} - line.from.x) / width, 0.0F, 1.0F);
  if (std::abs((shares.x - shares.y) * width) < 0.001F) return std::nullopt;
  return Line{line.at(std::min(shares.x, shares.y)), line.at(std::max(shares.x, shares.y))};
}

bool is_floor(const Line& line) { return line.outward().y > 0.4F; }

void model_ivy(const Modeller& model, vec2 root, float width, Dice& dice) {
  const float length = dice.between(1.2F, 2.4F);
  for (int leaf = 0; leaf < 110; ++leaf) {
    const float drop = std::pow(dice.between(0, 1), 1.9F);
    const vec3 place{root.x + dice.either_way(width / 2) * (1 - 0.8F * drop),
                     root.y - kLipThickness - 0.1F - drop * length,
                     kLipFront + dice.between(0, 0.08F)};
    const bool blossom = dice.percent(32);
    const float tone = dice.between(0, 1);
    const float size = blossom ? 0.075F : 0.125F;
    model.at(place)
        .rolled(dice.either_way(1))
        .painted(blossom ? mix(rgb(0xB05C9C), rgb(0xF096BC), tone)
                         : mix(rgb(0x16304E), rgb(0x2C5868), tone))
        .face({{0, -size * 1.2F, 0}, {size * 0.8F, 0, 0}, {0, size, 0}, {-size * 0.8F, 0, 0}});
  }
}

void model_grass(const Modeller& model, const Line& floor, const Slab& slab, Dice& dice) {
  floor.every(0.09F, [&](vec2 point) {
    const Modeller blade = model.painted(mix(rgb(0x35705E), kGrass, dice.between(0, 1)));
    blade.at({point, dice.between(kStreetBack, slab.front)})
        .sheet({{-0.05F, 0, 0},
                {0.05F, 0, 0},
                {dice.either_way(0.12F), dice.between(0.15F, 0.4F), 0}});
    blade.at({point, slab.front + 0.03F})
        .face({{0.08F, 0.02F, 0}, {-0.08F, 0.02F, 0}, {0, -dice.between(0.04F, 0.17F), 0}});
  });
}

void model_sand(const Modeller& model, const Line& floor, const Slab& slab, Dice& dice) {
  const Modeller sand = model.painted(kSand);
  floor.every(0.7F, [&](vec2 point) {
    sand.at({point, dice.between(kStreetBack + 0.3F, -0.5F)})
        .scaled({0.55F, dice.between(0.1F, 0.24F), 0.35F})
        .ball({}, 1, 8);
    sand.at({point, slab.front + 0.01F})
        .scaled({dice.between(0.3F, 0.5F), dice.between(0.28F, 0.45F), 1})
        .rolled(kPi)
        .painted(slab.lip, Finish::Lip)
        .pane({2, 1}, 6);
  });
}

void model_ice(const Modeller& model, const Line& floor, const Slab& slab, Dice& dice) {
  floor.every(0.24F, [&](vec2 point) {
    model.at({point - vec2{0, slab.thickness}, slab.front})
        .painted(mix(kIce, palette::kLip, dice.between(0, 0.6F)), Finish::Glowing)
        .face({{0.1F, 0, 0}, {-0.1F, 0, 0}, {0, -dice.between(0.15F, 0.85F), 0}});
  });
  const vec3 way{floor.way(), 0};
  floor.every(1.3F, [&](vec2 point) {
    const vec3 glint = way * dice.between(0.05F, 0.2F);
    const vec3 slant = way * 0.3F + vec3{0, 0, -0.9F};
    model.at({point + vec2{0, 0.04F}, 0})
        .painted(palette::kLip, Finish::Glowing)
        .face({-slant, glint - slant, glint + slant, slant});
  });
}

// How far the lip juts beyond one end of a floor: not at all where another floor carries on.
vec2 overhang(const Street& street, const Edge& floor, vec2 end, float side) {
  const Vec2 corner = side < 0 ? floor.from : floor.to;
  bool carries_on = distance(upright(corner), end) > 0.01F ||
                    (corner.x <= Fixed{} && street.at_start) ||
                    (corner.x >= street.size.x && street.at_end);
  street.edge_grid.for_each_near({corner, corner}, [&](std::uint32_t index) {
    const Edge& other = street.edges[index];
    if (other.from.x < other.to.x && (side < 0 ? other.to : other.from) == corner)
      carries_on = true;
  });
  return {carries_on ? 0 : 0.08F * side, 0};
}

void model_floor(const Modeller& model, const Street& street, const Line& floor, const Edge& edge,
                 Stretch stretch, Dice& dice) {
  Slab slab = slab_of(edge.surface.material, floor.from + overhang(street, edge, floor.from, -1),
                      floor.to + overhang(street, edge, floor.to, 1));
  if (edge.one_way) {
    slab.thickness = 0.16F;
    slab.front = 0.7F;
  }
  if (stretch.sketch) slab.slice = 4;
  model_slab(model, slab);
  if (!stretch.fine) return;
  switch (edge.surface.material) {
    case Material::Stone: break;
    case Material::Grass: model_grass(model, floor, slab, dice); break;
    case Material::Sand: model_sand(model, floor, slab, dice); break;
    case Material::Ice: model_ice(model, floor, slab, dice); break;
  }
  if (edge.one_way) {
    model_ironwork(model, slab);
    return;
  }

  const Modeller dentil = model.painted(mix(palette::kWall, palette::kInk, 0.8F));
  const vec3 half{floor.way() * 0.13F, 0};
  floor.every(0.5F, [&](vec2 point) {
    dentil.at({point.x, point.y - kLipThickness, kStreetFront + 0.06F})
        .face({-half - kUp * 0.13F, half - kUp * 0.13F, half, -half});
  });
  const float width = floor.to.x - floor.from.x;
  if (floor.from.y != floor.to.y || width < 2 || edge.surface.material == Material::Ice) return;
  floor.every(5, [&](vec2 point) {
    if (dice.percent(50)) model_ivy(model, point, std::min(width - 0.3F, 2.2F), dice);
  });
}

// Jutting stones, which a runner can slide down and kick off.
void model_rough_stones(const Modeller& model, const Line& wall, Dice& dice) {
  const vec2 way = wall.way();
  wall.every(0.5F, [&](vec2 point) {
    const float jut = dice.between(0.02F, 0.11F);
    const float length = dice.between(0.3F, 0.65F);
    model.at({point, 0})
        .rolled(std::atan2(way.y, way.x))
        .painted(mix(palette::kOutcrop, palette::kLilac, dice.between(0, 0.45F)))
        .box({-0.2F, -length, kStreetBack}, {0.2F, jut, kStreetFront + 0.03F + jut});
  });
}

// Bars with barbs that point the way in which it lets a runner through.
void model_grille(const Modeller& model, const Line& line) {
  const Modeller iron = model.painted(palette::kIron);
  for (const float depth : {-1.2F, -0.5F, 0.2F, 0.8F}) {
    line.in_slices([&](vec2 from, vec2 to) { iron.rod({from, depth}, {to, depth}, 0.05F); });
  }
  const vec3 way{line.way() * 0.17F, 0};
  const vec3 out{line.outward() * 0.2F, 0};
  line.every(0.5F, [&](vec2 point) {
    iron.rod({point, -1.2F}, {point, 0.8F}, 0.035F);
    model.at({point, 0.87F})
        .painted(palette::kLilac)
        .sheet({-way - out / 2.0F, way - out / 2.0F, out});
  });
}

void model_wall(const Modeller& model, const Line& wall, float slice) {
  const Modeller masonry = model.painted(kWallInShade, Finish::Masonry);
  wall.in_slices(
      [&](vec2 from, vec2 to) {
        masonry.face(
            {{from, kStreetFront}, {to, kStreetFront}, {to, kStreetBack}, {from, kStreetBack}});
      },
      slice);
}

bool contains(const Polygon& shape, vec2 point) {
  constexpr Vec2 kSpeck{0.01_fx, 0.01_fx};
  const Vec2 place{Fixed::nearest(point.x), Fixed::nearest(-point.y)};
  return overlaps(shape, {place, place + kSpeck});
}

// A spike, and a loop of the bramble that it grows from.
void model_thorn(const Modeller& model, vec3 middle, Dice& dice) {
  const float length = dice.between(0.65F, 0.9F);
  const Modeller thorn = model.at(middle).rolled(dice.either_way(0.45F)).at({0, -0.42F, 0});
  const Modeller bramble = thorn.painted(rgb(0x3A1640));
  bramble.lathe({{0.13F, 0}, {0.07F, length / 2}}, 4);
  thorn.painted(palette::kDanger, Finish::Glowing).lathe({{0.07F, length / 2}, {0, length}}, 4);
  bramble.turned(dice.either_way(0.7F))
      .tube({{-0.3F, -0.1F, 0}, {-0.2F, 0.2F, 0}, {0.1F, 0.28F, 0}, {0.32F, -0.1F, 0}},
            vec2{0.045F}, 3);
}

}  // namespace

Slab slab_of(Material material, vec2 from, vec2 to) {
  constexpr std::array kPavings{palette::kPaving, kGrass, kSand, kIce};
  Slab slab{from, to};
  slab.paving = kPavings[static_cast<std::size_t>(material)];
  if (material == Material::Sand || material == Material::Ice)
    slab.lip = mix(slab.paving, slab.lip, 0.55F);
  return slab;
}

void model_ironwork(const Modeller& model, const Slab& slab) {
  const Line top{slab.from, slab.to};
  const vec2 below{0, -slab.thickness};
  // Without a dark body, the lip would be lost against a white wall.
  model_slab(model, {slab.from + below, slab.to + below, 0.13F, slab.front - 0.03F,
                     slab.back + 0.03F, palette::kIron, palette::kIron});
  const vec3 way{top.way() * 0.25F, 0};
  top.every(0.5F, [&](vec2 point) {
    const vec3 under{point.x, point.y - slab.thickness - 0.08F, slab.front - 0.05F};
    model.painted(palette::kIron)
        .tube({under - way, under - kUp * 0.22F, under + way}, vec2{0.035F}, 4);
  });
}

void model_slab(const Modeller& model, const Slab& slab) {
  // A hair proud of the masonry, whose top edge would otherwise show through.
  const Modeller raised = model.at({0, 0.01F, 0});
  const Modeller paving = raised.painted(slab.paving, Finish::Paving);
  const Modeller lip = raised.painted(slab.lip, Finish::Lip);
  const Modeller underside = raised.painted(mix(palette::kWall, slab.paving, 0.3F));
  const vec3 down{0, -slab.thickness, 0};
  const auto side = [&](vec3 left, vec3 right) {
    lip.face({left + down, right + down, right, left});
  };
  Line{slab.from, slab.to}.in_slices(
      [&](vec2 from, vec2 to) {
        const vec3 near_left{from, slab.front};
        const vec3 near_right{to, slab.front};
        const vec3 far_right{to, slab.back};
        const vec3 far_left{from, slab.back};
        paving.face({near_left, near_right, far_right, far_left});
        underside.face({far_left + down, far_right + down, near_right + down, near_left + down});
        side(near_left, near_right);
        side(far_right, far_left);
      },
      slab.slice);
  side({slab.from, slab.back}, {slab.from, slab.front});
  side({slab.to, slab.front}, {slab.to, slab.back});
}

void model_beam(const Modeller& model, vec3 min, vec3 max) {
  Line{min, {max.x, min.y}}.in_slices([&](vec2 from, vec2 to) {
    model.box({from.x, min.y, min.z}, {to.x, max.y, max.z});
  });
}

void model_edges(Mesh& mesh, const Street& street, Stretch stretch) {
  const Modeller model{mesh};
  for (const std::uint32_t index :
       indices_near(street.edge_grid, street, {stretch.from - 1, stretch.to + 1})) {
    if (is_full(mesh)) return;
    const Edge& edge = street.edges[index];
    const bool rests_on_viaduct =
        !edge.one_way && edge.from.y >= street.size.y && edge.to.y >= street.size.y;
    const std::optional<Line> line = part_within(edge, stretch);
    if (!line || rests_on_viaduct) continue;

    Dice dice{index, std::lround(stretch.from), street.size.x.raw};
    if (is_floor(*line)) {
      model_floor(model, street, *line, edge, stretch, dice);
    } else if (edge.one_way) {
      model_grille(model, *line);
    } else {
      model_wall(model, *line, stretch.sketch ? 4 : 1);
      if (stretch.fine && edge.surface.rough && line->outward().y > -0.4F)
        model_rough_stones(model, *line, dice);
    }
  }
}

void model_hazards(Mesh& mesh, const Street& street, Stretch stretch) {
  const Modeller model{mesh};
  for (const std::uint32_t index : indices_near(street.block_grid, street, stretch)) {
    if (is_full(mesh)) return;
    const Block& block = street.blocks[index];
    if (block.damage == 0 || !stretch.fine) continue;
    const Box box = bounds_of(block.shape);
    const vec2 low = upright({box.min.x, box.max.y});
    const vec2 high = upright({box.max.x, box.min.y});
    const float middle = (low.y + high.y) / 2;
    Dice dice{index};
    // A solid hazard hides its inside, so its thorns grow on its face.
    const vec2 depths =
        block.shape.is_closed() ? vec2{kStreetFront} : vec2{-1, kStreetFront - 0.1F};
    Line{{low.x, middle}, {high.x, middle}}.every(0.13F, [&](vec2 column) {
      if (!stretch.holds(column.x)) return;
      const float spacing = std::max(0.45F, (high.y - low.y) / 24);
      Line{{column.x, low.y}, {column.x, high.y}}.every(spacing, [&](vec2 root) {
        root.y -= dice.between(0, 0.12F);
        if (!contains(block.shape, root)) return;
        model_thorn(model, {root, dice.between(depths.x, depths.y)}, dice);
      });
    });
  }
}

}  // namespace handfast::render
