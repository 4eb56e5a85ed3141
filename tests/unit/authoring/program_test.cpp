#include <gmock/gmock.h>

#include "common/os/files.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

Outcome world_tool(const std::vector<std::string>& arguments) {
  return run(program_path("handfast-world"), arguments);
}

TEST(WorldTool, ShippedWorldsHaveNoFaultsOrWarnings) {
  int worlds = 0;
  for (const auto& entry : std::filesystem::directory_iterator{source_path("assets/worlds")}) {
    const Outcome outcome = world_tool({"check", entry.path()});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.errors, "");
    ++worlds;
  }
  EXPECT_GT(worlds, 0);
}

TEST(WorldTool, WhatIsMadeFromTheClassTableIsCurrent) {
  for (const auto& [command, file] : {std::pair{"project", "assets/handfast.tiled-project"},
                                      std::pair{"classes", "docs/map-classes.md"}}) {
    EXPECT_TRUE(world_tool({command}).output == os::read_text(source_path(file), 1 << 20).value())
        << "run: handfast-world " << command << " > " << file;
  }
}

TEST(WorldTool, AMissingOrBrokenMapIsOneLineAndAFailure) {
  Scratch folder;
  for (const char* command : {"check", "inspect", "pack"}) {
    for (const std::string map : {folder / "gone.tmx", folder.write("cut.tmx", "<map><la")}) {
      const Outcome outcome = world_tool({command, map});
      EXPECT_EQ(outcome.status, 1);
      EXPECT_EQ(outcome.output, "");
      EXPECT_THAT(outcome.errors, HasSubstr(map));
      EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    }
  }
}

TEST(WorldTool, PackWritesOnlyWhatChangedAndDropsOnlyItsOwnStaleFiles) {
  Scratch folder;
  const auto notes = folder.write("out/notes.blob", "mine");
  const auto pack = [&](const std::string& objects) {
    const auto map = folder.write("lane.tmx", street_with(kStart + objects));
    return world_tool({"pack", map, "--out", folder / "out"}).output;
  };
  EXPECT_THAT(pack(""), HasSubstr("1 written, 0 removed"));
  EXPECT_THAT(pack(""), HasSubstr("0 written, 0 removed"));
  EXPECT_THAT(pack("<object type='lamp'/>"), HasSubstr("1 written, 1 removed"));
  EXPECT_TRUE(exists(notes));
  EXPECT_TRUE(exists(folder / "out/world.manifest"));
}

}  // namespace
}  // namespace handfast::test
