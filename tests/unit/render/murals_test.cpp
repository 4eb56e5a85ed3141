#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>
#include <vector>

// It needs FILE and size_t first.
#include <jpeglib.h>

#include "client/render/murals/decode.hpp"
#include "client/render/murals/panels.hpp"
#include "client/render/stage.hpp"
#include "common/base/random.hpp"
#include "common/level/media.hpp"
#include "common/sim/queries.hpp"
#include "common/sim/step.hpp"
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

// One flat colour. With `scans`, it is progressive and has that many.
Bytes jpeg_of(J_COLOR_SPACE space, Bytes pixel, int scans = 0) {
  constexpr JDIMENSION kSide = 8;
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* file = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &file, &size);
  jpeg.image_width = jpeg.image_height = kSide;
  jpeg.input_components = static_cast<int>(pixel.size());
  jpeg.in_color_space = space;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 100, TRUE);
  std::vector<jpeg_scan_info> script;
  for (int scan = 0; scan < scans; ++scan) script.push_back({1, {scan % 3}, scan / 3, scan / 3});
  if (scans > 0) jpeg.scan_info = script.data();
  jpeg.num_scans = scans;
  jpeg_start_compress(&jpeg, TRUE);
  Bytes row;
  while (row.size() < kSide * pixel.size()) row.push_back(pixel[row.size() % pixel.size()]);
  for (JSAMPROW start = row.data(); jpeg.next_scanline < kSide;)
    jpeg_write_scanlines(&jpeg, &start, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::unique_ptr<unsigned char, void (*)(void*)> owned{file, std::free};
  return {file, file + size};
}

Bytes first_pixel_of(const Bytes& file) {
  Bytes pixels = decode_image(file, {}).value().pixels;
  pixels.resize(4);
  return pixels;
}

TEST(Murals, AJpegMayBeGreyInkedOrProgressiveButNotEndlesslySo) {
  EXPECT_THAT(first_pixel_of(jpeg_of(JCS_GRAYSCALE, {90})), ElementsAre(90, 90, 90, 255));
  EXPECT_THAT(first_pixel_of(jpeg_of(JCS_CMYK, {255, 0, 255, 100})), ElementsAre(100, 0, 100, 255));
  EXPECT_THAT(first_pixel_of(jpeg_of(JCS_RGB, {0, 255, 255}, 12)),
              ElementsAre(testing::Le(2), testing::Ge(253), testing::Ge(253), 255));
  EXPECT_FALSE(decode_image(jpeg_of(JCS_RGB, {0, 255, 255}, 90), {}));
}

TEST(Murals, APngMayHaveAPaletteSixteenBitsOrInterlacing) {
  const auto changed = [](Bytes file, std::uint8_t depth, std::uint8_t kind, std::uint8_t laced,
                          const std::string& chunks = "") {
    constexpr std::ptrdiff_t kDepthAt = 24;
    file.insert(file.begin() + kDepthAt + 9, chunks.begin(), chunks.end());
    std::ranges::copy(Bytes{depth, kind, 0, 0, laced}, file.begin() + kDepthAt);
    return decode_image(file, {}).value().pixels;
  };
  const std::string palette =
      big_endian(3, 4) + "PLTE\xFF\xFF\xFFsum!" + big_endian(1, 4) + "tRNS\x40sum!";
  EXPECT_THAT(changed(png_of(1, 1, big_endian(0, 2)), 8, 3, 0, palette),
              ElementsAre(64, 64, 64, 64));
  EXPECT_THAT(changed(png_of(1, 1, big_endian(0x8012, 3)), 16, 0, 0),
              ElementsAre(128, 128, 128, 255));
  EXPECT_THAT(changed(png_of(2, 1, big_endian(0x00070009, 4)), 8, 0, 1),
              ElementsAre(7, 7, 7, 255, 9, 9, 9, 255));
}

TEST(Murals, ADamagedImageIsRefusedOrKeepsTheSizeInItsHeader) {
  Random random{3};
  int refused = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Bytes file = trial % 2 == 0 ? jpeg_of(JCS_RGB, {9, 99, 199}, trial % 3 * 6)
                                : png_of(2, 2, std::string(18, '\1'));
    file[random.next() % file.size()] = static_cast<std::uint8_t>(random.next());
    if (random.percent(20)) file.resize(random.next() % file.size());
    const auto bitmap = decode_image(file, {});
    refused += bitmap ? 0 : 1;
    EXPECT_TRUE(!bitmap || bitmap->pixels.size() == blank_in_place_of(file).pixels.size());
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(40), testing::Lt(360)));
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

TEST(Murals, ACrateAndADoorTakeTheirTilesWithThem) {
  const Decal flipped{{12_fx, 8_fx}, {-2_fx, 0_fx}, {0_fx, 2_fx}, {0, 0, 0, 4, 4}};
  const Decal upright_tile{{16_fx, 6_fx}, {1_fx, 0_fx}, {0_fx, 4_fx}, {0, 0, 0, 4, 4}};
  Street street{.name = "lane", .size = {40_fx, 10_fx}, .path = Path{{.nodes = {{0, 0}, {40, 0}}}}};
  street.objects = {make_object(ObjectClass::Checkpoint, "start", box_on({12_fx, 10_fx}, {})),
                    make_object(ObjectClass::Crate, "box", {{10_fx, 8_fx}, {12_fx, 10_fx}}),
                    make_object(ObjectClass::Door, "gate", {{16_fx, 6_fx}, {17_fx, 10_fx}})};
  street.art =
      std::make_shared<Art>(Art{{{"0"}}, {flipped, upright_tile}, {{0, "box"}, {1, "gate"}}});
  const World world =
      World::assemble("w", {street}, {{"0", std::make_shared<Bytes>(png_of(4, 4, {}))}}).value();
  EXPECT_TRUE(plan_panels(world).empty());

  // Nothing is under the crate, so it falls.
  State state = initial_state(world, world.start());
  Events events;
  for (int tick = 0; tick < 10; ++tick) step(world, state, {}, events);
  const Object& crate = *world.find_object("box");
  const vec3 foot = station_at(world, locate(world, state, crate)).origin;
  ASSERT_LT(foot.y, station_at(world, crate.place()).origin.y - 0.1F);

  Stage stage{world};
  const Frame frame{&state, &state};
  stage.advance(frame, 16.0F / 9);
  const std::vector<Skin> skins = stage.model(frame).skins;
  ASSERT_EQ(skins.size(), 2);
  const auto expect_at = [&](const Skin& skin, vec3 first_texel, vec2 per_texel) {
    std::vector<MuralVertex> vertices;
    model_skin(vertices, lay_out_album(world), skin);
    EXPECT_FALSE(vertices.empty());
    for (const MuralVertex& vertex : vertices) {
      EXPECT_LT(
          distance(vertex.position, first_texel + vec3{vec2{vertex.texel} * per_texel, skin.depth}),
          0.001);
    }
  };
  expect_at(skins[0], foot + vec3{1, 2, 0}, {-0.5F, -0.5F});
  expect_at(skins[1], station_at(world, 0, {16, -6}).origin, {0.25F, -1});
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
