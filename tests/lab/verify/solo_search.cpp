#include "tests/lab/verify/solo_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "client/bot/route_recorder.hpp"
#include "client/bot/wayfinding.hpp"
#include "common/sim/step.hpp"
#include "tests/lab/verify/flailing.hpp"

namespace handfast {
namespace {

constexpr std::size_t kMostVisits = 6;  // kept for one foothold
constexpr double kLongestDetour = 80;   // tiles further from the goal than it began
constexpr Ticks kLongestFlight = 4 * kTicksPerSecond;

// The way to a state: an earlier way, and the first so many inputs of an outing from its end.
struct Trail {
  static constexpr std::size_t kNone = SIZE_MAX;

  std::size_t outing = kNone;
  std::size_t length = 0;
};

struct Outing {
  Trail from;
  Place place;
  std::vector<Input> inputs;
};

struct Visit {
  State state;
  Trail trail;
  std::uint64_t clutter = 0;
};

// A tile that the runner has stood or hung in, with the switches set one way.
struct Foothold {
  Vec2 way;  // to the goal
  double distance = 0;
  int tries = 0;
  std::vector<Visit> visits;  // with the crates and the stone in different places
};

void fold(std::uint64_t& hash, std::int64_t value) {
  hash = scramble(hash + static_cast<std::uint64_t>(value) + 1);
}

void fold(std::uint64_t& hash, Vec2 position, int tiles) {
  fold(hash, (position.x / tiles).floor());
  fold(hash, (position.y / tiles).floor());
}

bool has_foothold(const Runner& runner) {
  if (runner.motion == Motion::Fallen || runner.motion == Motion::Downed) return false;
  return runner.body.on_ground() || runner.motion == Motion::OnLadder ||
         runner.motion == Motion::OnLedge || runner.motion == Motion::WallSliding;
}

std::uint64_t foothold_key(const World& world, const State& state, const Runner& runner) {
  std::uint64_t key = runner.body.street;
  fold(key, runner.body.position, 1);
  fold(key, runner.body.ground == kTerrainEntity ? 0 : 1);
  for (const auto& [id, device] : state.devices) {
    const bool matters = device.on && !world.object(id).listeners.empty();
    if (matters || device.broke_at != kNever) fold(key, id);
  }
  return key;
}

std::uint64_t clutter_of(const State& state) {
  std::uint64_t clutter = 0;
  for (const auto& [id, crate] : state.crates) fold(clutter, crate.body.position, 2);
  for (const auto& [id, outcrop] : state.spawned.outcrops) fold(clutter, outcrop.root, 2);
  for (const auto& [id, enemy] : state.enemies) fold(clutter, enemy.wounds.floor());
  return clutter;
}

class Explorer {
 public:
  Explorer(const World& world, const SoloSearch& search)
      : world_{world},
        search_{search},
        seat_{search.from.seat_of(search.role)},
        random_{search.seed} {}

  SoloFinding run() {
    remember(search_.from, {});
    while (!footholds_.empty() && !finding_.route && finding_.ticks < search_.ticks) {
      set_out_from(choose());
    }
    finding_.places = footholds_.size();
    return finding_;
  }

 private:
  // By turns the one that has been tried least, and one that is near the goal besides.
  Foothold& choose() {
    const double greed = std::array{0.0, 0.3, 1.5}[outings_.size() % 3];
    Foothold* best = nullptr;
    double least = 0;
    for (Foothold& foothold : footholds_) {
      const double cost = foothold.tries + foothold.distance * greed + random_.unit() * 2;
      if (best != nullptr && cost >= least) continue;
      best = &foothold;
      least = cost;
    }
    return *best;
  }

  void set_out_from(Foothold& foothold) {
    ++foothold.tries;
    const Visit& visit = foothold.visits[random_.next() % foothold.visits.size()];
    State state = visit.state;
    const Runner& runner = state.runners[seat_];
    outings_.push_back({visit.trail, runner.body.place(), {}});
    const bool heads_left = random_.percent(80) == (foothold.way.x < Fixed{});
    Flailing flailing{world_, random_, heads_left ? -1 : 1};

    const auto length = static_cast<Ticks>(random_.between(20, 120));
    const EntityId checkpoint = runner.checkpoint;
    std::vector<Input>& made = outings_.back().inputs;
    while (made.size() < length + (has_foothold(runner) ? 0 : kLongestFlight)) {
      made.push_back(next_input(runner.input, flailing.next(runner)));
      TickInputs inputs{.seats = {state.runners[0].input, state.runners[1].input}};
      inputs.seats[seat_] = made.back();
      events_.clear();
      step(world_, state, inputs, events_);
      ++finding_.ticks;
      // A fall leads somewhere new only if a checkpoint was touched on the way.
      const bool is_lost = runner.motion == Motion::Fallen && runner.checkpoint == checkpoint;
      if (is_lost || runner.motion == Motion::Downed) return;
      if (!has_foothold(runner)) continue;
      const Trail trail{outings_.size() - 1, made.size()};
      if (is_at_goal(runner)) return write_down(trail, state);
      remember(state, trail);
    }
  }

  [[nodiscard]] bool is_at_goal(const Runner& runner) const {
    const auto feet = world_.seen_from(search_.street, runner.body.place());
    return feet && runner.motion != Motion::WallSliding && touches(search_.goal, {*feet, *feet});
  }

  void remember(const State& state, Trail trail) {
    const Runner& runner = state.runners[seat_];
    const auto [entry, is_new] = index_.try_emplace(foothold_key(world_, state, runner), kTooFar);
    if (is_new) entry->second = add_foothold(runner.body.place());
    if (entry->second == kTooFar) return;

    std::vector<Visit>& visits = footholds_[entry->second].visits;
    const std::uint64_t clutter = clutter_of(state);
    const auto alike = std::ranges::find(visits, clutter, &Visit::clutter);
    if (alike == visits.end() && visits.size() < kMostVisits) {
      visits.push_back({state, trail, clutter});
    } else if (alike == visits.end()) {
      // The first stays, since stone crumbles and crates get stuck.
      visits[1 + random_.next() % (kMostVisits - 1)] = {state, trail, clutter};
    } else if (random_.percent(2)) {
      // At another speed, and with the platforms and enemies elsewhere.
      *alike = {state, trail, clutter};
    }
  }

  std::size_t add_foothold(Place place) {
    const Place goal{search_.street, search_.goal.foot()};
    const Vec2 way = way_through_city(world_, place, goal).value_or(Vec2{2000_fx, {}});
    const double distance = std::abs(way.x.to_double()) + std::abs(way.y.to_double());
    if (!footholds_.empty() && distance > footholds_.front().distance + kLongestDetour) {
      return kTooFar;
    }
    if (footholds_.empty() || distance < least_distance_) {
      least_distance_ = distance;
      finding_.nearest = place;
    }
    footholds_.push_back({.way = way, .distance = distance});
    return footholds_.size() - 1;
  }

  void write_down(Trail trail, const State& end) {
    std::vector<Trail> trails;
    for (; trail.outing != Trail::kNone; trail = outings_[trail.outing].from) {
      trails.push_back(trail);
    }
    std::ranges::reverse(trails);
    RouteRecorder recorder{world_, search_.from};
    for (const auto& [outing, length] : trails) {
      finding_.footholds.push_back(outings_[outing].place);
      for (std::size_t tick = 0; tick < length; ++tick) {
        std::array inputs{search_.from.runners[0].input, search_.from.runners[1].input};
        inputs[seat_] = outings_[outing].inputs[tick];
        recorder.add(inputs);
      }
    }
    finding_.nearest = end.runners[seat_].body.place();
    finding_.footholds.push_back(finding_.nearest);
    finding_.route = recorder.text(end);
  }

  static constexpr std::size_t kTooFar = SIZE_MAX;

  const World& world_;
  const SoloSearch& search_;
  Seat seat_;
  Random random_;
  std::map<std::uint64_t, std::size_t> index_;  // into footholds_
  std::vector<Foothold> footholds_;
  std::vector<Outing> outings_;
  Events events_;
  double least_distance_ = 0;
  SoloFinding finding_;
};

}  // namespace

SoloFinding search_alone(const World& world, const SoloSearch& search) {
  return Explorer{world, search}.run();
}

}  // namespace handfast
