#include "tests/kit/scene_world.hpp"

#include "common/authoring/terrain.hpp"
#include "common/math/shapes.hpp"

namespace handfast {
namespace {

// So that the two streets of a seam differ in height.
constexpr Fixed kExtraSky = 3_fx;

Box tile_at(std::size_t column, std::size_t row) {
  const Vec2 corner{Fixed::from_int(static_cast<std::int64_t>(column)),
                    Fixed::from_int(static_cast<std::int64_t>(row))};
  return {corner, corner + Vec2{1_fx, 1_fx}};
}

std::optional<Block> block_for(char letter, Box tile) {
  switch (letter) {
    case '#': return Block{polygon_of(tile)};
    case 'g': return Block{polygon_of(tile), {Material::Grass}};
    case 's': return Block{polygon_of(tile), {Material::Sand}};
    case 'i': return Block{polygon_of(tile), {Material::Ice}};
    case 'R': return Block{polygon_of(tile), {.rough = true}};
    case 'O': return Block{make_shape(ShapeKind::Circle, tile)};
    case '/': return Block{make_shape(ShapeKind::LowerRight, tile)};
    case '\\': return Block{make_shape(ShapeKind::LowerLeft, tile)};
    case '=': return Block{make_shape(ShapeKind::Box, tile, kSolidTopOnly)};
    case '^': return Block{.shape = make_shape(ShapeKind::Box, tile, kNoSolidSides), .damage = 1};
    default: return std::nullopt;
  }
}

SceneLayout with_tiles_placed(SceneLayout layout) {
  int crates = 0;
  for (std::size_t row = 0; row < layout.picture.size(); ++row) {
    for (std::size_t column = 0; column < layout.picture[row].size(); ++column) {
      const char letter = layout.picture[row][column];
      const Box tile = tile_at(column, row);
      if (const auto block = block_for(letter, tile)) layout.blocks.push_back(*block);
      if (letter == '1') {
        layout.objects.insert(layout.objects.begin(),
                              make_object(ObjectClass::Checkpoint, "start", tile));
      } else if (letter == 'C') {
        layout.objects.push_back(
            make_object(ObjectClass::Crate, "crate_" + std::to_string(++crates), tile));
      }
    }
  }
  return layout;
}

bool is_beyond_seam(const SceneLayout& layout, Fixed x) {
  return layout.seam > 0 && x >= Fixed::from_int(layout.seam);
}

// From the picture's coordinates to a street's.
Vec2 shift_to(const SceneLayout& layout, StreetId street) {
  if (street == 0) return {Fixed::from_int(layout.margin), {}};
  return {Fixed::from_int(-layout.seam), kExtraSky};
}

}  // namespace

Result<World> world_from(const SceneLayout& layout) {
  if (layout.picture.empty()) return fail("the picture has no rows");
  const Vec2 size = tile_at(layout.picture[0].size(), layout.picture.size()).min;
  std::vector<Street> streets{{.name = "near", .size = size + shift_to(layout, 0)}};
  if (layout.seam > 0) {
    streets[0].size.x = Fixed::from_int(layout.margin + layout.seam);
    streets[0].next_name = "far";
    streets.push_back({.name = "far", .size = size + shift_to(layout, 1)});
  }

  SceneLayout placed = with_tiles_placed(layout);
  for (Block& block : placed.blocks) {
    const StreetId street = is_beyond_seam(layout, bounds_of(block.shape).min.x) ? 1 : 0;
    block.shape = block.shape + shift_to(layout, street);
    streets[street].blocks.push_back(block);
  }
  for (Object& object : placed.objects) {
    const StreetId street = is_beyond_seam(layout, object.area.centre().x) ? 1 : 0;
    object.area = object.area + shift_to(layout, street);
    for (Vec2& point : object.points) point += shift_to(layout, street);
    streets[street].objects.push_back(object);
  }
  for (Street& street : streets) street.edges = exposed_edges(street.blocks);
  streets.insert(streets.end(), layout.streets.begin(), layout.streets.end());
  return World::assemble("scene", std::move(streets));
}

std::optional<Vec2> find_in(const Picture& picture, char letter) {
  for (std::size_t row = 0; row < picture.size(); ++row) {
    const std::size_t column = picture[row].find(letter);
    if (column != std::string::npos) return tile_at(column, row).foot();
  }
  return std::nullopt;
}

Place place_in(const SceneLayout& layout, Vec2 position) {
  const StreetId street = is_beyond_seam(layout, position.x) ? 1 : 0;
  return {street, position + shift_to(layout, street)};
}

Vec2 position_in(const SceneLayout& layout, Place place) {
  return place.position - shift_to(layout, place.street);
}

}  // namespace handfast
