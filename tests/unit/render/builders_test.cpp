#include <gtest/gtest.h>

#include <cstddef>
#include <vector>

#include "client/render/city/city.hpp"
#include "client/render/street/roadway.hpp"
#include "client/render/workshop.hpp"
#include "common/authoring/load_world.hpp"
#include "tests/support/paths.hpp"

namespace handfast::render {
namespace {

// As when a frame cannot wait for a patch that is on order. tests/slow/threads looks for races.
template <typename Builder>
void expect_the_same_on_any_thread(const Builder& builder) {
  const std::vector<Parcel> parcels = builder.parcels_near({});
  ASSERT_FALSE(parcels.empty());
  const std::size_t stride = parcels.size() / 24 + 1;
  std::vector<std::size_t> vertices(parcels.size());
  Workshop workshop;
  for (std::size_t index = 0; index < parcels.size(); index += stride) {
    const PatchKey key{.x = static_cast<int>(index)};
    workshop.order(key, [&, key, index] {
      return BuiltPatch{key, builder.build(parcels[index], Detail::Coarse)};
    });
    vertices[index] = builder.build(parcels[index], Detail::Coarse).mesh.vertices.size();
  }
  std::size_t in_all = 0;
  while (const auto built = workshop.collect(Workshop::Deadline::max())) {
    EXPECT_EQ(built->patch.mesh.vertices.size(), vertices[static_cast<std::size_t>(built->key.x)]);
    in_all += built->patch.mesh.vertices.size();
  }
  EXPECT_GT(in_all, 0U);
}

TEST(Workshop, BuildsTheSameSceneryAsTheGamesOwnThreadMeanwhile) {
  const World world = load_world(test::source_path("assets/worlds/yard")).value();
  expect_the_same_on_any_thread(Roadway{world});
  expect_the_same_on_any_thread(City{world});
}

}  // namespace
}  // namespace handfast::render
