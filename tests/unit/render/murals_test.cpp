#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "client/render/murals/decode.hpp"
#include "client/render/murals/panels.hpp"
#include "common/level/media.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::render {
namespace {

using test::big_endian;
using testing::ElementsAre;

// With its rows stored as they are. Decoding ignores the checksums.
Bytes png_of(std::uint32_t width, std::uint32_t height, const std::string& rows) {
  constexpr std::size_t kBlockBytes = 0xFFFF;
  std::string stream = "\x78\x01";
  for (std::size_t at = 0; at < rows.size(); at += kBlockBytes) {
    const std::string block = rows.substr(at, kBlockBytes);
    const std::size_t size = block.size();
    stream +=
        {static_cast<char>(at + size == rows.size()), static_cast<char>(size),
         static_cast<char>(size >> 8U), static_cast<char>(~size), static_cast<char>(~size >> 8U)};
    stream += block;
  }
  stream += "sum!";
  const std::string file = test::png_header(width, height) + "\x08\x06" + big_endian(0, 3) +
                           "sum!" + big_endian(stream.size(), 4) + "IDAT" + stream + "sum!" +
                           big_endian(0, 4) + "IENDsum!";
  return {file.begin(), file.end()};
}

// One street of 100 tiles, which bends.
World world_with(const std::vector<std::pair<int, int>>& image_sizes, std::vector<Decal> decals) {
  Art art{{}, std::move(decals)};
  Media media;
  for (const auto& [width, height] : image_sizes) {
    const std::string name = std::to_string(media.size());
    media[name] = std::make_shared<Bytes>(png_of(width, height, {}));
    art.images.push_back({name});
  }
  Street street{.name = "lane", .size = {100_fx, 10_fx}};
  street.objects = {make_object(ObjectClass::Checkpoint, "start", {})};
  street.art = std::make_shared<Art>(std::move(art));
  street.path = Path{{.nodes = {{0, 0}, {30, 0}, {45, -15}, {45, -60}}}};
  return World::assemble("w", {street}, std::move(media)).value();
}

TEST(Murals, AnImageIsPremultipliedAndItsClearColourCleared) {
  const std::string row = big_endian(0, 1) + big_endian(0xFF00FFFF, 4) + big_endian(0xC8640080, 4);
  EXPECT_THAT(decode_image(png_of(2, 1, row), 0xFF00FF).value().pixels,
              ElementsAre(0, 0, 0, 0, 100, 50, 0, 128));
  EXPECT_EQ(decode_image(png_of(2, 1, row), {}).value().pixels.at(3), 255);
  EXPECT_FALSE(decode_image(png_of(2, 2, row), {}));
}

TEST(Murals, AnImageThatInflatesFarPastItsSizeIsRefused) {
  // Deflate's fixed codes for a zero, and then for 258 more, eight times in every 13 bytes.
  std::string stream = "\x78\x01\x63";
  for (int i = 0; i < 2'000; ++i) stream += "\x18\x05\xA3\x60\x14\x8C\x82\x51\x30\x0A\x46\xC1\x28";
  stream += big_endian(0, 6);
  const auto decodes_at = [&](std::uint32_t width, std::uint32_t height) {
    const std::string file = test::png_header(width, height) + "\x08\x06" + big_endian(0, 3) +
                             "sum!" + big_endian(stream.size(), 4) + "IDAT" + stream + "sum!" +
                             big_endian(0, 4) + "IENDsum!";
    return decode_image(Bytes(file.begin(), file.end()), {}).has_value();
  };
  EXPECT_TRUE(decodes_at(1'000, 1'000));
  EXPECT_FALSE(decodes_at(1, 1));
}

TEST(Murals, NoTwoImagesShareATexel) {
  std::vector<std::pair<int, int>> sizes;
  for (int i = 1; i <= 60; ++i) sizes.emplace_back(1 + i * 131 % 900, 1 + i * 71 % 700);
  const Album album = lay_out_album(world_with(sizes, {}));
  std::vector<std::pair<int, Box>> taken;
  for (const auto& [image, slot] : album.slots) {
    const auto [width, height] = sizes.at(std::stoul(image.name));
    EXPECT_LE(std::max(slot.x + width, slot.y + height), album.side);
    EXPECT_LT(slot.page, album.pages);
    const Box box{{Fixed{slot.x}, Fixed{slot.y}}, {Fixed{slot.x + width}, Fixed{slot.y + height}}};
    for (const auto& [page, other] : taken) EXPECT_FALSE(page == slot.page && overlaps(box, other));
    taken.emplace_back(slot.page, box);
  }
  EXPECT_EQ(taken.size(), sizes.size());
  EXPECT_THAT(album.pages, testing::AllOf(testing::Ge(2), testing::Le(4)));
}

TEST(Murals, AFlippedSpriteFollowsTheBendAcrossPanels) {
  // From x = 60 back to 20, with a texel to each tile.
  const World world =
      world_with({{40, 4}}, {{{60_fx, 2_fx}, {-40_fx, 0_fx}, {0_fx, 4_fx}, {0, 0, 0, 40, 4}}});
  const std::vector<Panel> panels = plan_panels(world);
  ASSERT_EQ(panels.size(), 2);
  std::size_t vertices = 0;
  for (const Panel& panel : panels) {
    for (const MuralVertex& vertex : model_panel(world, lay_out_album(world), panel)) {
      const Station station = station_at(world, 0, {60 - vertex.texel.x, -2 - vertex.texel.y});
      EXPECT_LT(distance(vertex.position, station.point({0, 0, kMuralBack})), 0.001);
      EXPECT_EQ(panel.bounds.distance_to(vertex.position), 0);
      ++vertices;
    }
  }
  EXPECT_EQ(vertices, 40 * 6);
}

TEST(Murals, ASpriteFromFarAwayCostsOnlyWhatIsNearItsStreet) {
  const World world =
      world_with({{1, 1}}, {{{-15'000_fx, 0_fx}, {30'000_fx, 0_fx}, {0_fx, 1_fx}, {0, 0, 0, 1, 1}},
                            {{20'000_fx, 0_fx}, {1_fx, 0_fx}, {0_fx, 1_fx}, {0, 0, 0, 1, 1}}});
  const std::vector<Panel> panels = plan_panels(world);
  EXPECT_EQ(panels.size(), 8);
  for (const Panel& panel : panels) EXPECT_THAT(panel.decals, ElementsAre(0));
}

}  // namespace
}  // namespace handfast::render
