#include "tests/bench/crowd/light_player.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <variant>

#include "common/net/sheet_delta.hpp"

namespace handfast {
namespace {

// The facts that say where a runner is, found by moving one.
Facts position_facts() {
  const Facts unmoved = facts_of(State{});
  State state;
  state.runners[0].body.position = {1_fx, 1_fx};
  Facts facts = facts_of(state);
  std::erase_if(facts, [&](Fact fact) { return std::ranges::count(unmoved, fact) > 0; });
  return facts;
}

bool has_moved(Seat seat, const Facts& before, const Facts& after) {
  static const Facts wanted = position_facts();
  return std::ranges::any_of(wanted, [&](Fact fact) {
    fact.entity = runner_entity(seat);
    const auto value_in = [&](const Facts& facts) {
      const auto found = std::ranges::lower_bound(facts, fact.key(), {}, &Fact::key);
      return found != facts.end() && found->key() == fact.key() ? found->value : 0;
    };
    return value_in(before) != value_in(after);
  });
}

}  // namespace

LightPlayer::LightPlayer(Host host, std::string room, Seat seat, std::uint64_t seed)
    : connection_{std::move(host)}, room_{std::move(room)}, seat_{seat}, fidget_{seed} {}

Result<> LightPlayer::advance(Micros now) {
  for (const Connection::News& news : connection_.receive(now)) {
    if (auto taken = take(news, now); !taken) return taken;
  }
  if (epoch_) play(now);
  connection_.flush();
  return {};
}

LightPlayer::Tally LightPlayer::take_tally() { return std::exchange(tally_, {}); }

Result<> LightPlayer::take(const Connection::News& news, Micros now) {
  if (const auto* snapshot = std::get_if<Snapshot>(&news)) return take(*snapshot, now);
  if (std::holds_alternative<RelayMessage>(news)) return {};
  if (std::holds_alternative<Connection::Sealed>(news)) {
    connection_.send(Join{.room = room_,
                          .token = random_key(),
                          .seat = seat_,
                          .proof = connection_.prove(random_key())});
    return {};
  }
  if (std::holds_alternative<Connection::Closed>(news)) return fail("the connection was closed");
  const auto* control = std::get_if<Control>(&news);
  if (control == nullptr) return fail("a packet could not be read");
  if (const auto* refusal = std::get_if<Refusal>(control)) return fail("refused: " + refusal->text);
  if (const auto* welcome = std::get_if<Welcome>(control)) {
    if (epoch_) return fail("the server reloaded its world");
    epoch_ = welcome->epoch;
  }
  return {};
}

Result<> LightPlayer::take(const Snapshot& snapshot, Micros now) {
  if (snapshot.tick <= confirmed()) return {};
  const FactSheet nothing;
  const auto base = std::ranges::find(baselines_, snapshot.baseline, &Baseline::tick);
  const bool is_whole = snapshot.baseline == kNever;
  if (!is_whole && base == baselines_.end()) return fail("a snapshot has an unknown baseline");
  auto facts = apply_sheet_delta(is_whole ? nothing : base->facts, snapshot.delta);
  if (!facts) return fail(facts.error());
  if (facts->hash() != snapshot.hash) return fail("a snapshot has the wrong hash");

  if (own_) {
    count(snapshot, *facts);
  } else {
    own_.emplace(snapshot.inputs.back().seats[seat_]);
  }
  if (!is_whole) baselines_.erase(baselines_.begin(), base);
  baselines_.push_back({snapshot.tick, std::move(*facts)});
  own_->acknowledge(snapshot.heard, snapshot.tick);
  tick_ = std::max(tick_, snapshot.tick);
  clock_.observe(now, snapshot.tick, snapshot.echo, snapshot.echo_age_ms);
  return {};
}

void LightPlayer::count(const Snapshot& snapshot, const FactSheet& facts) {
  ++tally_.snapshots;
  if (has_moved(seat_, baselines_.back().facts.awake, facts.awake)) ++tally_.moves;
  const Ticks gap = snapshot.tick - confirmed();
  tally_.ticks += gap;
  const std::size_t told = std::min<std::size_t>(gap, snapshot.inputs.size());
  for (const TickInputs& inputs : std::span{snapshot.inputs}.last(told)) {
    if (std::exchange(applied_, inputs.seats[seat_]) != inputs.seats[seat_]) ++tally_.changes;
  }
}

void LightPlayer::play(Micros now) {
  if (own_) {
    const double position = std::min<double>(clock_.advance(now), confirmed() + kMaxLead);
    while (tick_ + 1 <= position) {
      if (own_->record(++tick_, fidget_.next())) pacer_.note_change();
    }
  }
  if (!pacer_.take_turn(now, tick_)) return;
  connection_.send(InputMessage{*epoch_, TickClock::stamp(now), confirmed(), tick_,
                                own_ ? own_->unacknowledged() : InputChanges{}});
}

Tick LightPlayer::confirmed() const { return baselines_.empty() ? kNever : baselines_.back().tick; }

}  // namespace handfast
