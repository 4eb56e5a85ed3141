#include "common/level/media.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "common/base/random.hpp"
#include "common/level/limits.hpp"
#include "common/level/pack.hpp"
#include "common/level/street_blob.hpp"
#include "schemas/pack_generated.h"
#include "tests/unit/level/media_files.hpp"
#include "tests/unit/level/sample.hpp"

namespace handfast::test {
namespace {

using testing::HasSubstr;

Bytes file_of(const std::string& content) { return {content.begin(), content.end()}; }

// What a server might send. Its hashes are true, whatever it holds.
struct Shipment {
  std::vector<Street> streets = sample_streets();
  std::vector<Bytes> files{file_of(png_header(64, 32))};
  Art art{{{media_name(files[0], MediaKind::Png)}},
          {{{1_fx, 1_fx}, {1_fx, 0_fx}, {0_fx, 1_fx}, {0, 32, 0, 32, 32}}}};

  void play(const std::string& music) {
    streets[0].objects.push_back(make_object(ObjectClass::District, "d", {}));
    streets[0].objects.back().set_text(Property::Music, music);
  }

  [[nodiscard]] std::string fault() {
    streets[0].art = std::make_shared<Art>(art);
    Pack pack;
    const auto entry_for = [&](const Bytes& blob) {
      const BlobHash hash = hash_blob(blob);
      pack.blobs[hash] = blob;
      return packed::Blob{flatbuffers::make_span(hash), static_cast<std::uint32_t>(blob.size())};
    };
    std::vector<packed::Blob> street_entries;
    std::vector<packed::Blob> media_entries;
    for (const Street& street : streets)
      street_entries.push_back(entry_for(write_street_blob(street)));
    for (const Bytes& file : files) media_entries.push_back(entry_for(file));
    flatbuffers::FlatBufferBuilder builder;
    FinishManifestBuffer(
        builder, CreateManifestDirect(builder, kPackVersion, "w", &street_entries, &media_entries));
    pack.manifest.assign(builder.GetBufferPointer(),
                         builder.GetBufferPointer() + builder.GetSize());
    const auto world = read_pack(pack);
    if (!world) return world.error().message;
    EXPECT_EQ(list_blobs(pack.manifest)->size(), streets.size() + files.size());
    EXPECT_EQ(world->street(0).art->decals, art.decals);
    return "none";
  }
};

TEST(Media, AServersArtIsCheckedAsAFilesIs) {
  const auto add_files = [](Shipment& sent, std::uint32_t count, std::uint32_t side) {
    for (std::uint32_t i = 0; i < count; ++i) {
      sent.files.push_back(file_of(png_header(side, side) + big_endian(i, 4)));
      sent.art.images.push_back({media_name(sent.files.back(), MediaKind::Png)});
    }
  };
  const std::vector<std::pair<std::function<void(Shipment&)>, std::string>> cases{
      {[](Shipment& sent) { sent.play("lanterns"); }, "none"},
      {[](Shipment& sent) { sent.play("../../notes"); }, "names a file that the world does not"},
      {[](Shipment& sent) { sent.play("song.ogg"); }, "names a file that the world does not"},
      {[](Shipment& sent) { sent.art.images[0].name = "/a.png"; }, "image that the world does not"},
      {[](Shipment& sent) {
         sent.files.push_back(file_of(vorbis_header("la")));
         sent.art.images.push_back({media_name(sent.files.back(), MediaKind::Vorbis)});
       },
       "image that the world does not"},
      {[](Shipment& sent) {
         sent.art.worn.assign(2, {0, "box"});
       },
       "two objects wear one sprite"},
      {[](Shipment& sent) { sent.art.decals[0].cutout.image = 1; }, "outside its image"},
      {[](Shipment& sent) { sent.art.decals[0].cutout.x = 33; }, "outside its image"},
      {[](Shipment& sent) { sent.files.push_back(file_of("#!/bin/sh")); }, "not a PNG"},
      {[](Shipment& sent) { sent.files.push_back(file_of(png_header(~0U, 1))); }, "limit is 4096"},
      {[](Shipment& sent) { sent.files.push_back(file_of(jpeg_header(9, 4097))); }, "9 by 4097"},
      {[](Shipment& sent) { sent.files.emplace_back(kMaxBlobBytes + 1); }, "too large"},
      {[&](Shipment& sent) { add_files(sent, 1'023, 1); }, "none"},
      {[&](Shipment& sent) { add_files(sent, 1'024, 1); }, "too many images"},
      {[&](Shipment& sent) { add_files(sent, 3, 4'096); }, "none"},
      {[&](Shipment& sent) { add_files(sent, 4, 4'096); }, "the limit is 67108864"},
      {[&](Shipment& sent) {
         add_files(sent, 1, 4'096);
         for (std::uint32_t colour = 0; colour < 3; ++colour) {
           sent.art.images.push_back({sent.art.images[1].name, colour});
         }
       },
       "the limit is 67108864"},
      {[](Shipment& sent) {
         sent.art.decals.assign(65, {{}, {999_fx, 0_fx}, {0_fx, 999_fx}, {0, 0, 0, 1, 1}});
       },
       "64 times over"},
      {[](Shipment& sent) {
         sent.art.decals.assign(10'001, {{}, {100_fx, 0_fx}, {0_fx, 1_fx}, {0, 0, 0, 1, 1}});
       },
       "1000000 tiles wide"}};
  for (const auto& [change, cause] : cases) {
    Shipment sent;
    change(sent);
    EXPECT_THAT(sent.fault(), HasSubstr(cause));
  }
}

TEST(Media, AnyHeaderGivesASizeWithinTheLimitsOrAnError) {
  int read = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    Random random{seed};
    const std::array sound{png_header(64, 32), jpeg_header(64, 32), vorbis_header("")};
    Bytes file = file_of(sound.at(seed % sound.size()));
    file[random.next() % file.size()] = static_cast<std::uint8_t>(random.next());
    if (seed % 2 == 0) file.resize(random.next() % file.size());
    const auto header = read_media_header(file);
    if (!header) continue;
    ++read;
    EXPECT_LE(std::max(header->width, header->height), kMaxImageSide) << seed;
    EXPECT_EQ(std::min(header->width, header->height) > 0, header->kind != MediaKind::Vorbis)
        << seed;
  }
  EXPECT_GT(read, 50);
}

}  // namespace
}  // namespace handfast::test
