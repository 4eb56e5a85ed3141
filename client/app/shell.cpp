#include "client/app/shell.hpp"

#include <string>
#include <utility>

#include "common/cli/command_line.hpp"
#include "common/os/clock.hpp"
#include "common/os/folders.hpp"

namespace handfast::app {
namespace {

constexpr Micros kPointerShowsFor = 3 * kMicrosPerSecond;

float scaled(int value, int from, int to) {
  return static_cast<float>(value) * static_cast<float>(to) / static_cast<float>(from);
}

audio::MenuCue sound_of(ui::Cue cue) {
  switch (cue) {
    case ui::Cue::Move: return audio::MenuCue::Move;
    case ui::Cue::Choose: return audio::MenuCue::Choose;
    case ui::Cue::Back: return audio::MenuCue::Back;
    case ui::Cue::Refuse: return audio::MenuCue::Refuse;
    case ui::Cue::Chat: break;
  }
  return audio::MenuCue::Chat;
}

}  // namespace

Shell::Shell(const Options& options, Window& window, Flow& flow, Picture& picture)
    : window_{window},
      flow_{flow},
      picture_{picture},
      sound_{os::assets_folder().value_or("assets") / "audio",
             [](const std::string& warning) { cli::report(kProgram, {warning}); }},
      is_held_full_{options.fullscreen},
      was_set_full_{flow.profile().settings().full_screen} {}

std::optional<Result<>> Shell::run_frame() {
  for (SDL_Event event; !flow_.ending() && SDL_PollEvent(&event) != 0;) {
    follow_pointer(event);
    if (!handle_window_key(event)) flow_.handle(event, window_.points());
  }
  if (flow_.ending()) return flow_.ending();

  const Size points = window_.points();
  const Size pixels = window_.pixels();
  picture_.aim_at({scaled(pointer_.x, points.width, pixels.width),
                   scaled(pointer_.y, points.height, pixels.height)},
                  flow_);
  const Micros now = pacer_.time_frame(os::now());
  flow_.advance(now);
  if (flow_.ending()) return flow_.ending();
  apply_settings(now);
  play_sounds();

  const Micros elapsed = now - shown_at_.value_or(now);
  shown_at_ = now;
  auto drawn = window_.is_minimised() ? picture_.skip(flow_, pixels, elapsed)
                                      : picture_.draw(flow_, pixels, elapsed);
  if (!drawn) return drawn;
  window_.present();
  return std::nullopt;
}

bool Shell::handle_window_key(const SDL_Event& event) {
  if (flow_.menu().page().capture) return false;
  Settings& settings = flow_.profile().settings();
  const auto control =
      input::window_control_of(event, settings.bindings, flow_.menu().wants_text());
  if (control == input::Control::ShowControls) {
    settings.shows_controls = !settings.shows_controls;
  } else if (control == input::Control::ShowLink) {
    picture_.toggle_debug_overlay();
  } else if (control == input::Control::FullScreen) {
    settings.full_screen = !std::exchange(is_held_full_, false) && !settings.full_screen;
  } else {
    return false;
  }
  return true;
}

void Shell::follow_pointer(const SDL_Event& event) {
  if (event.type == SDL_MOUSEMOTION) {
    pointer_ = {event.motion.x, event.motion.y};
  } else if (event.type == SDL_MOUSEBUTTONDOWN) {
    pointer_ = {event.button.x, event.button.y};
  } else {
    return;
  }
  pointed_at_ = shown_at_;
}

void Shell::apply_settings(Micros now) {
  const Settings& settings = flow_.profile().settings();
  if (std::exchange(was_set_full_, settings.full_screen) != settings.full_screen) {
    is_held_full_ = false;
  }
  window_.set_full_screen(is_held_full_ || settings.full_screen);
  window_.set_vsync(settings.vsync);

  const bool is_pointing = SDL_GetMouseState(nullptr, nullptr) != 0 ||
                           (pointed_at_ && now - *pointed_at_ < kPointerShowsFor);
  const bool may_point = flow_.menu().is_open() && !flow_.controls().pad_in_use();
  SDL_ShowCursor(is_pointing || may_point ? SDL_ENABLE : SDL_DISABLE);
}

void Shell::play_sounds() {
  const Settings& settings = flow_.profile().settings();
  sound_.set_volumes({scaled(settings.master_volume, 100, 1), scaled(settings.music_volume, 100, 1),
                      scaled(settings.effects_volume, 100, 1)});
  for (const ui::Cue cue : flow_.menu().take_cues()) sound_.play(sound_of(cue));
  if (!flow_.is_in_game()) return sound_.follow_title();
  const Game& game = flow_.game();
  sound_.follow(game.session(), {game.follows(0), game.follows(1)});
}

}  // namespace handfast::app
