#include "common/level/pack.hpp"

#include <gmock/gmock.h>

#include "common/base/random.hpp"
#include "common/level/street_blob.hpp"
#include "schemas/pack_generated.h"
#include "tests/unit/level/sample.hpp"

namespace handfast {
namespace {

using flatbuffers::FlatBufferBuilder;
using testing::HasSubstr;

World world_of(std::vector<Street> streets) {
  return World::assemble("sample", std::move(streets)).value();
}

Bytes bytes_of(const FlatBufferBuilder& builder) {
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

// With true hashes, whatever the blobs hold.
Pack pack_of(const std::vector<Bytes>& blobs, std::uint32_t version = kPackVersion) {
  Pack pack;
  std::vector<packed::Blob> entries;
  for (const Bytes& blob : blobs) {
    const BlobHash hash = hash_blob(blob);
    entries.emplace_back(flatbuffers::make_span(hash), blob.size());
    pack.blobs[hash] = blob;
  }
  FlatBufferBuilder builder;
  FinishManifestBuffer(builder, CreateManifestDirect(builder, version, "sample", &entries));
  pack.manifest = bytes_of(builder);
  return pack;
}

// A street that lists one stored object, with no values, `copies` times.
Bytes sparse_blob(ObjectClass kind, std::size_t copies) {
  FlatBufferBuilder builder;
  const packed::Area area;
  const packed::Point size{(20_fx).raw, (10_fx).raw};
  const std::vector objects(
      copies, CreateObjectDirect(builder, "thing", static_cast<std::uint8_t>(kind), &area));
  const auto path = packed::CreatePath(builder);
  builder.Finish(
      CreateStreetDirect(builder, "lane", &size, nullptr, nullptr, nullptr, &objects, path),
      "HFST");
  return bytes_of(builder);
}

std::string fault_in(const Pack& pack) {
  const auto world = read_pack(pack);
  return world ? "none" : world.error().message;
}

TEST(Pack, ComesBackAsItWent) {
  const World sent = world_of(sample_streets());
  const auto got = read_pack(write_pack(sent));
  ASSERT_TRUE(got) << got.error().message;
  EXPECT_EQ(got->name(), sent.name());
  ASSERT_EQ(got->streets().size(), 2);
  for (const StreetId id : {0, 1}) {
    const Street& a = sent.street(id);
    const Street& b = got->street(id);
    EXPECT_TRUE(std::tie(a.name, a.size, a.base_height, a.next_name, a.blocks, a.edges) ==
                std::tie(b.name, b.size, b.base_height, b.next_name, b.blocks, b.edges));
    EXPECT_EQ(a.path.spec(), b.path.spec());
    for (const Object& x : a.objects) {
      const Object& y = got->object(x.id);
      EXPECT_TRUE(std::tie(x.name, x.kind, x.area, x.points, x.spacing, x.values) ==
                  std::tie(y.name, y.kind, y.area, y.points, y.spacing, y.values))
          << x.name;
    }
  }
  const Wire& wire = got->find_object("bridge")->wires.at(0);
  EXPECT_EQ(wire.port, Property::CutBy);
  EXPECT_EQ(wire.source, sent.find_object("lever")->id);
  EXPECT_EQ(write_pack(*got).manifest, write_pack(sent).manifest);
}

TEST(Pack, AnObjectAddedToOneStreetChangesOneBlob) {
  auto edited = sample_streets();
  edited[0].objects.push_back(make_object(ObjectClass::Lamp, "lamp", {}));
  const auto before = list_blobs(write_pack(world_of(sample_streets())).manifest).value();
  const auto after = list_blobs(write_pack(world_of(edited)).manifest).value();
  EXPECT_NE(before[0].hash, after[0].hash);
  EXPECT_EQ(before[1].hash, after[1].hash);
}

TEST(Pack, HashesAreCanonicalXxh3) {
  EXPECT_EQ(hash_blob({}), (BlobHash{0x99, 0xaa, 0x06, 0xd3, 0x01, 0x47, 0x98, 0xd8, 0x60, 0x01,
                                     0xc3, 0x24, 0x46, 0x8d, 0x49, 0x7f}));
}

TEST(Pack, AMissingValueHasItsDefault) {
  const auto street = read_street_blob(sparse_blob(ObjectClass::Timer, 1));
  ASSERT_TRUE(street);
  EXPECT_EQ(street->objects.at(0).values, make_object(ObjectClass::Timer, "", {}).values);
}

TEST(Pack, AManifestNeedNotBeAligned) {
  Bytes shifted = write_pack(world_of(sample_streets())).manifest;
  shifted.insert(shifted.begin(), 0);
  EXPECT_EQ(list_blobs(ByteView{shifted}.subspan(1)).value().size(), 2);
}

TEST(Pack, SaysWhyItIsRefused) {
  const Bytes blob = sparse_blob(ObjectClass::Checkpoint, 1);
  EXPECT_EQ(fault_in(pack_of({blob})), "none");
  EXPECT_THAT(fault_in({}), HasSubstr("manifest is damaged"));
  EXPECT_THAT(fault_in(pack_of({blob, blob})), HasSubstr("manifest is damaged"));
  EXPECT_THAT(fault_in(pack_of({blob}, 7)),
              HasSubstr("format 7, and this Handfast reads format 1"));
  EXPECT_THAT(fault_in({pack_of({blob}).manifest}), HasSubstr("lacks a street"));
  EXPECT_THAT(fault_in(pack_of({sparse_blob(ObjectClass{250}, 1)})), HasSubstr("newer Handfast"));
  EXPECT_THAT(fault_in(pack_of({sparse_blob(ObjectClass::Lamp, 1000)})), HasSubstr("damaged"));
  Pack altered = pack_of({blob});
  ++altered.blobs.begin()->second.back();
  EXPECT_THAT(fault_in(altered), HasSubstr("does not match its hash"));
}

TEST(Pack, AnyDamageGivesASoundWorldOrOneLine) {
  const auto streets = sample_streets();
  int accepted = 0;
  constexpr int kTrials = 5000;
  for (int seed = 0; seed < kTrials; ++seed) {
    Random random{static_cast<std::uint64_t>(seed)};
    const auto damage = [&](Bytes& bytes) {
      const int last = static_cast<int>(bytes.size()) - 1;
      for (int n = random.between(1, 3); n > 0; --n) {
        bytes[random.between(0, last)] = static_cast<std::uint8_t>(random.next());
      }
      if (random.percent(5)) bytes.resize(random.between(0, last));
    };
    std::vector blobs{write_street_blob(streets[0]), write_street_blob(streets[1])};
    if (seed % 10 != 0) damage(blobs[0]);
    Pack pack = pack_of(blobs);
    if (seed % 10 == 0) damage(pack.manifest);
    if (const auto world = read_pack(pack)) {
      ++accepted;
      ASSERT_EQ(fault_in(write_pack(*world)), "none") << "seed " << seed;
    } else {
      ASSERT_THAT(world.error().message, testing::Not(HasSubstr("\n"))) << "seed " << seed;
    }
  }
  EXPECT_GT(accepted, kTrials / 50);
  EXPECT_LT(accepted, kTrials / 2);
}

}  // namespace
}  // namespace handfast
