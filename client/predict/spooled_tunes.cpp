#include "client/predict/spooled_tunes.hpp"

#include <list>
#include <string>
#include <utility>

#include "common/level/media.hpp"
#include "common/os/spool.hpp"

namespace handfast {

std::shared_ptr<const World> share_with_tunes_on_disk(World world) {
  struct Owner {
    World world;
    std::list<os::Spool> tunes;
  };
  const auto owner = std::make_shared<Owner>(Owner{std::move(world)});
  for (const auto& [name, bytes] : Media{owner->world.media()}) {
    const auto header = read_media_header(*bytes);
    if (!header || header->kind != MediaKind::Vorbis) continue;
    std::string file = owner->tunes.emplace_back(*bytes).path();
    if (file.empty()) {
      owner->tunes.pop_back();
    } else {
      owner->world.leave_on_disk(name, std::move(file));
    }
  }
  if (!owner->tunes.empty()) os::return_free_memory();
  return {owner, &owner->world};
}

}  // namespace handfast
