#pragma once

#include <filesystem>
#include <string>

#include "common/authoring/reports.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/edit/desk.hpp"

namespace handfast::edit {

inline std::string cells(int count, const std::string& cell) {
  std::string all = cell;
  for (int i = 1; i < count; ++i) all += "," + cell;
  return all;
}

// A world in all the forms that Tiled writes, untidily laid out. Its streets are 24 by 2.
inline void write_odd_world(test::Scratch& folder) {
  for (const char* file : {"terrain.tsx", "terrain.png"}) {
    folder.write(file, text_in(test::source_path("assets/tiles") / file));
  }
  folder.write(
      "kit/door.tx",
      "<template><object type='door' width='32' height='64'><properties>"
      "<property name='seconds' type='float' value='2'/></properties></object></template>");
  const std::string head =
      "<map version='1.8' orientation='orthogonal' width='24' height='2' tilewidth='32' "
      "tileheight='32'";
  const std::string tileset = "<tileset firstgid='1' source='terrain.tsx'/>";
  const std::string floor = cells(24, "0") + "," + cells(24, "1");
  folder.write(
      "xml.tmx",
      "\xEF\xBB\xBF" + head + " mystery='kept'>\r\n<!-- a note -->" + tileset +
          "<group name='all' offsetx='32'><layer name='terrain' width='24' height='2'><data "
          "encoding='csv'>" +
          floor +
          "</data></layer><objectgroup name='things' offsety='-32'>"
          "<object id='4' name='start' type='checkpoint' x='64' y='64'><point/></object>"
          "<!-- the lever --><object id='5' type='lever' x='128' y='64' odd='yes'><point/></object>"
          "<object id='6' name='gate' template='kit/door.tx' x='608' y='0'><properties>"
          "<property name='wired_to' type='object' value='5'/></properties></object>"
          "<object id='7' name='sign' x='0' y='0' width='64' height='16'><text wrap='1'>Keep "
          "out</text></object>"
          "</objectgroup></group><imagelayer name='sky' offsetx='5'><image "
          "source='terrain.png'/></imagelayer></map>");
  folder.write(
      "json.tmj",
      R"({"type": "map", "version": "1.8", "orientation": "orthogonal", "width": 24, "height": 2,
    "tilewidth": 32, "tileheight": 32, "mystery": "kept",
    "tilesets": [{"firstgid": 1, "name": "own", "tilewidth": 32, "tileheight": 32, "columns": 14, "tilecount": 70,
                  "image": "terrain.png", "imagewidth": 448, "imageheight": 160, "margin": 0, "spacing": 0}],
    "layers": [{"type": "tilelayer", "name": "solid", "width": 24, "height": 2, "visible": true, "opacity": 1, "data": [)" +
          floor + R"(]},
      {"type": "objectgroup", "name": "things", "visible": true, "opacity": 1, "objects": [
        {"id": 1, "name": "box", "type": "crate", "gid": 3, "x": 96, "y": 32, "width": 32, "height": 32,
         "properties": [{"name": "global", "type": "bool", "value": true}]}]}]})");
  folder.write("endless.tmx",
               head + " infinite='1'>" + tileset +
                   "<layer name='terrain' width='24' height='2'><data encoding='csv'><chunk "
                   "x='-16' y='-1' width='24' height='2'>" +
                   floor +
                   "</chunk></data></layer><objectgroup><object type='lamp' x='0' y='0'/><object "
                   "type='marker' x='64' y='0'/></objectgroup></map>");
  std::string roads;
  int y = 0;
  for (const std::string name : {"xml", "json", "endless"}) {
    roads += "<object type='street' name='" + name + "' x='0' y='" + std::to_string(y += 640) +
             "'><polyline points='0,0 384,0 768,0'/></object>";
  }
  folder.write("plan.tmx", head + "><objectgroup>" + roads + "</objectgroup></map>");
}

struct OddWorld {
  OddWorld() : project{(write_odd_world(folder), must(Project::open(folder.path())))} {}
  void run(const std::string& script) {
    must(run_script(project, "handfast-edit 1\n" + script, "script"));
  }

  test::Scratch folder;
  Project project;
};

inline std::string summary_of(const std::filesystem::path& map) {
  return authoring::map_summary(must(tiled::read_map(map)));
}

inline void expect_memory_to_match_disk(const Project& project) {
  for (const auto& [file, map] : project.snapshot().maps) {
    const auto reread = must(MapFile::parse(text_in(file), file));
    EXPECT_EQ(authoring::map_summary(*map->reading().map),
              authoring::map_summary(*reread.reading().map))
        << file;
  }
}

}  // namespace handfast::edit
