#include "common/authoring/tiled/limits.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <string>

#include "common/authoring/load_world.hpp"
#include "common/authoring/tiled/map.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"
#include "tests/unit/level/media_files.hpp"

// The limits that docs/map-files.md states.

namespace handfast::test {
namespace {

using testing::HasSubstr;

class Limits : public testing::Test {
 protected:
  // Empty if there is none.
  std::string fault_in(const std::string& text) {
    const auto map = tiled::read_map(folder.write("map.tmx", text));
    return map ? "" : map.error().message;
  }
  std::string world_fault_in(const std::string& text) {
    const auto world = load_world(folder.write("map.tmx", text));
    return world ? "" : world.error().message;
  }

  Scratch folder;
};

TEST_F(Limits, OnAFile) {
  const auto file = folder.write("vast.tmx", "<map/>");
  std::filesystem::resize_file(file, (32U << 20U) + 1);
  EXPECT_THAT(tiled::read_map(file).error().message, HasSubstr("larger than 33554432 bytes"));

  const auto nested = [](int depth) {
    return map_of(repeated("<group>", depth) + repeated("</group>", depth));
  };
  EXPECT_EQ(fault_in(nested(100)), "");
  EXPECT_THAT(fault_in(nested(101)), HasSubstr("nested more than 100"));
  EXPECT_THAT(fault_in(map_of(repeated("<a/>", 1'000'000))), HasSubstr("1000000 elements"));
  EXPECT_THAT(fault_in("{\"a\":[" + repeated("[],", 1'000'000)), HasSubstr("1000000 elements"));
  EXPECT_THAT(fault_in("{\"a\":[" + repeated("0,", 4'000'000)), HasSubstr("4000000 values"));
}

TEST_F(Limits, OnAMap) {
  EXPECT_THAT(fault_in(map_of(layer_of(repeated("<object/>", 100'001)))),
              HasSubstr("more than 100000 objects"));
  EXPECT_THAT(fault_in(map_of(repeated("<tileset firstgid='1'/>", 1'025))),
              HasSubstr("more than 1024 tilesets"));
  // Ten bytes of zstd that would grow to 128 KiB.
  EXPECT_THAT(fault_in(map_of("<layer><data encoding='base64' compression='zstd'>"
                              "KLUv/QBYAwAQAA==</data></layer>")),
              HasSubstr("not of its size"));
  const auto many_faults =
      folder.write("map.tmx", map_of(layer_of(repeated("<object x='?'/>", 999))));
  EXPECT_EQ(tiled::read_past_faults(many_faults).faults.size(), tiled::kMaxFaults + 1);
}

TEST_F(Limits, OnTemplates) {
  const auto chain_of = [&](int length, const std::string& last) {
    for (int i = 1; i <= length; ++i) {
      const std::string next = i == length ? last : std::to_string(i + 1) + ".tx";
      folder.write(std::to_string(i) + ".tx",
                   "<template><object template='" + next + "'/></template>");
    }
    return fault_in(map_of(layer_of("<object template='1.tx'/>")));
  };
  EXPECT_EQ(chain_of(8, ""), "");
  EXPECT_THAT(chain_of(9, ""), HasSubstr("too long a chain"));
  EXPECT_THAT(chain_of(1, "./1.tx"), HasSubstr("1.tx:1: the template './1.tx' is part of a cycle"));
  EXPECT_THAT(chain_of(3, "2.TX"), HasSubstr("cycle"));

  // A cycle may also pass through a tile's collision shape.
  folder.write("set.tsx",
               "<tileset><tile>" + layer_of("<object template='1.tx'/>") + "</tile></tileset>");
  folder.write("1.tx", "<template><tileset firstgid='1' source='set.tsx'/><object/></template>");
  EXPECT_THAT(fault_in(map_of("<tileset firstgid='1' source='set.tsx'/>")), HasSubstr("cycle"));
}

TEST_F(Limits, OnAStreet) {
  const auto lamps = [](int count) { return repeated("<object type='lamp'/>", count); };
  EXPECT_EQ(world_fault_in(map_of(layer_of(kStart + lamps(4'095)), 10'000, 1'000)), "");
  EXPECT_THAT(world_fault_in(map_of(layer_of(kStart + lamps(4'096)))), HasSubstr("4096 objects"));
  EXPECT_THAT(world_fault_in(map_of("", 16, 1'001)), HasSubstr("1000 tiles high"));

  folder.write("dot.png", png_header(1, 1));
  EXPECT_THAT(world_fault_in(map_of("<imagelayer repeatx='1' repeaty='1'><image source='dot.png'/>"
                                    "</imagelayer>",
                                    10'000, 1'000)),
              HasSubstr("more than 400000 tile images"));
}

}  // namespace
}  // namespace handfast::test
