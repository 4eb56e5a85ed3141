// The part of Server that swaps its world for an edited one.

#include <utility>

#include "common/net/text.hpp"
#include "server/server.hpp"

namespace handfast {

void Server::reload(Edition edition) {
  edition_ = std::move(edition);
  ++counts_.reloads;
  if (options_.rooms.observer != nullptr) options_.rooms.observer->on_new_world(edition_.pack);
  lobby_.reload(edition_.world);
  for (auto& [peer, guest] : guests_) {
    guest.upload = {};
    if (!guest.seating) continue;
    welcome(peer, *guest.seating);
    tell(peer, "The world has been reloaded.");
  }
  options_.log.info("reloaded world '" + printable(edition_.world->name()) + "'");
}

void Server::take_edits() {
  auto compiled = watcher_ ? watcher_->take() : std::nullopt;
  if (!compiled) return;
  const bool was_broken = std::exchange(is_edit_broken_, !compiled->edition);
  if (!compiled->edition) {
    const std::string& fault = compiled->edition.error().message;
    options_.log.warn("keeping the old world, since the edited one is broken: " + fault);
    tell_those_at_this_machine("The old world is kept: " + fault);
  } else if (compiled->edition->manifest_hash != edition_.manifest_hash) {
    for (const std::string& warning : compiled->warnings) options_.log.warn(warning);
    reload(std::move(*compiled->edition));
  } else if (was_broken) {
    options_.log.info("the world is sound again, and as it was");
    tell_those_at_this_machine("The world is sound again.");
  }
}

}  // namespace handfast
