#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/cells.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/authoring/tiled/values.hpp"
#include "common/os/files.hpp"

namespace handfast::tiled {
namespace {

namespace fs = std::filesystem;
using authoring::name_key;
using authoring::quote;
using std::to_string;

// Tiled 1.9 wrote `class` where the versions before and after it write `type`.
std::string class_of(const Element& element) {
  const std::string name = element.string("class");
  return name.empty() ? element.string("type") : name;
}

int coordinate(const Element& element, std::string_view name, int least) {
  return static_cast<int>(element.integer(name, least, kMaxTileCoordinate));
}

Point anchor_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [&](const char* low, const char* high) {
    if (alignment.find(low) != std::string::npos) return 0.0;
    return alignment.find(high) != std::string::npos ? 1.0 : 0.5;
  };
  return {share("left", "right"), share("top", "bottom")};
}

std::vector<Point> points_of(const Element& outline) {
  const std::string text = outline.string("points");
  std::vector<double> numbers;
  for (const std::string_view part : authoring::split(text, ", \t\r\n")) {
    const auto number = authoring::parse_number(part);
    if (!number) throw Fault{outline.line, quote(part) + " is not a coordinate"};
    numbers.push_back(*number);
  }
  if (numbers.size() % 2 != 0) throw Fault{outline.line, "a point lacks a coordinate"};
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    points.push_back({numbers[i], numbers[i + 1]});
  return points;
}

void read_shape(const Element& element, Object& object) {
  constexpr std::array<std::pair<std::string_view, Shape>, 6> kShapes{
      {{"ellipse", Shape::Ellipse},
       {"capsule", Shape::Capsule},
       {"point", Shape::Dot},
       {"polygon", Shape::Polygon},
       {"polyline", Shape::Polyline},
       {"text", Shape::Text}}};
  for (const auto& [tag, shape] : kShapes) {
    if (const Element* outline = element.child(tag)) {
      object.shape = shape;
      object.points = points_of(*outline);
    }
  }
}

class Reader {
 public:
  explicit Reader(const fs::path& file) { map_.file = file; }

  Result<Map> read() && {
    try {
      read_root(open(map_.file, "map", 0));
    } catch (const Fault& fault) {
      if (open_files_.empty()) return fail(fault.what());
      return fail(location(open_files_.back(), fault.line()) + ": " + fault.what());
    }
    return std::move(map_);
  }

 private:
  // Faults are laid at this file's door until it is taken off open_files_.
  Element open(const fs::path& file, const std::string& kind, int line) {
    if (++files_ > kMaxFiles) {
      throw Fault{line, "the map uses more than " + to_string(kMaxFiles) + " files"};
    }
    const auto text = os::read_text(file, kMaxFileBytes);
    if (!text) throw Fault{line, text.error().message};
    open_files_.push_back(file);
    Element root = parse_document(*text);
    if (root.tag != kind) throw Fault{0, "it is not a Tiled " + kind};
    return root;
  }

  [[nodiscard]] std::vector<Value> properties_of(const Element& element) const {
    return read_properties(element, open_files_.back(), map_.file);
  }

  void read_root(const Element& root) {
    const std::string orientation = name_key(root.string("orientation"));
    if (!orientation.empty() && orientation != "orthogonal") {
      throw Fault{root.line, "the map is " + quote(orientation) + ", and must be orthogonal"};
    }
    map_.width = coordinate(root, "width", 0);
    map_.height = coordinate(root, "height", 0);
    map_.tile_size.x = coordinate(root, "tilewidth", 1);
    map_.tile_size.y = coordinate(root, "tileheight", 1);
    map_.infinite = authoring::parse_flag(root.string("infinite")).value_or(false);
    map_.tilesets = read_tilesets(root);
    map_.layers = read_layers(root, {});
  }

  std::vector<TilesetUse> read_tilesets(const Element& owner) {
    std::vector<TilesetUse> uses;
    for (const Element& element : owner.children) {
      if (element.tag != "tileset") continue;
      if (uses.size() == kMaxFiles) {
        throw Fault{element.line, "it has more than " + to_string(kMaxFiles) + " tilesets"};
      }
      uses.push_back({static_cast<std::uint32_t>(element.integer("firstgid", 1, kGidBits)),
                      element.has("source") ? external_tileset(element) : read_tileset(element)});
    }
    return uses;
  }

  std::shared_ptr<const Tileset> external_tileset(const Element& reference) {
    const std::string source = reference.string("source");
    // Such a tileset is inside Tiled itself, as the one for automapping rules is.
    if (source.starts_with(":/") || source.starts_with("qrc:")) return std::make_shared<Tileset>();
    const fs::path file = find_file(open_files_.back(), source);
    auto& tileset = tilesets_[file];
    if (!tileset) {
      tileset = read_tileset(open(file, "tileset", reference.line));
      open_files_.pop_back();
    }
    return tileset;
  }

  std::shared_ptr<const Tileset> read_tileset(const Element& element) {
    Tileset tileset{.name = element.string("name"),
                    .tile_size = {element.number("tilewidth"), element.number("tileheight")},
                    .anchor = anchor_of(name_key(element.string("objectalignment"))),
                    .fits_grid = name_key(element.string("tilerendersize")) == "grid"};
    for (const Element& child : element.children) {
      if (child.tag == "tileoffset") tileset.offset = {child.number("x"), child.number("y")};
      if (child.tag != "tile") continue;
      const auto id = static_cast<std::uint32_t>(child.integer("id", 0, kGidBits));
      tileset.tiles[id] = read_tile(child, id);
    }
    return std::make_shared<Tileset>(std::move(tileset));
  }

  Tile read_tile(const Element& element, std::uint32_t id) {
    Tile tile{.id = id, .class_name = class_of(element), .properties = properties_of(element)};
    if (const Element* image = element.child("image")) {
      tile.size = {element.number("width", image->number("width")),
                   element.number("height", image->number("height"))};
    }
    if (const Element* shapes = element.child("objectgroup")) {
      tile.missing_template = missing_template(*shapes);
      if (tile.missing_template.empty()) tile.collision_shapes = read_objects(*shapes, {});
    }
    return tile;
  }

  [[nodiscard]] std::string missing_template(const Element& shapes) const {
    for (const Element& shape : shapes.children) {
      if (shape.string("template").empty()) continue;
      const fs::path file = find_file(open_files_.back(), shape.string("template"));
      if (std::error_code ignored; !fs::exists(file, ignored)) return file.string();
    }
    return {};
  }

  std::vector<Layer> read_layers(const Element& owner, Point offset) {
    std::vector<Layer> layers;
    for (const Element& element : owner.children) {
      if (element.tag != "layer" && element.tag != "objectgroup" && element.tag != "group")
        continue;
      Layer layer{.name = element.string("name"),
                  .class_name = class_of(element),
                  .line = element.line,
                  .offset = offset + Point{element.number("offsetx"), element.number("offsety")},
                  .properties = properties_of(element),
                  .holds_tiles = element.tag == "layer"};
      if (layer.holds_tiles) layer.chunks = read_chunks(element);
      layer.objects = read_objects(element, map_.tilesets);
      layer.layers = read_layers(element, layer.offset);
      layers.push_back(std::move(layer));
    }
    return layers;
  }

  std::vector<Chunk> read_chunks(const Element& layer) {
    const Element* data = layer.child("data");
    if (data == nullptr) return {};
    std::vector<Chunk> chunks;
    for (const Element& element : data->children) {
      if (element.tag != "chunk") continue;
      chunks.push_back(read_chunk(*data, element, element));
      chunks.back().x = coordinate(element, "x", -kMaxTileCoordinate);
      chunks.back().y = coordinate(element, "y", -kMaxTileCoordinate);
    }
    const bool may_be_empty = map_.infinite && trimmed(data->text).empty();
    if (chunks.empty() && !may_be_empty) chunks.push_back(read_chunk(*data, *data, layer));
    return chunks;
  }

  Chunk read_chunk(const Element& data, const Element& holder, const Element& sized) {
    const int width = sized.has("width") ? coordinate(sized, "width", 0) : map_.width;
    const int height = sized.has("height") ? coordinate(sized, "height", 0) : map_.height;
    const std::size_t count = static_cast<std::size_t>(width) * height;
    cells_ += count;
    if (cells_ > kMaxCells) {
      throw Fault{sized.line, "the map's layers have more than " + to_string(kMaxCells) + " cells"};
    }
    return {.width = width, .cells = decode_cells(data, holder, count)};
  }

  std::vector<Object> read_objects(const Element& owner, const std::vector<TilesetUse>& tilesets) {
    std::vector<Object> objects;
    for (const Element& element : owner.children) {
      if (element.tag != "object") continue;
      if (++objects_ > kMaxObjects) {
        throw Fault{element.line, "the map has more than " + to_string(kMaxObjects) + " objects"};
      }
      objects.push_back(read_object(element, tilesets));
      inherit_from_tile(objects.back());
    }
    return objects;
  }

  Object read_object(const Element& element, const std::vector<TilesetUse>& tilesets) {
    Object object = element.string("template").empty() ? Object{} : read_template(element);
    object.id = element.integer("id", 0, INT32_MAX);
    object.line = element.line;
    object.position = {element.number("x"), element.number("y")};
    object.size = {element.number("width", object.size.x), element.number("height", object.size.y)};
    object.rotation = element.number("rotation", object.rotation);
    if (auto name = element.string("name"); !name.empty()) object.name = std::move(name);
    if (auto name = class_of(element); !name.empty()) object.class_name = std::move(name);
    read_shape(element, object);
    const auto cell = static_cast<std::uint32_t>(element.integer("gid", 0, UINT32_MAX));
    if ((cell & kGidBits) != 0) {
      object.shape = Shape::Tile;
      object.tile = find_tile(tilesets, cell);
    }
    object.properties = overlaid(std::move(object.properties), properties_of(element));
    return object;
  }

  void inherit_from_tile(Object& object) {
    if (object.size.x == 0) object.size.x = object.tile.size().x;
    if (object.size.y == 0) object.size.y = object.tile.size().y;
    const Tile* tile = object.tile.tile;
    if (tile == nullptr) return;
    inherit(bytes_in(tile->properties) + tile->class_name.size(), object.line);
    if (object.class_name.empty()) object.class_name = tile->class_name;
    object.properties = overlaid(tile->properties, std::move(object.properties));
  }

  Object read_template(const Element& user) {
    const fs::path file = find_file(open_files_.back(), user.string("template"));
    if (!templates_.contains(file)) {
      if (std::ranges::count(open_files_, file) > 0 || open_files_.size() > kMaxTemplateChain) {
        throw Fault{user.line, "the template " + quote(user.string("template")) +
                                   " is part of a cycle, or of too long a chain"};
      }
      const Element root = open(file, "template", user.line);
      const Element* element = root.child("object");
      if (element == nullptr) throw Fault{root.line, "the template has no object"};
      const std::vector<TilesetUse> tilesets = read_tilesets(root);
      for (const TilesetUse& use : tilesets) map_.template_tilesets.push_back(use.tileset);
      templates_.emplace(file, read_object(*element, tilesets));
      open_files_.pop_back();
    }
    const Object& model = templates_.at(file);
    inherit(bytes_in(model.properties) + model.points.size() * sizeof(Point) + model.name.size() +
                model.class_name.size(),
            user.line);
    return model;
  }

  // Inheriting copies, so a few small files could otherwise fill the memory.
  void inherit(std::size_t bytes, int line) {
    inherited_bytes_ += bytes;
    if (inherited_bytes_ > kMaxInheritedBytes) {
      throw Fault{line, "its objects inherit more than " + to_string(kMaxInheritedBytes >> 20U) +
                            " MiB from templates and tiles"};
    }
  }

  Map map_;
  std::vector<fs::path> open_files_;
  std::map<fs::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<fs::path, Object> templates_;
  std::size_t files_ = 0;
  std::size_t cells_ = 0;
  std::size_t objects_ = 0;
  std::size_t inherited_bytes_ = 0;
};

}  // namespace

Result<Map> read_map(const fs::path& file) { return Reader{file}.read(); }

}  // namespace handfast::tiled
