#include "common/saves/saved_game.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "common/net/text.hpp"
#include "common/sim/save/codec.hpp"
#include "common/sim/step.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMaxNotesReported = 50;

}  // namespace

SavedGame::SavedGame(std::shared_ptr<SaveStore> store, GameKey key, SaveStore::Report report)
    : store_{std::move(store)}, key_{std::move(key)}, report_{std::move(report)} {
  if (store_) claimed_ = store_->claim(key_);
}

SavedGame::~SavedGame() {
  if (store_ && claimed_) store_->release(key_);
}

Result<bool> SavedGame::is_ready() {
  if (!claimed_) return fail(refusal(claimed_.error()));
  if (!store_ || save_) return true;
  const auto found = store_->find(key_);
  if (!found) return false;
  if (!*found) return fail(refusal(found->error()));
  if (const std::optional<Bytes>& bytes = **found) {
    auto decoded = decode_save(*bytes);
    if (!decoded) return fail(refusal(decoded.error()));
    save_ = std::move(*decoded);
  }
  return true;
}

Result<> SavedGame::wait() {
  // What the store cannot write is no reason not to play.
  [[maybe_unused]] const Result<> flushed = store_ ? store_->flush() : Result<>{};
  return is_ready().map([](bool /*ready*/) {});
}

Save SavedGame::progress(const World& world, const State& state) const {
  return take_save(world, state, leftovers_);
}

bool SavedGame::may_begin_at(const World& world, std::string_view checkpoint) const {
  return world.object(world.start()).name == checkpoint ||
         handfast::may_begin_at(world, save_.value_or(Save{}), checkpoint);
}

State SavedGame::begin(const World& world, EntityId checkpoint, Rules rules) {
  if (save_) return adopt(restore(world, *save_, checkpoint, rules));
  return initial_state(world, checkpoint == kNoEntity ? world.start() : checkpoint, rules);
}

State SavedGame::begin_from(const World& world, Save other, Rules rules) {
  save_ = std::move(other);
  watch_ = {};
  has_put_ = false;
  return begin(world, kNoEntity, rules);
}

State SavedGame::carry_over(const World& from, const State& state, const World& to) {
  watch_ = {};
  return adopt(handfast::carry_over(from, state, to, leftovers_));
}

void SavedGame::note(const World& world, const State& state, Micros now) {
  if (noted_at_ && now - *noted_at_ < kInterval) return;
  noted_at_ = now;
  note_at_once(world, state);
}

void SavedGame::note_at_once(const World& world, const State& state) {
  if (!store_ || !watch_.has_changed(world, state)) return;
  Save latest = progress(world, state);
  // The first is written in any case: it dates the game, and shows at once if the disk is unfit.
  if (!has_put_ || latest != save_) put(world, state, std::move(latest));
}

void SavedGame::save(const World& world, const State& state) {
  if (store_) put(world, state, progress(world, state));
}

std::string SavedGame::trouble() const { return store_ ? store_->trouble(key_) : ""; }

State SavedGame::adopt(Restored restored) {
  const std::string room = "room '" + printable(key_.room) + "': ";
  const std::size_t told = std::min(restored.notes.size(), kMaxNotesReported);
  for (const std::string& line : std::span{restored.notes}.first(told)) {
    report_(room + printable(line));
  }
  if (told < restored.notes.size()) {
    report_(room + "and " + std::to_string(restored.notes.size() - told) + " more like those");
  }
  leftovers_ = std::move(restored.leftovers);
  return std::move(restored.state);
}

Error SavedGame::refusal(const Error& cause) const {
  return {"cannot open room '" + printable(key_.room) + "': " + printable(cause.message)};
}

void SavedGame::put(const World& world, const State& state, Save save) {
  const StreetId street = world.object(state.progress.checkpoint).street;
  store_->put(key_, encode_save(save), world.street(street).name);
  save_ = std::move(save);
  has_put_ = true;
}

const Object* find_checkpoint(const World& world, std::string_view name) {
  const Object* object = world.find_object(name);
  return object != nullptr && object->kind == ObjectClass::Checkpoint ? object : nullptr;
}

}  // namespace handfast
