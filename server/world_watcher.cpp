#include "server/world_watcher.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <utility>

#include "common/authoring/compiler.hpp"
#include "common/os/clock.hpp"
#include "common/os/spool.hpp"

namespace handfast {
namespace {

// Between these, the pause is such that looking takes a two-hundredth of a core. Most worlds are
// never edited, so it is the longest until the first edit.
constexpr Micros kShortestPause = 200'000;
constexpr Micros kLongestPause = 750'000;
constexpr Micros kPauseForEachMicrosecond = 200;
// Lets an editor finish saving, so that half a file is seldom reported as a fault.
constexpr Micros kSettling = 100'000;

}  // namespace

WorldWatcher::WorldWatcher(const std::filesystem::path& dir_or_map)
    : thread_{[this, dir_or_map] { watch(dir_or_map); }} {}

WorldWatcher::~WorldWatcher() {
  {
    const std::scoped_lock lock{mutex_};
    is_stopping_ = true;
  }
  stopped_.notify_one();
  thread_.join();
}

std::optional<WorldWatcher::Compiled> WorldWatcher::take() {
  const std::scoped_lock lock{mutex_};
  return std::exchange(newest_, std::nullopt);
}

void WorldWatcher::watch(const std::filesystem::path& dir_or_map) {
  std::optional<authoring::Compiler> compiler{std::in_place, dir_or_map};
  int compiles = 0;
  for (Micros length = 0; pause(length);) {
    if (is_asked_.exchange(false)) compiler.emplace(dir_or_map);
    const Micros began_at = os::now();
    const bool is_stale = compiler->stale();
    compiles += is_stale ? 1 : 0;
    length = std::clamp((os::now() - began_at) * kPauseForEachMicrosecond,
                        compiles > 1 ? kShortestPause : kLongestPause, kLongestPause);
    if (!is_stale || !pause(kSettling)) continue;

    Compiled compiled;
    compiled.edition = compiler->compile(&compiled.warnings).and_then([](World world) {
      Pack pack = write_pack(world);
      Edition edition = edition_of(std::move(world), std::move(pack));
      return edition.check().map([&] { return std::move(edition); });
    });
    os::return_free_memory();
    const std::scoped_lock lock{mutex_};
    newest_ = std::move(compiled);
  }
}

bool WorldWatcher::pause(Micros length) {
  std::unique_lock lock{mutex_};
  return !stopped_.wait_for(lock, std::chrono::microseconds{length}, [&] { return is_stopping_; });
}

}  // namespace handfast
