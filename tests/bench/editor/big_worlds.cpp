#include "tests/bench/editor/big_worlds.hpp"

#include <string>

#include "common/authoring/edit/tilesets.hpp"
#include "common/os/files.hpp"

namespace handfast::bench {
namespace {

namespace fs = std::filesystem;
using std::to_string;

constexpr int kTile = 32;

std::string attribute(const char* name, const std::string& value) {
  return std::string{" "} + name + "=\"" + value + "\"";
}

std::string object(int id, const std::string& name, const char* kind, int x, int y,
                   const std::string& rest) {
  return "<object" + attribute("id", to_string(id)) + attribute("name", name) +
         attribute("type", kind) + attribute("x", to_string(x * kTile)) +
         attribute("y", to_string(y * kTile)) + rest + "</object>\n";
}

std::string property(const char* name, const std::string& value) {
  return "<properties><property" + attribute("name", name) + attribute("value", value) +
         "/></properties>";
}

std::string map_of(int width, int height, const std::string& content) {
  return R"(<map orientation="orthogonal" tilewidth="32" tileheight="32")" +
         attribute("width", to_string(width)) + attribute("height", to_string(height)) + ">" +
         content + "</map>\n";
}

std::string street_of(int width, int height, auto&& is_solid, const std::string& objects) {
  std::string cells;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) cells += is_solid(x, y) ? "1," : "0,";
  }
  cells.pop_back();
  const std::string tileset = edit::terrain_tileset().value_or("").string();
  return map_of(width, height,
                R"(<tileset firstgid="1")" + attribute("source", tileset) + "/><layer" +
                    attribute("width", to_string(width)) + attribute("height", to_string(height)) +
                    R"(><data encoding="csv">)" + cells + "</data></layer><objectgroup>" + objects +
                    "</objectgroup>");
}

}  // namespace

Result<> make_big_street(const fs::path& folder) {
  constexpr int kWidth = 2000;
  constexpr int kBay = 10;  // each has five objects
  const auto floor_at = [](int x) { return kBigStreetFloor - x / kBay % 3; };
  const auto is_solid = [&](int x, int y) {
    return y >= floor_at(x) || (y % 8 == 0 && y < kBigStreetFloor - 12 && (x + y) % 9 < 4);
  };
  std::string objects = object(1, "start", "checkpoint", 3, kBigStreetFloor, "><point/>");
  int id = 1;
  const auto add = [&](const char* kind, int x, int y, const std::string& rest) {
    ++id;
    objects += object(id, kind + to_string(x), kind, x, y, rest);
  };
  for (int x = 0; x < kWidth; x += kBay) {
    const int floor = floor_at(x);
    add("lamp", x + 1, floor, "><point/>");
    add("lever", x + 4, floor, "><point/>");
    add("crate", x + 5, floor - 2, R"( width="64" height="64">)");
    add("door", x + 8, floor - 3,
        R"( width="32" height="96">)" + property("wired_to", "lever" + to_string(x + 4)));
    add("platform", x + 2, floor - 8, R"(><polyline points="0,0 128,0"/>)");
  }
  const std::string line =
      object(1, "long", "street", 0, 0, R"(><polyline points="0,0 64000,0"/>)");
  return os::write_text(folder / "long.tmx", street_of(kWidth, 200, is_solid, objects))
      .and_then([&] {
        return os::write_text(folder / "plan.tmx",
                              map_of(1, 1, "<objectgroup>" + line + "</objectgroup>"));
      });
}

Result<> make_big_plan(const fs::path& folder) {
  constexpr int kStreets = 1000;
  constexpr int kInRow = 25;
  constexpr int kLength = 64;
  std::string lines;
  for (int i = 0; i < kStreets; ++i) {
    const std::string name = "s" + to_string(i);
    const bool has_next = (i + 1) % kInRow != 0;
    lines += object(i + 1, name, "street", i % kInRow * (kLength - 1), i / kInRow * 40,
                    ">" + (has_next ? property("next", "s" + to_string(i + 1)) : "") +
                        R"(<polyline points="0,0 672,96 1344,-96 2016,0"/>)");
    const std::string objects =
        object(1, "rest" + to_string(i), "checkpoint", 6, 18,
               ">" + property(i == 0 ? "start" : "open", "true") + "<point/>") +
        object(2, "lamp" + to_string(i), "lamp", 20, 18, "><point/>");
    const auto is_solid = [](int /*x*/, int y) { return y >= 18; };
    auto written =
        os::write_text(folder / (name + ".tmx"), street_of(kLength, 24, is_solid, objects));
    if (!written) return written;
  }
  return os::write_text(folder / "plan.tmx",
                        map_of(1, 1, "<objectgroup>" + lines + "</objectgroup>"));
}

}  // namespace handfast::bench
