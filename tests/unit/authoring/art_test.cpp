#include "common/level/art.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "common/authoring/load_world.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/level/pack.hpp"
#include "common/level/tunes.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Tiles 101 to 106, in three columns.
constexpr const char* kSheet =
    "<tileset firstgid='101' tilewidth='32' tileheight='32' margin='1' spacing='2'>"
    "<image source='art\\Sheet.png' trans='ff00ff'/></tileset>";
// Tile 201 is a whole image, and 202 a part of it.
constexpr const char* kCollection =
    "<tileset firstgid='201'><tile id='0'><image source='tree.jpg' width='64' height='96'/></tile>"
    "<tile id='1' x='8' y='16' width='32' height='32'>"
    "<image source='tree.jpg' width='64' height='96'/></tile></tileset>";

class OwnArt : public testing::Test {
 protected:
  OwnArt() {
    folder.write("art/sheet.png", png_header(102, 68));
    folder.write("tree.jpg", jpeg_header(64, 96));
  }

  // With a floor at y = 7 of the shipped tiles, and by way of a pack.
  World world_with(const std::string& layers) {
    warnings.clear();
    const auto map = folder.write("lane.tmx", map_of(shipped_tileset() + kSheet + kCollection +
                                                     row_of(std::vector<std::uint32_t>(16, 1), 7) +
                                                     layers + layer_of(kStart)));
    auto world = load_world(map, &warnings).and_then([](const World& compiled) {
      return read_pack(write_pack(compiled));
    });
    if (!world) throw std::runtime_error{world.error().message};
    return std::move(*world);
  }

  std::vector<Decal> decals_of(const std::string& layers) {
    const auto art = world_with(layers).street(0).art;
    return art ? art->decals : std::vector<Decal>{};
  }

  Scratch folder;
  std::vector<std::string> warnings;
};

std::vector<Vec2> frame_of(const Decal& decal) { return {decal.corner, decal.across, decal.down}; }

TEST_F(OwnArt, OnlyImagesThatShowArePacked) {
  const World plain = world_with(row_of({101}, 0, "visible='0'") +
                                 layer_of("<object gid='201' visible='0'/><object gid='201'>" +
                                          property("drawn", "false") + "</object>" +
                                          "<object gid='201' type='lever' y='224'/>"));
  EXPECT_EQ(plain.street(0).art, nullptr);
  EXPECT_THAT(plain.media(), IsEmpty());
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(OwnArt, ACrateAndADoorWearTheirTilesWithTheirFlips) {
  const World world = world_with(
      layer_of(
          "<object name='box' gid='2147483849' type='crate' x='64' y='224' width='32' height='32'/>"
          "<object name='gate' gid='201' type='door' x='160' y='224'/>") +
      "<objectgroup class='scenery'><object gid='201' type='crate' y='224'/></objectgroup>");
  const Art& art = *world.street(0).art;
  ASSERT_EQ(art.decals.size(), 3);
  EXPECT_THAT(art.worn, ElementsAre(WornDecal{0, "box"}, WornDecal{1, "gate"}));
  EXPECT_THAT(frame_of(art.decals[0]),
              ElementsAre(Vec2{3_fx, 6_fx}, Vec2{-1_fx, 0_fx}, Vec2{0_fx, 1_fx}));
}

TEST_F(OwnArt, AWorldToPlayLeavesItsTuneOnDiskAndStillPacks) {
  folder.write("Night.ogg", vorbis_header("la la"));
  const World whole = world_with(layer_of("<object name='d' type='district'>" +
                                          property("music", "night.ogg", "file") + "</object>"));
  const World world = load_world_to_play(folder / "lane.tmx").value();
  const std::string name{world.find_object("d")->text(Property::Music)};
  EXPECT_THAT(world.media(), IsEmpty());
  EXPECT_EQ(world.tune_files().at(name), (folder / "Night.ogg").string());
  EXPECT_EQ(write_pack(world, os::read_file).manifest, write_pack(whole).manifest);

  folder.write("Night.ogg", vorbis_header("another"));
  const World packed = read_pack(write_pack(world, os::read_file)).value();
  EXPECT_EQ(packed.find_object("d")->text(Property::Music), "");
}

TEST_F(OwnArt, TilesAreCutFromTheirSheetWithTheirFlips) {
  using namespace tiled;
  const World world = world_with(
      row_of({105, 101 | kFlippedAcross, 101 | kFlippedDown, 101 | kFlippedDiagonally}, 2));
  const Art& art = *world.street(0).art;
  ASSERT_EQ(art.decals.size(), 4);
  EXPECT_EQ(art.decals[0].cutout, (Cutout{0, 35, 35, 32, 32}));
  const Vec2 right{1_fx, 0_fx};
  const Vec2 down{0_fx, 1_fx};
  EXPECT_THAT(frame_of(art.decals[0]), ElementsAre(Vec2{0_fx, 2_fx}, right, down));
  EXPECT_THAT(frame_of(art.decals[1]), ElementsAre(Vec2{2_fx, 2_fx}, -right, down));
  EXPECT_THAT(frame_of(art.decals[2]), ElementsAre(Vec2{2_fx, 3_fx}, right, -down));
  EXPECT_THAT(frame_of(art.decals[3]), ElementsAre(Vec2{3_fx, 2_fx}, down, right));
  EXPECT_EQ(art.images.at(0).clear_colour, 0xFF00FF);
  EXPECT_EQ(world.find_media(art.images.at(0).name)->size(), png_header(102, 68).size());
}

TEST_F(OwnArt, SpritesAreScaledTurnedAndDrawnFromTheTopDown) {
  const std::string sprites =
      "<object gid='202' x='64' y='128' width='64' height='32' rotation='90'/>"
      "<object gid='2147483849' x='32' y='96'/></objectgroup>";
  const auto decals = decals_of("<objectgroup>" + sprites);
  ASSERT_EQ(decals.size(), 2);
  EXPECT_EQ(decals[0].cutout, (Cutout{0, 0, 0, 64, 96}));
  EXPECT_THAT(frame_of(decals[0]),
              ElementsAre(Vec2{3_fx, 0_fx}, Vec2{-2_fx, 0_fx}, Vec2{0_fx, 3_fx}));
  EXPECT_EQ(decals[1].cutout, (Cutout{0, 8, 16, 32, 32}));
  EXPECT_THAT(frame_of(decals[1]),
              ElementsAre(Vec2{3_fx, 4_fx}, Vec2{0_fx, 2_fx}, Vec2{-1_fx, 0_fx}));
  EXPECT_THAT(decals_of("<objectgroup draworder='index'>" + sprites),
              ElementsAre(decals[1], decals[0]));
}

TEST_F(OwnArt, AnImageLayerRepeatsAndTakesItsGroupsTint) {
  const auto decals = decals_of(
      "<group opacity='0.5' tintcolor='#ff8000'><imagelayer offsetx='32' repeatx='1' opacity='0.5'>"
      "<image source='tree.jpg'/></imagelayer></group>");
  ASSERT_EQ(decals.size(), 9);
  EXPECT_EQ(decals.front().corner, (Vec2{-1_fx, 0_fx}));
  EXPECT_THAT(decals.back().tint, ElementsAre(255, 128, 0, 64));
}

TEST_F(OwnArt, WhatLiesOnTerrainFacesItAndTheRestStandsBehind) {
  const auto on_terrain = [&](const std::string& layer) {
    return decals_of(layer).at(0).on_terrain;
  };
  EXPECT_TRUE(on_terrain(row_of({101}, 7)));
  EXPECT_FALSE(on_terrain(row_of({101}, 6)));
  EXPECT_FALSE(on_terrain(row_of({101}, 7, "class='scenery'")));
  EXPECT_TRUE(on_terrain(layer_of("<object gid='202' y='256'/>")));
  EXPECT_FALSE(on_terrain(layer_of("<object gid='201' y='234'/>"))) << "only its foot dips in";
}

TEST_F(OwnArt, AnImageThatCannotBeUsedWarnsAndChangesNothingElse) {
  const std::string layers = row_of({101, 102, 202}, 3, "name='solid'");
  const World whole = world_with(layers);
  const auto expect_only_its_tiles_gone = [&](const std::string& cause) {
    const World world = world_with(layers);
    EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("lane.tmx:2: layer 'solid'"),
                                            HasSubstr("heet.png"), HasSubstr(cause))));
    EXPECT_EQ(world.street(0).blocks, whole.street(0).blocks);
    ASSERT_EQ(world.street(0).art->decals.size(), 1);
    EXPECT_EQ(world.street(0).art->decals[0].corner, (Vec2{2_fx, 3_fx}));
  };
  folder.write("art/sheet.png", png_header(4097, 68));
  expect_only_its_tiles_gone("the limit is 4096");
  folder.write("art/sheet.png", png_header(20, 20));
  expect_only_its_tiles_gone("lie outside");
  folder.write("art/sheet.png", "GIF89a");
  expect_only_its_tiles_gone("not a PNG");
  std::filesystem::remove(folder / "art/sheet.png");
  expect_only_its_tiles_gone("cannot read");
}

TEST_F(OwnArt, ATuneComesAlongAndNoPathDoes) {
  const std::string tune = vorbis_header("la la");
  folder.write("secret place/Night.ogg", tune);
  const auto with_music = [&](const std::string& value, const std::string& type) {
    return world_with(layer_of("<object name='d' type='district'>" +
                               property("music", value, type) + "</object>"));
  };
  const auto music_of = [](const World& world) {
    return std::string{world.find_object("d")->text(Property::Music)};
  };
  for (const char* type : {"file", "string"}) {
    const World world = with_music("secret place\\night.ogg", type);
    EXPECT_THAT(music_of(world), testing::MatchesRegex("[0-9a-f]{32}\\.ogg"));
    EXPECT_EQ(*world.find_media(music_of(world)), Bytes(tune.begin(), tune.end()));
    for (const auto& [hash, blob] : write_pack(world).blobs) {
      EXPECT_THAT(std::string(blob.begin(), blob.end()), testing::Not(HasSubstr("secret")));
    }
    EXPECT_EQ(music_of(with_music("lanterns", type)), "lanterns");
    EXPECT_EQ(music_of(with_music("../templates/lanterns", type)), "lanterns");
    EXPECT_THAT(warnings, IsEmpty());
  }
  for (const char* unusable : {"gone.ogg", "tree.jpg", "lane.tmx"}) {
    EXPECT_EQ(music_of(with_music(unusable, "file")), "");
    EXPECT_THAT(warnings,
                ElementsAre(AllOf(HasSubstr("'music' is left out"), HasSubstr(unusable))));
  }
}

}  // namespace
}  // namespace handfast::test
