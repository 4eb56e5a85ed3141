#include "client/predict/blob_cache.hpp"

#include <gtest/gtest.h>

#include <chrono>

#include "common/net/keys.hpp"
#include "tests/support/scratch.hpp"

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

}  // namespace
}  // namespace handfast::test
