#include "common/authoring/tiles.hpp"

#include <algorithm>
#include <map>

#include "common/authoring/boxes.hpp"
#include "common/authoring/figures.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/level/limits.hpp"

namespace handfast::authoring {
namespace {

// Before the rows are joined, which only ever leaves fewer.
constexpr std::size_t kMaxLooseBlocks = 4 * kMaxBlocksPerStreet;

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(split(name, " _-.()0123456789"), [&](std::string_view part) {
    const std::string word = name_key(part);
    return std::ranges::any_of(words, [&](std::string_view wanted) {
      return word == wanted || word == std::string{wanted} + "s";
    });
  });
}

// Such as "Collision" or "solid tiles", but not "non-solid".
bool says_solid(std::string_view name) {
  return has_word(name, {"solid", "collision", "collisionlayer", "collide", "collider"}) &&
         !has_word(name, {"no", "non", "not"});
}

// The property that other engines' users give to tiles and layers.
std::optional<bool> solid_flag(std::span<const tiled::Value> values) {
  for (const char* name : {"solid", "collides", "collision"}) {
    if (const tiled::Value* value = find_value(values, name)) return parse_flag(value->text);
  }
  return std::nullopt;
}

std::optional<ObjectClass> terrain_class(std::string_view name) {
  const auto kind = find_class(name);
  return kind && spec_of(*kind).geometry == Geometry::Terrain ? kind : std::nullopt;
}

Object default_settings(ObjectClass kind) { return make_object(kind, {}, {}); }

std::optional<Object> settings_of(const tiled::TileUse& use, const LayerRole& role,
                                  const Source& source, Findings& findings) {
  if (use.tile == nullptr) return role.plain;
  const std::string& class_name = use.tile->class_name;
  if (const auto kind = terrain_class(class_name)) {
    Object settings =
        role.plain && role.plain->kind == kind ? *role.plain : default_settings(*kind);
    apply_own_values(settings, use.tile->properties, {}, source, findings);
    return settings;
  }
  if (find_class(class_name)) {
    findings.warn(source, "a " + quote(class_name) + " tile works only on an object layer");
  } else if (!trimmed(class_name).empty()) {
    warn_of_unknown_class(class_name, source, findings);
  }
  return plain_terrain(use, use.tile->properties, role, source, findings);
}

struct Stamp {
  std::vector<Block> blocks;
  bool cancels = false;
};

Stamp stamp_of(const tiled::Map& map, std::uint32_t cell, const LayerRole& role, Source source,
               Findings& findings) {
  const tiled::TileUse use = tiled::find_tile(map.tilesets, cell);
  if (use.tileset == nullptr) {
    findings.fault(source, "no tileset has tile " + std::to_string(cell & tiled::kGidBits));
    return {};
  }
  if (use.tile != nullptr) {
    if (name_key(use.tile->class_name) == kCancelClass) return {.cancels = true};
    source.subject = "tile " + std::to_string(use.tile->id) + " of " + quote(use.tileset->name);
  }
  const auto settings = settings_of(use, role, source, findings);
  if (!settings) return {};
  return {blocks_of_tile(*settings, use, place_in_cell(use, map.tile_size), source, findings)};
}

}  // namespace

LayerRole LayerRole::within(const tiled::Layer& layer, const Source& source,
                            Findings& findings) const {
  LayerRole role = *this;
  const auto flag = solid_flag(layer.properties);
  role.is_scenery = is_scenery || name_key(layer.class_name) == kSceneryClass || flag == false;
  if (const auto kind = terrain_class(layer.class_name)) {
    role.plain = default_settings(*kind);
  } else if (!plain && flag.value_or(says_solid(layer.name) || says_solid(layer.class_name))) {
    role.plain = default_settings(ObjectClass::Blocker);
  }
  if (role.plain) apply_values(*role.plain, layer.properties, {}, source, findings);
  return role;
}

std::vector<const tiled::Layer*> likely_ground(std::span<const tiled::Layer* const> layers) {
  std::vector<const tiled::Layer*> named;
  std::vector<const tiled::Layer*> fullest;
  std::size_t most_tiles = 0;
  for (const tiled::Layer* layer : layers) {
    std::size_t cells = 0;
    std::size_t tiles = 0;
    for (const tiled::Chunk& chunk : layer->chunks) cells += chunk.cells.size();
    layer->for_each_cell([&](int /*x*/, int /*y*/, std::uint32_t /*cell*/) { ++tiles; });
    if (tiles == 0 || tiles == cells) continue;
    if (has_word(layer->name, {"ground", "floor", "platform", "wall", "terrain"})) {
      named.push_back(layer);
    } else if (tiles > most_tiles && !has_word(layer->name, {"background", "bg", "sky"})) {
      most_tiles = tiles;
      fullest = {layer};
    }
  }
  return named.empty() ? fullest : named;
}

std::optional<Object> plain_terrain(const tiled::TileUse& use, std::span<const tiled::Value> values,
                                    const LayerRole& role, const Source& source,
                                    Findings& findings) {
  const bool has_shapes = use.tile != nullptr && use.tile->has_shapes();
  if (!solid_flag(values).value_or(role.plain || has_shapes)) return std::nullopt;
  Object settings = role.plain.value_or(default_settings(ObjectClass::Blocker));
  apply_values(settings, values, {}, source, findings);
  return settings;
}

std::vector<Block> blocks_of_tile(const Object& settings, const tiled::TileUse& use,
                                  const Transform& to_street, const Source& source,
                                  Findings& findings) {
  const Point size = use.size().x > 0 && use.size().y > 0 ? use.size() : Point{1, 1};
  const Transform from_pixels = unit_square_of(use, size).then(to_street);
  if (use.tile == nullptr || !use.tile->has_shapes()) {
    auto whole = blocks_of(settings, {.size = size}, from_pixels);
    if (!whole) findings.fault(source, whole.error().message);
    return std::move(whole).value_or(std::vector<Block>{});
  }
  if (!use.tile->missing_template.empty()) {
    findings.fault(source, "its collision shapes need the missing " + use.tile->missing_template);
  }
  std::vector<Block> blocks;
  for (const tiled::Object& figure : use.tile->collision_shapes) {
    const ObjectClass kind = terrain_class(figure.class_name).value_or(settings.kind);
    Object own = kind == settings.kind ? settings : default_settings(kind);
    own.set(Property::Shape, 0);
    apply_values(own, figure.properties, {}, source, findings);
    // Tiled's collision editor leaves empty shapes behind after a stray click.
    if (const auto more = blocks_of(own, figure, placement_of(figure).then(from_pixels))) {
      blocks.insert(blocks.end(), more->begin(), more->end());
    } else {
      findings.warn(source, "a collision shape is left out: " + more.error().message);
    }
  }
  return blocks;
}

void add_tile_layer(const tiled::Map& map, const tiled::Layer& layer, const LayerRole& role,
                    const Transform& to_street, std::vector<Block>& blocks,
                    std::vector<Box>& cancels, Findings& findings) {
  const Source source = source_of(map, layer);
  std::map<std::uint32_t, Stamp> stamps;
  layer.for_each_cell([&](int x, int y, std::uint32_t cell) {
    if (blocks.size() + cancels.size() > kMaxLooseBlocks) return;
    const auto [known, is_new] = stamps.try_emplace(cell);
    if (is_new) known->second = stamp_of(map, cell, role, source, findings);
    const Vec2 corner = to_fixed(to_street({x * map.tile_size.x, y * map.tile_size.y}));
    if (known->second.cancels) cancels.push_back({corner, corner + Vec2{1_fx, 1_fx}});
    for (Block block : known->second.blocks) {
      block.shape = block.shape + corner;
      if (blocks.empty() || !join_boxes(blocks.back(), block)) blocks.push_back(block);
    }
  });
  if (blocks.size() + cancels.size() > kMaxLooseBlocks) {
    findings.fault(source,
                   "its tiles make more than " + std::to_string(kMaxBlocksPerStreet) + " blocks");
  }
}

}  // namespace handfast::authoring
