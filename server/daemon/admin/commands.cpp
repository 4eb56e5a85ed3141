#include "server/daemon/admin/commands.hpp"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <utility>

#include "common/authoring/text.hpp"
#include "server/daemon/admin/hex.hpp"
#include "server/daemon/admin/state_json.hpp"
#include "server/daemon/signpost.hpp"

namespace handfast {
namespace {

using authoring::quote;
using Reply = Result<AdminReply>;
using Members = Json::Object;
using Kind = AdminArgument::Kind;
using Form = AdminArgument::Form;

std::string label(const std::string& name, const std::string& key) {
  return quote(name) + " (" + (key.empty() ? "key unknown" : key) + ")";
}

Json json_of(const PlayerListing& player) {
  return Members{{"seat", player.seat + 1},
                 {"name", player.name},
                 {"key", player.key},
                 {"address", dotted(player.address)},
                 {"connected", player.is_connected}};
}

Json json_of(const Ban& ban) {
  return Members{{"name", ban.name},
                 {"key", ban.key},
                 {"address", ban.address ? Json{dotted(*ban.address)} : Json{}},
                 {"reason", ban.reason}};
}

Reply status(const AdminReach& reach, const Json& /*request*/) {
  if (!reach.server.is_ticking()) return fail("ticks have stalled");
  return reach.server.with([](const Server& server) {
    const ServerLoad load = server.load();
    return AdminReply{"rooms: " + std::to_string(load.rooms) + ", players: " +
                          std::to_string(load.players) + (server.is_draining() ? ", draining" : ""),
                      Members{{"rooms", load.rooms},
                              {"players", load.players},
                              {"draining", server.is_draining()},
                              {"identity", fingerprint(server.identity())}}};
  });
}

Reply counts(const AdminReach& reach, const Json& /*request*/) {
  return reach.server.with([](const Server& server) {
    const ServerCounts counted = server.counts();
    const Members members{{"identity", fingerprint(server.identity())},
                          {"world", hex_of(server.lobby().edition(0).manifest_hash)},
                          {"rooms", server.load().rooms},
                          {"playing_rooms", server.load().playing_rooms},
                          {"room_ticks", counted.room_ticks},
                          {"refusals", counted.refusals},
                          {"malformed", counted.malformed}};
    return AdminReply{Json{members}.dump(), members};
  });
}

Reply list(const AdminReach& reach, const Json& /*request*/) {
  std::string text;
  Json::Array rooms;
  for (const auto& room : reach.server.with([](const Server& server) { return server.list(); })) {
    text += room.name + (room.is_private ? " (private)" : "") + ": " + room.world + ", " +
            room.place + ", tick " + std::to_string(room.tick) + "\n";
    Json::Array players;
    for (const PlayerListing& player : room.players) {
      text += "  seat " + std::to_string(player.seat + 1) + ": " + label(player.name, player.key) +
              " from " + dotted(player.address) + (player.is_connected ? "\n" : ", away\n");
      players.push_back(json_of(player));
    }
    rooms.emplace_back(Members{{"name", room.name},
                               {"world", room.world},
                               {"place", room.place},
                               {"private", room.is_private},
                               {"tick", room.tick},
                               {"players", std::move(players)}});
  }
  return AdminReply{text.empty() ? "no rooms" : text, std::move(rooms)};
}

Reply invite(const AdminReach& reach, const Json& request) {
  const bool is_private = request["private"].is_true();
  if (is_private && !request["room"].is_null()) return fail("the server names a new private room");
  if (!is_private && !request["world"].is_null()) return fail("only a private room takes a world");
  const auto made = reach.server.with([&](Server& server) {
    return is_private ? server.invite_to_new_private_room(request["world"].text())
                      : server.invite(request["room"].text());
  });
  if (!made) return fail(made.error());
  const auto text = reach.signpost.written(*made);
  if (!text) return fail(text.error());
  return AdminReply{*text, Members{{"invite", *text}, {"room", made->room}}};
}

Reply kick(const AdminReach& reach, const Json& request) {
  const auto player = reach.server.with([&](Server& server) {
    return server.kick(request["player"].text(), request["reason"].text());
  });
  if (!player) return fail(player.error());
  return AdminReply{"kicked " + label(player->name, player->key), json_of(*player)};
}

Reply ban(const AdminReach& reach, const Json& request) {
  const auto made = reach.server.with([&](Server& server) {
    return server.ban(request["player"].text(), request["reason"].text(),
                      request["address"].is_true());
  });
  if (!made) return fail(made.error());
  return AdminReply{"banned " + label(made->name, made->key), json_of(*made)};
}

Reply unban(const AdminReach& reach, const Json& request) {
  const auto lifted =
      reach.server.with([&](Server& server) { return server.unban(request["player"].text()); });
  if (!lifted) return fail(lifted.error());
  return AdminReply{"unbanned " + label(lifted->name, lifted->key), json_of(*lifted)};
}

Reply bans(const AdminReach& reach, const Json& /*request*/) {
  std::string text;
  Json::Array all;
  for (const Ban& each : reach.server.with([](const Server& server) { return server.bans(); })) {
    text += label(each.name, each.key) + (each.address ? " and " + dotted(*each.address) : "") +
            (each.reason.empty() ? "" : ": " + each.reason) + "\n";
    all.push_back(json_of(each));
  }
  return AdminReply{text.empty() ? "no bans" : text, std::move(all)};
}

Reply say(const AdminReach& reach, const Json& request) {
  const auto heard = reach.server.with(
      [&](Server& server) { return server.say(request["text"].text(), request["room"].text()); });
  if (!heard) return fail(heard.error());
  return AdminReply{"players who heard: " + std::to_string(*heard), Members{{"heard", *heard}}};
}

Reply reload(const AdminReach& reach, const Json& /*request*/) {
  return reach.reload().map([](const std::string& report) { return AdminReply{report, {}}; });
}

Reply drain(const AdminReach& reach, const Json& request) {
  const bool cancels = request["cancel"].is_true();
  if (cancels && request["exit"].is_true()) return fail("give cancel or exit, not both");
  const std::size_t rooms = reach.server.with([&](Server& server) {
    server.drain(!cancels);
    return server.load().rooms;
  });
  reach.stops_when_empty = request["exit"].is_true();
  return AdminReply{cancels ? "rooms may open again" : "rooms left: " + std::to_string(rooms),
                    Members{{"rooms", rooms}}};
}

// These three wait for the disk only after they have let go of the server.

Reply back_up(const AdminReach& reach, const Json& request) {
  const std::string folder = request["folder"].text();
  const auto done = reach.server.with([&](Server& server) { return server.back_up(folder); }).get();
  if (!done) return fail(done.error());
  return AdminReply{"backed up to " + folder, {}};
}

Reply export_save(const AdminReach& reach, const Json& request) {
  const std::string room = request["room"].text();
  const auto save =
      reach.server.with([&](Server& server) { return server.export_save(room); }).get();
  if (!save) return fail(save.error());
  return AdminReply{"exported " + quote(room), Members{{"save", to_hex(*save)}}};
}

Reply import_save(const AdminReach& reach, const Json& request) {
  const std::string room = request["room"].text();
  const auto save = bytes_from_hex(request["save"].text());
  if (!save) return fail("'save' must be hexadecimal");
  auto importing = reach.server.with(
      [&](Server& server) { return server.import_save(room, *save, request["world"].text()); });
  if (const auto done = importing.get(); !done) return fail(done.error());
  return AdminReply{"imported " + quote(room), {}};
}

Reply state(const AdminReach& reach, const Json& request) {
  const auto name = normal_room_name(request["room"].text());
  if (!name) return fail(name.error());
  return reach.server.with([&](const Server& server) -> Reply {
    const Room* room = server.lobby().find_room(*name);
    if (room == nullptr) return fail("no room " + quote(*name) + " is open");
    return AdminReply{"", state_json(room->world(), room->state())};
  });
}

Reply step(const AdminReach& reach, const Json& request) {
  const auto ticks = static_cast<Ticks>(request["ticks"].whole().value_or(1));
  if (auto done = reach.server.step(ticks, request["paced"].is_true()); !done) {
    return fail(done.error());
  }
  return list(reach, request);
}

Reply edit(const AdminReach& reach, const Json& request, const RoomEdit& change) {
  return reach.server
      .with([&](Server& server) { return server.edit_room(request["room"].text(), change); })
      .map([](Epoch epoch) {
        return AdminReply{"done", Members{{"epoch", epoch}}};
      });
}

Reply place(const AdminReach& reach, const Json& request) {
  const auto seat = request["seat"].whole();
  if (seat.has_value() == !request["object"].is_null()) return fail("give a seat or an object");
  if (seat && *seat > 2) return fail("seats are 1 and 2");
  return edit(reach, request,
              {.kind = seat ? RoomEdit::Kind::PlaceRunner : RoomEdit::Kind::PlaceObject,
               .seat = static_cast<Seat>(seat.value_or(1) - 1),
               .object = request["object"].text(),
               .x = request["x"].number().value_or(0),
               .y = request["y"].number().value_or(0),
               .street = request["street"].text()});
}

Reply set(const AdminReach& reach, const Json& request) {
  return edit(reach, request,
              {.kind = RoomEdit::Kind::SetSwitch,
               .object = request["object"].text(),
               .is_on = !request["off"].is_true()});
}

Result<> check(const AdminArgument& argument, const Json& value) {
  const auto expect = [&](bool is_right, const std::string& wanted) -> Result<> {
    if (is_right) return {};
    return fail(quote(argument.name) + " must be " + wanted);
  };
  if (value.is_null()) return expect(argument.form != Form::Required, "given");
  if (argument.kind == Kind::Switch) return expect(value.as<bool>() != nullptr, "true or false");
  if (argument.kind == Kind::Count) {
    const std::int64_t count = value.whole().value_or(0);
    return expect(count >= 1 && count <= kMostAdminCount,
                  "a whole number from 1 to " + std::to_string(kMostAdminCount));
  }
  if (argument.kind == Kind::Number) return expect(value.number().has_value(), "a number");
  if (argument.kind == Kind::Folder) {
    return expect(std::filesystem::path{value.text()}.is_absolute(), "an absolute path");
  }
  return expect(!value.text().empty(), "some text");
}

template <typename T>
Result<const T*> named(const std::vector<T>& all, const std::string& name,
                       const std::string& what) {
  std::vector<std::string_view> names;
  for (const T& each : all) {
    if (each.name == name) return &each;
    names.push_back(each.name);
  }
  return fail("unknown " + what + " " + quote(name) + authoring::nearest_hint(name, names));
}

}  // namespace

const std::vector<AdminCommand>& admin_commands() {
  const AdminArgument player{"player", Kind::Text, Form::Required,
                             "A name, or the start of a key as 'list' shows it"};
  const AdminArgument reason{"reason", Kind::Text, Form::Optional, "Shown to the player"};
  const AdminArgument room{"room", Kind::Text, Form::Required, "The room's name"};
  const AdminArgument world{"world", Kind::Text, Form::Flag, "The world of a new room"};
  static const std::vector<AdminCommand> commands{
      {"status", "Count rooms and players; fails if ticks have stalled", {}, status},
      {"list", "List the open rooms and their players", {}, list},
      {"invite",
       "Print an invite",
       {{"room", Kind::Text, Form::Optional, "An open room, rather than the server itself"},
        {"private", Kind::Switch, Form::Flag, "To a new private room"},
        world},
       invite},
      {"kick", "Free a player's seats; they may come back", {player, reason}, kick},
      {"ban",
       "Kick a player, and refuse their key from now on",
       {player, reason, {"address", Kind::Switch, Form::Flag, "Refuse their IP address too"}},
       ban},
      {"unban", "Lift a ban", {player}, unban},
      {"bans", "List the bans", {}, bans},
      {"say",
       "Show players a notice",
       {{"text", Kind::Text, Form::Required, "One line"},
        {"room", Kind::Text, Form::Flag, "Only in this room"}},
       say},
      {"reload", "Read the settings and the worlds again", {}, reload},
      {"drain",
       "Let the open rooms play on, and open no more",
       {{"exit", Kind::Switch, Form::Flag, "Stop when the last has closed"},
        {"cancel", Kind::Switch, Form::Flag, "Open rooms again"}},
       drain},
      {"backup",
       "Copy all that the server stores",
       {{"folder", Kind::Folder, Form::Required,
         "New or empty, and one that the server may write"}},
       back_up},
      {"export", "Write a room's save to a file", {room}, export_save},
      {"import",
       "Put a file in the place of a room's save",
       {room, {"save", Kind::Save, Form::Required, "A file that 'export' wrote"}, world},
       import_save},
      {"counts", "Print the server's counts as JSON", {}, counts},
      {"state", "Print a room's state as JSON", {room}, state},
      {"place",
       "Put a runner, a crate, an enemy or an ally somewhere else",
       {room,
        {"x", Kind::Number, Form::Required, "Of its feet, in tiles along the street"},
        {"y", Kind::Number, Form::Required, "In tiles from the top"},
        {"seat", Kind::Count, Form::Flag, "The runner's, 1 or 2"},
        {"object", Kind::Text, Form::Flag, "Its name"},
        {"street", Kind::Text, Form::Flag, "If not the one that it is on"}},
       place},
      {"set",
       "Raise a flag, or turn a lever on",
       {room,
        {"object", Kind::Text, Form::Required, "Its name"},
        {"off", Kind::Switch, Form::Flag, "Turn it off instead"}},
       set},
      {"step",
       "Move the time of a --stepped server",
       {{"ticks", Kind::Count, Form::Optional, "How many; 1 if it is left out"},
        {"paced", Kind::Switch, Form::Flag, "At 60 a second, so that clients keep up"}},
       step},
  };
  return commands;
}

Result<AdminReply> obey(const AdminReach& reach, const Json& request) {
  if (request["command"].text().empty()) {
    return fail(R"(a request is an object such as {"command": "list"})");
  }
  const auto command = named(admin_commands(), request["command"].text(), "command");
  if (!command) return fail(command.error());
  for (const auto& member : *request.as<Members>()) {
    if (member.first == "command") continue;
    const auto known = named((*command)->arguments, member.first, "argument");
    if (!known) return fail(known.error());
  }
  for (const AdminArgument& argument : (*command)->arguments) {
    if (const auto right = check(argument, request[argument.name]); !right) {
      return fail(right.error());
    }
  }
  return (*command)->run(reach, request);
}

}  // namespace handfast
