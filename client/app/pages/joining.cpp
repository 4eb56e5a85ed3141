#include <memory>
#include <string>
#include <utility>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "common/base/text.hpp"

namespace handfast::app::pages {
namespace {

constexpr std::size_t kMaxAddressBytes = 300;  // the longest host name and a port fit

struct JoinForm {
  std::string address;
  std::string room;
  std::string problem;
};

Result<Options> plan_to_join(Flow& flow, const JoinForm& form) {
  if (form.address.empty()) return fail("type an address first");
  const auto server = parse_host_and_port(form.address);
  if (!server) return fail(server.error());
  auto room = normal_room_name(trimmed(form.room).empty() ? kDefaultRoom : form.room);
  if (!room) return fail(room.error());

  flow.draft().address = form.address;
  Options plan = flow.draft();
  plan.mode = Mode::Join;
  plan.room = std::move(*room);
  return plan;
}

}  // namespace

void open_join(Flow& flow) {
  const Options& draft = flow.draft();
  const auto form = std::make_shared<JoinForm>(
      JoinForm{draft.address, draft.room == kDefaultRoom ? "" : draft.room});
  const auto connect = [&flow, form] {
    const auto plan = plan_to_join(flow, *form);
    form->problem = plan ? "" : sentence(plan.error().message);
    if (plan) flow.play(*plan);
  };
  flow.menu().push([&flow, form, connect]() -> ui::MenuPage {
    const std::string example = "192.168.1.20:" + std::to_string(kDefaultPort);
    return {.name = "join",
            .title = "Join",
            .note = "Type or paste the address that your friend's screen shows.",
            .problem = form->problem,
            .items = {{.label = "Address",
                       .action = connect,
                       .field = ui::Field{&form->address, kMaxAddressBytes, false, example}},
                      {.label = "Room",
                       .detail = "Only a server has more than one. A room that is new is made.",
                       .action = connect,
                       .field = ui::Field{&form->room, kMaxRoomNameBytes, true,
                                          std::string{kDefaultRoom}}},
                      role_item(flow),
                      name_item(flow),
                      {.label = "Connect", .action = connect},
                      back_item(flow)}};
  });
}

void open_connecting(Flow& flow) {
  flow.menu().push([&flow] {
    const ui::MenuAction cancel = [&flow] { flow.cancel_connecting(); };
    ui::MenuPage page{.name = "connecting",
                      .title = "Connecting…",
                      .note = flow.plan().mode == Mode::Host ? "Starting the game."
                                                             : "Calling " + flow.plan().address,
                      .items = {{"Cancel", "", cancel}},
                      .back = cancel,
                      .is_busy = true};
    const SessionStatus status = flow.game().session().status();
    if (status.phase == Phase::Loading) {
      page.name = "loading";
      page.title = "Fetching the world…";
      page.note = std::to_string(static_cast<int>(status.progress * 100)) + "%";
      page.progress = static_cast<float>(status.progress);
    }
    return page;
  });
}

void open_identity(Flow& flow, const std::string& warning) {
  const ui::MenuAction leave = [&flow] {
    flow.menu().pop();
    flow.give_up({{"the new identity was not accepted"},
                  "Ask the host whether the fingerprint on their screen is the new one."});
  };
  const ui::MenuAction trust = [&flow] {
    Options plan = flow.plan();
    plan.accept_identity = true;
    flow.menu().pop();
    flow.play(plan);
  };
  flow.menu().push([warning, leave, trust]() -> ui::MenuPage {
    // The safe choice comes first, so that a hasty Enter trusts nobody.
    return {.name = "identity",
            .title = "This server has changed",
            .note =
                "Its host may have reinstalled it, or someone may be posing as it. Ask them "
                "before you trust it.",
            .problem = sentence(warning),
            .items = {{"Leave", "", leave},
                      {.label = "Trust it (Y)",
                       .detail = "The new identity replaces the one that you knew.",
                       .action = trust,
                       .shortcut = SDLK_y}},
            .back = leave,
            .interrupts_play = true};
  });
}

void open_failure(Flow& flow, const GameFailure& failure, const std::optional<Options>& plan) {
  if (!flow.menu().is_open() && !flow.is_in_game()) flow.show_title();
  const auto trying = [&flow](const Options& again) {
    return [&flow, again] {
      flow.menu().pop();
      flow.play(again);
    };
  };
  ui::MenuPage page{.name = "failure",
                    .title = "That did not work",
                    .note = failure.advice,
                    .problem = sentence(failure.error.message),
                    .back = [&flow] { flow.menu().pop(); }};
  if (plan) page.items.push_back({"Try again", "", trying(*plan)});
  if (plan && plan->mode == Mode::Host && plan->port != 0) {
    Options elsewhere = *plan;
    elsewhere.port = 0;
    page.items.push_back({"Host on another port",
                          "For when another game or a server has the usual one.",
                          trying(elsewhere)});
  }
  page.items.push_back(back_item(flow));
  flow.menu().sound(ui::Cue::Refuse);
  flow.menu().push([page] { return page; });
}

}  // namespace handfast::app::pages
