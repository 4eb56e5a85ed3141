// A save. After a head of four bytes comes its progress, which is given a checksum, or else a whole
// save as it stands.

#include <algorithm>

#include "common/level/pack.hpp"
#include "common/saves/copies.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/save/places.hpp"
#include "schemas/save_generated.h"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"

namespace handfast::fuzz {
namespace {

struct Head {
  static constexpr std::size_t kBytes = 4;
  bool is_whole = false;
  bool is_of_yard = false;
  std::uint8_t seed = 0;
  std::uint8_t unlocked = 0;  // which checkpoint to begin at, or 0 for the save's own
};

Bytes wrapped(ByteView progress) {
  const Bytes body{progress.begin(), progress.end()};
  const Bytes checksum = Bytes{} + hash_blob(progress);
  flatbuffers::FlatBufferBuilder builder;
  saved::FinishSaveBuffer(builder,
                          saved::CreateSaveDirect(builder, kSaveVersion, &body, &checksum));
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

EntityId checkpoint_for(const World& world, const Save& save, std::size_t unlocked) {
  if (unlocked == 0 || unlocked > save.unlocked.size()) return kNoEntity;
  const Object* object = world.find_object(save.unlocked[unlocked - 1]);
  const bool is_checkpoint = object != nullptr && object->kind == ObjectClass::Checkpoint;
  return is_checkpoint && may_begin_at(world, save, object->name) ? object->id : kNoEntity;
}

void run(ByteView input) {
  constexpr Ticks kTicks = 12;
  if (input.size() < Head::kBytes) return;
  const Head head{input[0] == 1, input[1] == 1, input[2], input[3]};
  const ByteView rest = input.subspan(Head::kBytes);
  const auto save = head.is_whole ? decode_save(rest) : decode_save(wrapped(rest));
  if (!is_accepted(save)) return;
  require(must(decode_save(encode_save(*save))) == *save, "a save reads as it was written");

  const World& world = head.is_of_yard ? yard() : *small_world();
  const Restored restored = restore(world, *save, checkpoint_for(world, *save, head.unlocked));
  const State state = play(world, restored.state, head.seed, kTicks);
  must(decode_save(encode_save(take_save(world, state, restored.leftovers))));
  static_cast<void>(place_of(world, *save));
  static_cast<void>(progress_digest(world, state));
  play(world, carry_over(world, state, world, restored.leftovers).state, head.seed, 1);
}

// Everything on the street has been moved, switched and hurt.
Save save_of_much(const World& world, const Street& street) {
  const std::string& start = world.object(world.start()).name;
  Save save{.checkpoint = start, .walked = {street.name}, .lanterns = true};
  for (const Object& object : street.objects) {
    if (object.kind == ObjectClass::Checkpoint) {
      save.unlocked.push_back(save.checkpoint = object.name);
    }
    if (object.kind == ObjectClass::Flag) save.flags.push_back(object.name);
    if (object.kind == ObjectClass::District) save.times.push_back({object.name, {90, false}});
    if (!object.flag(Property::Global) && object.kind != ObjectClass::Keepsake) continue;
    const Place moved{object.street, object.area.foot() + Vec2{1_fx, -1_fx}};
    const Standing now{describe(world, moved), {true, false, 40, true}};
    save.objects.push_back({object.name,
                            std::string{spec_of(object.kind).name},
                            now,
                            {0.125_fx, 0.125_fx},
                            start,
                            save.checkpoint,
                            now,
                            0.5_fx});
  }
  std::ranges::sort(save.flags);
  std::ranges::sort(save.times, {}, &SavedTime::district);
  std::ranges::sort(save.objects, {}, &SavedObject::name);
  return save;
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> all{Bytes{1, 0, 0, 0} + encode_save({.checkpoint = "start"})};
  for (const World* world : {small_world().get(), &yard()}) {
    for (const Street& street : world->streets()) {
      const Bytes save = encode_save(save_of_much(*world, street));
      must(decode_save(save));
      const auto* progress = saved::GetSave(save.data())->progress();
      all.push_back(Bytes{0, static_cast<std::uint8_t>(world == &yard()), 0, 0} +
                    ByteView{progress->data(), progress->size()});
    }
  }
  return all;
}

}  // namespace

const Target save_target{"save", run, seeds};

}  // namespace handfast::fuzz
