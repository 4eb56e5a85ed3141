#include "client/app/flow.hpp"

#include <utility>

#include "client/app/offline_game.hpp"
#include "client/app/pages.hpp"
#include "client/app/window.hpp"
#include "common/cli/command_line.hpp"

namespace handfast::app {

Flow::Flow(Options options, Content content, std::unique_ptr<Game> game)
    : options_{std::move(options)},
      content_{std::move(content)},
      backdrop_{backdrop_game(content_)} {
  adopt(options_.mode, std::move(game));
  if (options_.mode == Mode::Title) show_title("");
}

void Flow::handle(const SDL_Event& event, Size window_points) {
  // Also under a menu, so that it always knows what is held and what is plugged in.
  controls_.handle(event);
  if (event.type == SDL_QUIT) {
    ending_.emplace();
  } else if (menu_) {
    const ui::Point window{static_cast<float>(window_points.width),
                           static_cast<float>(window_points.height)};
    if (const ui::MenuAction action = menu_->handle(event, window)) action();
  } else if (input::asks_to_pause(event)) {
    pause();
  }
}

void Flow::advance(Micros now) {
  game_->advance(now, menu_ ? nullptr : &controls_);
  if (const auto failure = game_->failure()) on_failure(*failure);
  if (!game_->session().world()) {
    backdrop_->advance(now, nullptr);
    controls_.forget_presses();
  }
}

void Flow::play(Mode mode) {
  Options chosen = options_;
  chosen.mode = mode;
  auto game = start_game(chosen, content_);
  if (!game) return give_up(mode, game.error());
  adopt(mode, std::move(*game));
}

void Flow::adopt(Mode mode, std::unique_ptr<Game> game) {
  options_.mode = mode;
  game_ = std::move(game);
  ++game_number_;
  controls_.set_players(game_->players());
  close_menu();
  // Trust is given for one join, never to whichever server comes next.
  if (mode == Mode::Join) options_.accept_identity = false;
}

void Flow::on_failure(const GameFailure& failure) {
  const Mode mode = options_.mode;
  adopt(Mode::Title, backdrop_game(content_));
  if (failure.changed_identity) return ask_about_identity(failure.error);
  give_up(mode, failure.error);
}

void Flow::give_up(Mode mode, const Error& error) {
  if (from_command_line_) {
    ending_ = fail(error);
  } else if (mode == Mode::Join) {
    ask_address(error.message);
  } else {
    show_title(error.message);
  }
}

void Flow::open(ui::MenuPage page) {
  close_menu();
  if (page.field) SDL_StartTextInput();
  SDL_ShowCursor(SDL_ENABLE);
  menu_.emplace(std::move(page));
}

void Flow::close_menu() {
  menu_.reset();
  controls_.forget_presses();
  SDL_StopTextInput();
  SDL_ShowCursor(SDL_DISABLE);
}

void Flow::show_title(const std::string& problem) {
  from_command_line_ = false;
  if (options_.mode != Mode::Title) adopt(Mode::Title, backdrop_game(content_));
  open(title_page(problem, {.play = [this](Mode mode) { play(mode); },
                            .ask_address = [this] { ask_address(""); },
                            .quit = quit_action()}));
}

void Flow::ask_address(const std::string& problem) {
  const auto connect = [this] {
    options_.address = menu_->page().field.value_or("");
    play(Mode::Join);
  };
  open(join_page(options_.address, problem,
                 {.connect = connect,
                  .paste = [this] { menu_->paste(); },
                  .back = [this] { show_title(""); }}));
}

void Flow::ask_about_identity(const Error& warning) {
  const Error advice{warning.message + "; if you trust it, use --accept-identity"};
  if (!has_display()) return give_up(Mode::Join, advice);
  cli::report(kProgram, advice);

  const auto accept = [this] {
    options_.accept_identity = true;
    play(Mode::Join);
    options_.accept_identity = false;
  };
  const auto leave = [this] { give_up(Mode::Join, {"the new identity was not accepted"}); };
  open(identity_page(warning.message, {.accept = accept, .leave = leave}));
}

void Flow::pause() {
  if (!game_->session().world()) return show_title("");
  const bool online = options_.mode == Mode::Host || options_.mode == Mode::Join;
  open(pause_page(online, {.resume = [this] { close_menu(); },
                           .leave = [this] { show_title(""); },
                           .quit = quit_action()}));
}

ui::MenuAction Flow::quit_action() {
  return [this] { ending_.emplace(); };
}

}  // namespace handfast::app
