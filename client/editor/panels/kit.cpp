#include "client/editor/panels/kit.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstddef>
#include <utility>

#include "client/editor/figures.hpp"
#include "client/editor/gui/class_looks.hpp"
#include "client/editor/panels/swatches.hpp"

namespace handfast::editor {
namespace {

constexpr float kGap = 2;
constexpr int kTilesInRow = 7;  // half a row of the game's own tileset

// Such as "Solid, ice, lower left".
std::string describe(const tiled::Tileset& tileset, std::uint32_t id) {
  const auto tile = tileset.tiles.find(id);
  if (tile == tileset.tiles.end() || tile->second.class_name.empty()) {
    return "Tile " + std::to_string(id);
  }
  std::string words = tile->second.class_name;
  for (const tiled::Value& value : tile->second.properties) {
    if (value.type == tiled::ValueType::Text) words += ", " + value.text;
    if (value.type == tiled::ValueType::Flag && value.text == "true") words += ", " + value.name;
  }
  return in_words(words);
}

std::vector<edit::Swatch> swatches_of(const tiled::Tileset& tileset, edit::TileRef tile) {
  std::vector<edit::Swatch> swatches;
  for (const std::uint32_t id : edit::tile_ids(tileset)) {
    tile.id = id;
    swatches.push_back({describe(tileset, id), edit::clip_of(tile)});
  }
  return swatches;
}

}  // namespace

void Kit::show(Studio& studio) {
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {kGap, kGap});
  ImGui::SetNextItemWidth(-FLT_MIN);
  text_input("kit filter", filter_, "Search tiles and objects");
  ImGui::BeginChild("shelves");
  const edit::MapPtr map = studio.map();
  if (studio.side == Side::Street && map) {
    stock_tiles(studio.desk.images, *map);
    show_tiles(studio);
  }
  show_objects(studio);
  ImGui::EndChild();
  ImGui::PopStyleVar();
}

void Kit::stock_tiles(TileImages& images, const edit::MapFile& map) {
  const std::vector<tiled::TilesetUse>& uses = map.head().tilesets;
  const auto tileset_of = &tiled::TilesetUse::tileset;
  const bool is_same_map = std::exchange(stocked_for_, map.file()) == map.file();
  if (is_same_map && std::ranges::equal(stocked_, uses, {}, tileset_of, tileset_of)) return;
  stocked_ = uses;
  tiles_.clear();
  for (const tiled::TilesetUse& use : uses) {
    const std::vector<std::uint32_t> ids = edit::tile_ids(*use.tileset);
    const auto first = ids.empty() ? std::nullopt : edit::tile_ref(map, use.first_gid + ids[0]);
    if (!first) continue;
    images.learn(*first, use.tileset);
    tiles_.push_back({use.tileset->name, swatches_of(*use.tileset, *first)});
  }

  // The game's own are always offered. Painting with one adds them to the map.
  const edit::TileRef terrain{edit::terrain_tileset().value_or("")};
  const auto tileset = edit::open_tileset(terrain);
  if (tileset && std::ranges::count(tiles_, (*tileset)->name, &Shelf::title) == 0) {
    tiles_.push_back({(*tileset)->name, swatches_of(**tileset, terrain)});
  }
}

void Kit::show_tiles(Studio& studio) const {
  const float side = std::floor((ImGui::GetContentRegionAvail().x + kGap) / kTilesInRow - kGap);
  for (const Shelf& shelf : tiles_) {
    std::vector<const edit::Swatch*> shown;
    for (const edit::Swatch& swatch : shelf.swatches) {
      const bool is_blank = studio.desk.images.of(*lone_tile(swatch.clip)).mean == 0 &&
                            swatch.label.starts_with("Tile ");
      if (!is_blank && mentions(swatch.label, filter_)) shown.push_back(&swatch);
    }
    if (shown.empty()) continue;
    heading(shelf.title);
    for (const edit::Swatch* swatch : shown) {
      if (swatch != shown.front()) flow_on(side, kGap);
      ImGui::PushID(swatch);
      swatch_button(studio, shelf.title + " " + std::to_string(lone_tile(swatch->clip)->id),
                    *swatch, {side, side});
      tooltip(swatch->label);
      ImGui::PopID();
    }
  }
}

void Kit::show_objects(Studio& studio) {
  for (std::size_t i = objects_.size(); i < kObjectClassCount; ++i) {
    objects_.push_back(swatch_of(static_cast<ObjectClass>(i)));
  }
  const float width = std::floor((ImGui::GetContentRegionAvail().x - kGap) / 2);
  for (const std::string_view family : kFamilies) {
    bool has_begun = false;
    for (const ClassSpec& spec : object_classes()) {
      const edit::Swatch& swatch = objects_[static_cast<std::size_t>(spec.kind)];
      if (look_of(spec.kind).family != family || !mentions(swatch.label, filter_)) continue;
      if (std::exchange(has_begun, true)) {
        flow_on(width, kGap);
      } else {
        heading(family);
      }
      ImGui::PushID(&swatch);
      swatch_button(studio, "kit " + std::string{spec.name}, swatch, {width, 24});
      tooltip(spec.help, "Click, or drag it out");
      ImGui::PopID();
    }
  }
}

edit::Swatch first_swatch() {
  return {"Solid, stone", edit::clip_of(edit::TileRef{edit::terrain_tileset().value_or("")})};
}

}  // namespace handfast::editor
