#include "client/render/street/neighbourhood.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

namespace handfast::render {
namespace {

constexpr float kFurthestWalk = 110;  // by then, distance alone has made a street scenery
constexpr float kFadeSeconds = 0.45F;

void add_streets_near(std::set<StreetId>& near, const World& world, Place start) {
  struct Arrival {
    StreetId street = 0;
    float x = 0;
    float walked = 0;
  };
  // An alley stays scenery even if it joins the road again close by.
  std::set<StreetId> alleys;
  for (const Way& way : world.street(start.street).ways) {
    if (way.kind == ObjectClass::Alley) alleys.insert(way.to);
  }
  std::set<StreetId> seen{start.street};
  std::vector<Arrival> arrivals{{start.street, start.position.x.to_float()}};
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const Arrival from = arrivals[i];
    const Street& street = world.street(from.street);
    const auto go = [&](Fixed exit, StreetId to, Fixed entry) {
      constexpr float kAtHand = 25;
      const float walked = from.walked + std::abs(exit.to_float() - from.x);
      if (walked > (alleys.contains(to) ? kAtHand : kFurthestWalk)) return;
      if (seen.insert(to).second) arrivals.push_back({to, entry.to_float(), walked});
    };
    if (street.at_start) go({}, street.at_start->to, street.at_start->shift.x);
    if (street.at_end) go(street.size.x, street.at_end->to, {});
    for (const Way& way : street.ways) {
      if (way.kind != ObjectClass::Alley) go(way.area.centre().x, way.to, way.far.centre().x);
    }
  }
  near.merge(seen);
}

// The picture rounds a corner on both of its streets, so both are ground until it has.
void add_corner(std::set<StreetId>& near, const World& world, const State& state, Seat seat) {
  constexpr Ticks kRounding = 30;
  constexpr Fixed kRunUp = 8_fx;
  const Runner& runner = state.runners[seat];
  if (state.link.wind_up == WindUp::Turn) {
    world.street(runner.body.street)
        .for_each_way_out(runner.body.position.x, kRunUp, [&](StreetId to) { near.insert(to); });
  }
  const Passage& passage = runner.passage;
  if (within(kRounding, passage.at, state.tick) && passage.from_street < world.streets().size()) {
    near.insert(passage.from_street);
  }
}

}  // namespace

void Neighbourhood::update(const World& world, const Frame& frame,
                           std::array<bool, kSeats> followed) {
  std::set<StreetId> near;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    if (followed[seat] || !followed[other(seat)]) {
      add_streets_near(near, world, frame.current->runners[seat].body.place());
      if (frame.sweeps) add_corner(near, world, *frame.current, seat);
    }
  }
  const bool cut = frame.cut || !frame.sweeps || solidities_.empty();
  const float step = cut ? 1 : std::max(frame.seconds, 0.0F) / kFadeSeconds;
  for (const StreetId street : near) solidities_.try_emplace(street, 0.0F);
  for (auto& [street, solidity] : solidities_) {
    solidity = std::clamp(solidity + (near.contains(street) ? step : -step), 0.0F, 1.0F);
  }
  std::erase_if(solidities_, [](const auto& entry) { return entry.second == 0; });
}

float Neighbourhood::solidity_of(StreetId street) const {
  const auto found = solidities_.find(street);
  return found == solidities_.end() ? 0 : found->second;
}

}  // namespace handfast::render
