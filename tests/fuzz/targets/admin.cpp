// Admin requests, one to a line, to a stepped server with two players in the room "main".

#include <algorithm>
#include <sstream>

#include "common/sim/save/codec.hpp"
#include "server/daemon/admin/commands.hpp"
#include "server/daemon/config/config.hpp"
#include "server/daemon/shared_server.hpp"
#include "server/daemon/signpost.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/theatre.hpp"

namespace handfast::fuzz {
namespace {

constexpr std::size_t kMostRequests = 12;
constexpr std::int64_t kMostTicks = 8;

// A backup stays in the scratch folder, and a step is short and takes no real time.
Json confined(const Json& request, const std::filesystem::path& folder) {
  if (request.as<Json::Object>() == nullptr) return request;
  Json::Object members = *request.as<Json::Object>();
  for (auto& [key, value] : members) {
    const std::int64_t count = value.whole().value_or(0);
    if (key == "folder" && value.text().starts_with('/')) value = (folder / "backup").string();
    if (key == "ticks" && count > kMostTicks && count <= kMostAdminCount) value = kMostTicks;
    if (key == "paced" && value.is_true()) value = false;
  }
  return members;
}

void obey_all(const std::vector<Json>& requests, bool has_data_folder) {
  const std::filesystem::path folder = fresh_folder();
  Config config{.public_address = "example.org", .answers_lan = false};
  if (has_data_folder) config.server.data_dir = folder / "data";
  Theatre theatre{config.server};
  theatre.puppet(0).send(Join{.room = "main", .token = {1}, .name = "Ada"});
  theatre.puppet(1).send(Join{.room = "main", .token = {2}, .name = "Bo"});
  for (int trip = 0; trip < 2; ++trip) theatre.pass(0);
  require(theatre.server().load().players == 2, "puppets are given seats");

  SharedServer server{theatre.hand_over(), theatre.now()};
  Signpost signpost{server, config, "small"};
  std::atomic<bool> stops_when_empty{false};
  const AdminReach reach{server, signpost, stops_when_empty, [] { return "reloaded"; }};
  for (const Json& request : requests) {
    const auto reply = obey(reach, confined(request, folder));
    if (is_accepted(reply)) must(Json::parse(Json{Json::Array{reply->text, reply->result}}.dump()));
    theatre.listen();
  }
  must(server.step(2, false));
  theatre.listen();
  theatre.check_rooms();
  must(server.shut_down());
}

void run(ByteView input) {
  std::vector<Json> requests;
  std::istringstream lines{std::string{text_of(input)}};
  for (std::string line; requests.size() < kMostRequests && std::getline(lines, line);) {
    auto request = Json::parse(line);
    if (!is_accepted(request)) continue;
    const std::string written = request->dump();
    require(must(Json::parse(written)).dump() == written, "JSON reads as it was written");
    requests.push_back(std::move(*request));
  }
  // A data folder makes it slower, so it is for the inputs that begin with a blank line.
  if (!requests.empty()) obey_all(requests, input[0] == '\n');
}

std::vector<Bytes> seeds() {
  const std::string save = to_hex(encode_save({.checkpoint = "middle", .unlocked = {"middle"}}));
  const std::string key = fingerprint(derive_key(Key{2}, "handfast player"));
  const std::vector<std::string> scenes{
      R"({"command": "status"}
{"command": "list"}
{"command": "reload"}
{"command": "state", "room": "main"})",
      R"({"command": "invite", "room": "main"}
{"command": "invite", "private": true, "world": "small"})",
      R"({"command": "say", "text": "Closing at 9 \u00e9", "room": "main"}
{"command": "kick", "player": "Ada", "reason": "rude"}
{"command": "drain", "exit": true}
{"command": "drain", "cancel": true})",
      R"(
{"command": "ban", "player": "Bo", "reason": "ruder", "address": true}
{"command": "bans"}
{"command": "unban", "player": ")" +
          key + "\"}",
      R"({"command": "place", "room": "main", "x": 12.5, "y": 10, "seat": 1, "street": "square"}
{"command": "step", "ticks": 3, "paced": false})",
      R"({"command": "place", "room": "main", "x": 5, "y": "4", "object": "box", "street": "lane"}
{"command": "place", "room": "main", "x": 14, "y": 9, "object": "guard"}
{"command": "set", "room": "main", "object": "lever", "off": false}
{"command": "set", "room": "main", "object": "raised"}
{"command": "state", "room": "main"})",
      R"(
{"command": "backup", "folder": "/backup"}
{"command": "export", "room": "main"}
{"command": "import", "room": "attic", "world": "small", "save": ")" +
          save + R"("}
{"command": "import", "room": "main", "save": ")" +
          save + "\"}",
      R"({"command": ["list", 1e3, -0.5, null, {"a": {}}]})"};
  std::vector<Bytes> all(scenes.size());
  std::ranges::transform(scenes, all.begin(), bytes_of);
  return all;
}

}  // namespace

const Target admin_target{"admin", run, seeds, true};

}  // namespace handfast::fuzz
