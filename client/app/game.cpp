#include "client/app/game.hpp"

#include "client/app/offline_game.hpp"
#include "client/app/online_game.hpp"
#include "client/app/replay_game.hpp"
#include "client/predict/session_recorder.hpp"
#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "common/os/folders.hpp"

namespace handfast::app {
namespace {

Result<World> load_chosen_world(const Options& options) {
  if (options.world) return load_world(*options.world);
  return os::assets_folder().and_then(
      [](const std::filesystem::path& assets) { return load_world(assets / "worlds/yard"); });
}

Result<> check_against_world(const Content& content) {
  if (content.route) {
    if (auto fits = check_route(*content.route, *content.world); !fits) return fits;
  }
  if (content.start.empty()) return {};
  const Object* start = content.world->find_object(content.start);
  if (start != nullptr && start->kind == ObjectClass::Checkpoint) return {};
  return fail("the world has no checkpoint named '" + content.start + "'");
}

}  // namespace

Result<Content> Content::load(const Options& options) {
  auto world = load_chosen_world(options);
  if (!world) return fail(world.error());
  Content content{.world = std::make_shared<const World>(std::move(*world)),
                  .start = options.start};

  if (options.route) {
    auto route = load_route(*options.route);
    if (!route) return fail(route.error());
    if (content.start.empty()) content.start = route->start;
    content.route = std::move(*route);
  }
  auto recorder = SessionRecorder::create_if_asked(
      options.record, [](const Error& error) { cli::report(kProgram, error); });
  if (!recorder) return fail(recorder.error());
  content.recorder = std::move(*recorder);
  return content;
}

Result<std::unique_ptr<Game>> start_game(const Options& options, const Content& content) {
  // A guest learns only later which world the route and the checkpoint must fit.
  if (options.mode != Mode::Join) {
    if (const auto fits = check_against_world(content); !fits) return fail(fits.error());
  }
  switch (options.mode) {
    case Mode::Host: return host_game(options, content);
    case Mode::Join: return join_game(options, content);
    case Mode::Local: return local_game(content);
    case Mode::Solo: return content.route ? local_game(content) : solo_game(content);
    case Mode::Replay: return ReplayGame::open(options);
    case Mode::Title: break;
  }
  return backdrop_game(content);
}

}  // namespace handfast::app
