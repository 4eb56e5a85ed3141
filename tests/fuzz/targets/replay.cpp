// A replay. Each part is a record, which is framed and has its hashes mended, and the small world
// comes before them. An input that begins as a replay does is a whole file as it stands.

#include <cstring>

#include "client/watch/replay_session.hpp"
#include "common/net/delta.hpp"
#include "common/replay/framing.hpp"
#include "schemas/replay_generated.h"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/kit/playthrough.hpp"

namespace handfast::fuzz {
namespace {

void mend_hashes(Bytes& record) {
  const auto outline = replay::outline_of(record);
  if (!outline || outline->is_stage) return;
  // From a copy, since a hash may lie on top of anything else.
  const Bytes before = record;
  const recorded::Chapter& chapter = *recorded::GetRecord(before.data())->content_as_Chapter();
  ByteView deltas{chapter.deltas()->data(), chapter.deltas()->size()};
  Facts facts;
  for (const recorded::Frame* frame : *chapter.frames()) {
    auto next = apply_delta(facts, deltas.first(frame->delta_size()));
    if (!next) return;
    facts = std::move(*next);
    deltas = deltas.subspan(frame->delta_size());
    const std::uint64_t hash = hash_of(facts);
    const std::ptrdiff_t at = reinterpret_cast<const std::uint8_t*>(frame) - before.data();
    std::memcpy(record.data() + at, &hash, sizeof hash);
  }
}

Bytes file_of(ByteView input) {
  if (text_of(input).starts_with("HAND")) return Bytes{} + input;
  static const Bytes opening = replay::preamble() + replay::write_stage(write_pack(*small_world()));
  Bytes file = opening;
  for (Bytes& record : parts_of(input)) {
    mend_hashes(record);
    file = std::move(file) + replay::framed(record);
  }
  return file;
}

void check_shown(const ReplaySession& session) {
  const World& world = *session.world();
  must(state_from(world, session.current().tick, facts_of(session.current())));
  for (const auto events : {session.fresh_events(), session.recent_events()}) {
    for (const Event& event : events) {
      require(event.place.street < world.streets().size(), "an event is on a street");
    }
  }
  require(session.between() >= 0 && session.between() <= 1, "the picture lies between two ticks");
}

void run(ByteView input) {
  const auto opened = ReplaySession::open(put_file(fresh_folder() / "in.replay", file_of(input)));
  if (!is_accepted(opened)) return;
  ReplaySession& session = **opened;
  for (Micros now = 0; now < kMicrosPerSecond / 4; now += kMicrosPerSecond / 10) {
    session.advance(now, {});
  }
  check_shown(session);
  for (const std::int64_t position : {session.last_position(), session.last_position() / 2}) {
    session.seek(position);
    check_shown(session);
  }
}

Bytes unframed(const Bytes& framed) {
  const Bytes file = replay::preamble() + framed;
  return Bytes{} + must(replay::split_records(file)).whole.at(0);
}

// Framed, each of a few ticks, with a gap between them.
std::vector<Bytes> chapters_of(const World& world, std::uint64_t seed) {
  Playthrough game{world, world.start(), Playthrough::wanderers(seed)};
  std::vector<Bytes> chapters;
  for (Epoch epoch = 0; epoch < 2; ++epoch) {
    for (int tick = 0; tick < 40; ++tick) game.advance();
    std::vector<replay::Frame> frames;
    for (int tick = 0; tick < 3; ++tick) {
      game.advance();
      frames.push_back({game.state().tick, facts_of(game.state()), game.inputs(), game.events()});
    }
    frames[1].events.push_back({runner_entity(0), EventKind::Jumped, 1, frames[1].tick});
    chapters.push_back(replay::write_chapter(frames, epoch));
  }
  return chapters;
}

std::vector<Bytes> seeds() {
  const World pond = excerpt({"long_pond"});
  const Bytes stage = replay::write_stage(write_pack(pond));
  const Bytes chapter = chapters_of(pond, 0)[0];
  std::vector<Bytes> all{replay::preamble() + stage + chapter};
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    const std::vector<Bytes> chapters = chapters_of(*small_world(), seed);
    all.push_back(joined({unframed(chapters[0]), unframed(chapters[1])}));
  }
  all.push_back(joined({all.back(), unframed(stage), unframed(chapter)}));
  return all;
}

}  // namespace

const Target replay_target{"replay", run, seeds};

}  // namespace handfast::fuzz
