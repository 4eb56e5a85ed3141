#include "server/server_options.hpp"

#include <utility>

#include "common/net/control.hpp"

namespace handfast {
namespace {

Result<> check_limits(const Limits& limits) {
  struct Bound {
    const char* what;
    std::size_t value;
    std::size_t least;
    std::size_t most;
  };
  constexpr std::size_t kPlenty = 1'000'000;
  for (const Bound& bound : {
           Bound{"spare connections", limits.spare_connections, 0, kMostRooms},
           Bound{"attempts a minute", limits.attempts_per_minute, 0, kPlenty},
           Bound{"half-open connections", limits.half_open, 1, kPlenty},
           Bound{"guesses a minute", limits.guesses_per_minute, 1, kPlenty},
           Bound{"a packet's bytes", limits.packet_bytes, kLeastPacketBytes, kMaxServerPacketBytes},
           Bound{"packets a second", limits.packets_per_second, kLeastPacketsPerSecond, kPlenty},
           Bound{"a name's bytes", limits.name_bytes, 0, kMaxPlayerNameBytes},
           Bound{"saved rooms", limits.saved_rooms, 0, kMostSavedRooms},
           Bound{"saved rooms for an address", limits.saved_rooms_per_address, 0, kMostSavedRooms},
           Bound{"an offered save's bytes", limits.offered_save_bytes, 0, kMostOfferedSaveBytes},
       }) {
    if (bound.value >= bound.least && bound.value <= bound.most) continue;
    return fail(std::string{"the limit on "} + bound.what + " must be from " +
                std::to_string(bound.least) + " to " + std::to_string(bound.most));
  }
  return {};
}

Result<> normalise_line(std::string& text, const std::string& what, std::size_t most_bytes) {
  if (text.size() > most_bytes) {
    return fail("the server's " + what + " is longer than " + std::to_string(most_bytes) +
                " bytes");
  }
  text = normal_chat(text).value_or("");
  return {};
}

}  // namespace

Result<> normalise(ServerOptions& options) {
  if (options.only_room) {
    const auto name = normal_room_name(*options.only_room);
    if (!name) return fail(name.error());
    options.only_room = *name;
  }
  auto password = normal_password(options.password);
  if (!password) return fail(password.error());
  if (password->empty() && !options.password.empty()) return fail("the password is only blanks");
  options.password = std::move(*password);
  if (options.expire_saves_after_days == 0U) return fail("saves cannot expire in less than a day");
  if (options.more_worlds.size() >= kMostListedWorlds) {
    return fail("a server can offer at most " + std::to_string(kMostListedWorlds) + " worlds");
  }
  return check_limits(options.limits)
      .and_then([&] { return normalise_line(options.name, "name", kMaxServerNameBytes); })
      .and_then([&] { return normalise_line(options.message, "message", kMaxTextBytes); });
}

}  // namespace handfast
