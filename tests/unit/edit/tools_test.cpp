#include <cmath>
#include <set>
#include <vector>

#include "common/authoring/edit/legend.hpp"
#include "common/authoring/edit/overlays.hpp"
#include "common/authoring/edit/palette.hpp"
#include "common/authoring/edit/streets.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/edit/desk.hpp"
#include "tests/unit/edit/odd_world.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;

const std::string kScript = R"(handfast-edit 1
world
street quay 40x12   # a comment
clear
course at 10,50 0 straight 10 left 90 12
fill 0,10 40x2 #
origin 10,8
picture 0,0 material=grass
  |  /#\
  |ab###cd
end
place lamp 3.5,~
place line "first words" 0,0 2x2 text="A # and a \"quote\"."
origin 0,0
place checkpoint 2,10
)";

TEST(Scripts, RunAgainOrSavedOnWindowsTheyChangeNothing) {
  test::Scratch folder;
  const auto edit_with = [&](const std::string& script) {
    return test::run(test::program_path("handfast-world"),
                     {"edit", folder / "town", folder.write("town.edit", script)});
  };
  ASSERT_THAT(edit_with(kScript).output, HasSubstr("2 files changed"));
  std::string untidy = "\xEF\xBB\xBF";
  for (const char letter : kScript)
    untidy += letter == '\n' ? std::string{" \t\r\n"} : std::string{letter};
  EXPECT_THAT(edit_with(untidy).output, HasSubstr("0 files changed"));

  const auto before = files_in(folder / "town");
  const auto outcome = edit_with(kScript + "fill 0,0 1x1 #\nplace lampp 1,1\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors,
              HasSubstr("town.edit:17: the class 'lampp' is unknown (the nearest is 'lamp')"));
  EXPECT_EQ(files_in(folder / "town"), before);
}

TEST(Scripts, PlacesAreFromTheOriginAndMayStandOnTheFloor) {
  Desk desk{kScript.substr(kScript.find("street"))};
  EXPECT_EQ(desk.picture({10, 8, 7, 2}, "quay"), "..ooo../ooooooo");
  EXPECT_EQ(desk.figure("quay_1").at, (Point{13.5, 8}));
  EXPECT_EQ(desk.value("first words", "text"), "A # and a \"quote\".");
  must(desk.run(
      "street quay\nfill 0,4 40x1 =\nplace crate low on 11.5,~5 1x2\nplace crate high 11.5,~"));
  EXPECT_EQ(desk.figure("low"), Figure::box({11.5, 7.25}, {1, 2}));
  EXPECT_EQ(desk.figure("high"), Figure::box({11, 3}, {1, 1}));
}

TEST(Scripts, ACourseFollowsItsBendsAndTheNextStreetItsEnd) {
  Desk desk;
  desk.edit(
      "course at 500,100 0 straight 10 left 90 12\nstreet mill 20x16\ncourse after lane\nlevel 5 "
      "lane 10");
  const PathPoint end = desk.project.street("lane")->path->at(48);
  EXPECT_LT(length(end.position - Point{522, 88 - (38 - 18.85)}), 0.1);
  EXPECT_LT(
      length(desk.project.street("mill")->path->at(20).position - end.position - Point{0, -20}),
      0.1);
  EXPECT_EQ(desk.project.street("mill")->height, -9);
  EXPECT_GE(desk.project.map(kPlan)->bounds().width, 522);
}

TEST(Scripts, ARampIsOneSlopeWithGroundUnderIt) {
  Desk desk;
  desk.edit("ramp 10,8 4x2 up grass\nramp 14,8 2x2 down");
  EXPECT_EQ(desk.picture({13, 8, 3, 2}), "oo./o#o");
  std::vector<double> floors;
  for (int x = 10; x < 16; ++x)
    floors.push_back(*floor_under(*desk.project.map("lane"), {x + 0.5, 0}));
  EXPECT_THAT(floors, testing::ElementsAre(9.75, 9.25, 8.75, 8.25, 8.5, 9.5));
  EXPECT_THAT(desk.refused("ramp 0,0 5x2 up"), HasSubstr("twice as wide"));
}

TEST(Scripts, ABranchCanBeBroughtBackToItsStreet) {
  Desk desk;
  desk.edit("street mews 10x12\ncourse from lane 10 90 straight 9 right 90 6 meet lane 40\nfit");
  const double end = desk.project.map("mews")->bounds().width;
  EXPECT_NEAR(length(desk.project.street("mews")->path->at(end).position - Point{140, 100}), 1.5,
              0.55);
}

TEST(Scripts, FaultsNameTheLineAndTheCause) {
  Desk desk;
  for (const auto& [script, why] : std::vector<std::pair<std::string, std::string>>{
           {"fil 0,0 1x1 #", ":3: 'fil' is not a command (the nearest is 'fill')"},
           {"\nfill 47,0 2x1 #", ":4: it reaches from 47,0 to 49,1"},
           {"picture 0,0\n##\n#?\nend", ":5: '?' is not in the legend"},
           {"picture 0,0\n##", "on line 3 has no 'end'"},
           {"fill 0,0 1x1 thorns:rough", "not a shape of that material"},
           {"fill 0.5,0 1x1 #", "not a whole number"},
           {"size 4x4", "from 8 to 10000"},
           {"place lamp 1e99,0", "too large"},
           {"place line 1,1 text=\"open", "not closed"},
           {std::string{"clear\0", 6}, "a zero byte"},
           {"clear now", "one word too many"},
           {"street ../out 9x9", "cannot be a street's name"},
           {"street lame", "the nearest is 'lane'"},
           {"split 44 tail", "8 tiles of its own"}}) {
    EXPECT_THAT(desk.refused(script), HasSubstr(why));
  }
  EXPECT_THAT(refusal(run_script(desk.project, "handfast-edit 2", "s")),
              HasSubstr("s:1: it is of version 2"));
  EXPECT_THAT(refusal(run_script(desk.project, "", "s")),
              HasSubstr("must begin with 'handfast-edit 1'"));
}

TEST(Scripts, AnInfiniteMapGrowsOnlyAsFarAsAStreetMay) {
  OddWorld odd;
  odd.run("street endless\nramp 8,-4 4x4 up");
  const auto refused = [&](const std::string& command) {
    return refusal(run_script(odd.project, "handfast-edit 1\nstreet endless\n" + command, "s"));
  };
  EXPECT_THAT(refused("fill 10000,0 1x1 #"), HasSubstr("to 10000 tiles long"));
  EXPECT_THAT(refused("ramp 0,0 1001x1001 up"), HasSubstr("to 1000 tiles high"));
}

TEST(Scripts, TheLegendHasEveryTileOfTheTilesetAndMeansWhatItSays) {
  Desk desk;
  const Legend legend;
  const MapPtr map = desk.project.map("lane");
  const auto block = [&](std::string_view word) {
    return meaning_of(*map, 0, *legend.tile(word) + 1).blocks.at(0);
  };
  std::set<std::uint32_t> ids;
  for (const char* material : {"stone", "grass", "sand", "ice"}) {
    for (const char mark : std::string_view{"#\\/F7abcdR=orf^1234x"})
      ids.insert(*legend.tile({&mark, 1}, material));
  }
  EXPECT_EQ(ids.size(), map->head().tilesets[0].tileset->tiles.size());
  EXPECT_EQ(block("I").surface.material, Material::Ice);
  EXPECT_EQ(block("sand:R").surface, (Surface{Material::Sand, true}));
  EXPECT_FALSE(block("=").shape.is_closed());
  EXPECT_EQ(block("2").damage, 1);
  EXPECT_TRUE(meaning_of(*map, 0, *legend.tile("x") + 1).cancels);
  desk.edit("picture 0,5\n/\\abcd\nend");
  std::vector<double> floors;
  for (const double x : {0.25, 1.25, 2.5, 3.5, 4.5, 5.5})
    floors.push_back(*floor_under(*desk.project.map("lane"), {x, 0}));
  EXPECT_THAT(floors, testing::ElementsAre(5.75, 5.25, 5.75, 5.25, 5.25, 5.75));
}

TEST(WorldCommands, ANewWorldIsExportedAmongThePlayersOwn) {
  const test::Scratch home;
  const auto tool = [&](const std::vector<std::string>& arguments) {
    return test::run(test::program_path("handfast-world"), arguments,
                     {{"XDG_DATA_HOME", home / "data"}});
  };
  ASSERT_EQ(tool({"new", home / "town"}).status, 0);
  ASSERT_EQ(tool({"export", home / "town"}).status, 0);
  EXPECT_THAT(tool({"check", home / "data/handfast/worlds/town.world"}).output,
              HasSubstr("town: 1 street"));
}

TEST(WorldCommands, VerifyHandsOverToTheProgramBesideIt) {
  test::Scratch bin;
  fs::copy_file(test::program_path("handfast-world"), bin / "handfast-world");
  EXPECT_THAT(test::run(bin / "handfast-world", {"verify"}).errors, HasSubstr("cannot run"));
  fs::permissions(bin.write("handfast-verify", "#!/bin/sh\necho \"$2|$1\"\nexit 3\n"),
                  fs::perms::owner_all);
  const auto outcome = test::run(bin / "handfast-world", {"verify", "my town", "--help"});
  EXPECT_EQ(outcome.output, "--help|my town\n");
  EXPECT_EQ(outcome.status, 3);
}

TEST(Palettes, EveryShippedSwatchPaintsAWorldWithNoFaultTwiceOver) {
  ASSERT_GE(shipped_palettes().size(), 3U);
  for (const fs::path& file : shipped_palettes()) {
    for (const auto& [label, clip] : must(load_palette(file)).swatches) {
      SCOPED_TRACE(label);
      Desk desk;
      for (const double x : {6, 26})
        must(paste(desk.project, "lane", {}, clip, {x, 10.0 - clip.height}));
      EXPECT_EQ(desk.world().street(0).objects.size(), 1 + 2 * clip.objects.size());
      EXPECT_EQ(desk.project.undo_label(), "Paste");
    }
  }
}

TEST(Palettes, ASavedSwatchPaintsWhatWasCopied) {
  Desk desk;
  desk.folder.write("art/own.tsx", "<tileset name='own' tilewidth='32' tileheight='32'/>");
  must(paste(desk.project, "lane", {},
             clip_of({desk.folder / "art/own.tsx", {}, 7 | tiled::kFlippedDown}), {11, 5}));
  desk.edit(R"(fill 10,6 2x1 ice
               place lever 10.5,10
               place line words 11,7 2x2 wired_to=lane_2 text="Say \"#1\", \\ twice"
               place blocker 10,7 11,7 11,8 loop
               place hazard 12,8 1x1 ellipse turned 90)");
  const CellBox box{10, 4, 4, 6};
  const Clip clip = must(copy(desk.project, "lane", 0, box, objects_in(desk.project, "lane", box)));
  must(save_palette({"My \"own\"", {{"Piece", clip}}}, desk.folder / "kept/my.palette"));
  const Palette loaded = must(load_palette(desk.folder / "kept/my.palette"));
  EXPECT_EQ(loaded.title, "My \"own\"");

  must(paste(desk.project, "lane", {}, clip, {20, 4}));
  const std::string direct = desk.project.map("lane")->text();
  desk.project.undo();
  must(paste(desk.project, "lane", {}, loaded.swatches.at(0).clip, {20, 4}));
  EXPECT_EQ(desk.project.map("lane")->text(), direct);
  EXPECT_EQ(desk.value("words_2", "wired_to"), "lane_6");
}

TEST(Palettes, ABadOneIsRefusedByLine) {
  test::Scratch folder;
  const auto why = [&](const std::string& text) {
    return refusal(load_palette(folder.write("p", text)));
  };
  EXPECT_THAT(why("handfast-palette 9"), HasSubstr("version 9"));
  EXPECT_THAT(why("handfast-palette 1\ntiles 0,0 terrain:1"),
              HasSubstr("p:2: a 'swatch' must come first"));
  EXPECT_THAT(why("handfast-palette 1\nswatch a 1x1\ntiles 0,0 2:1"),
              HasSubstr("p:3: there is no tileset '2'"));
}

TEST(Overlays, BuriedAndCancelledEdgesAreMarked) {
  Desk desk;
  EXPECT_THAT(cancelled_edges(desk.world().street(0)), IsEmpty());
  desk.edit("fill 10,9 3x1 ice\nfill 20,9 2x1 x");
  double total = 0;
  for (const Segment& edge : cancelled_edges(desk.world().street(0))) {
    EXPECT_EQ(edge.from.y, 10);
    total += length(edge.to - edge.from);
  }
  EXPECT_EQ(total, 3 + 3 + 2);
}

TEST(Overlays, AMoverStaysInsideItsSweptAreaAndIsBackAfterItsPeriod) {
  Desk desk;
  desk.edit("place platform lift 10,8 16,3 22,6 speed=4 pause=1\nplace door gate 30,10");
  const World& world = desk.world();
  const std::vector<Mover> movers = movers_of(world, 0);
  ASSERT_EQ(movers.size(), 2U);
  for (const Mover& mover : movers) {
    for (Tick tick = 0; tick <= mover.period; tick += 7) {
      const Point corner = mover_at(world, mover.object, tick).min;
      const auto covers = [&](const Polyline& hull) {
        for (std::size_t i = 0; i < hull.size(); ++i) {
          const Point side = hull[(i + 1) % hull.size()] - hull[i];
          if (cross(side, corner - hull[i]) < -0.1 * length(side)) return false;
        }
        return true;
      };
      EXPECT_TRUE(std::ranges::any_of(mover.swept, covers)) << tick;
    }
  }
  EXPECT_LT(length(mover_at(world, movers[0].object, movers[0].period).min - Point{8.5, 8}), 0.1);
  EXPECT_GT(length(mover_at(world, movers[0].object, movers[0].period + 30).min - Point{8.5, 8}),
            1);
  EXPECT_EQ(mover_at(world, movers[1].object, movers[1].period).max.y, 7);
}

TEST(Overlays, MoversCollideOnlyIfTheyAreInOnePlaceAtOneTime) {
  Desk desk;
  desk.edit(
      "place platform a 10,5 22,5\nplace platform b 16,5 28,5\nplace platform lands 40,9.5 40,3");
  EXPECT_THAT(collisions_of(desk.world(), 0), IsEmpty());
  desk.edit("move b 25,5 13,5\nmove lands 40,3 40,11");
  const auto found = collisions_of(desk.world(), 0);
  ASSERT_EQ(found.size(), 2U);
  EXPECT_EQ(found[0].other, desk.preview.world->find_object("b")->id);
  EXPECT_NEAR(found[0].tick, 120, 2);
  EXPECT_EQ(found[1].other, kNoEntity);
}

TEST(Overlays, ABridgeSinksToItsHang) {
  Desk desk;
  desk.edit("place bridge span 10,4 22,4 hang=2");
  const World& world = desk.world();
  const BridgeRange range = range_of_bridge(world, world.find_object("span")->id);
  EXPECT_GT(range.lowest.at(3).y, range.at_rest.at(3).y + 0.1);
  EXPECT_NEAR(range.lowest.at(3).y, 6, 0.1);
}

TEST(Overlays, ReachIsThatOfTheMovesAndStopsAtWalls) {
  Desk desk;
  const auto furthest = [](const std::vector<Polyline>& paths, double Point::*axis, double sign) {
    double most = -1e9;
    for (const Polyline& path : paths) {
      for (const Point& point : path) most = std::max(most, sign * (point.*axis));
    }
    return sign * most;
  };
  Reach reach = reach_from(desk.world(), 0, {24, 5});
  // As docs/moves.md has them.
  EXPECT_NEAR(furthest(reach.jumps, &Point::x, 1), 24 + 6.6, 0.3);
  EXPECT_NEAR(furthest(reach.jumps, &Point::y, -1), 10 - 3.3, 0.2);
  EXPECT_NEAR(furthest(reach.throws, &Point::x, -1), 24 - 11.7, 0.5);
  EXPECT_NEAR(furthest(reach.throws, &Point::y, -1), 10 - 6.8, 0.2);
  desk.edit("fill 27,0 1x10 #\nfill 40,10 4x2 .");
  reach = reach_from(desk.world(), 0, {24, 5});
  EXPECT_LT(furthest(reach.throws, &Point::x, 1), 27);
  EXPECT_THAT(reach_from(desk.world(), 0, {42, 5}).jumps, IsEmpty());
}

}  // namespace
}  // namespace handfast::edit
