#include "common/level/street_blob.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "common/level/art.hpp"
#include "common/level/checks.hpp"
#include "common/level/limits.hpp"
#include "common/level/media.hpp"
#include "schemas/pack_generated.h"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

constexpr const char* kIdentifier = "HFST";
constexpr const char* kDamaged = "a street's data is damaged";

packed::Point pack(Vec2 point) { return {point.x.raw, point.y.raw}; }
packed::PlanPoint pack(PlanPoint point) { return {point.x, point.y}; }
std::uint8_t byte(auto value) { return static_cast<std::uint8_t>(value); }

Offset<packed::Object> write_object(FlatBufferBuilder& builder, const Object& object) {
  std::vector<packed::Point> points;
  points.reserve(object.points.size());
  for (const Vec2 point : object.points) points.push_back(pack(point));
  std::vector<packed::Value> values;
  std::vector<Offset<packed::Text>> texts;
  std::vector<Offset<packed::List>> lists;
  for (const PropertySpec& property : spec_of(object.kind).properties) {
    const std::uint8_t key = byte(property.key);
    if (is_single_number(property.type)) {
      values.emplace_back(key, object.whole(property.key));
    } else if (const auto text = object.text(property.key); !text.empty()) {
      texts.push_back(packed::CreateText(builder, key, builder.CreateString(std::string{text})));
    } else if (const auto numbers = object.numbers(property.key); !numbers.empty()) {
      std::vector<std::int32_t> raw(numbers.size());
      std::ranges::transform(numbers, raw.begin(), &Fixed::raw);
      lists.push_back(packed::CreateListDirect(builder, key, &raw));
    }
  }
  std::vector<Offset<packed::Wire>> wires;
  wires.reserve(object.wires.size());
  for (const Wire& wire : object.wires) {
    wires.push_back(packed::CreateWireDirect(builder, byte(wire.port), wire.source_name.c_str()));
  }
  const packed::Area area{pack(object.area.min), pack(object.area.max)};
  return packed::CreateObjectDirect(
      builder, object.name.c_str(), byte(object.kind), &area, &points, object.spacing.raw, &values,
      &wires, texts.empty() ? nullptr : &texts, lists.empty() ? nullptr : &lists);
}

Offset<packed::Path> write_path(FlatBufferBuilder& builder, const PathSpec& path) {
  std::vector<packed::PlanPoint> nodes;
  nodes.reserve(path.nodes.size());
  for (const PlanPoint node : path.nodes) nodes.push_back(pack(node));
  const auto start = pack(path.start_heading.value_or(PlanPoint{}));
  const auto end = pack(path.end_heading.value_or(PlanPoint{}));
  return packed::CreatePathDirect(builder, &nodes, path.closed,
                                  path.start_heading ? &start : nullptr,
                                  path.end_heading ? &end : nullptr);
}

packed::Decal pack(const Decal& decal) {
  const auto [image, x, y, width, height] = decal.cutout;
  return {pack(decal.corner),
          pack(decal.across),
          pack(decal.down),
          flatbuffers::make_span(decal.tint),
          image,
          x,
          y,
          width,
          height,
          byte(decal.on_terrain)};
}

Offset<packed::Image> write_image(FlatBufferBuilder& builder, const ArtImage& image) {
  const int colour = image.clear_colour ? static_cast<int>(*image.clear_colour) : -1;
  return packed::CreateImageDirect(builder, image.name.c_str(), colour);
}

Vec2 unpack(const packed::Point& point) { return {Fixed{point.x()}, Fixed{point.y()}}; }
PlanPoint unpack(const packed::PlanPoint& point) { return {point.x(), point.y()}; }

std::optional<PlanPoint> unpack_optional(const packed::PlanPoint* point) {
  return point == nullptr ? std::nullopt : std::optional{unpack(*point)};
}

Surface surface_of(const auto& part) {
  return {static_cast<Material>(part.material()), part.rough() != 0};
}

// The verifier does not check that a vector's structs are aligned, so they are read from a copy.
template <typename T>
std::vector<T> copy_of(const flatbuffers::Vector<const T*>* stored) {
  if (stored == nullptr || stored->size() == 0) return {};
  std::vector<T> copy(stored->size());
  std::memcpy(copy.data(), stored->Data(), copy.size() * sizeof(T));
  return copy;
}

template <typename T>
std::size_t count_of(const flatbuffers::Vector<T>* stored) {
  return stored == nullptr ? 0 : stored->size();
}

// Tables may share their data, so a small blob could otherwise unpack to a vast street.
bool unpacks_in_proportion(const packed::Street& street, std::size_t blob_size) {
  if (count_of(street.objects()) > kMaxObjectsPerStreet) return false;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < count_of(street.objects()); ++i) {
    const packed::Object& object = *street.objects()->Get(i);
    bytes += sizeof(packed::Area) + object.name()->size() +
             count_of(object.points()) * sizeof(packed::Point) +
             count_of(object.values()) * sizeof(packed::Value);
    for (std::size_t j = 0; j < count_of(object.wires()); ++j) {
      bytes += 2 * sizeof(flatbuffers::uoffset_t) + object.wires()->Get(j)->source()->size();
    }
    for (std::size_t j = 0; j < count_of(object.texts()); ++j) {
      bytes += sizeof(flatbuffers::uoffset_t) + object.texts()->Get(j)->text()->size();
    }
    for (std::size_t j = 0; j < count_of(object.lists()); ++j) {
      bytes += sizeof(std::int32_t) * (1 + object.lists()->Get(j)->numbers()->size());
    }
  }
  for (std::size_t i = 0; i < count_of(street.images()); ++i) {
    bytes += sizeof(flatbuffers::uoffset_t) + street.images()->Get(i)->name()->size();
  }
  for (std::size_t i = 0; i < count_of(street.worn()); ++i) {
    bytes += sizeof(flatbuffers::uoffset_t) + street.worn()->Get(i)->object()->size();
  }
  return bytes <= blob_size;
}

Result<std::vector<Block>> read_blocks(const packed::Street& street) {
  const std::vector<packed::Point> corners = copy_of(street.corners());
  std::size_t taken = 0;
  std::vector<Block> blocks;
  for (const packed::Block& stored : copy_of(street.blocks())) {
    const std::uint8_t count = stored.corner_count();
    if (count < 2 || count > Polygon::kMaxCorners || count > corners.size() - taken) {
      return fail(kDamaged);
    }
    Block block{{{}, count, stored.solid_edges()}, surface_of(stored), stored.damage()};
    for (std::size_t i = 0; i < count; ++i) block.shape.corners[i] = unpack(corners[taken++]);
    blocks.push_back(block);
  }
  return blocks;
}

Result<Object> read_object(const packed::Object& stored) {
  constexpr const char* kTooNew = "a street has an object that only a newer Handfast knows";
  if (stored.kind() >= kObjectClassCount) return fail(kTooNew);
  Object object = make_object(static_cast<ObjectClass>(stored.kind()), stored.name()->str(),
                              {unpack(stored.area()->min()), unpack(stored.area()->max())});
  for (const packed::Point& point : copy_of(stored.points())) {
    object.points.push_back(unpack(point));
  }
  object.spacing = Fixed{stored.spacing()};
  for (const packed::Value& value : copy_of(stored.values())) {
    if (static_cast<std::size_t>(value.key()) >= kPropertyCount) return fail(kTooNew);
    object.set(static_cast<Property>(value.key()), value.value());
  }
  for (std::size_t i = 0; i < count_of(stored.wires()); ++i) {
    const packed::Wire& wire = *stored.wires()->Get(i);
    object.wires.push_back({static_cast<Property>(wire.port()), wire.source()->str()});
  }
  for (std::size_t i = 0; i < count_of(stored.texts()); ++i) {
    const packed::Text& text = *stored.texts()->Get(i);
    object.set_text(static_cast<Property>(text.key()), text.text()->str());
  }
  for (std::size_t i = 0; i < count_of(stored.lists()); ++i) {
    const packed::List& list = *stored.lists()->Get(i);
    std::vector<Fixed> numbers;
    for (const std::int32_t raw : *list.numbers()) numbers.push_back(Fixed::from_raw(raw));
    object.set_numbers(static_cast<Property>(list.key()), std::move(numbers));
  }
  return object;
}

// Null if it has none.
Result<std::shared_ptr<const Art>> read_art(const packed::Street& street) {
  if (count_of(street.decals()) == 0) return nullptr;
  if (count_of(street.images()) > kMaxMediaFiles) return fail(kDamaged);
  Art art;
  for (std::size_t i = 0; i < count_of(street.images()); ++i) {
    const packed::Image& image = *street.images()->Get(i);
    art.images.push_back({image.name()->str()});
    if (image.clear_colour() >= 0) art.images.back().clear_colour = image.clear_colour();
  }
  for (const packed::Decal& stored : copy_of(street.decals())) {
    Decal decal{.corner = unpack(stored.corner()),
                .across = unpack(stored.across()),
                .down = unpack(stored.down()),
                .cutout = {stored.image(), stored.x(), stored.y(), stored.width(), stored.height()},
                .on_terrain = stored.on_terrain() != 0};
    std::copy_n(stored.tint()->Data(), decal.tint.size(), decal.tint.begin());
    art.decals.push_back(decal);
  }
  if (count_of(street.worn()) > kMaxObjectsPerStreet) return fail(kDamaged);
  for (std::size_t i = 0; i < count_of(street.worn()); ++i) {
    const packed::Worn& worn = *street.worn()->Get(i);
    art.worn.push_back({worn.decal(), worn.object()->str()});
  }
  return std::make_shared<const Art>(std::move(art));
}

Result<Path> read_path(const packed::Path& stored) {
  PathSpec spec{.closed = stored.closed(),
                .start_heading = unpack_optional(stored.start_heading()),
                .end_heading = unpack_optional(stored.end_heading())};
  for (const packed::PlanPoint& node : copy_of(stored.nodes())) spec.nodes.push_back(unpack(node));
  if (auto sound = check_path(spec); !sound) return fail("a street: " + sound.error().message);
  return Path{std::move(spec)};
}

}  // namespace

Bytes write_street_blob(const Street& street) {
  FlatBufferBuilder builder;
  std::vector<packed::Block> blocks;
  std::vector<packed::Point> corners;
  for (const auto& [shape, surface, damage] : street.blocks) {
    blocks.emplace_back(shape.solid_edges, shape.count, byte(surface.material), byte(surface.rough),
                        damage);
    for (std::size_t i = 0; i < shape.count; ++i) corners.push_back(pack(shape.corners[i]));
  }
  std::vector<packed::Edge> edges;
  edges.reserve(street.edges.size());
  for (const auto& [from, to, surface, one_way] : street.edges) {
    edges.emplace_back(pack(from), pack(to), byte(surface.material), byte(surface.rough),
                       byte(one_way));
  }
  std::vector<Offset<packed::Object>> objects;
  objects.reserve(street.objects.size());
  for (const Object& object : street.objects) objects.push_back(write_object(builder, object));
  std::vector<Offset<packed::Image>> images;
  std::vector<packed::Decal> decals;
  std::vector<Offset<packed::Worn>> worn;
  if (street.art) {
    for (const ArtImage& image : street.art->images) images.push_back(write_image(builder, image));
    for (const Decal& decal : street.art->decals) decals.push_back(pack(decal));
    for (const auto& [decal, object] : street.art->worn) {
      worn.push_back(packed::CreateWornDirect(builder, decal, object.c_str()));
    }
  }
  const auto path = write_path(builder, street.path.spec());
  const packed::Point size = pack(street.size);
  builder.Finish(
      packed::CreateStreetDirect(builder, street.name.c_str(), &size, &blocks, &corners, &edges,
                                 &objects, path, street.base_height.raw, street.next_name.c_str(),
                                 street.art ? &images : nullptr, street.art ? &decals : nullptr,
                                 worn.empty() ? nullptr : &worn),
      kIdentifier);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

Result<Street> read_street_blob(const Bytes& blob) {
  flatbuffers::Verifier verifier{blob.data(), blob.size()};
  if (!verifier.VerifyBuffer<packed::Street>(kIdentifier)) return fail(kDamaged);
  const packed::Street& stored = *flatbuffers::GetRoot<packed::Street>(blob.data());
  if (!unpacks_in_proportion(stored, blob.size())) return fail(kDamaged);

  auto blocks = read_blocks(stored);
  if (!blocks) return fail(blocks.error());
  auto path = read_path(*stored.path());
  if (!path) return fail(path.error());
  auto art = read_art(stored);
  if (!art) return fail(art.error());
  Street street{.name = stored.name()->str(),
                .size = unpack(*stored.size()),
                .blocks = std::move(*blocks),
                .art = std::move(*art),
                .path = std::move(*path),
                .base_height = Fixed{stored.base_height()},
                .next_name = flatbuffers::GetString(stored.next())};
  for (const packed::Edge& edge : copy_of(stored.edges())) {
    street.edges.push_back(
        {unpack(edge.from()), unpack(edge.to()), surface_of(edge), edge.one_way() != 0});
  }
  for (std::size_t i = 0; i < count_of(stored.objects()); ++i) {
    auto object = read_object(*stored.objects()->Get(i));
    if (!object) return fail(object.error());
    street.objects.push_back(std::move(*object));
  }
  return street;
}

}  // namespace handfast
