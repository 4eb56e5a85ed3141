#include <gmock/gmock.h>

#include "common/authoring/load_world.hpp"
#include "common/authoring/pack_folder.hpp"
#include "common/os/files.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/authoring/maps.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

Outcome world_tool(const std::vector<std::string>& arguments, const Environment& user = {}) {
  return run(program_path("handfast-world"), arguments, user);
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

TEST(WorldTool, AMissingOrBrokenMapIsOneLineAndAFailure) {
  Scratch folder;
  for (const char* command : {"check", "inspect", "format", "pack", "render"}) {
    for (const std::string map : {folder / "gone.tmx", folder.write("cut.tmx", "<map><la")}) {
      const Outcome outcome = world_tool({command, map});
      EXPECT_EQ(outcome.status, 1);
      EXPECT_EQ(outcome.output, "");
      EXPECT_THAT(outcome.errors, HasSubstr(map));
      EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    }
  }
}

TEST(WorldTool, AWorldTooLargeToSendIsAFaultAndNoServerTakesIt) {
  Scratch folder;
  std::string districts;
  for (const std::string name : {"a.ogg", "b.ogg", "c.ogg", "d.ogg", "e.ogg"}) {
    std::filesystem::resize_file(folder.write(name, vorbis_header(name)), std::size_t{27} << 20U);
    districts += "<object type='district'>" + property("music", name) + "</object>";
  }
  const std::string map = folder.write("lane.tmx", street_with(kStart + districts));
  for (const Outcome& outcome :
       {world_tool({"check", map}), run(program_path("handfast-server"),
                                        {"--bind", "127.0.0.1", "--port", "0", "--world", map})}) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, HasSubstr("too large"));
  }
}

TEST(WorldTool, PackWritesOnlyWhatChangedAndDropsOnlyItsOwnStaleFiles) {
  Scratch folder;
  const auto notes = folder.write("out/notes.blob", "mine");
  const auto pack = [&](const std::string& objects) {
    const auto map = folder.write("lane.tmx", street_with(kStart + objects));
    return world_tool({"pack", map, "--out", folder / "out"}, user_in(folder / "home")).output;
  };
  EXPECT_THAT(pack(""), HasSubstr("1 street compiled, 1 blob, 1 written, 0 removed"));
  EXPECT_THAT(pack(""), HasSubstr("0 streets compiled, 1 blob, 0 written, 0 removed"));
  EXPECT_THAT(pack("<object type='lamp'/>"), HasSubstr("1 written, 1 removed"));
  EXPECT_TRUE(exists(notes));
  EXPECT_TRUE(exists(folder / "out/world.manifest"));
}

TEST(WorldTool, APackOpensAsTheWorldThatItWasMadeFrom) {
  Scratch folder;
  const auto yard = source_path("assets/worlds/yard");
  ASSERT_EQ(world_tool({"pack", yard, "--out", folder / "out"}, user_in(folder / "home")).status,
            0);
  EXPECT_EQ(write_pack(authoring::load_pack(folder / "out").and_then(read_pack).value()).manifest,
            write_pack(load_world(yard).value()).manifest);
  EXPECT_FALSE(authoring::load_pack(folder / "home"));
}

TEST(WorldTool, FormatWithCheckFailsUntilTheFilesAreFormatted) {
  Scratch folder;
  const std::string map = folder.write("lane.tmx", street_with(kStart));
  const Outcome before = world_tool({"format", "--check", folder.path()});
  EXPECT_EQ(before.status, 1);
  EXPECT_EQ(before.output, map + "\n1 file, 1 out of order\n");
  EXPECT_EQ(world_tool({"format", map}).status, 0);
  EXPECT_EQ(world_tool({"format", "--check", folder.path()}).status, 0);
}

TEST(WorldTool, RenderDrawsThePlanOrAStreetAndRefusesWhatIsNotThere) {
  const Scratch folder;
  const auto render = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(),
                     {source_path("assets/worlds/yard"), "--out", folder / "a.png"});
    arguments.insert(arguments.begin(), "render");
    return world_tool(arguments);
  };
  EXPECT_THAT(render({"--street", "dors"}).errors, HasSubstr("the nearest is 'doors'"));
  EXPECT_THAT(render({"--from", "5"}).errors, HasSubstr("need --street"));
  EXPECT_THAT(render({"--street", "doors", "--from", "900"}).errors, HasSubstr("street's end"));
  EXPECT_FALSE(exists(folder / "a.png"));
  EXPECT_EQ(render({"--scale", "0.5"}).status, 0);
  EXPECT_THAT(render({"--street", "doors", "--scale", "4"}).output,
              HasSubstr("1040 by 212 pixels"));
  EXPECT_THAT(os::read_text(folder / "a.png", 1 << 20).value(), testing::StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace handfast::test
