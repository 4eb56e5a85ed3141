#include "tests/lab/drill_figures.hpp"

#include <algorithm>

#include "common/sim/queries.hpp"

namespace handfast {
namespace {

constexpr Ticks kLate = 6;
// For a prediction that is not even on a neighbouring street.
constexpr double kFarOff = 100;

bool is_same(const Body& a, const Body& b) {
  return a.place() == b.place() && a.velocity == b.velocity;
}

std::optional<Tick> clasp_in(const ServerLog& server, CatchWindow window) {
  for (Tick tick = window.from; tick < window.until; ++tick) {
    if (server.ticks[tick].clasps > server.ticks[tick - 1].clasps) return tick;
  }
  return std::nullopt;
}

// A clasp that was shown and taken back has not been shown until it comes again.
bool is_shown_late(const ClientLog& client, const Sample& clasp) {
  const auto without =
      std::find_if(client.sightings.rbegin(), client.sightings.rend(),
                   [&](const Sample& shown) { return shown.clasps < clasp.clasps; });
  return without == client.sightings.rbegin() || without.base()->tick > clasp.tick + kLate;
}

}  // namespace

void DrillFigures::add(const World& world, std::span<const CatchWindow> attempts,
                       const DrillLog& lagged, const ServerLog& without_lag) {
  add_catches(attempts, lagged, without_lag);
  for (Seat seat = 0; seat < kSeats; ++seat) {
    add_take_backs(lagged.clients[seat]);
    add_launches(lagged.server, lagged.clients[seat], seat);
    add_own_ticks(world, lagged.server, lagged.clients[seat], seat);
  }
}

void DrillFigures::add_catches(std::span<const CatchWindow> attempts, const DrillLog& lagged,
                               const ServerLog& without_lag) {
  attempts_ += attempts.size();
  for (const CatchWindow window : attempts) {
    const auto clasp = clasp_in(lagged.server, window);
    if (clasp_in(without_lag, window)) kept_.count(clasp.has_value());
    if (!clasp) continue;
    for (const ClientLog& client : lagged.clients) {
      late_.count(is_shown_late(client, lagged.server.ticks[*clasp]));
    }
  }
}

void DrillFigures::add_take_backs(const ClientLog& client) {
  for (std::size_t i = 1; i < client.sightings.size(); ++i) {
    if (client.sightings[i].clasps < client.sightings[i - 1].clasps) ++undone_;
    if (client.sightings[i].reaches < client.sightings[i - 1].reaches) ++withdrawn_;
  }
}

void DrillFigures::add_launches(const ServerLog& server, const ClientLog& client, Seat seat) {
  for (Tick tick = 2; tick < server.ticks.size(); ++tick) {
    const Sample& launch = server.ticks[tick];
    if (launch.thrown[seat] == server.ticks[tick - 1].thrown[seat]) continue;
    const auto first = std::ranges::find_if(client.sightings, [&](const Sample& shown) {
      return shown.thrown[seat] >= launch.thrown[seat];
    });
    exact_launches_.count(first != client.sightings.end() && first->tick == tick &&
                          is_same(first->bodies[seat], launch.bodies[seat]));
  }
}

void DrillFigures::add_own_ticks(const World& world, const ServerLog& server,
                                 const ClientLog& client, Seat seat) {
  for (const Sample& guess : client.first_predictions) {
    if (guess.tick >= server.ticks.size()) continue;
    const Sample& truth = server.ticks[guess.tick];
    const Body& body = truth.bodies[seat];
    // A reach that only the client believed in counts against both figures.
    if (truth.is_paired || guess.is_paired) {
      const auto error = offset_between(world, body, guess.bodies[seat]);
      linked_errors_.push_back(error ? length(*error).to_double() : kFarOff);
    }
    if (!truth.is_paired && body.velocity != Vec2{}) {
      exact_own_ticks_.count(is_same(body, guess.bodies[seat]));
    }
  }
}

void DrillFigures::write_to(Report& report) const {
  std::vector<double> errors = linked_errors_;
  std::ranges::sort(errors);
  report.extra_counts.insert(report.extra_counts.end(), {{"attempts", attempts_},
                                                         {"catches_without_lag", kept_.whole},
                                                         {"withdrawn_reaches", withdrawn_}});
  report.extra_figures = {
      {"catches_kept", kept_.value()},
      {"undone_catches", Share{undone_, late_.whole}.value()},
      {"late_catches", late_.value()},
      {"exact_launches", exact_launches_.value()},
      {"exact_own_ticks", exact_own_ticks_.value()},
      {"linked_error_p99", errors.empty() ? kNoFigure : errors[errors.size() * 99 / 100]}};
}

}  // namespace handfast
