#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/cells.hpp"
#include "common/authoring/tiled/element.hpp"
#include "common/authoring/tiled/in_memory.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/authoring/tiled/looks.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/authoring/tiled/tags.hpp"
#include "common/authoring/tiled/values.hpp"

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

// Before Tiled 0.15, an image layer had a position instead.
Point offset_of(const Element& layer) {
  const bool is_placed = layer.tag == "imagelayer";
  return {layer.number("offsetx", is_placed ? layer.number("x") : 0),
          layer.number("offsety", is_placed ? layer.number("y") : 0)};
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
  for (const auto& [tag, shape] : kShapeTags) {
    if (const Element* outline = element.child(tag)) {
      object.shape = shape;
      object.points = points_of(*outline);
    }
  }
}

class Reader {
 public:
  explicit Reader(const fs::path& file) { map_.file = file; }

  // From `text` if it is given, and otherwise from the file.
  Reading read(std::optional<std::string_view> text) && {
    try {
      read_root(text ? enter(map_.file, *text, "map") : open(map_.file, "map", 0));
      if (!lacks_layers_) reading_.map = std::move(map_);
    } catch (const Fault& fault) {
      note(fault);
    }
    return std::move(reading_);
  }

  Result<LoneObject> read_alone(const Element& element,
                                const std::vector<TilesetUse>& tilesets) && {
    open_files_ = {map_.file};
    try {
      Object object = read_whole_object(element, tilesets);
      return LoneObject{std::move(object), std::move(map_.template_tilesets)};
    } catch (const Fault& fault) {
      note(fault);
      return fail(reading_.faults.front());
    }
  }

 private:
  void note(const Fault& fault) {
    const std::string place =
        open_files_.empty() ? "" : location(open_files_.back(), fault.line()) + ": ";
    reading_.faults.push_back(place + fault.what());
  }

  // Notes a fault in one of the map's own parts, and says whether there was none.
  bool attempt(auto&& read_part) {
    const std::size_t depth = open_files_.size();
    try {
      read_part();
      return true;
    } catch (const PastLimit&) {
      throw;
    } catch (const Fault& fault) {
      if (reading_.faults.size() == kMaxFaults) throw PastLimit{fault.line(), fault.what()};
      note(fault);
      open_files_.resize(depth);
      return false;
    }
  }

  // Faults are laid at this file's door until it is taken off open_files_.
  Element open(const fs::path& file, const std::string& kind, int line) {
    if (++files_ > kMaxFiles) {
      throw PastLimit{line, "the map uses more than " + to_string(kMaxFiles) + " files"};
    }
    const auto text = read_input(file, reading_.inputs);
    if (!text) throw Fault{line, text.error().message};
    return enter(file, *text, kind);
  }

  Element enter(const fs::path& file, std::string_view text, const std::string& kind) {
    open_files_.push_back(file);
    Element root = parse_document(text);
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
    map_.width = root.coordinate("width", 0);
    map_.height = root.coordinate("height", 0);
    map_.tile_size.x = root.coordinate("tilewidth", 1);
    map_.tile_size.y = root.coordinate("tileheight", 1);
    map_.infinite = root.flag("infinite");
    map_.draws_leftwards = root.string("renderorder").starts_with("left");
    map_.draws_upwards = root.string("renderorder").ends_with("up");
    map_.tilesets = read_tilesets(root);
    CellReader cells{root};
    map_.layers = read_layers(root, {}, cells);
  }

  std::vector<TilesetUse> read_tilesets(const Element& owner) {
    std::vector<TilesetUse> uses;
    for (const Element& element : owner.children) {
      if (element.tag != "tileset") continue;
      if (uses.size() == kMaxFiles) {
        throw PastLimit{element.line, "it has more than " + to_string(kMaxFiles) + " tilesets"};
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
                    .fits_grid = name_key(element.string("tilerendersize")) == "grid",
                    .image = image_of(element, open_files_.back()),
                    .margin = element.number("margin"),
                    .spacing = element.number("spacing"),
                    .properties = properties_of(element)};
    for (const Element& child : element.children) {
      if (child.tag == "tileoffset") tileset.offset = {child.number("x"), child.number("y")};
      if (child.tag != "tile") continue;
      const auto id = static_cast<std::uint32_t>(child.integer("id", 0, kGidBits));
      tileset.tiles[id] = read_tile(child, id);
    }
    return std::make_shared<Tileset>(std::move(tileset));
  }

  Tile read_tile(const Element& element, std::uint32_t id) {
    Tile tile{.id = id,
              .class_name = class_of(element),
              .image = image_of(element, open_files_.back()),
              .corner = {element.number("x"), element.number("y")},
              .properties = properties_of(element)};
    if (element.child("image") != nullptr) {
      tile.size = {element.number("width", tile.image.size.x),
                   element.number("height", tile.image.size.y)};
    }
    if (const Element* shapes = element.child("objectgroup")) {
      tile.missing_template = missing_template(*shapes);
      if (tile.missing_template.empty()) {
        for (const Element& shape : shapes->children) {
          if (shape.tag == "object") tile.collision_shapes.push_back(read_whole_object(shape, {}));
        }
      }
    }
    return tile;
  }

  std::string missing_template(const Element& shapes) {
    for (const Element& shape : shapes.children) {
      if (shape.string("template").empty()) continue;
      const fs::path file = find_file(open_files_.back(), shape.string("template"));
      if (std::error_code ignored; fs::exists(file, ignored)) continue;
      reading_.inputs.insert({file.string()});
      return file.string();
    }
    return {};
  }

  std::vector<Layer> read_layers(const Element& owner, const Layer& group, CellReader& cells) {
    std::vector<Layer> layers;
    for (const Element& element : owner.children) {
      if (std::ranges::count(kLayerTags, element.tag) == 0) continue;
      Layer layer;
      if (!attempt([&] { layer = read_layer(element, group, cells); })) lacks_layers_ = true;
      for (const Element& child : element.children) {
        if (child.tag != "object") continue;
        attempt([&] { layer.objects.push_back(read_whole_object(child, map_.tilesets)); });
      }
      layer.layers = read_layers(element, layer, cells);
      layers.push_back(std::move(layer));
    }
    return layers;
  }

  // Without the objects and layers that it holds.
  Layer read_layer(const Element& element, const Layer& group, CellReader& cells) const {
    const bool holds_tiles = element.tag == "layer";
    return {.name = element.string("name"),
            .class_name = class_of(element),
            .line = element.line,
            .offset = group.offset + offset_of(element),
            .properties = properties_of(element),
            .holds_tiles = holds_tiles,
            .chunks = holds_tiles ? cells.read_chunks(element) : std::vector<Chunk>{},
            .look = group.look * look_of(element, {}),
            .draws_top_down = name_key(element.string("draworder")) != "index",
            .image = image_of(element, open_files_.back()),
            .repeats_across = element.flag("repeatx"),
            .repeats_down = element.flag("repeaty")};
  }

  Object read_whole_object(const Element& element, const std::vector<TilesetUse>& tilesets) {
    if (++objects_ > kMaxObjects) {
      throw PastLimit{element.line, "the map has more than " + to_string(kMaxObjects) + " objects"};
    }
    Object object = read_object(element, tilesets);
    inherit_from_tile(object);
    return object;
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
    object.look = look_of(element, object.look);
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
      throw PastLimit{line, "its objects inherit more than " +
                                to_string(kMaxInheritedBytes >> 20U) +
                                " MiB from templates and tiles"};
    }
  }

  Reading reading_;
  Map map_;
  bool lacks_layers_ = false;
  std::vector<fs::path> open_files_;
  std::map<fs::path, std::shared_ptr<const Tileset>> tilesets_;
  std::map<fs::path, Object> templates_;
  std::size_t files_ = 0;
  std::size_t objects_ = 0;
  std::size_t inherited_bytes_ = 0;
};

}  // namespace

Reading read_past_faults(const fs::path& file) { return Reader{file}.read(std::nullopt); }

Reading read_past_faults(const fs::path& file, std::string_view text) {
  return Reader{file}.read(text);
}

Result<LoneObject> read_object(const Element& element, const Map& map) {
  return Reader{map.file}.read_alone(element, map.tilesets);
}

Result<Map> read_map(const fs::path& file) {
  Reading reading = read_past_faults(file);
  if (!reading.faults.empty()) return fail(reading.faults.front());
  return std::move(*reading.map);
}

}  // namespace handfast::tiled
