#include "common/saves/copies.hpp"

#include <algorithm>

#include "common/net/keys.hpp"
#include "common/net/protocol.hpp"
#include "common/saves/saved_game.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/step.hpp"

namespace handfast {

BlobHash progress_digest(const World& world, const State& state) {
  Save save = take_save(world, state);
  std::erase(save.unlocked, world.object(world.start()).name);
  std::ranges::sort(save.unlocked);
  std::string text = save.checkpoint + (save.finished ? "\nfinished" : "");
  for (const std::string& name : save.unlocked) text += "\nreached " + name;
  for (const std::string& name : save.flags) text += "\nraised " + name;
  for (const SavedObject& object : save.objects) {
    const auto& [place, setting] = object.now;
    if (!place && !setting.on && !setting.broken) continue;
    text += "\n" + object.name + (setting.on ? " on" : "") + (setting.broken ? " broken" : "");
    if (!place) continue;
    text += " in " + place->street + (place->is_near_end ? " end " : " start ") +
            std::to_string(place->from_corner.x.floor()) + " " +
            std::to_string(place->from_corner.y.floor());
  }
  return hash_blob(Bytes(text.begin(), text.end()));
}

bool is_blank(const World& world, const State& state) {
  return progress_digest(world, state) ==
         progress_digest(world, initial_state(world, world.start()));
}

std::string place_of(const World& world, const Save& save) {
  const Object* checkpoint = find_checkpoint(world, save.checkpoint);
  return world.street((checkpoint != nullptr ? *checkpoint : world.object(world.start())).street)
      .name;
}

Result<std::string> set_aside(SaveStore& store, const World& world, const std::string& room,
                              const Save& save) {
  const Bytes bytes = encode_save(save);
  const auto saves = store.list();
  if (!saves) return fail(saves.error());
  // Named by its contents, so setting one save aside twice makes one game. A player can choose
  // those, and so the name, which must never be that of another game.
  for (BlobHash hash = hash_blob(bytes);; hash = hash_blob(hash)) {
    std::string name = "copy-" + to_hex(ByteView{hash}.first(3));
    if (room.size() + 1 + name.size() <= kMaxRoomNameBytes) name = room + "-" + name;
    const GameKey key{world.name(), name};
    const bool is_taken = std::ranges::find(*saves, name, &SaveSummary::room) != saves->end();
    if (is_taken && store.read(key).value_or(std::nullopt) != bytes) continue;
    return store.replace(key, bytes, place_of(world, save)).map([&] { return name; });
  }
}

}  // namespace handfast
