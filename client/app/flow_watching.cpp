// The part of Flow that answers what happens in a running game, with a page, a message or a note.

#include <iostream>
#include <utility>

#include "client/app/flow.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "client/ui/story/finale.hpp"

namespace handfast::app {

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

}  // namespace handfast::app
