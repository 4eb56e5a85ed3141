// The part of Server that swaps a world for an edited one.

#include <utility>

#include "common/net/text.hpp"
#include "server/server.hpp"

namespace handfast {

void Server::reload(Edition edition, WorldIndex world) {
  ++counts_.reloads;
  lobby_.reload(world, std::move(edition));
  for (const Room* room : lobby_.rooms_with_players()) {
    if (lobby_.world_of(*room) == world) welcome_again(*room, "The world has been reloaded.");
  }
  options_.log.info("reloaded world '" + printable(lobby_.edition(world).world->name()) + "'");
}

Result<> Server::reload_from_files() {
  if (watches_.empty()) return fail("no world of this server came from files");
  for (Watch& watch : watches_) {
    watch.was_asked = true;
    watch.watcher->compile_afresh();
  }
  return {};
}

void Server::take_edits(Watch& watch) {
  auto compiled = watch.watcher->take();
  if (!compiled) return;
  const bool was_broken = std::exchange(watch.is_broken, !compiled->edition);
  const bool was_asked = std::exchange(watch.was_asked, false);
  const Edition& played = lobby_.edition(watch.world);
  if (!compiled->edition) {
    const std::string& fault = compiled->edition.error().message;
    options_.log.warn("keeping the old world, since the edited one is broken: " + fault);
    tell_those_at_this_machine("The old world is kept: " + fault);
  } else if (compiled->edition->manifest_hash != played.manifest_hash) {
    for (const std::string& warning : compiled->warnings) options_.log.warn(warning);
    reload(std::move(*compiled->edition), watch.world);
  } else if (was_broken) {
    options_.log.info("the world is sound again, and as it was");
    tell_those_at_this_machine("The world is sound again.");
  } else if (was_asked) {
    options_.log.info("world '" + printable(played.world->name()) + "' has not changed");
  }
}

}  // namespace handfast
