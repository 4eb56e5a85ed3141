#pragma once

#include <SDL_events.h>

#include <memory>
#include <optional>

#include "client/app/game.hpp"
#include "client/ui/menu.hpp"

namespace handfast::app {

// Which game is running and which menu is over it, and how one leads to the next. Its menus point
// back at it, so it stays where it is made. It must not outlive SDL.
class Flow {
 public:
  // `game` is the one that `options` asks for.
  Flow(Options options, Content content, std::unique_ptr<Game> game);
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  void handle(const SDL_Event& event, Size window_points);
  void advance(Micros now);

  // Set once the program should end.
  [[nodiscard]] const std::optional<Result<>>& ending() const { return ending_; }

  [[nodiscard]] const Game& game() const { return *game_; }
  // Counts games, so that the picture can tell a new one in the same world.
  [[nodiscard]] int game_number() const { return game_number_; }
  // What to draw: the game, or the backdrop until the game has a world.
  [[nodiscard]] const Game& scene() const { return game_->session().world() ? *game_ : *backdrop_; }
  [[nodiscard]] const input::Controls& controls() const { return controls_; }
  [[nodiscard]] ui::Menu* menu() { return menu_ ? &*menu_ : nullptr; }
  [[nodiscard]] const ui::Menu* menu() const { return menu_ ? &*menu_ : nullptr; }
  [[nodiscard]] bool is_paused() const { return menu_ && options_.mode != Mode::Title; }

 private:
  void play(Mode mode);
  void adopt(Mode mode, std::unique_ptr<Game> game);
  void on_failure(const GameFailure& failure);
  void give_up(Mode mode, const Error& error);

  void open(ui::MenuPage page);
  void close_menu();
  void show_title(const std::string& problem);
  void ask_address(const std::string& problem);
  void ask_about_identity(const Error& warning);
  void pause();
  [[nodiscard]] ui::MenuAction quit_action();

  Options options_;
  Content content_;
  input::Controls controls_;
  std::unique_ptr<Game> backdrop_;
  std::unique_ptr<Game> game_;
  int game_number_ = 0;
  std::optional<ui::Menu> menu_;
  // Until the player sees the title, a failure is the command's, and ends it.
  bool from_command_line_ = true;
  std::optional<Result<>> ending_;
};

}  // namespace handfast::app
