#include "client/predict/copy_keeper.hpp"

#include <algorithm>

#include "common/os/futures.hpp"
#include "common/saves/copies.hpp"
#include "common/sim/save/codec.hpp"

namespace handfast {
namespace {

// A server holds only four packets that have overtaken a lost one.
constexpr std::size_t kPartsAtOnce = 3;

CopyFacts facts_about(const World& world, const Save& save, std::int64_t saved_at) {
  return {place_of(world, save), saved_at, save.unlocked.size(), save.flags.size()};
}

std::int64_t time_of(SaveStore& store, const GameKey& key) {
  for (const SaveSummary& save : store.list().value_or(std::vector<SaveSummary>{})) {
    if (save.world == key.world && save.room == key.room) return save.saved_at;
  }
  return 0;
}

}  // namespace

void CopyKeeper::take(const Welcome& welcome) {
  const bool is_same = std::exchange(lineage_, welcome.lineage.number) == welcome.lineage.number;
  if (!is_same && step_ != Step::Idle) step_ = Step::Comparing;
  sent_ = 0;  // an offer that a lost connection cut short begins again
}

void CopyKeeper::take(const Declined& declined) {
  if (step_ != Step::Offering) return;
  question_.why_not_mine = declined.text.empty() ? "the server declined it" : declined.text;
  begin_to_ask();
}

void CopyKeeper::advance(const RoomNow& room, Micros now) {
  if (!store_) return;
  world_ = room.world;
  if (!game_ || key_.world != world_->name() || key_.room != room.name) {
    key_ = {world_->name(), room.name};
    game_ = std::make_unique<SavedGame>(store_, key_, store_->reporter());
    unreadable_.clear();
    step_ = Step::Comparing;
  }
  if (step_ == Step::Comparing) compare(room);
  if (step_ == Step::Dating && has_come(saved_at_)) {
    question_.mine.saved_at = saved_at_.get();
    step_ = Step::Asking;
  }
  if (step_ == Step::Keeping) game_->note(*world_, room.confirmed, now);
}

void CopyKeeper::finish(const World& world, const State& confirmed) {
  if (step_ == Step::Keeping) game_->save(world, confirmed);
}

std::vector<Offer> CopyKeeper::next_parts() {
  std::vector<Offer> parts;
  while (step_ == Step::Offering && sent_ < offered_.size() && parts.size() < kPartsAtOnce) {
    const ByteView rest = ByteView{offered_}.subspan(sent_);
    const ByteView part = rest.first(std::min(rest.size(), Offer::kPartBytes));
    parts.push_back({*lineage_, static_cast<std::uint32_t>(offered_.size()),
                     static_cast<std::uint32_t>(sent_), Bytes(part.begin(), part.end())});
    sent_ += part.size();
  }
  return parts;
}

const CopyQuestion* CopyKeeper::question() const {
  return step_ == Step::Asking ? &question_ : nullptr;
}

Result<> CopyKeeper::answer(CopyAnswer given) {
  if (step_ != Step::Asking) return fail("there is no question to answer");
  if (given == CopyAnswer::Theirs) {
    return set_aside(*store_, *world_, key_.room, game_->last_save())
        .map([&](const std::string& name) {
          store_->reporter()("your own copy is kept as '" + name + "'");
          step_ = Step::Keeping;
        });
  }
  if (!question_.why_not_mine.empty()) return fail(question_.why_not_mine);
  offer();
  return {};
}

std::string CopyKeeper::trouble() const {
  return step_ == Step::Keeping ? game_->trouble() : unreadable_;
}

void CopyKeeper::compare(const RoomNow& room) {
  const auto is_ready = game_->is_ready();
  if (!is_ready) {
    step_ = Step::Idle;
    if (SavedGame::is_played_elsewhere(is_ready.error())) return;
    unreadable_ = "no copy is kept here: " + is_ready.error().message;
    return;
  }
  if (!*is_ready) return;
  if (!game_->has_save()) {
    step_ = Step::Keeping;
    return;
  }

  const World& world = *world_;
  // This also learns what the world has no place for, which the copy goes on holding.
  const State mine = game_->begin(world, kNoEntity);
  const BlobHash digest = progress_digest(world, mine);
  if (digest == room.welcome.lineage.origin || digest == progress_digest(world, room.confirmed) ||
      is_blank(world, mine)) {
    step_ = Step::Keeping;
    return;
  }
  question_ = {facts_about(world, game_->last_save(), 0),
               facts_about(world, take_save(world, room.confirmed), room.welcome.lineage.saved_at),
               room.welcome.takes_offers ? "" : "this server does not take players' saves"};
  if (room.welcome.takes_offers && is_blank(world, room.confirmed)) return offer();
  begin_to_ask();
}

void CopyKeeper::offer() {
  offered_ = encode_save(game_->last_save());
  sent_ = 0;
  step_ = Step::Offering;
}

void CopyKeeper::begin_to_ask() {
  saved_at_ =
      std::async(std::launch::async, [store = store_, key = key_] { return time_of(*store, key); });
  step_ = Step::Dating;
}

}  // namespace handfast
