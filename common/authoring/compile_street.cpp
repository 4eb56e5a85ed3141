#include "common/authoring/compile_street.hpp"

#include <algorithm>
#include <climits>
#include <utility>

#include "common/authoring/boxes.hpp"
#include "common/authoring/decals.hpp"
#include "common/authoring/figures.hpp"
#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiles.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"

namespace handfast::authoring {
namespace {

// In cells.
struct Extent {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
};

Extent extent_of(const tiled::Map& map) {
  const Extent declared{0, 0, map.width, map.height};
  if (!map.infinite) return declared;
  Extent used{INT_MAX, INT_MAX, INT_MIN, INT_MIN};
  for (const tiled::Layer* layer : map.all_layers()) {
    layer->for_each_cell([&](int x, int y, std::uint32_t /*cell*/) {
      used = {std::min(used.left, x), std::min(used.top, y - kSkyOverInfiniteMap),
              std::max(used.right, x + 1), std::max(used.bottom, y + 1)};
    });
  }
  return used.left < used.right ? used : declared;
}

class StreetCompiler {
 public:
  StreetCompiler(const tiled::Map& map, StreetDraft& draft) : map_{map}, draft_{draft} {}

  void compile(const std::string& name, MediaShelf& shelf) && {
    const Extent extent = extent_of(map_);
    const int length = extent.right - extent.left;
    const int height = extent.bottom - extent.top;
    if (auto fits = check_street_size(length, height); !fits) {
      findings_.fault({map_.file.string()}, fits.error().message);
      return;
    }
    street_ = {.name = name, .size = {Fixed::from_int(length), Fixed::from_int(height)}};
    from_map_ = Transform::scale({1 / map_.tile_size.x, 1 / map_.tile_size.y});
    from_map_.origin = {static_cast<double>(-extent.left), static_cast<double>(-extent.top)};
    name_objects();
    add_layers(map_.layers, {});
    if (street_.blocks.empty()) guess_ground();
    street_.blocks = with_boxes_joined(std::move(street_.blocks));
    StreetArt drawn =
        compile_art(map_, street_, names_, from_map_, shelf, draft_.inputs, findings_);
    street_.art = std::move(drawn.art);
    draft_.image_files = std::move(drawn.files);
    draft_.is_street = true;
  }

 private:
  void name_objects() {
    std::int64_t count = 0;
    for (const tiled::Layer* layer : map_.all_layers()) {
      for (const tiled::Object& drawn : layer->objects) {
        ++count;  // stands in for the ids that very old maps lack
        std::string name{trimmed(drawn.name)};
        if (name.empty())
          name = street_.name + "_" + std::to_string(drawn.id > 0 ? drawn.id : count);
        names_by_id_.emplace(drawn.id, name);
        names_.emplace(&drawn, std::move(name));
      }
    }
  }

  void add_layers(const std::vector<tiled::Layer>& layers, const LayerRole& outer) {
    for (const tiled::Layer& layer : layers) {
      const Source source = source_of(map_, layer);
      const LayerRole role = outer.within(layer, source, findings_);
      if (role.is_scenery) continue;
      const Transform to_street = Transform::shift(layer.offset).then(from_map_);
      add_tiles(layer, role);
      if (layer.holds_tiles) tile_layers_.push_back(&layer);
      for (const tiled::Object& drawn : layer.objects) {
        add_drawn(drawn, role, placement_of(drawn).then(to_street));
      }
      add_layers(layer.layers, role);
    }
  }

  void add_tiles(const tiled::Layer& layer, const LayerRole& role) {
    std::vector<Block> blocks;
    add_tile_layer(map_, layer, role, Transform::shift(layer.offset).then(from_map_), blocks,
                   draft_.cancels, findings_);
    add_blocks(with_boxes_joined(std::move(blocks)), source_of(map_, layer));
  }

  // So that a map that was not made for this game can still be played.
  void guess_ground() {
    for (const tiled::Layer* layer : likely_ground(tile_layers_)) {
      findings_.warn({map_.file.string()}, "nothing is marked solid, so the layer " +
                                               quote(layer->name) + " is taken to be");
      add_tiles(*layer, {.plain = make_object(ObjectClass::Blocker, {}, {})});
    }
  }

  void add_drawn(const tiled::Object& drawn, const LayerRole& role, const Transform& to_street) {
    const Source source = source_of(map_, drawn);
    if (const auto kind = find_class(drawn.class_name)) {
      Object object = make_object(*kind, names_.at(&drawn), {});
      apply_own_values(object, drawn.properties, names_by_id_, source, findings_);
      if (spec_of(*kind).geometry == Geometry::Terrain) {
        add_terrain(object, drawn, to_street, source);
      } else {
        add_object(std::move(object), drawn, to_street, source);
      }
      return;
    }
    const bool has_class = !trimmed(drawn.class_name).empty();
    if (has_class) warn_of_unknown_class(drawn.class_name, source, findings_);
    if (drawn.shape == tiled::Shape::Text) return;
    const auto plain = plain_terrain(drawn.tile, drawn.properties, role, source, findings_);
    if (plain && (drawn.size != Point{} || !drawn.points.empty())) {
      add_terrain(*plain, drawn, to_street, source);
    } else if (!has_class && drawn.shape != tiled::Shape::Tile) {
      findings_.warn(source, "objects with no class are left out");
    }
  }

  void add_terrain(const Object& settings, const tiled::Object& drawn, const Transform& to_street,
                   const Source& source) {
    if (drawn.shape == tiled::Shape::Tile) {
      const Transform from_unit = Transform::scale(drawn.size).then(to_street);
      add_blocks(blocks_of_tile(settings, drawn.tile, from_unit, source, findings_), source);
    } else if (const auto blocks = blocks_of(settings, drawn, to_street)) {
      add_blocks(*blocks, source);
    } else {
      findings_.fault(source, blocks.error().message);
    }
  }

  void add_blocks(const std::vector<Block>& blocks, const Source& source) {
    for (const Block& block : blocks) {
      if (street_.blocks.size() == kMaxBlocksPerStreet) {
        findings_.fault({source.file},
                        "it has more than " + std::to_string(kMaxBlocksPerStreet) + " blocks");
        return;
      }
      if (auto sound = check_block(block, street_.size); !sound) {
        findings_.fault(source, sound.error().message);
        return;
      }
      street_.blocks.push_back(block);
    }
  }

  void add_object(Object object, const tiled::Object& drawn, const Transform& to_street,
                  const Source& source) {
    if (const auto [first, is_new] = draft_.sources.emplace(object.name, source); !is_new) {
      findings_.fault(source, "its name is already taken, at " + first->second.text());
      return;
    }
    const auto sound = shape_object(object, drawn, to_street).and_then([&] {
      return check_object(object, street_.size);
    });
    if (!sound) {
      findings_.fault(source, sound.error().message);
    } else if (street_.objects.size() == kMaxObjectsPerStreet) {
      findings_.fault({source.file},
                      "it has more than " + std::to_string(kMaxObjectsPerStreet) + " objects");
    } else {
      street_.objects.push_back(std::move(object));
    }
  }

  const tiled::Map& map_;
  StreetDraft& draft_;
  Street& street_ = draft_.street;
  Findings& findings_ = draft_.findings;
  Transform from_map_;
  std::map<const tiled::Object*, std::string> names_;
  NamesById names_by_id_;
  std::vector<const tiled::Layer*> tile_layers_;  // but not scenery
};

}  // namespace

StreetDraft compile_street(const tiled::Reading& reading, const std::string& name,
                           MediaShelf& shelf) {
  StreetDraft draft{.inputs = reading.inputs};
  for (const std::string& fault : reading.faults) draft.findings.fault(fault);
  if (reading.map) StreetCompiler{*reading.map, draft}.compile(name, shelf);
  draft.is_complete = draft.is_street && reading.faults.empty();
  return draft;
}

}  // namespace handfast::authoring
