#include "server/daemon/daemon.hpp"

#include <filesystem>
#include <iostream>
#include <utility>

#include "common/authoring/load_world.hpp"
#include "common/authoring/pack_folder.hpp"
#include "common/os/clock.hpp"
#include "common/os/folders.hpp"
#include "common/os/spool.hpp"
#include "common/os/stop.hpp"
#include "server/daemon/admin/commands.hpp"

namespace handfast {
namespace {

constexpr Micros kHousekeepingInterval = 200'000;

// It fails unless this is one of the game's own worlds, and the build left a pack that can be read.
Result<Edition> shipped_edition_of(const std::filesystem::path& world) {
  std::error_code error;
  const std::filesystem::path name = std::filesystem::canonical(world, error).filename();
  const auto assets = os::assets_folder();
  if (!assets || !std::filesystem::equivalent(world, *assets / "worlds" / name, error)) {
    return fail("it is not shipped");
  }
  auto pack = os::packs_folder().and_then(
      [&](const std::filesystem::path& packs) { return authoring::load_pack(packs / name); });
  return pack.and_then(read_pack).map(
      [&](World read) { return edition_of(std::move(read), std::move(*pack)); });
}

Result<Edition> compiled_edition_of(const std::filesystem::path& path,
                                    std::vector<std::string>& warnings) {
  return load_world(path, &warnings).map([](World world) {
    Pack pack = write_pack(world);
    return edition_of(std::move(world), std::move(pack));
  });
}

}  // namespace

Daemon::Daemon(const ConfigSources& sources, Config config)
    : sources_{sources},
      config_{std::move(config)},
      log_{Log::to_stderr(config_.log_format == "json" ? Log::Format::Json : Log::Format::Text)},
      warnings_{sources.strays()} {
  if (config_.exit_with) parent_.emplace(*config_.exit_with);
}

Result<> Daemon::run() {
  os::catch_stop_signals();
  os::catch_daemon_signals();
  os::return_long_blocks_at_once();
  config_.server.log = log_;
  auto opened =
      load_worlds(true)
          .and_then([this](std::vector<Edition> worlds) { return open_server(std::move(worlds)); })
          .and_then([this] { return open_services(); });
  if (!opened) return opened;
  os::return_free_memory();

  for (Micros house_at = 0; agones_ || !os::stop_requested(); server_->turn()) {
    if (os::now() < house_at) continue;
    house_at = os::now() + kHousekeepingInterval;
    if (!keep_house()) break;
  }
  auto saved = server_->shut_down();
  admin_.reset();
  agones_.reset();
  const auto counts = server_->with([](const Server& server) { return server.counts(); });
  log_.info("stopped, having dropped " + std::to_string(counts.malformed) + " malformed packets");
  return saved;
}

Result<> Daemon::check() {
  auto worlds = load_worlds(false);
  if (!worlds) return fail(worlds.error());
  for (const std::string& warning : warnings_) log_.warn(warning);
  // Opening one also finds what only the worlds together can show, such as two of one name.
  ServerOptions trial = config_.server;
  trial.bind = dotted(kLoopback);
  trial.port = 0;
  trial.data_dir.reset();
  return Server::open(std::move(*worlds), trial, os::now()).map([](const auto&) {});
}

Result<std::vector<Edition>> Daemon::load_worlds(bool may_use_packs) {
  ServerOptions& options = config_.server;
  options.world_path = config_.world;
  if (!options.world_path) {
    const auto assets = os::assets_folder();
    if (!assets) return fail(assets.error());
    options.world_path = *assets / "worlds" / "city";
  }
  std::vector<std::filesystem::path> paths{*options.world_path};
  for (const std::filesystem::path& path : config_.more_worlds) {
    paths.push_back(path);
    options.more_worlds.push_back({.path = path});
  }
  std::vector<Edition> worlds;
  for (const std::filesystem::path& path : paths) {
    // A pack opens much sooner. If its files have been edited since, the server reloads them.
    auto loaded = may_use_packs ? shipped_edition_of(path) : fail("it is to be compiled");
    if (!loaded) loaded = compiled_edition_of(path, warnings_);
    if (!loaded) return fail(loaded.error());
    worlds.push_back(std::move(*loaded));
  }
  return worlds;
}

Result<> Daemon::open_server(std::vector<Edition> worlds) {
  world_name_ = worlds.front().world->name();
  if (config_.record) {
    auto created =
        RoomRecorders::create(*config_.record, worlds.front(), log_, config_.max_record_mib);
    if (!created) return fail(created.error());
    recorders_ = std::move(*created);
    config_.server.rooms.observer = recorders_.get();
  }
  const Micros now = os::now();
  auto opened = Server::open(std::move(worlds), config_.server, now);
  if (!opened) return fail(opened.error());
  server_.emplace(std::move(*opened), config_.is_stepped ? std::optional{now} : std::nullopt);
  return {};
}

Result<> Daemon::open_services() {
  const std::scoped_lock lock{config_mutex_};
  if (config_.metrics_port) {
    const IpAddress address = parse_ip_address(config_.metrics_bind).value_or(kLoopback);
    auto metrics = Metrics::serve(*server_, {address, *config_.metrics_port});
    if (!metrics) return fail(metrics.error());
    metrics_ = std::move(*metrics);
  }
  signpost_.emplace(*server_, config_, world_name_);
  if (auto opened = open_admin_socket(); !opened) return opened;
  if (config_.uses_agones) {
    const auto sidecar = sidecar_address(os::environment());
    if (!sidecar) return fail(sidecar.error());
    agones_ = std::make_unique<Agones>(*server_, *sidecar, config_);
  }
  announce();
  return {};
}

Result<> Daemon::open_admin_socket() {
  const auto& folder = config_.server.data_dir;
  if (!config_.admin_socket && !folder) return {};
  const AdminReach reach{*server_, *signpost_, stops_when_empty_, [this] { return reload(); }};
  auto opened =
      AdminSocket::open(config_.admin_socket ? *config_.admin_socket : admin_socket_in(*folder),
                        [reach](const Json& request) { return obey(reach, request); });
  if (opened) {
    admin_ = std::move(*opened);
  } else if (config_.admin_socket || config_.is_stepped) {
    return fail(opened.error());
  } else {
    // Some disks cannot hold a socket, and nobody asked for this one.
    warnings_.push_back("no admin socket: " + opened.error().message);
  }
  return {};
}

void Daemon::announce() {
  for (const std::string& warning : warnings_) log_.warn(warning);
  const auto& folder = config_.server.data_dir;
  server_->with([&](const Server& server) {
    log_.info("world '" + world_name_ + "', identity " + fingerprint(server.identity()) +
              (folder ? ", data in " + folder->string() : ", storing nothing"));
    std::cout << "listening on " + to_string(server.host().endpoint()) + "\n" << std::flush;
  });
  signpost_->refresh();
  if (metrics_) std::cout << "metrics on " + to_string(metrics_->endpoint()) + "\n" << std::flush;
}

bool Daemon::keep_house() {
  signpost_->refresh();
  if (os::take_hangup()) {
    if (const auto done = reload(); !done) log_.warn("not reloaded: " + done.error().message);
  }
  if (parent_ && parent_->has_ended()) {
    log_.info("stopping, since the process that it goes with has ended");
    return false;
  }
  if (agones_) {
    if (os::stop_requested()) agones_->terminate();
    return !agones_->has_drained();
  }
  return !stops_when_empty_ ||
         server_->with([](const Server& server) { return server.load().rooms > 0; });
}

Result<std::string> Daemon::reload() {
  const auto wanted = sources_.load().and_then(completed);
  if (!wanted) return fail(wanted.error());
  const std::scoped_lock lock{config_mutex_};
  Config next = config_;
  const std::vector<std::string> left = take_live_settings(next, *wanted);
  const auto taken = server_->with([&](Server& server) {
    return server.reconfigure(next.server).and_then([&] { return server.reload_from_files(); });
  });
  if (!taken) return fail(taken.error());
  config_ = std::move(next);
  signpost_->reconfigure(config_);

  std::string report = "read the settings again, and began to compile the worlds";
  for (const std::string& key : left) report += "; " + key + " needs a restart";
  log_.info(report);
  return report;
}

}  // namespace handfast
