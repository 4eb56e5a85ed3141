#include "client/app/game.hpp"

#include "client/app/offline_game.hpp"
#include "client/app/online_game.hpp"
#include "client/app/profile/profile.hpp"
#include "client/app/replay_game.hpp"
#include "client/predict/session_recorder.hpp"
#include "client/predict/spooled_tunes.hpp"
#include "client/ui/story/finale.hpp"
#include "common/authoring/load_world.hpp"
#include "common/os/folders.hpp"

namespace handfast::app {
namespace {

// The file that --record names, or else one in the data folder if the settings ask for that.
Result<std::unique_ptr<SessionRecorder>> create_recorder(const Options& options, Profile& profile) {
  const auto complain = [&profile](const Error& error) { profile.report(error.message); };
  const bool is_played =
      options.mode != Mode::Title && options.mode != Mode::Replay && !options.route;
  if (options.record || !is_played || !profile.settings().record_games || !profile.data_folder()) {
    return SessionRecorder::create_if_asked(options.record, complain);
  }
  const std::string name = local_time(seconds_since_1970(), "%Y-%m-%d %H.%M.%S.replay");
  auto recorder =
      SessionRecorder::create_if_asked(*profile.data_folder() / "replays" / name, complain);
  if (recorder) return recorder;
  complain(recorder.error());
  return nullptr;
}

bool is_saved_here(const Options& options) {
  const Mode mode = options.mode;
  return (mode == Mode::Host || mode == Mode::Local || mode == Mode::Solo) && !options.unsaved &&
         !options.route && !options.is_trial();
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

Result<std::filesystem::path> chosen_world(const Options& options) {
  if (options.world) return *options.world;
  return os::assets_folder().map(
      [](const std::filesystem::path& assets) { return assets / "worlds/city"; });
}

Result<Content> Content::load(const Options& options, Profile& profile) {
  const auto path = chosen_world(options);
  if (!path) return fail(path.error());
  auto world = load_world_to_play(*path);
  if (!world) return fail(world.error());
  Content content{.world = share_with_tunes_on_disk(std::move(*world)),
                  .world_path = *path,
                  .start = options.start,
                  .player_name = profile.settings().name,
                  .data_folder = profile.data_folder()};

  if (options.route) {
    auto route = load_route(*options.route);
    if (!route) return fail(route.error());
    if (content.start.empty()) content.start = route->start;
    content.route = std::move(*route);
  }
  if (is_saved_here(options)) {
    // A store that cannot be opened is left alone, and is no reason not to play.
    const auto saves = profile.saves();
    content.saves = saves.value_or(nullptr);
    if (!saves) content.save_trouble = saves.error().message;
  } else if (options.mode == Mode::Join && !options.is_trial()) {
    const auto saves = profile.saves();
    content.saves = saves.value_or(nullptr);
    if (!saves) profile.report("No copy of the save is kept here: " + saves.error().message);
  }
  auto recorder = create_recorder(options, profile);
  if (!recorder) return fail(recorder.error());
  content.recorder = std::move(*recorder);
  return content;
}

Intent unless_in_finale(const World& world, const State& shown, const Intent& wanted) {
  const auto finale = ui::finale_of(world, shown);
  if (!finale || finale->is_over()) return wanted;
  return {.held = bit(Button::Hand), .command = wanted.command, .assists = wanted.assists};
}

Result<std::unique_ptr<Game>> start_game(const Options& options, const Content& content) {
  // A guest learns only later which world the route and the checkpoint must fit.
  if (options.mode != Mode::Join) {
    if (const auto fits = check_against_world(content); !fits) return fail(fits.error());
  }
  switch (options.mode) {
    case Mode::Host: return host_game(options, content);
    case Mode::Join: return join_game(options, content);
    case Mode::Local: return local_game(options, content);
    case Mode::Solo:
      return content.route ? local_game(options, content) : solo_game(options, content);
    case Mode::Replay: return ReplayGame::open(options);
    case Mode::Title: break;
  }
  return nullptr;
}

}  // namespace handfast::app
