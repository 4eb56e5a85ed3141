#include "tests/lab/soak/soak.hpp"

#include <string>
#include <utility>
#include <vector>

#include "tests/lab/soak/inspector.hpp"
#include "tests/lab/soak/unlucky_player.hpp"
#include "tests/support/scratch.hpp"

namespace handfast {
namespace {

constexpr Micros kEnetClockPeriod = (Micros{1} << 32U) * 1000;
constexpr int kSecondsPerHeapSample = 10;
constexpr int kMeanSecondsToMove = 60;
constexpr int kMeanSecondsToReload = 240;

// A shipped world may have few global objects, so here every crate, enemy and ally is one. Markers
// in the first street give every later object another id.
Result<Edition> with_all_global(const World& world, int markers) {
  std::vector<Street> streets{world.streets().begin(), world.streets().end()};
  for (Street& street : streets) {
    for (Object& object : street.objects) {
      using enum ObjectClass;
      const bool moves = object.kind == Crate || object.kind == Enemy || object.kind == Ally;
      if (moves) object.set(Property::Global, 1);
    }
  }
  std::vector<Object>& first = streets.front().objects;
  for (int marker = 0; marker < markers; ++marker) {
    first.insert(first.begin(), make_object(ObjectClass::Marker, "a_soak_" + std::to_string(marker),
                                            box_on({2_fx, 2_fx}, {1_fx, 1_fx})));
  }
  return World::assemble(world.name(), std::move(streets), world.media()).map([](World edited) {
    return edition_of(std::make_shared<const World>(std::move(edited)));
  });
}

// Takes the pair to every checkpoint, and to the side of every crate, in a new order each round.
class Tour {
 public:
  Tour(const World& world, std::uint64_t seed) : random_{seed} {
    for (const Street& street : world.streets()) {
      const auto add = [&](Vec2 feet) {
        stops_.push_back({.kind = RoomEdit::Kind::PlaceRunner,
                          .x = feet.x.to_double(),
                          .y = feet.y.to_double(),
                          .street = street.name});
      };
      street.for_each(ObjectClass::Checkpoint, [&](const Object& post) { add(post.area.foot()); });
      street.for_each(ObjectClass::Crate, [&](const Object& crate) {
        add({crate.area.min.x - 1_fx, crate.area.max.y});
      });
    }
  }

  // False if something is in the way there.
  bool move_on(Server& server) {
    next_ %= stops_.size();
    std::swap(stops_[next_], stops_[next_ + random_.next() % (stops_.size() - next_)]);
    RoomEdit edit = stops_[next_++];
    for (edit.seat = 0; edit.seat < kSeats; ++edit.seat) {
      if (!server.edit_room(std::string{kDefaultRoom}, edit)) return false;
    }
    return true;
  }

 private:
  Random random_;
  std::vector<RoomEdit> stops_;
  std::size_t next_ = 0;
};

class Soaking {
 public:
  // ENet's clock wraps a third of the way through.
  Soaking(const Soak& soak, std::vector<Edition> editions)
      : soak_{soak},
        editions_{std::move(editions)},
        random_{soak.seed},
        tour_{*soak.world, random_.next()},
        inspector_{soak.world, tally_},
        lab_{soak.seed, kEnetClockPeriod - Micros{soak.minutes} * 20 * kMicrosPerSecond},
        stayer_{lab_, tally_, {0, soak.seed, soak.haste, false}},
        leaver_{lab_, tally_, {1, soak.seed, soak.haste, true}} {}

  Result<SoakResult> run() && {
    const ServerOptions options{
        .data_dir = folder_.path(), .max_rooms = 1, .rooms = {.observer = &inspector_}};
    if (auto started = lab_.start_server(soak_.world, options); !started) {
      return fail(started.error());
    }
    const int seconds = soak_.minutes * 60;
    std::vector<std::int64_t> heap;
    heap.reserve(static_cast<std::size_t>(seconds / kSecondsPerHeapSample));
    for (int second = 1; second <= seconds; ++second) {
      // Some counters wrap only on a connection that lasts for hours, and so does a leak show.
      stayer_.spare(second > seconds / 4 && second < seconds / 2);
      lab_.run_for(1);
      if (lab_.server().lobby().room_count() > 0) meddle();
      if (second % kSecondsPerHeapSample == 0) heap.push_back(live_heap());
      if (second % 60 == 0 && soak_.each_minute) soak_.each_minute(second / 60, tally_);
    }
    finish();
    return SoakResult{std::move(tally_), trend_of(heap)};
  }

 private:
  bool is_due(int mean_seconds) { return random_.unit() * mean_seconds < soak_.haste; }

  void meddle() {
    if (is_due(kMeanSecondsToMove) && tour_.move_on(lab_.server())) ++tally_.counts["moves"];
    if (!is_due(kMeanSecondsToReload)) return;
    // Going back to the shipped world sends its local objects home, so that is the rarer step.
    edition_ = edition_ != 0 && random_.percent(25) ? 0 : edition_ % 2 + 1;
    inspector_.expect_world(editions_[edition_].world);
    lab_.server().reload(editions_[edition_]);
  }

  void finish() {
    stayer_.leave();
    leaver_.leave();
    if (const auto saved = lab_.server().shut_down(); !saved) {
      tally_.add_fault(saved.error().message);
    }
    const ServerCounts counts = lab_.server().counts();
    tally_.counts["reloads"] = counts.reloads;
    tally_.counts["malformed"] += counts.malformed;
    for (const std::string kind : {"desyncs", "malformed"}) {
      if (tally_.counts[kind] > 0) tally_.add_fault("the count of " + kind + " is not 0");
    }
  }

  const Soak& soak_;
  std::vector<Edition> editions_;
  std::size_t edition_ = 0;
  Random random_;
  Tour tour_;
  Tally tally_{.counts = {{"faults", 0}}};
  Inspector inspector_;
  test::Scratch folder_;
  Lab lab_;
  UnluckyPlayer stayer_;
  UnluckyPlayer leaver_;
};

}  // namespace

Result<SoakResult> run_soak(const Soak& soak) {
  std::vector<Edition> editions{edition_of(soak.world)};
  for (const int markers : {0, 1}) {
    auto edition = with_all_global(*soak.world, markers);
    if (!edition) return fail(edition.error());
    editions.push_back(std::move(*edition));
  }
  return Soaking{soak, std::move(editions)}.run();
}

}  // namespace handfast
