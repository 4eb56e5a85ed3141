#include "client/bot/crew.hpp"

#include <algorithm>
#include <utility>

#include "common/base/random.hpp"
#include "common/sim/queries.hpp"

namespace handfast {
namespace {

std::unique_ptr<Pilot> pilot_for(const Errand& errand, Seat seat) {
  // Both seats follow a route with one seed, so that they agree on what it draws.
  if (errand.route) return make_route_pilot(*errand.route, errand.seed);
  if (errand.wanders) return make_wanderer(scramble(errand.seed) + seat);
  return nullptr;
}

std::vector<Report::Global> globals_in(const World& world, const State& state) {
  std::vector<Report::Global> globals;
  for (const Street& street : world.streets()) {
    for (const Object& object : street.objects) {
      if (!object.flag(Property::Global)) continue;
      const Place place = locate(world, state, object);
      globals.push_back({object.name, world.street(place.street).name, place.position.x.to_double(),
                         place.position.y.to_double()});
    }
  }
  return globals;
}

}  // namespace

Result<Crew> Crew::join(Errand errand, std::vector<OnlineOptions> seats) {
  Crew crew;
  for (OnlineOptions& options : seats) {
    if (errand.route) options.checkpoint = errand.route->start;
    auto session = OnlineSession::open(options);
    if (!session) return fail(session.error());
    crew.bots_.emplace_back(std::move(*session), pilot_for(errand, options.seat.value_or(0)),
                            errand.route ? Bot::Start::WithPartner : Bot::Start::AtOnce);
  }
  crew.errand_ = std::move(errand);
  return crew;
}

void Crew::advance(std::size_t index, Micros now) {
  if (failure_) return;
  if (!began_at_) began_at_ = now;
  now_ = now;
  const OnlineSession& session = bots_[index].session();
  const bool had_world = session.world() != nullptr;
  bots_[index].advance(now);
  if (session.failure_kind() != FailureKind::None) failure_ = Error{session.status().failure};
  const auto world = session.world();
  if (!world) return;
  if (!had_world && errand_.route) {
    if (const auto fits = check_route(*errand_.route, *world); !fits) failure_ = fits.error();
  }
  if (index == 0 && !failure_) count(*world, session.confirmed());
}

bool Crew::has_connected() const {
  return std::ranges::all_of(bots_,
                             [](const Bot& bot) { return bot.session().world() != nullptr; });
}

Report Crew::report() const {
  Report report = report_;
  for (const Bot& bot : bots_) {
    report.add(bot.session().counts());
    report.corrections += bot.session().link_quality().value_or(LinkQuality{}).corrections;
    report.player_seconds +=
        static_cast<double>(now_ - began_at_.value_or(now_)) / kMicrosPerSecond;
  }
  // A drill has no end of its own.
  if (errand_.route && errand_.route->is_drill()) {
    report.finished = report.ticks >= std::uint64_t{2} * errand_.route->period;
  }
  const OnlineSession& first = bots_.front().session();
  if (first.world()) report.globals = globals_in(*first.world(), first.confirmed());
  return report;
}

Result<> Crew::outcome() const {
  if (failure_) return fail(*failure_);
  if (!has_connected()) return fail("cannot reach the server: the run ended before it answered");
  if (!errand_.route || report().finished) return {};
  std::string line = "the route was not finished";
  for (const Bot& bot : bots_) {
    line += "; seat " + std::to_string(bot.session().seat() + 1) + ": " + bot.activity();
    const OnlineSession& session = bot.session();
    line += ", " + whereabouts(*session.world(), session.confirmed().runners[session.seat()]);
  }
  return fail(line);
}

void Crew::count(const World& world, const State& confirmed) {
  const Totals now{confirmed.tick, confirmed.count(EventKind::Threw),
                   confirmed.count(EventKind::TriedCatch), confirmed.count(EventKind::Caught),
                   confirmed.count(EventKind::Restarted)};
  // What the room did before we came is not ours, and a restarted server counts from 0 again.
  if (totals_ && now.ticks > totals_->ticks) {
    const auto growth = [](std::uint64_t from, std::uint64_t to) {
      return to - std::min(from, to);
    };
    report_.ticks += now.ticks - totals_->ticks;
    report_.throws += growth(totals_->throws, now.throws);
    report_.catch_attempts += growth(totals_->catch_attempts, now.catch_attempts);
    report_.catches += growth(totals_->catches, now.catches);
    report_.restarts += growth(totals_->restarts, now.restarts);
  }
  totals_ = now;
  for (const Runner& runner : confirmed.runners) {
    report_.visit(world.street(runner.body.street).name);
  }
  if (errand_.route && std::ranges::all_of(bots_, &Bot::is_done) &&
      reached_goal(*errand_.route, world, confirmed)) {
    report_.finished = true;
  }
}

}  // namespace handfast
