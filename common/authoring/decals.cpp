#include "common/authoring/decals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>

#include "common/authoring/settings.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/looks.hpp"
#include "common/authoring/tiles.hpp"
#include "common/level/limits.hpp"

namespace handfast::authoring {
namespace {

// The share of each side that is ignored when asking whether a decal lies on terrain. A sprite
// whose foot only dips into the ground stays behind the runners.
constexpr double kTileRim = 0.02;
constexpr double kSpriteRim = 0.3;

bool is_drawn(std::span<const tiled::Value> values) {
  const tiled::Value* drawn = find_value(values, kDrawnProperty);
  return drawn == nullptr || parse_flag(drawn->text).value_or(true);
}

bool wears_its_tile(std::optional<ObjectClass> kind) {
  return kind == ObjectClass::Crate || kind == ObjectClass::Door;
}

// The game has a model of its own for whatever else may move or change.
bool shows_its_tile(const tiled::Object& object) {
  const auto kind = find_class(object.class_name);
  return object.shape == tiled::Shape::Tile && object.look.visible && is_drawn(object.properties) &&
         (!kind || wears_its_tile(kind) || *kind == ObjectClass::Marker ||
          spec_of(*kind).geometry == Geometry::Terrain);
}

Box box_of(const Transform& from_unit, double rim) {
  const auto diagonal = [&](Point from, Point to) {
    return box_around(to_fixed(from_unit(from)), to_fixed(from_unit(to)));
  };
  return box_around(diagonal({rim, rim}, {1 - rim, 1 - rim}),
                    diagonal({rim, 1 - rim}, {1 - rim, rim}));
}

// Where copies of an image `size` long begin, if they are to fill from 0 to `length`.
std::vector<double> copies_along(double start, double size, double length, bool repeats) {
  if (!repeats) return {start};
  const double first = start - std::ceil(start / size) * size;
  std::vector<double> starts;
  for (double at = first; at < length && starts.size() <= kMaxDecalsPerStreet; at += size) {
    starts.push_back(at);
  }
  return starts;
}

class ArtCompiler {
 public:
  ArtCompiler(const tiled::Map& map, const Street& street, const ObjectNames& names,
              MediaShelf& shelf, tiled::Inputs& inputs, Findings& findings)
      : map_{map},
        street_{street},
        names_{names},
        shelf_{shelf},
        inputs_{inputs},
        findings_{findings} {}

  StreetArt compile(const Transform& to_street) && {
    add_layers(map_.layers, to_street, false);
    if (auto fits = check_decals(art_.decals, street_.size); !fits) {
      findings_.fault({map_.file.string()}, fits.error().message);
      return {};
    }
    if (art_.decals.empty()) return {};
    return {std::make_shared<const Art>(std::move(art_)), std::move(files_)};
  }

 private:
  struct Brush {
    Source source;
    tiled::Look look;
    Transform to_street;
    bool stays_behind = false;
  };

  [[nodiscard]] bool is_full() const { return art_.decals.size() > kMaxDecalsPerStreet; }

  void add_layers(const std::vector<tiled::Layer>& layers, const Transform& to_street,
                  bool in_scenery) {
    for (const tiled::Layer& layer : layers) {
      if (!layer.look.visible || !is_drawn(layer.properties)) continue;
      const Brush brush{source_of(map_, layer), layer.look,
                        Transform::shift(layer.offset).then(to_street),
                        in_scenery || name_key(layer.class_name) == kSceneryClass};
      add_image_layer(layer, brush);
      add_tiles(layer, brush);
      add_sprites(layer, brush);
      add_layers(layer.layers, to_street, brush.stays_behind);
    }
  }

  void add_image_layer(const tiled::Layer& layer, Brush brush) {
    const std::optional<Cutout> whole = whole_image(layer.image, brush.source);
    if (!whole) return;
    brush.stays_behind = true;
    const Point size{whole->width / map_.tile_size.x, whole->height / map_.tile_size.y};
    const Point start = brush.to_street({});
    const auto columns =
        copies_along(start.x, size.x, street_.size.x.to_double(), layer.repeats_across);
    std::size_t copies = 0;
    for (const double y :
         copies_along(start.y, size.y, street_.size.y.to_double(), layer.repeats_down)) {
      for (const double x : columns) add(*whole, {{size.x, 0}, {0, size.y}, {x, y}}, brush, 0);
      copies += columns.size();
      if (copies > kMaxDecalsPerStreet) return;
    }
  }

  void add_tiles(const tiled::Layer& layer, Brush brush) {
    struct Stamp {
      std::optional<Cutout> cutout;
      Transform from_unit;  // to tiles from the cell's corner
    };
    std::map<std::uint32_t, Stamp> stamps;
    std::vector<std::tuple<int, int, const Stamp*>> placed;
    std::size_t filled = 0;
    layer.for_each_cell([&](int x, int y, std::uint32_t cell) {
      ++filled;
      const auto [known, is_new] = stamps.try_emplace(cell);
      if (is_new) {
        const tiled::TileUse use = tiled::find_tile(map_.tilesets, cell);
        if (const auto cutout = cutout_of(use, brush.source)) {
          known->second = {cutout,
                           unit_square_of(use, {1, 1}).then(place_in_cell(use, map_.tile_size))};
        }
      }
      if (known->second.cutout && placed.size() <= kMaxDecalsPerStreet) {
        placed.emplace_back(x, y, &known->second);
      }
    });
    // Tiles that are larger than a cell overlap, so the map's render order shows.
    std::ranges::sort(placed, {}, [&](const auto& tile) {
      return std::pair{map_.draws_upwards ? -std::get<1>(tile) : std::get<1>(tile),
                       map_.draws_leftwards ? -std::get<0>(tile) : std::get<0>(tile)};
    });
    const double area = street_.size.x.to_double() * street_.size.y.to_double();
    if (static_cast<double>(filled) >= area) brush.stays_behind = true;  // a backdrop
    for (const auto& [x, y, stamp] : placed) {
      const Point corner = brush.to_street({x * map_.tile_size.x, y * map_.tile_size.y});
      add(*stamp->cutout, stamp->from_unit.then(Transform::shift(corner)), brush, kTileRim);
    }
  }

  void add_sprites(const tiled::Layer& layer, const Brush& of_layer) {
    std::vector<const tiled::Object*> sprites;
    for (const tiled::Object& object : layer.objects) {
      if (shows_its_tile(object)) sprites.push_back(&object);
    }
    if (layer.draws_top_down) {
      std::ranges::stable_sort(sprites, {}, [](const auto* sprite) { return sprite->position.y; });
    }
    for (const tiled::Object* sprite : sprites) {
      Brush brush = of_layer;
      brush.source = source_of(map_, *sprite);
      brush.look = of_layer.look * sprite->look;
      const auto cutout = cutout_of(sprite->tile, brush.source);
      if (!cutout) continue;
      const Transform from_unit = unit_square_of(sprite->tile, {1, 1})
                                      .then(Transform::scale(sprite->size))
                                      .then(placement_of(*sprite))
                                      .then(brush.to_street);
      const auto index = static_cast<std::uint32_t>(art_.decals.size());
      add(*cutout, from_unit, brush, kSpriteRim);
      if (index < art_.decals.size() && is_wearer(*sprite)) {
        art_.worn.push_back({index, names_.at(sprite)});
      }
    }
  }

  // On a scenery layer, a crate is only a picture.
  [[nodiscard]] bool is_wearer(const tiled::Object& sprite) const {
    return wears_its_tile(find_class(sprite.class_name)) &&
           std::ranges::count(street_.objects, names_.at(&sprite), &Object::name) > 0;
  }

  void add(Cutout cutout, const Transform& from_unit, const Brush& brush, double rim) {
    if (is_full()) return;
    const Box box = box_of(from_unit, 0);
    const Fixed margin = Fixed::from_int(kStreetMargin);
    if (!overlaps(box, grown({{}, street_.size}, {margin, margin}))) return;
    Decal decal{.corner = to_fixed(from_unit.origin),
                .across = to_fixed(from_unit.x_axis),
                .down = to_fixed(from_unit.y_axis),
                .cutout = cutout,
                .on_terrain = !brush.stays_behind && meets_terrain(box_of(from_unit, rim))};
    std::ranges::transform(brush.look.tint, decal.tint.begin(), [](double share) {
      return static_cast<std::uint8_t>(std::lround(share * 255));
    });
    if (decal.tint[3] > 0) art_.decals.push_back(decal);
  }

  bool meets_terrain(Box box) {
    if (!grid_) {
      const std::vector<Box> bounds = bounds_of(street_.blocks);
      // Past this limit the world is refused anyway.
      const bool fits = Grid::entries_for(street_.size, bounds) <= kMaxWorldGridEntries;
      grid_ = fits ? Grid{street_.size, bounds} : Grid{};
    }
    bool meets = false;
    grid_->for_each_near(box, [&](std::uint32_t index) {
      meets = meets || overlaps(street_.blocks[index].shape, box);
    });
    return meets;
  }

  std::optional<Cutout> cutout_of(const tiled::TileUse& use, const Source& source) {
    if (use.tileset == nullptr || !is_drawn(use.tileset->properties)) return std::nullopt;
    if (use.tile != nullptr && !is_drawn(use.tile->properties)) return std::nullopt;
    const bool has_own = use.tile != nullptr && !use.tile->image.file.empty();
    const tiled::Image& image = has_own ? use.tile->image : use.tileset->image;
    const std::optional<Cutout> whole = whole_image(image, source);
    if (!whole) return std::nullopt;

    Point corner;
    Point size = use.size();
    if (has_own) {
      // An image that was redrawn at another size is shown whole, as Tiled shows it.
      if (use.tile->size == image.size || use.tile->size == Point{}) return whole;
      corner = use.tile->corner;
    } else {
      const tiled::Tileset& set = *use.tileset;
      const Point step = size + Point{set.spacing, set.spacing};
      const double columns = std::floor((whole->width - set.margin + set.spacing) / step.x);
      corner = {set.margin + std::fmod(use.id, columns) * step.x,
                set.margin + std::floor(use.id / columns) * step.y};
    }
    const bool is_inside = corner.x >= 0 && corner.y >= 0 && size.x >= 1 && size.y >= 1 &&
                           corner.x + size.x <= whole->width && corner.y + size.y <= whole->height;
    if (!is_inside) {
      findings_.warn(source,
                     "some tiles lie outside " + image.file.string() + ", and are not drawn");
      return std::nullopt;
    }
    const auto pixels = [](double value) { return static_cast<std::uint16_t>(value); };
    return Cutout{whole->image, pixels(corner.x), pixels(corner.y), pixels(size.x), pixels(size.y)};
  }

  std::optional<Cutout> whole_image(const tiled::Image& image, const Source& source) {
    if (image.file.empty()) return std::nullopt;
    const auto [known, is_new] = images_.try_emplace({image.file, image.clear_colour});
    if (!is_new) return known->second;
    const MediaFile& media = shelf_.get(image.file);
    inputs_.insert(media.inputs.begin(), media.inputs.end());
    if (media.header.width == 0) {
      const std::string problem = media.bytes ? image.file.string() + " is a tune" : media.problem;
      findings_.warn(source, "an image is not drawn: " + problem);
    } else if (art_.images.size() == kMaxMediaFiles) {
      findings_.fault({source.file},
                      "it has more than " + std::to_string(kMaxMediaFiles) + " images");
    } else {
      known->second = Cutout{static_cast<std::uint16_t>(art_.images.size()), 0, 0,
                             static_cast<std::uint16_t>(media.header.width),
                             static_cast<std::uint16_t>(media.header.height)};
      art_.images.push_back({media.name, image.clear_colour});
      files_.push_back(image.file);
    }
    return known->second;
  }

  const tiled::Map& map_;
  const Street& street_;
  const ObjectNames& names_;
  MediaShelf& shelf_;
  tiled::Inputs& inputs_;
  Findings& findings_;
  std::optional<Grid> grid_;
  std::map<std::pair<std::filesystem::path, std::optional<std::uint32_t>>, std::optional<Cutout>>
      images_;
  Art art_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace

StreetArt compile_art(const tiled::Map& map, const Street& street, const ObjectNames& names,
                      const Transform& to_street, MediaShelf& shelf, tiled::Inputs& inputs,
                      Findings& findings) {
  return ArtCompiler{map, street, names, shelf, inputs, findings}.compile(to_street);
}

}  // namespace handfast::authoring
