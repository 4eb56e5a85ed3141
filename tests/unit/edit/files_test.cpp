#include <array>
#include <vector>

#include "common/authoring/edit/clip.hpp"
#include "common/authoring/edit/nodes.hpp"
#include "common/authoring/edit/painting.hpp"
#include "common/authoring/edit/recovery.hpp"
#include "common/authoring/edit/streets.hpp"
#include "common/authoring/format.hpp"
#include "common/authoring/load_world.hpp"
#include "common/base/random.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/edit/odd_world.hpp"

namespace handfast::edit {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Any command, with arguments that are often out of range. Says whether it was carried out.
bool edit_at_random(Project& project, Random& random) {
  const auto pick = [&](const auto& all) {
    return all[random.between(0, static_cast<int>(all.size()) - 1)];
  };
  const std::string fresh = "n" + std::to_string(random.between(0, 999));
  const PlanStreet street = pick(project.streets());
  const std::string other = pick(project.streets()).name;
  const MapPtr map = project.map(street.name);
  const std::size_t layer = map->terrain_layer().value_or(0);
  const Cell cell{random.between(-2, 26), random.between(-1, 4)};
  const Point point{random.between(-8, 104) / 4.0, random.between(0, 12) / 4.0};
  const auto gid = static_cast<Gid>(random.between(0, 60));
  const auto any_object = [&] {
    return ObjectRef{street.name, map->items().empty() ? 0 : pick(map->items())->id};
  };
  const ObjectRef object = any_object();
  const ObjectRef line = random.percent(60) ? street.ref() : object;
  const auto node = static_cast<std::size_t>(random.between(0, 3));
  const CellBox box{cell.x, cell.y, random.between(1, 12), random.between(1, 3)};
  switch (random.between(0, 21)) {
    case 0: return paint_line(project, street.name, layer, cell, {9, 1}, gid).has_value();
    case 1: return fill(project, street.name, layer, box, gid).has_value();
    case 2: return flood(project, street.name, layer, cell, gid).has_value();
    case 3:
      return paste(project, street.name, {}, clip_of(pick(object_classes()).kind), point)
          .has_value();
    case 4: return move_objects(project, {&object, 1}, point * 0.1).has_value();
    case 5: return reshape(project, object, Figure::line({point, {3, 1}, {5, 0}})).has_value();
    case 6: return remove_objects(project, {&object, 1}).has_value();
    case 7: return rename(project, object, fresh).has_value();
    case 8: return set_property(project, object, "global", "true").has_value();
    case 9: return wire(project, any_object(), object).has_value();
    case 10: return insert_node(project, line, node).has_value();
    case 11: return remove_node(project, line, node).has_value();
    case 12:
      return move_node(project, line, node, street.line->figure.at + point * 0.2).has_value();
    case 13:
      return resize(project, street.name,
                    {cell.y, random.between(-1, 2), cell.x / 4, random.between(-1, 1)})
          .has_value();
    case 14: return split(project, street.name, 8, fresh, random.percent(50) ? 6 : 0).has_value();
    case 15:
      return stitch(project, street.name, random.percent(50) ? End::Start : End::Finish, other)
          .has_value();
    case 16:
      return add_street(project, {fresh, {point, point + Point{24, 3}}, 0, 4, 1}).has_value();
    case 17: return rename_street(project, street.name, fresh).has_value();
    case 18: return project.streets().size() > 2 && remove_street(project, street.name);
    case 19: return join(project, street.name, other).has_value();
    case 20: return move_to_street(project, {&object, 1}, other, {}).has_value();
    default: break;
  }
  const auto clip = copy(project, street.name, layer, box, objects_in(project, street.name, box));
  return clip && paste(project, other, {}, *clip, point);
}

std::vector<std::string> streets_in(const Project& project) {
  std::vector<std::string> all;
  for (const PlanStreet& street : project.streets()) {
    all.push_back(street.name + ">" + street.next + " " +
                  std::to_string(street.path->spec().nodes.back().x));
  }
  return all;
}

// The same, found afresh.
std::vector<std::string> streets_on_plan(const Project& project) {
  std::vector<std::string> all;
  for (const ItemPtr& line : project.map(kPlan)->items()) {
    const auto next = names_in(project, {{}, line->id}, "next");
    all.push_back(line->drawn.name + ">" + (next.empty() ? "" : next[0]) + " " +
                  std::to_string(line->figure.points.back().x));
  }
  return all;
}

TEST(RandomEdits, AllUndoneGiveTheOriginalBytesAndAllRedoneTheEditedOnes) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    OddWorld odd;
    const auto original = files_in(odd.folder.path());
    Random random{seed};
    int carried_out = 0;
    for (int turn = 0; turn < 100; ++turn) {
      carried_out += static_cast<int>(edit_at_random(odd.project, random));
      ASSERT_EQ(streets_in(odd.project), streets_on_plan(odd.project));
      if (random.percent(5)) odd.project.undo();
      if (random.percent(2)) must(odd.project.save());
    }
    EXPECT_GT(carried_out, 40);
    must(odd.project.save());
    expect_memory_to_match_disk(odd.project);
    const auto edited = files_in(odd.folder.path());
    ASSERT_NE(edited, original);

    int steps = 0;
    while (odd.project.undo()) ++steps;
    must(odd.project.save());
    EXPECT_EQ(files_in(odd.folder.path()), original);
    // An unchanged map keeps its text, which would hide tiles that an edit had reached after all.
    expect_memory_to_match_disk(odd.project);
    while (steps-- > 0) odd.project.redo();
    must(odd.project.save());
    EXPECT_EQ(files_in(odd.folder.path()), edited);
  }
}

TEST(TiledForms, WhatIsNotUnderstoodSurvivesAndTheOrderIsThatOfFormat) {
  OddWorld odd;
  odd.run("street xml\ngrow left 2\nmove gate by 1,0\nstreet json\nfill 0,0 1x1 ice\nmove box 9,1");
  must(odd.project.save());
  const std::string xml = text_in(odd.folder / "xml.tmx");
  for (const char* kept :
       {"mystery=\"kept\"", "<!-- a note -->", "<!-- the lever -->", "odd=\"yes\"", "Keep out",
        "template=\"kit/door.tx\" x=\"704\" y=\"0\">", "offsetx=\"69\""}) {
    EXPECT_THAT(xml, HasSubstr(kept));
  }
  EXPECT_THAT(text_in(odd.folder / "json.tmj"), HasSubstr("\"mystery\": \"kept\""));
  for (const char* file : {"xml.tmx", "json.tmj"}) {
    EXPECT_THAT(
        authoring::format_files(odd.folder / file, authoring::FormatMode::OnlyCheck).changed,
        IsEmpty());
  }
  const World world = must(load_world(odd.folder.path()));
  EXPECT_EQ(world.find_object("gate")->ticks(Property::Seconds), 120U);
  EXPECT_EQ(world.find_object("box")->area.foot(), (Vec2{9_fx, 1_fx}));
}

// Each is an empty infinite layer, so that no encoder but the one under test is needed.
std::vector<std::pair<std::string, std::string>> maps_in_every_encoding() {
  std::vector<std::pair<std::string, std::string>> maps;
  const std::string tileset = test::source_path("assets/tiles/terrain.tsx");
  for (const auto& [encoding, compression] :
       std::vector<std::pair<std::string, std::string>>{{"", ""},
                                                        {"csv", ""},
                                                        {"base64", ""},
                                                        {"base64", "zlib"},
                                                        {"base64", "gzip"},
                                                        {"base64", "zstd"}}) {
    const std::string name = "in_" + encoding + compression;
    maps.emplace_back(name + ".tmx",
                      "<map orientation='orthogonal' infinite='1' width='9' height='9' "
                      "tilewidth='32' tileheight='32'>"
                      "<tileset firstgid='1' source='" +
                          tileset + "'/><layer name='terrain'><data" +
                          (encoding.empty() ? "" : " encoding='" + encoding + "'") +
                          (compression.empty() ? "" : " compression='" + compression + "'") +
                          "/></layer></map>");
    if (encoding.empty()) continue;
    maps.emplace_back(
        name + ".tmj",
        R"({"type": "map", "orientation": "orthogonal", "infinite": true, "width": 9, "height": 9, "tilewidth": 32, "tileheight": 32,)"
        R"("tilesets": [{"firstgid": 1, "source": ")" +
            tileset +
            R"("}], "layers": [{"type": "tilelayer", "name": "terrain",)"
            R"("chunks": [], "encoding": ")" +
            encoding + R"(", "compression": ")" + compression + R"("}]})");
  }
  return maps;
}

// Paints each, and calls look(file, project) when it is saved: as infinite, and then as resized.
void write_every_encoding(auto&& look) {
  test::Scratch folder;
  for (const auto& [name, text] : maps_in_every_encoding()) {
    SCOPED_TRACE(name);
    Project project = must(Project::open(folder.write(name, text)));
    const std::string street = project.streets()[0].name;
    must(fill(project, street, 0, {-20, -3, 40, 2}, 2 | tiled::kFlippedAcross));
    must(place(project, street,
               {"platform",
                "lift",
                Figure::line({{0, -6}, {4.5, -7}}),
                {{"speed", "2.5"}, {"one_way", "yes"}}}));
    for (const bool resizes : {false, true}) {
      if (resizes) must(resize(project, street, {.right = 1}));
      must(project.save());
      look(folder / name, project);
    }
  }
}

TEST(TiledForms, CellsAreWrittenInTheEncodingThatTheyCameIn) {
  write_every_encoding([](const fs::path& file, const Project& project) {
    expect_memory_to_match_disk(project);
    EXPECT_THAT(summary_of(file), HasSubstr("\"flipped\": 80"));
    for (const char* word : {"csv", "base64", "zlib", "gzip", "zstd"}) {
      EXPECT_EQ(text_in(file).find('"' + std::string{word}) != std::string::npos,
                file.filename().string().find(word) != std::string::npos);
    }
  });
}

TEST(TiledForms, TiledItselfReadsWhatWasWritten) {
  if (!fs::exists("/usr/bin/tiled")) GTEST_SKIP() << "Tiled is not installed";
  const auto check = [](const fs::path& file) {
    const fs::path exported = file.parent_path() / "exported.tmx";
    const auto outcome = test::run("/usr/bin/tiled", {"--export-map", "tmx", file, exported},
                                   {{"QT_QPA_PLATFORM", "offscreen"}});
    ASSERT_EQ(outcome.status, 0) << file << outcome.errors;
    EXPECT_EQ(summary_of(exported), summary_of(file)) << file;
    fs::remove(exported);
  };
  write_every_encoding([&](const fs::path& file, const Project& /*project*/) { check(file); });
  OddWorld odd;
  odd.run(
      "street json\nfill 0,0 1x1 ice\nplace lamp 3,1\nstreet xml\nsplit 9 tail gate=4\nstreet new "
      "9x9");
  must(odd.project.save());
  for (const char* file : {"plan.tmx", "xml.tmx", "tail.tmx", "json.tmj", "new.tmx"})
    check(odd.folder / file);
}

TEST(TiledForms, AReferenceAcrossASplitBecomesAName) {
  OddWorld odd;
  odd.run("street xml\nsplit 10 tail");
  must(odd.project.save());
  const World world = must(load_world(odd.folder.path()));
  EXPECT_EQ(world.find_object("gate")->wires.at(0).source_name, "xml_5");
  EXPECT_EQ(world.street(world.find_object("gate")->street).name, "tail");
}

TEST(TiledForms, StitchingTakesObjectsAndLayersIntoTheOtherSyntaxAndBack) {
  OddWorld odd;
  odd.run("stitch json xml\nstreet json\nsplit 24 tail");
  must(odd.project.save());
  EXPECT_THAT(text_in(odd.folder / "tail.tmj"), HasSubstr("\"text\": \"Keep out\""));
  const ObjectRef sign = *find_object(odd.project, "sign");
  const ObjectRef gate = *find_object(odd.project, "gate");
  must(paste(odd.project, "endless", {},
             must(copy(odd.project, "tail", {}, {}, std::array{sign, gate})), {}));
  must(odd.project.save());
  EXPECT_THAT(text_in(odd.folder / "endless.tmx"), HasSubstr("<text wrap=\"1\">Keep out</text>"));
  const World world = must(load_world(odd.folder.path()));
  EXPECT_EQ(world.find_object("gate")->area.foot(), (Vec2{20.5_fx, 1_fx}));
  for (const char* door : {"gate", "gate_2"}) {
    EXPECT_EQ(world.find_object(door)->wires.at(0).source_name, "xml_5");
    EXPECT_EQ(world.find_object(door)->ticks(Property::Seconds), 120U);
  }
}

TEST(TiledForms, ASeamByReferenceFollowsItsStreetsName) {
  Project project = must(Project::open(test::source_path("assets/worlds/yard")));
  ASSERT_EQ(project.street("first")->next, "second");
  must(rename_street(project, "second", "other"));
  EXPECT_EQ(project.street("first")->next, "other");
}

TEST(TiledForms, StitchingKeepsTheOtherMapsOwnProperties) {
  test::Scratch folder;
  write_odd_world(folder);
  std::string xml = text_in(folder / "xml.tmx");
  folder.write("xml.tmx",
               xml.insert(xml.find("<!--"),
                          "<properties><property name='mood' value='calm'/></properties>"));
  Project project = must(Project::open(folder.path()));
  must(stitch(project, "json", End::Finish, "xml"));
  EXPECT_THAT(project.map("json")->text(),
              HasSubstr(R"({"name": "mood", "type": "string", "value": "calm"})"));
}

TEST(TiledForms, RemovingOneOfTwoStreetsThatShareAMapLeavesItAlone) {
  OddWorld odd;
  const MapPtr before = odd.project.map("xml");
  odd.run("street json map=xml.tmx\nremove street json");
  EXPECT_EQ(odd.project.map("xml"), before);
}

TEST(TiledForms, ObjectsWithNoIdsKeepTheirNamesWhenAnotherGoes) {
  OddWorld odd;
  odd.run("remove endless_1");
  must(odd.project.save());
  const World world = must(load_world(odd.folder.path()));
  ASSERT_NE(world.find_object("endless_2"), nullptr);
  EXPECT_EQ(world.find_object("endless_2")->kind, ObjectClass::Marker);
}

TEST(TiledForms, AnUnreadableObjectIsKeptAndAnUnreadableStreetIsLeftAlone) {
  test::Scratch folder;
  write_odd_world(folder);
  fs::remove(folder / "kit/door.tx");
  folder.write("json.tmj", "{ cut");
  Project project = must(Project::open(folder.path()));
  EXPECT_THAT(refusal(clear_street(project, "json")), HasSubstr("broken JSON"));
  must(place(project, "xml", {"lamp", {}, Figure::dot({1, 1})}));
  EXPECT_EQ(must(project.save()), 1U);
  EXPECT_THAT(text_in(folder / "xml.tmx"), HasSubstr("kit/door.tx"));
  const Preview preview = Previewer{}.compile(project.snapshot());
  EXPECT_THAT(preview.problems.at(0).text, HasSubstr("door.tx"));
  EXPECT_EQ(subject_of(project, preview.problems.at(0))->map, "xml");
}

TEST(Disk, AFileThatSomeoneElseChangedIsNoticedAndNothingIsWrittenUntilItIsSettled) {
  for (const bool keeps_mine : {false, true}) {
    Desk desk;
    must(desk.project.save());
    EXPECT_THAT(desk.project.changed_on_disk(), IsEmpty());
    Project theirs = must(Project::open(desk.project.folder()));
    must(fill(theirs, "lane", 0, {0, 0, 1, 1}, 1));
    must(theirs.save());
    const auto before = files_in(desk.project.folder());
    const fs::path lane = desk.project.street("lane")->file;

    desk.edit("fill 1,0 1x1 #\nstreet added 9x9");
    EXPECT_THAT(desk.project.changed_on_disk(), ElementsAre(lane));
    EXPECT_THAT(refusal(desk.project.save()), HasSubstr("has changed since it was opened"));
    EXPECT_EQ(files_in(desk.project.folder()), before);

    keeps_mine ? desk.project.keep_mine(lane) : must(desk.project.reload(lane));
    must(desk.project.save());
    EXPECT_THAT(desk.project.changed_on_disk(), IsEmpty());
    EXPECT_EQ(desk.picture({0, 0, 2, 1}), keeps_mine ? ".#" : "#.");
    expect_memory_to_match_disk(desk.project);
    if (keeps_mine) continue;
    desk.project.undo();
    EXPECT_EQ(desk.picture({0, 0, 2, 1}), ".#");
  }
}

TEST(Disk, AChangedTemplateIsReadAgainWithoutLosingEdits) {
  OddWorld odd;
  odd.run("move gate by 1,0");
  odd.folder.write("kit/door.tx",
                   "<template><object type='door' width='64' height='64'/></template>");
  ASSERT_THAT(odd.project.changed_on_disk(), ElementsAre(odd.folder / "xml.tmx"));
  must(odd.project.reload(odd.folder / "xml.tmx"));
  EXPECT_EQ(odd.project.item(*find_object(odd.project, "gate"))->figure,
            Figure::box({21, -1}, {2, 2}));
  EXPECT_THAT(odd.project.changed_on_disk(), IsEmpty());
  EXPECT_THAT(odd.project.unsaved(), ElementsAre(odd.folder / "xml.tmx"));

  odd.project.undo();
  must(odd.project.reload(odd.folder / "xml.tmx"));
  EXPECT_THAT(odd.project.unsaved(), IsEmpty());
  EXPECT_FALSE(odd.project.undo());
  EXPECT_TRUE(odd.project.redo());
}

TEST(Disk, AReadOnlyFileStopsTheWholeSave) {
  OddWorld odd;
  fs::permissions(odd.folder / "xml.tmx", fs::perms::owner_read);
  const auto before = files_in(odd.folder.path());
  odd.run("remove box gate");
  EXPECT_THAT(refusal(odd.project.save()), HasSubstr("read-only"));
  EXPECT_EQ(files_in(odd.folder.path()), before);
}

TEST(Recovery, UnsavedWorkComesBackAsOneStep) {
  OddWorld odd;
  const test::Scratch data;
  odd.run("street xml\nsplit 10 tail\nremove street json");
  must(keep_for_recovery(odd.project.unsaved_work(), data / "work"));

  Project reopened = must(Project::open(odd.folder.path()));
  ASSERT_TRUE(must(recover(reopened, data / "work")));
  EXPECT_EQ(reopened.unsaved(), odd.project.unsaved());
  EXPECT_EQ(reopened.map("tail")->text(), odd.project.map("tail")->text());
  EXPECT_THAT(reopened.changed_on_disk(), IsEmpty());
  reopened.undo();
  must(keep_for_recovery(reopened.unsaved_work(), data / "work"));
  EXPECT_FALSE(must(recover(reopened, data / "work")));
}

TEST(Recovery, AMapThatNoLongerOpensIsSetAsideAndTheRestComeBack) {
  OddWorld odd;
  const test::Scratch data;
  odd.run("remove gate box");
  must(keep_for_recovery(odd.project.unsaved_work(), data / "work"));
  fs::remove(odd.folder / "terrain.tsx");
  Project reopened = must(Project::open(odd.folder.path()));
  EXPECT_THAT(refusal(recover(reopened, data / "work")), HasSubstr("work.xml.tmx"));
  EXPECT_EQ(text_in(data / "work.xml.tmx"), odd.project.map("xml")->text());
  EXPECT_THAT(reopened.map("json")->items(), IsEmpty());
}

TEST(Recovery, NeverOverwritesALaterChangeOrTrustsADamagedFile) {
  OddWorld odd;
  test::Scratch data;
  odd.run("remove gate");
  must(keep_for_recovery(odd.project.unsaved_work(), data / "work"));
  odd.project.undo();
  odd.run("remove sign");
  must(odd.project.save());

  Project reopened = must(Project::open(odd.folder.path()));
  const std::string whole = text_in(data / "work");
  EXPECT_THAT(refusal(recover(reopened, data.write("cut", whole.substr(0, whole.size() - 9)))),
              HasSubstr("damaged"));
  must(recover(reopened, data / "work"));
  EXPECT_THAT(refusal(reopened.save()), HasSubstr("has changed"));
}

TEST(Previews, CompileUnsavedWorkAStreetAtATimeToTheWorldThatASaveGives) {
  OddWorld odd;
  Previewer previewer;
  EXPECT_EQ(previewer.compile(odd.project.snapshot()).streets_compiled, 3U);
  odd.run("street endless\nfill 8,-2 3x3 ice\nstreet xml\nnode move 2 12,21");
  const Preview preview = previewer.compile(odd.project.snapshot());
  EXPECT_EQ(preview.streets_compiled, 1U);
  must(odd.project.save());
  EXPECT_EQ(write_pack(*preview.world).manifest,
            write_pack(must(load_world(odd.folder.path()))).manifest);
}

TEST(Previews, AFaultLeadsToItsObjectAndStopsAnExport) {
  Desk desk;
  desk.edit("place door gate 9,10 wired_to=nothing");
  const Preview preview = desk.previewer.compile(desk.project.snapshot());
  EXPECT_EQ(subject_of(desk.project, preview.problems.at(0)), desk.ref("gate"));
  EXPECT_THAT(refusal(export_world(preview, desk.folder / "town.world")), HasSubstr("'nothing'"));
}

TEST(Previews, ASectionWithNoCheckpointGetsAWarning) {
  Desk desk;
  desk.edit("place section sound 9,4 4x6 from=start\nplace section loose 20,4 4x6");
  desk.world();
  ASSERT_EQ(desk.preview.problems.size(), 1U);
  EXPECT_THAT(desk.preview.problems[0].text, HasSubstr("'loose': a section needs a checkpoint"));
}

TEST(Previews, PlayMayBeginOnAnyFloor) {
  Desk desk;
  desk.edit("fill 40,10 4x2 .");
  const World world = must(starting_at(desk.world(), 0, {30_fx, 2_fx}));
  EXPECT_EQ(world.object(world.start()).area.foot(), (Vec2{30_fx, 10_fx}));
  EXPECT_THAT(refusal(starting_at(world, 0, {42_fx, 2_fx})), HasSubstr("no floor"));
}

TEST(Exports, AreTheSameWorldInOneFileAndDamageIsNamed) {
  OddWorld odd;
  odd.run("seam xml json\nseam json endless");
  test::Scratch out;
  const Preview preview = Previewer{}.compile(odd.project.snapshot());
  must(export_world(preview, out / "odd.world"));
  const World world = must(load_world(out / "odd.world"));
  EXPECT_FALSE(world.media().empty());
  EXPECT_EQ(write_pack(world).manifest, write_pack(*preview.world).manifest);

  const std::string whole = text_in(out / "odd.world");
  std::string flipped = whole;
  flipped.back() ^= 1;
  for (const auto& [bytes, why] : std::vector<std::pair<std::string, std::string>>{
           {"", "not an exported world"},
           {"handfast-world 2\n", "version 2"},
           {"handfast-world 1\n99\n", "cut short"},
           {whole.substr(0, whole.size() - 1), "cut short"},
           {whole + "x", "damaged"},
           {flipped, "hash"}}) {
    EXPECT_THAT(refusal(load_world(out.write("bad.world", bytes))), HasSubstr(why));
  }
  EXPECT_THAT(refusal(export_world(preview, odd.folder / "plan.tmx")), HasSubstr("ends in .world"));
}

}  // namespace
}  // namespace handfast::edit
