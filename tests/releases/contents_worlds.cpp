// What designers keep, and the two files that hold a pack.

#include <set>
#include <string>

#include "client/bot/route.hpp"
#include "common/authoring/edit/palette.hpp"
#include "common/authoring/load_world.hpp"
#include "common/level/pack.hpp"
#include "common/replay/replay.hpp"
#include "tests/releases/contents.hpp"
#include "tests/releases/digest.hpp"

namespace handfast::releases {
namespace {

namespace fs = std::filesystem;

std::set<fs::path> files_in(const fs::path& folder) {
  return {fs::directory_iterator{folder}, fs::directory_iterator{}};
}

// Only what the designer chose, so that a property that is added later changes nothing.
void print_object(const Object& object) {
  const ClassSpec& spec = spec_of(object.kind);
  std::string chosen;
  for (const PropertySpec& property : spec.properties) {
    std::string value{object.text(property.key)};
    for (const Fixed number : object.numbers(property.key))
      value += std::to_string(number.raw) + ';';
    for (const Wire& wire : object.wires) {
      if (wire.port == property.key) value += wire.source_name + ';';
    }
    if (is_single_number(property.type) && object.whole(property.key) != property.fallback) {
      value = std::to_string(object.whole(property.key));
    }
    if (!value.empty()) chosen += ' ' + std::string{property.name} + '=' + value;
  }
  print(" ", spec.name, object.name, object.area.min, object.area.max,
        std::to_string(object.points.size()) + " points" + chosen);
}

void print_layout(const World& world) {
  for (const Street& street : world.streets()) {
    print("street", street.name, street.size, street.base_height, street.path.spec().nodes.size(),
          "nodes", street.ways.size(), "ways", street.at_end.has_value());
    for (const Object& object : street.objects) print_object(object);
  }
}

// A later compiler may cut the same ground into other pieces, so only a pack pins them.
void print_terrain(const World& world) {
  Digest digest;
  for (const Street& street : world.streets()) {
    for (const Block& block : street.blocks) {
      for (std::size_t i = 0; i < block.shape.count; ++i) digest.add(block.shape.corners[i]);
      digest.add(block.shape.solid_edges, block.surface.material, block.surface.rough,
                 block.damage);
    }
    for (const Edge& edge : street.edges) digest.add(edge.from, edge.to, edge.one_way);
  }
  print("terrain of", world.name(), digest.value());
}

void print_palette(const edit::Palette& palette) {
  print("palette", palette.title);
  for (const auto& [label, clip] : palette.swatches) {
    Digest tiles;
    for (const auto& [cell, tile] : clip.tiles) tiles.add(cell.x, cell.y, tile.id);
    print("  swatch", label, clip.width, clip.height, tiles.value());
    for (const edit::ClipObject& placed : clip.objects) {
      print("   ", placed.object.class_name, placed.object.name);
      for (const auto& [key, value] : placed.object.settings) print("     ", key, value);
    }
  }
}

void print_route(const fs::path& file, const World& world) {
  const Route route = must(load_route(file));
  must(check_route(route, world));
  Digest steps;
  for (const Script& script : route.scripts) {
    for (const auto& role : script) {
      for (const RouteStep& step : role) steps.add(step.line, step.ticks, step.button);
    }
  }
  print("route", file.stem().string(), route.start, route.goals.size(), steps.value());
}

}  // namespace

void print_designer(const fs::path& folder) {
  const World world = must(load_world(folder / "worlds/yard"));
  print_layout(world);
  for (const fs::path& file : files_in(folder / "worlds/yard/routes")) print_route(file, world);
  for (const fs::path& file : files_in(folder / "palettes")) {
    print_palette(must(edit::load_palette(file)));
  }
}

void print_exported_world(const fs::path& file) {
  const World world = must(load_world(file));
  print_layout(world);
  print_terrain(world);
}

void print_replay(const fs::path& file) {
  const replay::Replay kept = must(replay::Replay::load(file));
  print_terrain(must(read_pack(replay::read_stage(kept.chapters().front().stage))));
  for (const replay::Replay::Chapter& chapter : kept.chapters()) {
    Digest digest;
    for (const replay::Frame& frame : must(replay::read_chapter(chapter.record))) {
      digest.add(frame.tick, hash_of(frame.facts));
      for (const Input& input : frame.inputs.value_or(TickInputs{}).seats) {
        digest.add(pack_input(input));
      }
      for (const Event& event : frame.events) {
        digest.add(event.entity, event.kind, event.counter, event.place.position);
      }
    }
    print("chapter from", chapter.first_frame, digest.value());
  }
}

}  // namespace handfast::releases
