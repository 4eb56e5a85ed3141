#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/authoring/tiled/inputs.hpp"
#include "common/base/result.hpp"
#include "common/math/path.hpp"

// A Tiled map as the editor shows it, with nothing of the game in it. Lengths are in pixels.

namespace handfast::tiled {

using Point = PlanPoint;

// The top bits of a cell. The rest is its gid, and 0 is no tile.
constexpr std::uint32_t kFlippedAcross = 0x8000'0000;
constexpr std::uint32_t kFlippedDown = 0x4000'0000;
constexpr std::uint32_t kFlippedDiagonally = 0x2000'0000;
constexpr std::uint32_t kGidBits = 0x0FFF'FFFF;

enum class ValueType : std::uint8_t { Text, Number, Flag, Reference, Class, List };

// A custom property, a member of one, or an item of a list, which has no name.
struct Value {
  std::string name;
  ValueType type = ValueType::Text;
  std::string text;  // a colour is "#aarrggbb", and a file is relative to the map's folder
  std::vector<Value> members;
};

enum class Shape : std::uint8_t { Rectangle, Ellipse, Capsule, Dot, Polygon, Polyline, Text, Tile };

// The reader never opens one.
struct Image {
  std::filesystem::path file;  // as written, in whatever letter case; empty if there is none
  Point size;                  // as declared, or zero
  std::optional<std::uint32_t> clear_colour;  // 0xRRGGBB, which is to be see-through
};

// How a layer or an object is drawn.
struct Look {
  bool visible = true;
  std::array<double, 4> tint{1, 1, 1, 1};  // red, green, blue and opacity
};

struct Tileset;
struct Tile;

// A cell, looked up. It is valid while its Map lives.
struct TileUse {
  const Tileset* tileset = nullptr;  // null if no tileset has the gid
  const Tile* tile = nullptr;        // null if the tileset says nothing about it
  std::uint32_t flips = 0;
  std::uint32_t id = 0;  // in its tileset

  [[nodiscard]] Point size() const;
};

// With all that it inherits from its template and its tile.
struct Object {
  std::int64_t id = 0;
  int line = 0;
  std::string name;
  std::string class_name;
  Shape shape = Shape::Rectangle;
  Point position;
  Point size;
  double rotation = 0;        // degrees clockwise about its position
  std::vector<Point> points;  // from its position
  TileUse tile;
  Look look;
  std::vector<Value> properties;
};

struct Tile {
  std::uint32_t id = 0;
  std::string class_name;
  Image image;   // only in a collection
  Point corner;  // of its part of that image
  Point size;    // zero unless it has an image of its own
  std::vector<Value> properties;
  std::vector<Object> collision_shapes;
  // Of a collision shape. Tiled opens such a tileset, so it is a fault only if the tile is used.
  std::string missing_template;

  [[nodiscard]] bool has_shapes() const {
    return !collision_shapes.empty() || !missing_template.empty();
  }
};

struct Tileset {
  std::string name;
  Point tile_size;
  Point offset;
  Point anchor{0, 1};      // where in a tile object its position lies, as shares of its size
  bool fits_grid = false;  // its tiles are drawn at the size of the map's cells
  Image image;             // the sheet that its tiles are cut from
  double margin = 0;
  double spacing = 0;
  std::vector<Value> properties;
  std::map<std::uint32_t, Tile> tiles;
};

struct TilesetUse {
  std::uint32_t first_gid = 1;
  std::shared_ptr<const Tileset> tileset;
};

struct Chunk {
  int x = 0;  // these three are in cells
  int y = 0;
  int width = 0;
  std::vector<std::uint32_t> cells;
};

struct Layer {
  std::string name;
  std::string class_name;
  int line = 0;
  Point offset;  // with those of its groups
  std::vector<Value> properties;
  bool holds_tiles = false;
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
  std::vector<Layer> layers;   // of a group
  Look look;                   // with those of its groups
  bool draws_top_down = true;  // its objects by their y, and not in the order of the file
  Image image;                 // of an image layer
  bool repeats_across = false;
  bool repeats_down = false;

  // visit(x, y, cell), row by row in each chunk, for the cells that are not empty.
  void for_each_cell(auto&& visit) const {
    for (const Chunk& chunk : chunks) {
      int index = 0;
      for (const std::uint32_t cell : chunk.cells) {
        if ((cell & kGidBits) != 0) {
          visit(chunk.x + index % chunk.width, chunk.y + index / chunk.width, cell);
        }
        ++index;
      }
    }
  }
};

struct Map {
  std::filesystem::path file;
  int width = 0;  // these two are in cells
  int height = 0;
  Point tile_size;
  bool infinite = false;
  bool draws_leftwards = false;  // the order in which tiles are drawn
  bool draws_upwards = false;
  std::vector<TilesetUse> tilesets;
  std::vector<Layer> layers;
  std::vector<std::shared_ptr<const Tileset>> template_tilesets;  // kept for Object::tile

  // Depth first, in the order of the file, with each group before what it holds.
  [[nodiscard]] std::vector<const Layer*> all_layers() const;
};

TileUse find_tile(const std::vector<TilesetUse>& tilesets, std::uint32_t cell);

// A path as one file writes it to name another, with either kind of slash.
std::filesystem::path resolve_path(const std::filesystem::path& from_file, std::string written);

// In the letter case of a file that exists, as Windows and macOS would find it, or else unchanged.
std::filesystem::path in_stored_case(const std::filesystem::path& path);

// Both of those.
std::filesystem::path find_file(const std::filesystem::path& from_file, std::string written);

// "file:line", or the file alone for line 0.
std::string location(const std::filesystem::path& file, int line);

struct Reading {
  std::optional<Map> map;  // without its faulty objects; nothing after any other fault
  std::vector<std::string> faults;
  Inputs inputs;
};

// Reads an orthogonal map in any form that Tiled writes, and goes on past a faulty object or layer.
Reading read_past_faults(const std::filesystem::path& file);

// The same, but any fault is an error.
[[nodiscard]] Result<Map> read_map(const std::filesystem::path& file);

}  // namespace handfast::tiled
