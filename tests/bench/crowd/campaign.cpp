#include "tests/bench/crowd/campaign.hpp"

#include <cstddef>
#include <utility>

#include "client/bot/route.hpp"
#include "common/authoring/load_world.hpp"
#include "common/base/random.hpp"
#include "common/saves/copies.hpp"
#include "common/saves/save_file.hpp"
#include "common/sim/save/codec.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast {

Result<Campaign> Campaign::play() {
  constexpr Ticks kLongest = 3600 * kTicksPerSecond;
  const auto route = load_route(test::source_path("assets/worlds/city/routes/campaign.route"));
  if (!route) return fail(route.error());
  auto city = load_world(test::source_path("assets/worlds/city"));
  if (!city) return fail(city.error());
  if (auto fits = check_route(*route, *city); !fits) return fail(fits.error());

  Campaign campaign{std::make_shared<const World>(std::move(*city))};
  const World& played = *campaign.world;
  Playthrough pair{played,
                   played.find_object(route->start)->id,
                   {make_route_pilot(*route, 1), make_route_pilot(*route, 1)}};
  for (EntityId saved_at = kNoEntity; !pair.is_done(); pair.advance()) {
    const State& state = pair.state();
    if (state.tick > kLongest) return fail("the campaign does not end within an hour");
    if (std::exchange(saved_at, state.progress.checkpoint) == state.progress.checkpoint) continue;
    campaign.saves.push_back(take_save(played, state));
  }
  return campaign;
}

Result<> Campaign::spread(const std::vector<std::string>& rooms,
                          const std::filesystem::path& data_dir) const {
  std::vector<SaveFile::Write> writes;
  Random random{1};
  while (writes.size() < rooms.size()) {
    const Save& save = saves[(2 * writes.size() + 1) * saves.size() / (2 * rooms.size())];
    writes.push_back(
        {{world->name(), rooms[writes.size()]}, encode_save(save), place_of(*world, save)});
    // Rooms that open one after another are not in the same street, which would flatter a cache.
    std::swap(writes.back().key, writes[random.next() % writes.size()].key);
  }
  if (auto written = SaveFile{data_dir}.write(writes); !written) return written;
  for (const SaveFile::Write& write : writes) {
    if (!write.is_done) return fail("room '" + write.key.room + "' has a save already");
  }
  return {};
}

}  // namespace handfast
