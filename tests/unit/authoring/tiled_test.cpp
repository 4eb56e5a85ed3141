#include <gmock/gmock.h>

#include "common/authoring/reports.hpp"
#include "common/authoring/tiled/map.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class Tiled : public testing::Test {
 protected:
  Result<tiled::Map> read(const std::string& text) {
    return tiled::read_map(folder.write("maps/map.tmx", text));
  }
  // The summary, or else the fault.
  std::string seen_in(const std::string& text) {
    const auto map = read(text);
    return map ? authoring::map_summary(*map) : map.error().message;
  }

  Scratch folder;
};

std::string square_of(const std::string& data) {
  return map_of("<layer>" + data + "</layer>", 2, 2);
}

std::string base64(const std::string& compression, const std::string& text) {
  return "<data encoding='base64' compression='" + compression + "'>\n " + text + "\n</data>";
}

TEST_F(Tiled, EveryEncodingGivesTheSameCells) {
  const std::string json = R"({"width":2, "height":2, "tilewidth":32, "tileheight":32,
                               "layers":[{"type":"tilelayer", )";
  for (const std::string& text :
       {square_of("<data encoding='csv'>\r\n1,0,\r\n2147483650, 3\r\n</data>"),
        "\xEF\xBB\xBF" +
            square_of("<data><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='3'/></data>"),
        square_of(base64("", "AQAAAAAAAAACAACAAwAAAA==")),
        square_of(base64("zlib", "eJxjZIAAJgaGBmYgDQACvACH")),
        square_of(base64("gzip", "H4sIAAAAAAACA2NkgAAmBoYGZiANAMXCpaMQAAAA")),
        square_of(base64("zstd", "KLUv/SAQgQAAAQAAAAAAAAACAACAAwAAAA==")),
        "\xEF\xBB\xBF" + json + R"("data":[1, 0, 2147483650, 3]}]})",
        json + R"("data":[1, 0.0, 2147483650.00, 3]}]})",
        json +
            R"("encoding":"base64", "compression":"zlib", "data":"eJxjZIAAJgaGBmYgDQACvACH"}]})"}) {
    const auto map = read(text);
    ASSERT_TRUE(map) << map.error().message << "\n" << text;
    EXPECT_THAT(map->layers.at(0).chunks.at(0).cells, ElementsAre(1, 0, 0x8000'0002, 3)) << text;
  }
}

TEST_F(Tiled, XmlAndJsonSayTheSameThings) {
  const std::string xml = seen_in(R"(
    <map width="4" height="4" tilewidth="8" tileheight="8" infinite="1">
     <tileset firstgid="1" name="props" tilewidth="8" tileheight="8">
      <tile id="4" class="lamp"><image width="10" height="30"/></tile></tileset>
     <group><layer name="far"><data encoding="csv">
       <chunk x="-2" y="-1" width="2" height="1">0,5</chunk></data></layer></group>
     <objectgroup><object id="1" gid="5"/><object id="2" x="1.5"><properties>
       <property name="tint" type="color" value="#AA00FF"/>
       <property name="tune" type="file" value="a\..\b.ogg"/>
       <property name="words">one
two</property>
       <property name="all" type="list"><item type="object" value="1"/></property>
       <property name="kit" type="class"><properties>
        <property name="on" type="bool" value="true"/></properties></property>
      </properties><polygon points="0,0 4,0 0,4"/></object></objectgroup></map>)");
  EXPECT_EQ(xml, seen_in(R"({"width":4, "height":4, "tilewidth":8, "tileheight":8, "infinite":true,
    "tilesets":[{"firstgid":1, "name":"props", "tilewidth":8, "tileheight":8,
                 "tiles":[{"id":4, "type":"lamp", "imagewidth":10, "imageheight":30}]}],
    "layers":[{"type":"group", "layers":[{"type":"tilelayer", "name":"far",
                 "chunks":[{"x":-2, "y":-1, "width":2, "height":1, "data":[0, 5]}]}]},
      {"type":"objectgroup", "objects":[{"id":1, "gid":5}, {"id":2, "x":1.5,
        "polygon":[{"x":0, "y":0}, {"x":4, "y":0}, {"x":0, "y":4}], "properties":[
        {"name":"tint", "type":"color", "value":"#ffaa00ff"},
        {"name":"tune", "type":"file", "value":"b.ogg"},
        {"name":"words", "type":"string", "value":"one\ntwo"},
        {"name":"all", "type":"list", "value":[{"type":"object", "value":1}]},
        {"name":"kit", "type":"class", "value":{"on":true}}]}]}]})"));
  EXPECT_THAT(xml, AllOf(HasSubstr(R"("class": "lamp")"), HasSubstr(R"("height": 30)"),
                         HasSubstr(R"("checksum": 4294967061)"), HasSubstr(R"("on": true)"),
                         HasSubstr(R"("shape": "polygon")")));
}

TEST_F(Tiled, AnObjectInheritsFromItsTemplateAndThenItsTile) {
  folder.write("Bibliothèque/set.tsj", R"({"tilewidth":16, "tileheight":24, "tiles":[{"id":1,
    "type":"crate", "properties":[{"name":"a", "value":"tile"}, {"name":"b", "value":"tile"},
    {"name":"c", "value":"tile"}, {"name":"f", "type":"file", "value":"x.png"}]}]})");
  folder.write("Bibliothèque/box.tx",
               "<template><tileset firstgid='10' source='SET.tsj'/>"
               "<object name='box' gid='11'>" +
                   property("b", "template") + property("c", "template") + "</object></template>");
  EXPECT_THAT(seen_in(map_of(layer_of("<object template='..\\bibliothèque\\box.tx' width='5'>" +
                                      property("c", "own") + "</object>"))),
              AllOf(HasSubstr(R"("a": "tile")"), HasSubstr(R"("b": "template")"),
                    HasSubstr(R"("c": "own")"), HasSubstr(R"("f": "../Bibliothèque/x.png")"),
                    HasSubstr(R"("class": "crate")"), HasSubstr(R"("name": "box")"),
                    HasSubstr(R"("width": 5)"), HasSubstr(R"("height": 24)")));
}

TEST_F(Tiled, AFaultIsOneLineWithItsFileAndCause) {
  folder.write("maps/a.tx", "<template><object template='b.tx'/></template>");
  folder.write("maps/b.tx", "<template><object template='a.tx'/></template>");
  folder.write("maps/bad.tsx", "<tileset>\n\n<tile id='x'/></tileset>");
  folder.write("maps/fat.tx",
               "<template><object name='" + repeated("x", 1 << 20) + "'/></template>");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "map.tmx: the file is empty"},
      {"<map>\n<layer>\n</map>", "map.tmx:3: broken XML"},
      {"{\n\"layers\": [,]}", "map.tmx:2: broken JSON at column 12"},
      {R"({"layers": 3})", "'layers' must be a list"},
      {"// note\n{}", "map.tmx: it is not XML, and does not begin with '{'"},
      {R"({"layers": [], "width": null})", "'width' is 'null', which is not a number"},
      {square_of("<data>1,2,3,4.5</data>"), "'4.5' is not a tile number"},
      {"<tileset/>", "not a Tiled map"},
      {"<map orientation='isometric'/>", "'isometric', and must be orthogonal"},
      {"<map tilewidth='0'/>", "'tilewidth' must be a whole number from 1"},
      {square_of("<data>\n1,2,\n3,x</data>"), "map.tmx:4: 'x' is not a tile number"},
      {square_of("<data>1,2,3</data>"), "3 cells where its size needs 4"},
      {square_of(base64("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAACAtwEPoAAB")), "not of its size"},
      {square_of(base64("lzma", "AAAA")), "'lzma' is unknown"},
      {square_of(base64("", "A*AA")), "base64 data is damaged"},
      {square_of(base64("", "A\u00E9A")), "base64 data is damaged"},
      {map_of("<layer><data/></layer>", 100000, 100000), "more than 40000000 cells"},
      {map_of(repeated("<group>", 200) + repeated("</group>", 200)), "nested more than"},
      {"{\"a\":" + repeated("[", 200), "nested more than"},
      {map_of("<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx"},
      {map_of("<tileset firstgid='1' source='bad.tsx'/>"), "bad.tsx:3: the tile's 'id' is 'x'"},
      {map_of(layer_of("<object template='a.tx'/>")), "cycle"},
      {map_of(layer_of(repeated("<object template='fat.tx' name='a'/>", 300))), "inherit more"},
      {map_of(layer_of("<object x='nan'/>")), "not a number"},
      {map_of(layer_of("<object>" + property("n", "1,5", "float") + "</object>")), "'n' is '1,5'"}};
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(seen_in(text), AllOf(HasSubstr(cause), testing::Not(HasSubstr("\n"))));
  }
}

}  // namespace
}  // namespace handfast::test
