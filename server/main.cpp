#include <iostream>
#include <utility>

#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "common/os/folders.hpp"
#include "common/os/stop.hpp"
#include "server/room_recorders.hpp"
#include "server/serve.hpp"

namespace handfast {
namespace {

constexpr const char* kProgram = "handfast-server";

Result<> run(ServerOptions options, std::optional<std::filesystem::path> world_path,
             bool is_ephemeral, const std::optional<std::filesystem::path>& replays) {
  os::catch_stop_signals();
  if (is_ephemeral) {
    options.data_dir.reset();
  } else if (!options.data_dir && options.port != 0) {
    const auto folder = os::data_folder();
    if (!folder) return fail(folder.error());
    options.data_dir = *folder;
  }
  if (!world_path) {
    const auto assets = os::assets_folder();
    if (!assets) return fail(assets.error());
    world_path = *assets / "worlds" / "yard";
  }
  std::vector<std::string> warnings;
  auto loaded = load_world(*world_path, &warnings);
  if (!loaded) return fail(loaded.error());
  const auto world = std::make_shared<const World>(std::move(*loaded));

  options.world_path = world_path;
  const Log log = options.log = Log::to_stderr();
  std::unique_ptr<RoomRecorders> recorders;
  if (replays) {
    auto created = RoomRecorders::create(*replays, *world, log);
    if (!created) return fail(created.error());
    recorders = std::move(*created);
    options.rooms.observer = recorders.get();
  }
  const auto opened = Server::open(world, options, os::now());
  if (!opened) return fail(opened.error());
  Server& server = **opened;
  for (const std::string& warning : warnings) log.warn(warning);
  log.info("world '" + world->name() + "', identity " + fingerprint(server.identity()) +
           (options.data_dir ? ", data in " + options.data_dir->string() : ", storing nothing"));
  std::cout << "listening on " << to_string(server.host().endpoint()) << std::endl;

  auto saved = serve(server, os::stop_requested);
  log.info("stopped, having dropped " + std::to_string(server.counts().malformed) +
           " malformed packets");
  return saved;
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  ServerOptions options;
  std::optional<std::filesystem::path> world;
  std::optional<std::filesystem::path> replays;
  bool is_ephemeral = false;

  cli::CommandLine line{kProgram, "Hosts rooms of two players each."};
  line.text("--bind ADDR", options.bind, "The IPv4 address to listen on");
  line.integer("--port N", options.port, 0, 65535,
               "The UDP port; 0 picks a free one, and without --data-dir implies --ephemeral");
  line.text("--world DIR|MAP", world,
            "The world to play, reloaded when edited (default: the yard)");
  line.text("--data-dir DIR", options.data_dir,
            "Where saves, its identity and held seats are kept (default: the XDG data folder)");
  line.flag("--ephemeral", is_ephemeral, "Store nothing");
  line.text("--record DIR", replays, "Save a replay of each room in this folder");
  line.integer("--max-rooms N", options.max_rooms, 1, kMostRooms, "How many rooms may exist");
  line.integer("--max-per-address N", options.max_per_address, 1, kMostRooms * kSeats,
               "How many seats one IP address may have");
  if (const auto status = line.parse(argc, argv)) return *status;

  const auto served = run(options, world, is_ephemeral, replays);
  return served ? 0 : cli::report(kProgram, served.error());
}
