#pragma once

#include <memory>
#include <optional>

#include "client/app/options.hpp"
#include "client/bot/pilot.hpp"
#include "client/bot/route.hpp"
#include "client/input/controls.hpp"
#include "client/predict/session.hpp"
#include "client/predict/session_observer.hpp"
#include "client/ui/hud.hpp"

namespace handfast::app {

// The same every time, so that a frame of a route is always the same picture.
constexpr std::uint64_t kRouteSeed = 1;

// The files that the command line names, read once.
struct Content {
  std::shared_ptr<const World> world;  // a guest plays the server's, and has this behind the menus
  std::optional<Route> route;
  std::string start;  // a checkpoint's name; empty for the world's own start
  std::shared_ptr<SessionObserver> recorder;  // of every game that is played; may be null

  [[nodiscard]] static Result<Content> load(const Options& options);
};

struct GameFailure {
  Error error;
  bool changed_identity = false;  // the player may choose to accept it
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

  // `controls` is null while a menu has them.
  virtual void advance(Micros now, input::Controls* controls) = 0;

  [[nodiscard]] virtual ui::HudFacts hud_facts(const input::Controls& controls) const = 0;
  // Whom the camera must keep in view.
  [[nodiscard]] virtual bool follows(Seat seat) const { return session().plays(seat); }
  // Null if a person steers the seat, or nobody here does.
  [[nodiscard]] virtual const Pilot* pilot(Seat seat) const = 0;
  [[nodiscard]] virtual std::optional<GameFailure> failure() const { return std::nullopt; }
  [[nodiscard]] virtual const ReplayGame* as_replay() const { return nullptr; }
};

[[nodiscard]] Result<std::unique_ptr<Game>> start_game(const Options& options,
                                                       const Content& content);

}  // namespace handfast::app
