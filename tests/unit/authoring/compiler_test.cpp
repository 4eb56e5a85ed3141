#include "common/authoring/compiler.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

#include "common/authoring/compile_world.hpp"
#include "common/authoring/load_world.hpp"
#include "common/level/pack.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using authoring::Compiler;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Three streets in a row. The last has a template, an image and a tune.
class Recompiling : public testing::Test {
 protected:
  Recompiling() {
    folder.write("plan.tmx",
                 map_of(layer_of(road("a", "0,0 512,0", "b") + road("b", "512,0 1024,0", "c") +
                                 road("c", "1024,0 1536,0"))));
    folder.write("a.tmx", street_with(kStart));
    folder.write("b.tmx", map_of(shipped_tileset() + row_of({1, 62, 1}, 7)));
    folder.write("c.tmx", map_of("<imagelayer><image source='sky.png'/></imagelayer>" +
                                 layer_of("<object template='t.tx'/><object type='odd'/>")));
    folder.write("t.tx", "<template><object type='district'>" + property("music", "m.ogg") +
                             "</object></template>");
    folder.write("sky.png", png_header(8, 8));
    folder.write("m.ogg", vorbis_header("one"));
  }

  // Returns how many maps it read. The result must be that of a compile from nothing.
  std::size_t compile(Compiler& with) const {
    std::vector<std::string> warnings;
    std::vector<std::string> fresh_warnings;
    EXPECT_EQ(write_pack(with.compile(&warnings).value()).manifest,
              write_pack(load_world(folder.path(), &fresh_warnings).value()).manifest);
    EXPECT_EQ(warnings, fresh_warnings);
    EXPECT_FALSE(with.stale());
    return with.maps_read();
  }

  std::size_t after_writing(const std::string& file, const std::string& text) {
    folder.write(file, text);
    EXPECT_TRUE(compiler.stale()) << file;
    return compile(compiler);
  }

  Scratch folder;
  Compiler compiler{folder.path()};
};

TEST_F(Recompiling, ReadsOnlyTheStreetsThatAnEditTouches) {
  EXPECT_TRUE(compiler.stale());
  EXPECT_EQ(compile(compiler), 3);
  EXPECT_EQ(compile(compiler), 0);
  // This one uncovers an edge of its neighbour's, across the seam.
  EXPECT_EQ(after_writing("b.tmx", map_of(shipped_tileset() + row_of({0, 62, 1}, 7))), 1);
  EXPECT_EQ(after_writing("sky.png", png_header(8, 9)), 1);
  EXPECT_EQ(after_writing("m.ogg", vorbis_header("two")), 0);
  EXPECT_EQ(after_writing("t.tx", "<template><object type='lamp'/></template>"), 1);
  EXPECT_EQ(after_writing("plan.tmx", map_of(layer_of(road("a", "0,0 9,512")))), 0);
}

TEST_F(Recompiling, ASaveThatChangesNothingIsNoChange) {
  compile(compiler);
  folder.write("a.tmx", street_with(kStart));
  folder.write("notes.txt", "not a map");
  EXPECT_FALSE(compiler.stale());
}

TEST_F(Recompiling, ABrokenEditIsToldOnceAndCostsTheOtherStreetsNothing) {
  compile(compiler);
  for (const std::string file : {"plan.tmx", "a.tmx"}) {
    const std::string sound = os::read_text(folder / file, 1 << 20).value();
    folder.write(file, "<map>\n<cut");
    EXPECT_THAT(compiler.compile().error().message, HasSubstr(file + ":2: broken XML"));
    EXPECT_FALSE(compiler.stale());
    EXPECT_EQ(after_writing(file, sound), file == "a.tmx" ? 1 : 0);
  }
}

TEST_F(Recompiling, NoticesAMissingFileThatTurnsUpInAnyForm) {
  fs::remove(folder / "sky.png");
  compile(compiler);
  EXPECT_EQ(after_writing("SKY.PNG", png_header(8, 8)), 1);
  fs::remove(folder / "b.tmx");
  EXPECT_TRUE(compiler.stale());
  EXPECT_FALSE(compiler.compile());
  EXPECT_EQ(after_writing("b.tmj", R"({"type":"map", "width":16, "height":8, "tilewidth":32,
                                       "tileheight":32})"),
            1);
}

TEST_F(Recompiling, ACacheCarriesTheWorkToAnotherRunUnlessItIsDamaged) {
  const Scratch cache;
  const auto maps_read_by_a_new_run = [&] {
    Compiler next{folder.path()};
    next.recall(cache.path());
    return compile(next);
  };
  compile(compiler);
  ASSERT_TRUE(compiler.remember(cache.path()));
  EXPECT_EQ(maps_read_by_a_new_run(), 0);
  // The edges of b, cancelled ones too, are found again from what was kept.
  folder.write("a.tmx", map_of(layer_of(kStart)));
  EXPECT_EQ(maps_read_by_a_new_run(), 1);

  const fs::path file = fs::directory_iterator { cache.path() } -> path();
  Bytes bytes = os::read_file(file, 1 << 20).value();
  bytes[bytes.size() / 2] ^= 1U;
  ASSERT_TRUE(os::write_file(file, bytes));
  EXPECT_EQ(maps_read_by_a_new_run(), 3);
}

TEST_F(Recompiling, ANameIsUniqueAcrossStreetsThatWereCompiledApart) {
  compile(compiler);
  folder.write("b.tmx", street_with(kStart));
  EXPECT_THAT(compiler.compile().error().message,
              AllOf(HasSubstr("b.tmx:2: object 99 'start': its name is already taken"),
                    HasSubstr("a.tmx:2")));
}

TEST(Checking, GoesOnPastAnObjectThatCannotBeReadAndGivesJsonItsLines) {
  Scratch folder;
  const auto map = folder.write("lane.tmj", R"({"width":16, "height":8, "note":"{ [ \" {",
    "tilewidth":32, "tileheight":32, "layers":[{"type":"objectgroup", "objects":[
      {"id":1, "name":"lever", "type":"lever", "x":"left"},
      {"id":2, "template":"gone.tj"},
      {"id":3, "type":"plate", "properties":[
        {"name":"weight", "type":"int", "value":"heavy"}]},
      {"id":4, "type":"timer", "properties":[{"name":"wired_to", "value":"lever"}]},
      {"id":5, "type":"crate", "width":999, "height":9}]}]})");
  authoring::Findings findings;
  compile_world(map, findings);
  EXPECT_THAT(findings.faults(),
              ElementsAre(HasSubstr("lane.tmj:3: the object's 'x' is 'left'"),
                          AllOf(HasSubstr("lane.tmj:4: "), HasSubstr("gone.tj")),
                          HasSubstr("lane.tmj:6: the property 'weight' is 'heavy'"),
                          HasSubstr("lane.tmj:8: object 5: a crate's sides")));
}

}  // namespace
}  // namespace handfast::test
