#include "tests/testkit/admin_line.hpp"

#include <nlohmann/json.hpp>

#include "common/sim/facts.hpp"
#include "tests/testkit/or_fail.hpp"

namespace handfast::test {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kLongestAnswer = std::size_t{64} << 20U;

Result<Json> ask(os::LocalStream& stream, const Json& request) {
  stream.write_line(request.dump(-1, ' ', false, Json::error_handler_t::replace));
  const auto line = or_fail(stream.read_line(kLongestAnswer));
  const Json answer = Json::parse(line.value_or(""), nullptr, false);
  if (!answer.is_object()) throw testkit::Failure{"the server has ended"};
  if (!answer.value("ok", false)) return fail(answer.value("error", ""));
  return answer.value("result", Json{});
}

}  // namespace

AdminLine::AdminLine(const std::filesystem::path& socket)
    : stream_{or_fail(os::LocalStream::connect(socket))} {}

Epoch AdminLine::edit(const RoomEdit& change) {
  Json request{{"room", kDefaultRoom}};
  if (change.kind == RoomEdit::Kind::SetSwitch) {
    request.update({{"command", "set"}, {"object", change.object}, {"off", !change.is_on}});
  } else {
    request.update({{"command", "place"}, {"x", change.x}, {"y", change.y}});
    if (!change.street.empty()) request["street"] = change.street;
    if (change.kind == RoomEdit::Kind::PlaceObject) request["object"] = change.object;
    if (change.kind == RoomEdit::Kind::PlaceRunner) request["seat"] = change.seat + 1;
  }
  return or_fail(ask(*stream_, request)).at("epoch");
}

void AdminLine::step() { or_fail(ask(*stream_, {{"command", "step"}})); }

void AdminLine::reload() { or_fail(ask(*stream_, {{"command", "reload"}})); }

testkit::ServerReport AdminLine::report() {
  const Json counts = or_fail(ask(*stream_, {{"command", "counts"}}));
  return {.identity = counts.at("identity"),
          .world = counts.at("world"),
          .rooms = counts.at("rooms"),
          .playing_rooms = counts.at("playing_rooms"),
          .room_ticks = counts.at("room_ticks"),
          .refusals = counts.at("refusals"),
          .malformed = counts.at("malformed")};
}

std::optional<State> AdminLine::state(const World& world) {
  const auto answer = ask(*stream_, {{"command", "state"}, {"room", kDefaultRoom}});
  if (!answer) return std::nullopt;
  Facts facts;
  for (const Json& fact : answer->at("facts"))
    facts.push_back({fact.at(0), fact.at(1), fact.at(2)});
  return or_fail(state_from(world, answer->at("tick"), facts));
}

}  // namespace handfast::test
