#include "common/authoring/format.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "common/authoring/load_world.hpp"
#include "common/authoring/reports.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/level/pack.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/authoring/maps.hpp"

namespace handfast::test {
namespace {

namespace fs = std::filesystem;
using authoring::format_files;
using authoring::FormatMode;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using tiled::Document;

std::string content_of(const fs::path& file) {
  const Bytes bytes = os::read_file(file, 1 << 20).value();
  return {bytes.begin(), bytes.end()};
}

// Every use also checks that a second run changes nothing.
std::string formatted(const std::string& text) {
  std::string once = Document::parse(text, "a").value().text();
  EXPECT_EQ(Document::parse(once, "a").value().text(), once);
  return once;
}

constexpr const char* kDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

TEST(Format, XmlPutsNamesFirstAndKeepsAllItDoesNotKnow) {
  EXPECT_EQ(
      formatted("\xEF\xBB\xBF<!-- top -->\r\n<!DOCTYPE map SYSTEM 'map.dtd'>"
                "<map zoom='2' height='2' width='2' alpha='1'><?tool keep this?>\r\n"
                "<layer id='2' name='ground'><data encoding='csv'>1, 2,3,\r\n4</data></layer>"
                "<objectgroup>\r\n\t<object x='1.50' name='z' id='9'><properties>"
                "<property value='1' name='speed'/><!-- why --><property name='Speed'/>"
                "<!-- of b --><property name='b'>two\r\n lines &amp; more</property>"
                "<property name='a' value='x&#10;&quot;y&quot;'/><property name='c'> </property>"
                "</properties></object>\r\n<object id='3'> </object></objectgroup>"
                "<mine>a <b><i>x</i> <i>y</i></b><![CDATA[<raw>]]></mine></map><!-- end -->"),
      std::string{kDeclaration} + R"(<!-- top -->
<!DOCTYPE map SYSTEM 'map.dtd'>
<map width="2" height="2" alpha="1" zoom="2">
 <?tool keep this?>
 <layer name="ground" id="2">
  <data encoding="csv">
1,2,
3,4
</data>
 </layer>
 <objectgroup>
  <object name="z" id="9" x="1.50">
   <properties>
    <property name="a" value="x&#10;&quot;y&quot;"/>
    <!-- of b -->
    <property name="b">two
 lines &amp; more</property>
    <property name="c"> </property>
    <property name="speed" value="1"/>
    <!-- why -->
    <property name="Speed"/>
   </properties>
  </object>
  <object id="3"/>
 </objectgroup>
 <mine>a <b><i>x</i> <i>y</i></b><![CDATA[<raw>]]></mine>
</map>
<!-- end -->
)");
}

TEST(Format, JsonPutsNamesFirstAndKeepsNumbersAsWritten) {
  EXPECT_EQ(formatted(R"({"layers":[{"data":[1,2,3,4], "type":"tilelayer", "width":2, "height":2,
      "name":"sol\u00e9", "properties":[{"value":{"data":[1,2]}, "name":"b"},
      {"value":1.50e3, "name":"a"}]}], "mine":[null, 123456789012345678901234567890, "\n", -1],
      "empty":{}, "tilewidth":8})"),
            R"({
 "tilewidth": 8,
 "empty": {},
 "mine": [null, 123456789012345678901234567890, "\n", -1],
 "layers": [
  {
   "name": "solé",
   "type": "tilelayer",
   "width": 2,
   "height": 2,
   "properties": [
    {"name": "a", "value": 1.50e3},
    {
     "name": "b",
     "value": {
      "data": [1, 2]
     }
    }
   ],
   "data": [
    1,2,
    3,4
   ]
  }
 ]
}
)");
}

TEST(Format, CellsStayInTheirEncoding) {
  const auto with = [](const std::string& data) {
    return formatted("<map width='2' height='1'><layer>" + data + "</layer></map>");
  };
  EXPECT_THAT(with("<data encoding='base64'>AQAAAAAAAAA=</data>"),
              HasSubstr("\">\n   AQAAAAAAAAA=\n  </data>"));
  EXPECT_THAT(with("<data><tile gid='1'/><tile/></data>"),
              HasSubstr("\n   <tile gid=\"1\"/>\n   <tile/>\n"));
  EXPECT_THAT(with("<data encoding='csv'><chunk width='1' height='2'>7,8</chunk></data>"),
              HasSubstr(">\n7,\n8\n</chunk>"));
  EXPECT_THAT(with("<data encoding='csv'>7,<!-- c -->8</data>"), HasSubstr("7,<!-- c -->8"));
}

TEST(Format, AnOldEncodingBecomesUtf8) {
  EXPECT_EQ(formatted("<?xml version='1.0' encoding='ISO-8859-1'?><tileset name='\xE9'/>"),
            std::string{kDeclaration} + "<tileset name=\"é\"/>\n");
}

TEST(Format, ABrokenFileIsNamedAndLeftAloneWhileTheRestAreDone) {
  Scratch folder;
  const std::vector<std::pair<std::string, std::string>> broken{
      {"<map>\n<layer>", "broken XML"},
      {"<map/><map/>", "one root"},
      {"<map/>stray", "text outside"},
      {"<html/>", "not a Tiled"},
      {"<!DOCTYPE map [<!ENTITY e 'x'>]><map name='&e;'/>", "entities"},
      {"<map width='2' height='2'><layer><data>1,2,3</data></layer></map>", "3 cells"},
      {"<map><layer><data><tile>" + repeated("<a>", 50'000) + repeated("</a>", 50'000) +
           "</tile></data></layer></map>",
       "nested"},
      {"{\"tilewidth\": 8,}", "broken JSON"},
      {"", "empty"}};
  for (const auto& [text, cause] : broken) {
    const auto file = folder.write("a.tmx", text);
    const auto sound = folder.write("deep/b.TSX", "<tileset/>");
    const auto result = format_files(folder.path(), FormatMode::Rewrite);
    ASSERT_EQ(result.faults.size(), 1) << cause;
    EXPECT_THAT(result.faults.front().message, AllOf(HasSubstr("a.tmx"), HasSubstr(cause)));
    EXPECT_EQ(content_of(file), text);
    EXPECT_THAT(result.changed, ElementsAre(sound));
  }
}

TEST(Format, AFolderKeepsItsOtherFilesAndCheckingWritesNothing) {
  Scratch folder;
  const auto map = folder.write("m.json", R"({"tilewidth":8,"layers":[]})");
  folder.write("package.json", R"({"layers": 1, )");
  folder.write(".git/m.tmx", "<map/>");
  fs::permissions(map, fs::perms::owner_read | fs::perms::owner_write);

  EXPECT_THAT(format_files(folder.path(), FormatMode::OnlyCheck).changed, ElementsAre(map));
  const auto result = format_files(folder.path(), FormatMode::Rewrite);
  EXPECT_THAT(result.changed, ElementsAre(map));
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_EQ(fs::status(map).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(format_files(folder.path(), FormatMode::OnlyCheck).changed, IsEmpty());
}

TEST(Format, TheYardPacksTheSameAfterwards) {
  Scratch folder;
  fs::create_directory(folder / "worlds");
  for (const std::string part : {"tiles", "worlds/yard"}) {
    fs::copy(source_path("assets") / part, folder / part, fs::copy_options::recursive);
  }
  const auto manifest = [&] {
    return write_pack(load_world(folder / "worlds/yard").value()).manifest;
  };
  const Bytes before = manifest();
  const auto result = format_files(folder.path(), FormatMode::Rewrite);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_THAT(result.changed, testing::Not(IsEmpty()));
  EXPECT_EQ(manifest(), before);
}

tiled::Node& last_object_in(tiled::Node& owner) {
  tiled::Node& last = owner.children.back();
  return last.name == "object" || owner.name == "objects" ? last : last_object_in(last);
}

TEST(Document, TheSameEditWorksInEverySyntax) {
  Scratch folder;
  std::vector<std::string> summaries;
  for (const char* text :
       {R"(<map tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0"><objectgroup>
           <object id="4"/></objectgroup></tile></tileset><group><objectgroup><object id="4">
           <point/></object></objectgroup></group></map>)",
        R"({"tilewidth":8, "tileheight":8, "tilesets":[{"firstgid":1}], "layers":[{"type":"group",
           "id":4, "layers":[{"type":"objectgroup", "objects":[{"id":4, "point":true}]}]}]})",
        R"({"tilewidth":8, "tileheight":8, "tilesets":[{"firstgid":1}], "layers":[
           {"type":"objectgroup", "objects":[{"id":4, "point":true, "properties":{}}]}]})"}) {
    const auto file = folder.write("map", text);
    Document document = Document::open(file).value();
    tiled::Node& object = last_object_in(document.root());
    object.set("name", "\"a\" & b");
    object.set("x", 12.5);
    document.set_property(object, {"weight", "int", "1"});
    document.set_property(object, {"weight", "int", "2"});
    ASSERT_TRUE(document.save());
    EXPECT_TRUE(document.is_saved());
    summaries.push_back(authoring::map_summary(tiled::read_map(file).value()));
  }
  EXPECT_THAT(summaries.front(), AllOf(HasSubstr(R"("x": 12.5)"), HasSubstr(R"("weight": 2)"),
                                       HasSubstr(R"("name": "\"a\" & b")")));
  EXPECT_THAT(summaries, testing::Each(summaries.front()));
}

TEST(Document, NeverOverwritesAChangedOrReadOnlyFile) {
  Scratch folder;
  const auto file = folder.write("a.tmx", "<map/>");
  Document document = Document::open(file).value();
  fs::permissions(file, fs::perms::owner_read);
  EXPECT_THAT(document.save().error().message, HasSubstr("read-only"));
  fs::permissions(file, fs::perms::owner_all);
  folder.write("a.tmx", "<map name='theirs'/>");
  EXPECT_THAT(document.save().error().message, HasSubstr("has changed"));
  EXPECT_EQ(content_of(file), "<map name='theirs'/>");
}

}  // namespace
}  // namespace handfast::test
