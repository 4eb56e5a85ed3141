#include <string>

#include "common/authoring/edit/map_file.hpp"
#include "tests/unit/edit/desk.hpp"

namespace handfast::edit {
namespace {

using testing::HasSubstr;

Result<MapFile> map_with(const std::string& size, const std::string& layers) {
  return MapFile::parse(R"(<map tilewidth="1" tileheight="1" )" + size + ">" + layers + "</map>",
                        "vast.tmx");
}

std::string chunk_at(int x, int y) {
  return R"(<chunk width="1" height="1" x=")" + std::to_string(x) + R"(" y=")" + std::to_string(y) +
         R"(">1</chunk>)";
}

std::string layer_of(const std::string& data) {
  return R"(<layer width="1" height="1"><data encoding="csv">)" + data + "</data></layer>";
}

constexpr const char* kTooManyCells = "more than 40000000 cells";

TEST(VastMaps, ASmallFileThatWouldBeWrittenWithTooManyCellsIsRefused) {
  const std::string one = layer_of("1");
  EXPECT_THAT(refusal(map_with(R"(width="32" height="99999999")", one)), HasSubstr(kTooManyCells));
  EXPECT_THAT(refusal(map_with(R"(width="1" height="30000000")", one)), HasSubstr(kTooManyCells));
  EXPECT_THAT(refusal(map_with(R"(width="5000" height="5000")", one + one)),
              HasSubstr(kTooManyCells));
  EXPECT_THAT(refusal(map_with(R"(width="8" height="8")", layer_of(chunk_at(-9000, 9000)))),
              HasSubstr(kTooManyCells));
  EXPECT_TRUE(map_with(R"(width="10000" height="1000")", one + one + one + one));
  EXPECT_TRUE(map_with(R"(width="99999" height="99999")", "<objectgroup/>"));
}

TEST(VastMaps, NoEditMakesAMapTooLargeToBeReadAgain) {
  MapFile scattered = must(map_with(R"(width="8" height="8" infinite="1")",
                                    layer_of(chunk_at(0, 0) + chunk_at(9000, 9000))));
  EXPECT_THAT(refusal(scattered.reframe(scattered.bounds())), HasSubstr(kTooManyCells));
  EXPECT_TRUE(scattered.head().infinite);

  MapFile full = must(map_with(R"(width="5000" height="5000")", layer_of("1")));
  EXPECT_THAT(refusal(full.add_layer(LayerKind::Tiles, "more")), HasSubstr(kTooManyCells));
  EXPECT_EQ(full.layers().size(), 1U);
  EXPECT_TRUE(full.add_layer(LayerKind::Objects, "things"));
}

}  // namespace
}  // namespace handfast::edit
