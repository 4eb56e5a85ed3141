#include "client/app/options.hpp"

#include <cstdlib>
#include <sstream>
#include <system_error>
#include <utility>
#include <vector>

#include "common/cli/command_line.hpp"
#include "common/net/invite.hpp"
#include "common/net/invite_addresses.hpp"

namespace handfast::app {
namespace {

constexpr int kLeastSide = 64;
constexpr int kMostSide = 8192;
constexpr int kMostFrames = 10'000'000;
constexpr double kMostRoundTripMs = 1000;
constexpr double kMostJitterMs = 1000;

Result<Size> read_size(const std::string& text) {
  Size size;
  char by = 0;
  char extra = 0;
  std::istringstream stream{text};
  const bool whole = stream >> size.width >> by >> size.height && !(stream >> extra);
  const auto fits = [](int side) { return side >= kLeastSide && side <= kMostSide; };
  if (whole && (by == 'x' || by == 'X') && fits(size.width) && fits(size.height)) return size;
  return fail("'" + text + "' is not WIDTHxHEIGHT with each from " + std::to_string(kLeastSide) +
              " to " + std::to_string(kMostSide));
}

// Returns the flags, which mean nothing in an offline game.
std::vector<cli::Option> add_link_options(cli::Command& line, Options& options) {
  return {line.flag("--accept-identity", options.accept_identity,
                    "Trust a server whose identity has changed"),
          line.real("--rtt MS", options.lag.round_trip_ms, 0, kMostRoundTripMs,
                    "Add this much round trip"),
          line.real("--jitter MS", options.lag.jitter_ms, 0, kMostJitterMs,
                    "Add this much jitter in each direction"),
          line.real("--loss PERCENT", options.lag.loss_percent, 0, 100,
                    "Lose this share of packets in each direction")};
}

// They also hold for a game that is hosted later, from a menu.
void add_reach_options(cli::Command& line, Options& options) {
  line.text("--bind ADDR", options.bind, "The address to host on, and to look for games from");
  line.flag("--upnp", options.upnp, "Have the router open the port while hosting");
  line.custom("--public-address HOST[:PORT],...",
              "What invites hold in place of this machine's addresses", "",
              [&options](const std::string& text) {
                return parse_public_addresses(text).map([&](std::vector<HostAndPort> names) {
                  options.public_addresses = std::move(names);
                });
              });
}

void settle_joining(Options& options, bool names_a_room) {
  const bool is_steered = options.route || names_a_room;
  options.browses = options.browses || (looks_like_invite(options.address) && !is_steered);
  // Not a flag, which every user of the machine could read.
  if (const char* password = std::getenv("HANDFAST_PASSWORD")) options.password = password;
}

// A route in WORLD/routes is for that world.
void settle_world(Options& options) {
  if (options.world || !options.route) return;
  std::error_code ignored;
  const std::filesystem::path folder =
      std::filesystem::absolute(*options.route, ignored).lexically_normal().parent_path();
  if (folder.filename() == "routes") options.world = folder.parent_path();
}

void add_picture_options(cli::Command& line, Options& options) {
  line.custom("--size WxH", "The size of the window or the screenshot", "1280x720",
              [&options](const std::string& text) {
                return read_size(text).map([&](Size size) { options.size = size; });
              });
  line.flag("--fullscreen", options.fullscreen, "Fill the screen");
  line.choice("--quality", options.quality,
              {{"low", render::Quality::Low}, {"high", render::Quality::High}},
              "By default high, unless drawing is done in software");
}

// Returns --frames.
cli::Option add_script_options(cli::Command& line, Options& options) {
  const cli::Option frames = line.integer("--frames N", options.frames, 1, kMostFrames,
                                          "Run N ticks offline, as fast as possible, and exit");
  const cli::Option screenshot =
      line.text("--screenshot FILE.png", options.screenshot, "Save the last frame").needs(frames);
  line.integer("--screenshot-every K", options.screenshot_every, 1, kMostFrames,
               "Also save every Kth frame, as FILE-000120.png and so on")
      .needs(screenshot);
  line.flag("--print-state", options.print_state, "Print what is shown as lines of JSON");
  return frames;
}

}  // namespace

bool Options::is_trial() const {
  if (mode == Mode::Join) {
    if (const auto invite = read_invite(address)) return invite->room == kTrialRoom;
  }
  return mode != Mode::Replay && room == kTrialRoom;
}

std::optional<int> parse_options(int argc, const char* const* argv, Options& options) {
  cli::CommandLine line{std::string{kProgram},
                        "Two runners cross a moonlit city, hand in hand. With no mode, a menu "
                        "offers them all."};
  bool hosts = false;
  bool local = false;
  bool solo = false;
  const cli::Option host = line.flag("--host", hosts, "Start a game that a friend can join");
  const cli::Option join = line.text("--join INVITE|HOST:PORT", options.address, "Join a game");
  const cli::Option couch = line.flag("--local", local, "Two people, on one keyboard or two pads");
  const cli::Option alone = line.flag("--solo", solo, "One person, with a companion");
  const cli::Option replay = line.text("--replay FILE", options.replay, "Watch a replay");
  cli::Command::exclusive({host, join, couch, alone, replay});
  line.real("--seek S", options.seek_seconds, 0, 1e7, "Begin this far into the replay")
      .needs(replay);
  line.text("--record FILE", options.record, "Save a replay of what is played").excludes(replay);

  line.text("--world DIR|MAP", options.world,
            "The world to play (default: the route's, or the city)");
  line.text("--start CHECKPOINT", options.start, "Begin at this checkpoint").excludes(replay);
  line.text("--route FILE", options.route, "Watch bots play this route").excludes(replay);
  const cli::Option room = line.custom("--room NAME", "The room to play in, or the saved game",
                                       options.room, [&](const std::string& text) {
                                         return normal_room_name(text).map([&](std::string name) {
                                           options.room = std::move(name);
                                         });
                                       });
  std::vector<cli::Option> online = add_link_options(line, options);
  line.flag("--browse", options.browses, "Choose among the server's rooms")
      .needs(join)
      .excludes(room);
  line.flag("--private", options.is_private, "Let in only those who have the invite").needs(host);
  add_reach_options(line, options);
  online.push_back(
      line.integer("--port N", options.port, 0, 65535, "The UDP port to host on; 0 picks one")
          .excludes(join));
  add_picture_options(line, options);
  const cli::Option frames = add_script_options(line, options);

  if (const auto status = line.parse(argc, argv)) return status;

  if (hosts) {
    options.mode = Mode::Host;
  } else if (join.given()) {
    options.mode = Mode::Join;
    settle_joining(options, room.given());
  } else if (replay.given()) {
    options.mode = Mode::Replay;
  } else if (solo) {
    options.mode = Mode::Solo;
  } else if (local || options.route) {
    options.mode = Mode::Local;
  }

  settle_world(options);
  // Nobody could come back to a port picked at random, and a trial must not move a game's place.
  options.unsaved = hosts ? options.port == 0 : !options.start.empty();

  if (frames.given() && (hosts || join.given())) {
    return line.refuse("--frames is for offline games, not for --host or --join");
  }
  for (const cli::Option& option : online) {
    if (option.given() &&
        (options.mode == Mode::Local || options.mode == Mode::Solo || replay.given())) {
      return line.refuse(option.name() + " is for online games; add --host or --join");
    }
  }
  return std::nullopt;
}

}  // namespace handfast::app
