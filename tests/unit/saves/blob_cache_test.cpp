#include "client/predict/blob_cache.hpp"

#include <gtest/gtest.h>

#include <chrono>

#include "client/predict/client_store.hpp"
#include "common/net/keys.hpp"
#include "common/os/files.hpp"
#include "tests/support/scratch.hpp"
#include "tests/unit/level/media_files.hpp"

namespace handfast::test {
namespace {

TEST(BlobCache, StaysWithinItsLimitByDroppingWhatWasUsedLongestAgo) {
  constexpr std::uint32_t kSize = 10'000;
  const Scratch folder;
  const BlobCache cache{folder.path(), std::uintmax_t{3} * kSize};
  std::vector<BlobHash> hashes;
  const auto add = [&](const std::vector<BlobHash>& also_used) {
    const Bytes blob(kSize, static_cast<std::uint8_t>(hashes.size()));
    hashes.push_back(hash_blob(blob));
    cache.update({{hashes.back(), blob}}, also_used);
  };
  for (const int hours : {3, 2, 1}) {
    add({});
    std::filesystem::last_write_time(
        folder / to_hex(hashes.back()),
        std::filesystem::file_time_type::clock::now() - std::chrono::hours{hours});
  }
  add({hashes[0]});

  for (std::size_t index = 0; index < hashes.size(); ++index) {
    EXPECT_EQ(cache.find({hashes[index], kSize}).has_value(), index != 1) << index;
  }
}

TEST(BlobCache, AGuestsTunesAreLeftThere) {
  const test::Scratch folder;
  const std::string header = test::vorbis_header("la la");
  const Bytes tune{header.begin(), header.end()};
  const BlobEntry entry{hash_blob(tune), static_cast<std::uint32_t>(tune.size())};
  Street street{.name = "lane", .size = {20_fx, 10_fx}, .path = Path{{.nodes = {{0, 0}, {20, 0}}}}};
  street.objects = {make_object(ObjectClass::Checkpoint, "start", {})};
  World world =
      World::assemble("w", {street}, {{"own.ogg", std::make_shared<Bytes>(tune)}}).value();

  World with_no_folder = world;
  ClientStore::open(std::nullopt).value().shelve_tunes(with_no_folder);
  EXPECT_NE(with_no_folder.find_media("own.ogg"), nullptr);

  ClientStore store = ClientStore::open(folder.path()).value();
  store.add_blob(entry.hash, tune);
  store.shelve_tunes(world);
  store.release_tunes();
  EXPECT_TRUE(world.media().empty());
  const std::string file = world.tune_files().at("own.ogg");
  EXPECT_EQ(os::read_file(file, tune.size()).value(), tune);
  std::filesystem::remove(file);
  EXPECT_EQ(store.find_blob(entry), nullptr) << "it is not in memory either";
}

}  // namespace
}  // namespace handfast::test
