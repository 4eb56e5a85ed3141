#include "client/app/flow.hpp"

#include <iostream>
#include <utility>

#include "client/app/offline_game.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "client/app/window.hpp"
#include "client/ui/story/finale.hpp"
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
  } else if (menu_.is_open()) {
    menu_.handle(
        event, {static_cast<float>(window_points.width), static_cast<float>(window_points.height)});
    if (is_about_pads) on_signal(*signal);
  } else if (signal) {
    on_signal(*signal);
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
      .own_labels = controls_.labels(0)};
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
  backdrop_ = backdrop_game(std::make_shared<const World>(std::move(*loaded)));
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

void Flow::begin_online() {
  menu_.close();
  const std::optional<Invite> room = game_->online()->invite();
  if (!room) return;
  const bool was_invited = read_invite(plan_.address).value_or(Invite{}).secret.has_value();
  if (room->secret && (plan_.mode == Mode::Host || !was_invited)) pages::open_invitation(*this);
  if (plan_.mode != Mode::Join) return;

  // From here on, the plan leads back to this very room. An address is kept as one, so that a
  // change of the server's identity can still be accepted.
  plan_.room = room->room;
  plan_.browses = false;
  if (room->secret || looks_like_invite(plan_.address)) {
    plan_.address = write_invite(*room).value_or(plan_.address);
  }
}

void Flow::watch_company() {
  // Only when the command line asked to host, since a desktop may keep a log of what is printed.
  const std::string& invite = signpost_.invite();
  if (from_command_line_ && plan_.mode == Mode::Host && !content_.handed_over && !invite.empty() &&
      std::exchange(printed_invite_, invite) != invite) {
    std::cout << "invite: " << invite << std::endl;
  }

  const OnlineSession& session = *game_->online();
  const bool has_partner =
      session.current().runners[other(session.seat())].presence == Presence::Here &&
      !session.plays(other(session.seat()));
  const bool must_choose = session.copy_question() != nullptr;
  const std::string& page = menu_.page().name;
  if ((page == "invitation" && has_partner) || (page == "copies" && !must_choose)) menu_.close();
  if (!must_choose) {
    has_asked_about_copies_ = false;
  } else if (!menu_.is_open() && !std::exchange(has_asked_about_copies_, true)) {
    pages::open_copies(*this);
  }
}

void Flow::watch_game() {
  const Session& session = game_->session();
  if (!std::exchange(has_begun_, true)) {
    if (plan_.is_online()) begin_online();
    note_game();
  }
  if (plan_.is_online()) watch_company();
  if (plan_.is_trial()) {
    watch_trial();
  } else if (game_->seat_of(0)) {
    watch_story();
  }
  controls_.set_company(game_->companion() ? input::Company::Alone : input::Company::Together);

  for (const ChatLine& line : session.fresh_chat()) {
    ui::Message message{.text = line.text};
    if (line.seat) {
      message.role = session.current().runners[*line.seat].role;
      message.speaker = ui::name_on_screen(session, *line.seat);
    }
    messages_.add(std::move(message));
    menu_.sound(ui::Cue::Chat);
  }

  const float strength = static_cast<float>(profile_.settings().rumble) / 100;
  for (std::size_t player = 0; player < game_->players(); ++player) {
    const std::optional<Seat> seat = game_->seat_of(player);
    if (!seat) continue;
    controls_.rumble(player, input::rumble_for(session.fresh_events(), *seat), strength);
    const std::string partner = session.name_of(other(*seat));
    if (!partner.empty() && std::exchange(partner_, partner) != partner) note_game();
  }
}

void Flow::watch_trial() {
  const Session& session = game_->session();
  if (!trial_) {
    trial_.emplace(profile_.records(session.world()->name()),
                   [this](const std::string& line) { profile_.report(line); });
  }
  const bool had_finished = trial_->stage() == Trial::Stage::Finished;
  trial_->follow(session.world(), session.current());
  if (had_finished || trial_->stage() != Trial::Stage::Finished) return;
  menu_.close();
  pages::open_trial_result(*this);
}

void Flow::watch_story() {
  const std::shared_ptr<const World> world = game_->session().world();
  const State& state = game_->session().current();
  if (state.story.finished && !std::exchange(has_noted_finish_, true)) {
    profile_.records(world->name()).note_finished();
  }
  const auto ending = ending_of(*world, state);
  if (!ending || ending->since == credited_ending_ || menu_.is_open()) return;
  if (const auto finale = ui::finale_of(*world, state); finale && !finale->is_over()) return;
  credited_ending_ = ending->since;
  pages::open_afterwards(*this);
  pages::open_credits(*this);
}

void Flow::note_game() {
  const std::optional<Seat> seat = game_->seat_of(0);
  const bool is_guest = plan_.mode == Mode::Join;
  if (!seat || plan_.is_trial() || (!is_guest && !content_.saves)) return;
  const auto world = game_->session().world();
  const Runner& runner = game_->session().current().runners[*seat];
  profile_.note({.mode = plan_.mode,
                 .world = world->name(),
                 .source = is_guest ? "" : world_source(content_.world_path),
                 .address = is_guest ? plan_.address : "",
                 .room = plan_.room,
                 .role = runner.role,
                 .partner = partner_,
                 .place = world->street(runner.body.street).name,
                 .played_at = seconds_since_1970()});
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
