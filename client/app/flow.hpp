#pragma once

#include <SDL_events.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/app/game.hpp"
#include "client/app/profile/profile.hpp"
#include "client/app/signpost.hpp"
#include "client/app/trial/trial.hpp"
#include "client/ui/menu.hpp"
#include "client/ui/messages.hpp"

namespace handfast::app {

// Which game is running and which menu is over it, and how one leads to the next. Its menus point
// back at it, so it stays where it is made. It must outlive neither SDL nor the profile.
class Flow {
 public:
  // `game` is the one that `options` asks for.
  Flow(Options options, Profile& profile, Content content, std::unique_ptr<Game> game);
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;
  ~Flow();

  void handle(const SDL_Event& event, Size window_points);
  void advance(Micros now);

  // Set once the program should end.
  [[nodiscard]] const std::optional<Result<>>& ending() const { return ending_; }

  // The one that is running or connecting, or else the backdrop.
  [[nodiscard]] const Game& game() const { return game_ ? *game_ : *backdrop_; }
  // What to draw: the game once it has a world, and until then the backdrop.
  [[nodiscard]] const Game& scene() const { return is_in_game() ? *game_ : *backdrop_; }
  [[nodiscard]] bool is_in_game() const { return game_ && game_->session().world(); }
  [[nodiscard]] bool is_paused() const { return menu_.is_open() && is_in_game(); }
  // Counts games, so that the picture can tell a new one in the same world.
  [[nodiscard]] int game_number() const { return game_number_; }
  // What the game was started with.
  [[nodiscard]] const Options& plan() const { return plan_; }
  [[nodiscard]] ui::HudFacts hud_facts() const;
  // For an owner who shows no pause menu, and gives its key another job.
  void call_pause(std::string words) { pause_words_ = std::move(words); }
  // Null unless the game is a time trial.
  [[nodiscard]] const Trial* trial() const { return trial_ ? &*trial_ : nullptr; }
  [[nodiscard]] const Signpost& signpost() const { return signpost_; }
  [[nodiscard]] Publicity publicity() const;

  [[nodiscard]] Profile& profile() const { return profile_; }
  [[nodiscard]] input::Controls& controls() { return controls_; }
  [[nodiscard]] const input::Controls& controls() const { return controls_; }
  [[nodiscard]] ui::Menu& menu() { return menu_; }
  [[nodiscard]] const ui::Menu& menu() const { return menu_; }
  [[nodiscard]] const ui::Messages& messages() const { return messages_; }

  // The rest is what the pages can ask for.

  // The command line, and what has been chosen in the menus since.
  [[nodiscard]] Options& draft() { return draft_; }
  // Shows it behind the menus.
  [[nodiscard]] Result<> choose_world(const std::filesystem::path& world);
  // A failure opens a page that says why.
  void play(const Options& plan);
  // Goes on from this very tick, hosted or alone.
  void hand_over(Mode mode);
  // Closes the menu, and acts as if the player had pressed the control.
  void command(std::size_t player, input::Control control);
  void cancel_connecting();
  // Leaves any game.
  void show_title();
  void quit() { ending_.emplace(); }
  // Says why the game cannot go on, or ends the program if the command line asked for it.
  void give_up(const GameFailure& failure);
  [[nodiscard]] Result<> say(const std::string& typed) { return game_->say(typed); }

 private:
  void on_signal(const input::Signal& signal);
  void on_failure(const GameFailure& failure);
  [[nodiscard]] Result<> start(const Options& plan, Content content);
  void adopt(std::unique_ptr<Game> game);
  void leave();
  void apply_settings();
  void begin_online();
  void watch_company();
  void watch_game();
  void watch_trial();
  void watch_story();
  void note_game();
  void settle_menu();

  Profile& profile_;
  Options draft_;
  Options plan_;
  std::shared_ptr<SessionObserver> given_recorder_;  // by --record, for every game
  Content content_;
  input::Controls controls_;
  std::optional<Settings> applied_;
  std::unique_ptr<Game> backdrop_;
  std::unique_ptr<Game> game_;  // null at the title
  int game_number_ = 0;
  bool has_begun_ = false;  // the game has had a world
  std::string partner_;     // as last noted
  bool has_asked_about_copies_ = false;
  std::optional<Trial> trial_;
  bool has_noted_finish_ = false;
  Tick credited_ending_ = kNever;  // the tick of the last one whose credits have been shown
  Signpost signpost_;
  std::string printed_invite_;
  ui::Menu menu_;
  bool was_under_menu_ = false;
  std::vector<std::pair<std::size_t, input::Control>> commands_;  // until the menu has closed
  ui::Messages messages_;
  std::optional<std::string> pause_words_;
  std::optional<Micros> advanced_at_;
  // Until the player sees the title, a failure is the command's, and ends it.
  bool from_command_line_ = true;
  std::optional<Result<>> ending_;
};

}  // namespace handfast::app
