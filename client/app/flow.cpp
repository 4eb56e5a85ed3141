#include "client/app/flow.hpp"

#include <utility>

#include "client/app/offline_game.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/window.hpp"
#include "client/predict/spooled_tunes.hpp"
#include "common/authoring/load_world.hpp"
#include "common/cli/command_line.hpp"
#include "common/net/invite_addresses.hpp"

namespace handfast::app {
namespace {

// What the menus start from: the command line, less what was meant for its own game alone.
Options draft_from(Options options) {
  options.mode = Mode::Title;
  options.route.reset();
  options.record.reset();
  options.seek_seconds = 0;
  options.unsaved = false;
  options.browses = false;
  options.password.clear();
  if (options.room == kTrialRoom) options.room = kDefaultRoom;
  options.is_private = true;
  return options;
}

}  // namespace

Flow::Flow(Options options, Profile& profile, Content content, std::unique_ptr<Game> game)
    : profile_{profile},
      draft_{draft_from(options)},
      plan_{std::move(options)},
      given_recorder_{plan_.record ? content.recorder : nullptr},
      content_{std::move(content)},
      backdrop_{backdrop_game(content_.world)} {
  plan_.record.reset();
  apply_settings();
  if (game) {
    adopt(std::move(game));
    const std::string problem = profile_.settings_problem();
    if (!problem.empty()) messages_.tell(problem);
  } else {
    show_title();
  }
  settle_menu();
}

Flow::~Flow() { leave(); }

void Flow::handle(const SDL_Event& event, Size window_points) {
  // Also under a menu, so that it always knows what is held and what is plugged in.
  const std::optional<input::Signal> signal = controls_.handle(event);
  const bool is_about_pads = signal && signal->kind >= input::Signal::Kind::PadPluggedIn;
  if (event.type == SDL_QUIT) {
    quit();
  } else {
    const bool was_for_menu = menu_.is_open();
    menu_.handle(
        event, {static_cast<float>(window_points.width), static_cast<float>(window_points.height)});
    if (signal && (is_about_pads || !was_for_menu)) on_signal(*signal);
  }
  settle_menu();
}

void Flow::advance(Micros now) {
  messages_.age_by(now - advanced_at_.value_or(now));
  advanced_at_ = now;
  menu_.update(now);
  settle_menu();
  profile_.update(now);
  apply_settings();

  if (game_) {
    game_->advance(now, controls_, menu_.is_open());
    if (const auto failure = game_->failure()) on_failure(*failure);
  }
  if (is_in_game()) {
    if (plan_.is_online()) signpost_.follow(*game_, publicity(), now);
    watch_game();
  } else {
    backdrop_->advance(now, controls_, true);
  }
  for (const std::string& line : signpost_.take_news()) {
    cli::report(kProgram, {line});
    if (menu_.page().name != "invitation") messages_.tell(line);
  }
  for (std::string& line : profile_.take_news()) messages_.tell(std::move(line));
  settle_menu();
}

ui::HudFacts Flow::hud_facts() const {
  const Game& shown = game();
  ui::HudFacts facts{
      .companion = shown.companion(),
      .invitation = signpost_.invite().empty() ? "" : "The menu has an invite for a friend.",
      .save_trouble = content_.save_trouble + shown.session().save_trouble(),
      .toggled_grip = profile_.settings().toggled_grip,
      .own_labels = controls_.labels(0),
      .has_chat = plan_.is_online()};
  if (pause_words_) facts.pause_words = *pause_words_;
  for (std::size_t player = 0; player < shown.players(); ++player) {
    if (const auto seat = shown.seat_of(player)) facts.labels[*seat] = controls_.labels(player);
  }
  return facts;
}

Publicity Flow::publicity() const {
  const Settings& settings = profile_.settings();
  Publicity chosen{draft_.upnp || settings.upnp, settings.lan, draft_.public_addresses,
                   settings.name};
  if (chosen.public_addresses.empty() && !settings.public_address.empty()) {
    chosen.public_addresses =
        parse_public_addresses(settings.public_address).value_or(std::vector<HostAndPort>{});
  }
  return chosen;
}

Result<> Flow::choose_world(const std::filesystem::path& world) {
  auto loaded = load_world_to_play(world);
  if (!loaded) return fail(loaded.error());
  backdrop_ = backdrop_game(share_with_tunes_on_disk(std::move(*loaded)));
  draft_.world = world;
  draft_.start.clear();
  return {};
}

void Flow::play(const Options& plan) {
  const Result<> started = Content::load(plan, profile_).and_then([&](Content content) {
    return start(plan, std::move(content));
  });
  if (!started) pages::open_failure(*this, {started.error()}, plan);
}

void Flow::hand_over(Mode mode) {
  const Session& session = game_->session();
  Content content = content_;
  content.world = session.world();
  content.handed_over = session.current();
  content.start.clear();
  content.player_name = profile_.settings().name;
  Options before = plan_;
  before.role = session.current().runners[game_->seat_of(0).value_or(0)].role;
  Options after = before;
  after.mode = mode;
  after.is_private = true;

  // The old game must let go of its save before the new one can take it.
  const Result<> started = start(after, content);
  if (started) return;
  if (!start(before, content)) show_title();
  pages::open_failure(*this, {started.error()}, std::nullopt);
}

void Flow::command(std::size_t player, input::Control control) {
  menu_.close();
  commands_.emplace_back(player, control);
}

void Flow::cancel_connecting() {
  leave();
  menu_.pop();
  if (!menu_.is_open()) show_title();
}

void Flow::show_title() {
  from_command_line_ = false;
  leave();
  menu_.close();
  pages::open_title(*this);
}

void Flow::give_up(const GameFailure& failure) {
  if (from_command_line_) {
    ending_ = fail(failure.error);
    return;
  }
  if (!menu_.is_open()) show_title();
  pages::open_failure(*this, failure, plan_);
}

void Flow::on_signal(const input::Signal& signal) {
  using Kind = input::Signal::Kind;
  if (!is_in_game()) return;
  const std::optional<Seat> seat = game_->seat_of(signal.player);
  const std::string whose =
      game_->players() > 1 ? ui::name_on_screen(game_->session(), *seat) + "'s pad" : "Your pad";
  switch (signal.kind) {
    case Kind::Pause: pages::open_pause(*this, signal.player); break;
    case Kind::Chat:
      if (plan_.is_online()) pages::open_chat(*this);
      break;
    case Kind::PadPluggedIn:
      // SDL announces the pads that were there from the start, too.
      if (advanced_at_) messages_.tell(whose + " is plugged in.");
      break;
    case Kind::PadInUseUnplugged:
      messages_.tell(whose + " is unplugged.");
      if (seat && !menu_.is_open()) pages::open_pause(*this, signal.player);
      break;
  }
}

void Flow::on_failure(const GameFailure& failure) {
  if (has_begun_) {
    menu_.close();
  } else {
    menu_.pop();  // the page that said it was connecting
  }
  leave();
  if (failure.kind == FailureKind::NeedsPassword || failure.kind == FailureKind::WrongPassword) {
    if (from_command_line_ && !has_display()) {
      return give_up({{failure.error.message + "; set HANDFAST_PASSWORD"}});
    }
    return pages::open_password(*this, failure);
  }
  if (failure.kind != FailureKind::ChangedIdentity) return give_up(failure);

  const Error advice{failure.error.message + "; if you trust it, use --accept-identity"};
  if (!has_display()) return give_up({advice});
  cli::report(kProgram, advice);
  pages::open_identity(*this, failure.error.message);
}

Result<> Flow::start(const Options& plan, Content content) {
  leave();
  plan_ = plan;
  content_ = std::move(content);
  if (given_recorder_) content_.recorder = given_recorder_;
  auto started = start_game(plan_, content_);
  if (!started) return fail(started.error());
  adopt(std::move(*started));
  return {};
}

void Flow::adopt(std::unique_ptr<Game> game) {
  game_ = std::move(game);
  ++game_number_;
  has_begun_ = false;
  partner_.clear();
  has_asked_about_copies_ = false;
  has_noted_finish_ = false;
  if (!content_.handed_over) credited_ending_ = kNever;
  controls_.set_players(game_->players());
  // Trust is given for one join, never to whichever server comes next.
  if (plan_.mode == Mode::Join) plan_.accept_identity = draft_.accept_identity = false;
  if (content_.handed_over || is_in_game()) menu_.close();
  if (!is_in_game()) pages::open_connecting(*this);
}

void Flow::leave() {
  if (is_in_game()) note_game();
  if (game_) ++game_number_;
  messages_.clear();
  game_.reset();
  trial_.reset();
  signpost_.take_down();
  content_.recorder.reset();
  content_.save_trouble.clear();
  controls_.set_players(1);
}

void Flow::apply_settings() {
  const Settings& settings = profile_.settings();
  if (applied_ == settings) return;
  applied_ = settings;
  controls_.set_bindings(settings.bindings);
  menu_.set_bindings(settings.bindings);
  controls_.prefer(settings.preferences());
}

void Flow::settle_menu() {
  // What was pressed for a menu's sake is not for the game.
  const bool was_open = std::exchange(was_under_menu_, menu_.is_open());
  if (was_open && !menu_.is_open()) controls_.forget_presses();
  for (const auto& [player, control] : std::exchange(commands_, {})) {
    controls_.player(player).tap(control);
  }
  // Only while it is wanted, since an input method would swallow the game's keys.
  if (menu_.wants_text() == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  if (menu_.wants_text()) {
    SDL_StartTextInput();
  } else {
    SDL_StopTextInput();
  }
}

}  // namespace handfast::app
