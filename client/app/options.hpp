#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/render/renderer.hpp"
#include "common/net/endpoint.hpp"
#include "common/net/link_model.hpp"
#include "common/net/protocol.hpp"

namespace handfast::app {

constexpr std::string_view kProgram = "handfast";

// A game in this room is a time trial, for a guest as well, and is never saved.
constexpr std::string_view kTrialRoom = "time-trial";

enum class Mode : std::uint8_t { Title, Host, Join, Local, Solo, Replay };

struct Size {
  int width = 0;
  int height = 0;
};

// The command line. The menus start a game by filling in a copy of it.
struct Options {
  Mode mode = Mode::Title;
  std::optional<std::filesystem::path> world;
  std::optional<std::filesystem::path> route;
  std::string start;             // a checkpoint's name
  bool start_is_earned = false;  // by finishing, so a host need not ask its server for it
  std::optional<Role> role;      // the one that the player would like
  bool unsaved = false;

  std::optional<std::filesystem::path> record;
  std::filesystem::path replay;
  double seek_seconds = 0;

  std::string address;   // or an invite
  bool browses = false;  // asks the player which room, unless an invite says
  std::string password;
  std::string room{kDefaultRoom};  // also names the save of a game that runs here
  std::string bind = "0.0.0.0";
  std::uint16_t port = kDefaultPort;
  bool is_private = false;  // a hosted room opens only to its invite
  bool upnp = false;
  std::vector<HostAndPort> public_addresses;
  bool accept_identity = false;
  LinkProfile lag;

  Size size{1280, 720};
  bool fullscreen = false;
  std::optional<render::Quality> quality;

  std::optional<int> frames;
  std::optional<std::filesystem::path> screenshot;
  std::optional<int> screenshot_every;
  bool print_state = false;

  [[nodiscard]] bool is_online() const { return mode == Mode::Host || mode == Mode::Join; }
  [[nodiscard]] bool is_trial() const;
};

// Nothing if the game should start. Otherwise the status to exit with, having said why.
[[nodiscard]] std::optional<int> parse_options(int argc, const char* const* argv, Options& options);

}  // namespace handfast::app
