#include "client/app/state_printer.hpp"

#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "client/app/replay_game.hpp"
#include "common/sim/role_name.hpp"

namespace handfast::app {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

const char* name_of(Phase phase) {
  switch (phase) {
    case Phase::Connecting: return "connecting";
    case Phase::Loading: return "loading";
    case Phase::Playing: return "playing";
    case Phase::Reconnecting: return "reconnecting";
    case Phase::Failed: break;
  }
  return "failed";
}

const char* name_of(Presence presence) {
  switch (presence) {
    case Presence::Here: return "here";
    case Presence::Away: return "away";
    case Presence::Empty: break;
  }
  return "empty";
}

double in_tiles(Fixed length) { return std::round(length.to_double() * 100) / 100; }

Json describe_runner(const Game& game, const ui::HudFacts& facts, Seat seat) {
  const Runner& runner = game.session().current().runners[seat];
  Json json{{"role", role_name(runner.role)},
            {"name", game.session().name_of(seat)},
            {"mine", facts.labels[seat].has_value()},
            {"presence", name_of(runner.presence)},
            {"street", game.session().world()->street(runner.body.street).name},
            {"x", in_tiles(runner.body.position.x)},
            {"y", in_tiles(runner.body.position.y)}};
  if (const Pilot* pilot = game.pilot(seat)) {
    json["route"] = pilot->is_done() ? "done" : pilot->activity();
  }
  return json;
}

Json describe(const Flow& flow) {
  const Session& session = flow.game().session();
  const ui::HudFacts facts = flow.hud_facts();
  Json json{{"version", kFormatVersion}};
  if (!flow.messages().lines().empty()) json["message"] = flow.messages().lines().back().text;
  if (const ui::Menu& menu = flow.menu(); menu.is_open()) {
    json["screen"] = menu.page().name;
    json["problem"] = menu.page().problem;
    json["choice"] = menu.chosen() != nullptr ? menu.chosen()->label : "";
    json["note"] = menu.page().note;
    for (const ui::MenuItem& item : menu.page().items) json["items"].push_back(item.label);
    if (!menu.page().code.empty()) json["invite"] = menu.page().code;
    if (!flow.is_paused()) return json;
  } else {
    json["screen"] = name_of(session.status().phase);
    json["notice"] = ui::notice_for(session, facts).value_or(ui::Notice{}).heading;
  }
  if (!session.world()) return json;

  const State& state = session.current();
  json["runners"] = {describe_runner(flow.game(), facts, 0),
                     describe_runner(flow.game(), facts, 1)};
  json["linked"] = state.link.is_clasped();
  json["throws"] = state.count(EventKind::Threw);
  json["catches"] = state.count(EventKind::Caught);
  if (const ReplayGame* game = flow.game().as_replay()) {
    const ReplaySession& replay = game->session();
    json["replay"] = {{"position", replay.position()},
                      {"last", replay.last_position()},
                      {"paused", replay.is_paused()},
                      {"speed", replay.speed()}};
  }
  return json;
}

std::string as_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void StatePrinter::print(const Flow& flow) {
  Json json = describe(flow);
  std::string line = as_line(json);
  if (line == last_) return;
  last_ = std::move(line);
  if (json.contains("runners")) json["tick"] = flow.game().session().current().tick;
  std::cout << as_line(json) << std::endl;
}

}  // namespace handfast::app
