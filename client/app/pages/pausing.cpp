#include <array>
#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "common/net/chat.hpp"
#include "common/sim/role_name.hpp"
#include "common/sim/signals.hpp"
#include "common/sim/systems/trading.hpp"

namespace handfast::app::pages {
namespace {

using input::Control;

// Ready to say, since typing with a pad is slow.
constexpr std::size_t kPhrasesInRow = 4;
constexpr std::array kPhrases{"Yes",        "No",        "Ready!",    "Wait",
                              "Follow me",  "Throw me!", "Catch me!", "Your turn",
                              "Well done!", "Thank you", "Sorry!",    "Back soon"};

struct Move {
  std::vector<Control> controls;
  const char* words;
  const char* detail;
  input::Company company = input::Company::Any;
};

std::vector<Move> all_moves() {
  using input::Company;
  return {
      {{Control::Hand},
       "Link hands",
       "Both hold it, close together. You stay linked while you do."},
      {{Control::Throw}, "Throw your partner", "While linked. Where you steer aims it."},
      {{Control::Hand}, "Lower a hand", "At a ledge, with your partner below or steering down."},
      {{Control::Hand}, "Be caught", "Hold it in the air, near a hand that is offered."},
      {{Control::Up}, "Climb, or haul your partner up", ""},
      {{Control::Use}, "Levers and winches; pull, carry, sling", ""},
      {{Control::Down, Control::Jump}, "Drop through a thin floor", ""},
      {{Control::Tool},
       "Potion or shot",
       "Hold to aim, and release to send. Aim by steering, with the right stick, or by using the "
       "mouse's button."},
      {{Control::CyclePotion}, "Next potion", "Fire burns. Stone grows a ledge to stand on."},
      {{Control::Hand}, "Help a downed partner up", "Hold it beside them."},
      {{Control::Mark},
       "Mark a place",
       "Where you aim, or else where you stand.",
       Company::Together},
      {{Control::CountDown}, "Count down", "Three, two, one, on both screens.", Company::Together},
      {{Control::Swap},
       "Swap runners",
       "The one you leave stays, and keeps their grip.",
       Company::Alone},
      {{Control::AskToFollow},
       "Follow, stay or hold on",
       "Each press asks for the next. A follower takes your hand when you offer it.",
       Company::Alone},
      {{Control::AskToThrow},
       "Throw me",
       "Then hold Hand, and steer where you want to fly.",
       Company::Alone},
  };
}

// Without an action where the rules would refuse it.
void add_commands(Flow& flow, std::size_t player, Seat seat, ui::MenuPage& page) {
  const Game& game = flow.game();
  const State& state = game.session().current();
  const Runner& runner = state.runners[seat];
  const auto alone = [&flow, player](Control control) -> ui::MenuAction {
    return [&flow, player, control] { flow.command(player, control); };
  };
  // Two who share a screen have agreed by the time that one of them chooses it.
  const auto by_all = [&flow, count = game.players()](Control control) -> ui::MenuAction {
    return [&flow, count, control] {
      for (std::size_t each = 0; each < count; ++each) flow.command(each, control);
    };
  };
  const std::string who =
      game.players() > 1 ? std::string{"The "} + role_name(runner.role) + " goes" : "You go";
  const std::string consent = flow.plan().is_online() ? " Your partner must agree." : "";

  const WayBack way = way_back(state, runner);
  page.items.push_back({"Return to partner",
                        way == WayBack::None
                            ? "Not just now."
                            : who + (way == WayBack::ToPartner ? " to the other runner."
                                                               : " to the other's checkpoint."),
                        way == WayBack::None ? nullptr : alone(Control::ReturnToPartner)});
  page.items.push_back({"Back to the checkpoint", who + " back alone.", alone(Control::Respawn)});
  page.items.push_back({"Restart section",
                        "Both go back, and what is unsolved here is reset." + consent,
                        by_all(Control::RestartSection)});
  const bool may_trade = can_trade(*game.session().world(), state, runner);
  page.items.push_back({"Trade roles",
                        may_trade ? "Potions for shots." + consent : "Only at a checkpoint.",
                        may_trade ? by_all(Control::TradeRoles) : nullptr});
}

void add_company(Flow& flow, Seat seat, ui::MenuPage& page) {
  const Game& game = flow.game();
  const Mode mode = flow.plan().mode;
  const Presence partner = game.session().current().runners[other(seat)].presence;
  const bool is_alone = game.companion() || partner == Presence::Empty;
  if (flow.plan().is_online()) {
    if (!is_alone) page.items.push_back({"Chat", "", [&flow] { open_chat(flow); }});
    if (is_alone) page.items.push_back({"Show the invite", "", [&flow] { open_invitation(flow); }});
    if (game.online()->copy_question() != nullptr) {
      page.items.push_back(
          {"Choose a save", "Yours and this room's differ.", [&flow] { open_copies(flow); }});
    }
  }
  const bool may_hand_over = !flow.plan().is_trial();
  if (mode == Mode::Host && is_alone && may_hand_over) {
    page.items.push_back({"Play on alone", "Stop hosting, and go on from here with a companion.",
                          [&flow] { flow.hand_over(Mode::Solo); }});
  } else if (mode == Mode::Solo && may_hand_over) {
    page.items.push_back({"Invite a friend",
                          "Host this game, so that a friend can take the other runner.",
                          [&flow] { flow.hand_over(Mode::Host); }});
  } else if (mode == Mode::Local && flow.controls().has_pads()) {
    page.items.push_back({"Swap pads", "Each pad goes to the other runner.", [&flow] {
                            flow.controls().exchange_pads();
                            flow.menu().close();
                          }});
  }
}

}  // namespace

void open_pause(Flow& flow, std::size_t player) {
  flow.menu().push([&flow, player] {
    const bool online = flow.plan().is_online();
    const ui::MenuAction resume = [&flow] { flow.menu().close(); };
    ui::MenuPage page{.name = "pause",
                      .title = online ? "Menu" : "Paused",
                      .note = online ? "The game goes on. You keep your grip." : "",
                      .items = {{"Resume", "", resume}},
                      .back = resume};
    const std::string trouble = flow.hud_facts().save_trouble;
    if (!trouble.empty()) page.problem = "Progress is not being saved: " + trouble;
    if (flow.plan().is_trial()) page.items.push_back(try_again_item(flow));
    page.items.push_back({"Map", "The streets that you have walked, your times and your lanterns.",
                          [&flow] { open_map(flow); }});
    if (const auto seat = flow.game().seat_of(player)) {
      add_commands(flow, player, *seat, page);
      add_company(flow, *seat, page);
      page.items.push_back({"Moves", "", [&flow, player] { open_moves(flow, player); }});
    }
    page.items.push_back({"Settings", "", [&flow] { open_settings(flow); }});
    page.items.push_back({"Leave", "Back to the title.", [&flow] { flow.show_title(); }});
    page.items.push_back({"Quit", "", [&flow] { flow.quit(); }});
    return page;
  });
}

void open_chat(Flow& flow) {
  struct Draft {
    std::string line;
    std::string problem;
  };
  const auto draft = std::make_shared<Draft>();
  const auto say = [&flow, draft](const std::string& line) {
    const Result<> said = line.empty() ? Result<>{} : flow.say(line);
    if (said) return flow.menu().close();
    draft->problem = sentence(said.error().message);
  };
  flow.menu().push([&flow, draft, say] {
    ui::MenuPage page{.name = "chat",
                      .title = "Chat",
                      .problem = draft->problem,
                      .items = {{.label = "Say",
                                 .action = [draft, say] { say(draft->line); },
                                 .field = ui::Field{&draft->line, kMaxChatBytes}}},
                      .back = [&flow] { flow.menu().pop(); },
                      .is_aside = true};
    for (std::size_t index = 0; index < kPhrases.size(); ++index) {
      if (index % kPhrasesInRow == 0) page.items.emplace_back();
      const char* phrase = kPhrases[index];
      page.items.back().cells.push_back({phrase, [say, phrase] { say(phrase); }});
    }
    return page;
  });
}

void open_moves(Flow& flow, std::size_t player) {
  flow.menu().push([&flow, player] {
    const input::Labels labels = flow.controls().labels(player);
    const auto absent = flow.game().companion() ? input::Company::Together : input::Company::Alone;
    ui::MenuPage page{.name = "moves", .title = "Moves"};
    for (const Move& move : all_moves()) {
      if (move.company == absent) continue;
      ui::MenuItem item{move.words, move.detail};
      for (const Control control : move.controls) item.keys.push_back(labels[control]);
      page.items.push_back(item);
    }
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace handfast::app::pages
