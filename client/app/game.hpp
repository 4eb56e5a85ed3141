#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "client/app/options.hpp"
#include "client/bot/pilot.hpp"
#include "client/bot/route.hpp"
#include "client/input/controls.hpp"
#include "client/predict/online_session.hpp"
#include "client/predict/session.hpp"
#include "client/predict/session_observer.hpp"
#include "client/ui/hud.hpp"
#include "common/saves/save_store.hpp"

namespace handfast::app {

class Profile;

// The same every time, so that a frame of a route is always the same picture.
constexpr std::uint64_t kRouteSeed = 1;

// What a game is played with. It must outlive the game.
struct Content {
  std::shared_ptr<const World> world;  // a guest plays the server's, and has this behind the menus
  std::filesystem::path world_path;
  std::optional<Route> route;
  std::string start;  // a checkpoint's name; empty for the world's own start, or the save's
  std::shared_ptr<SessionObserver> recorder;  // may be null

  std::string player_name;
  std::optional<std::filesystem::path> data_folder;
  std::shared_ptr<SaveStore> saves;  // null if the game is not saved; a guest keeps a copy there
  std::string save_trouble;          // why not, if it should have been
  // Where another game stood, when a friend is invited into it or it goes on without them.
  std::optional<State> handed_over;

  [[nodiscard]] static Result<Content> load(const Options& options, Profile& profile);
};

// The one that the options name, or else the default.
[[nodiscard]] Result<std::filesystem::path> chosen_world(const Options& options);

struct GameFailure {
  Error error;
  std::string advice;  // what to try
  FailureKind kind = FailureKind::Other;
};

class ReplayGame;

// One mode of play: a session, and who steers its seats. To add a mode, derive from this and
// give it a case in start_game().
class Game {
 public:
  virtual ~Game() = default;

  [[nodiscard]] virtual const Session& session() const = 0;
  // How many people share this machine's keyboard and pads.
  [[nodiscard]] virtual std::size_t players() const { return 1; }
  // The runner whom one of them steers, if any.
  [[nodiscard]] virtual std::optional<Seat> seat_of(std::size_t /*player*/) const { return {}; }
  // Null if a person steers the seat, or nobody here does.
  [[nodiscard]] virtual const Pilot* pilot(Seat /*seat*/) const { return nullptr; }
  // Whom the camera must keep in view.
  [[nodiscard]] virtual bool follows(Seat seat) const { return session().plays(seat); }

  // `under_menu`, the controls are the menu's.
  virtual void advance(Micros now, input::Controls& controls, bool under_menu) = 0;
  [[nodiscard]] virtual Result<> say(std::string_view /*typed*/) {
    return fail("only an online game has chat");
  }

  // Nothing unless the other runner is a companion.
  [[nodiscard]] virtual std::optional<ui::CompanionFacts> companion() const { return {}; }
  // Null for an offline game.
  [[nodiscard]] virtual OnlineSession* online() const { return nullptr; }
  // Where its server listens, if it is hosted here.
  [[nodiscard]] virtual std::optional<Endpoint> listening() const { return std::nullopt; }
  [[nodiscard]] virtual std::optional<GameFailure> failure() const { return std::nullopt; }
  [[nodiscard]] virtual const ReplayGame* as_replay() const { return nullptr; }
};

// While the ending is staged, a person's runner stands still and holds out a hand.
[[nodiscard]] Intent unless_in_finale(const World& world, const State& shown, const Intent& wanted);

// Null for the title.
[[nodiscard]] Result<std::unique_ptr<Game>> start_game(const Options& options,
                                                       const Content& content);

}  // namespace handfast::app
