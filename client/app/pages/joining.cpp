#include <cstddef>
#include <string>
#include <utility>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"

namespace handfast::app::pages {

void open_connecting(Flow& flow) {
  flow.menu().push([&flow, directory = directory_page(flow)] {
    const OnlineSession* online = flow.game().online();
    if (online != nullptr && online->directory() != nullptr) return directory();
    const ui::MenuAction cancel = [&flow] { flow.cancel_connecting(); };
    ui::MenuPage page{.name = "connecting",
                      .title = "Connecting…",
                      .note = flow.plan().mode == Mode::Host
                                  ? "Starting the game."
                                  : "Calling " + server_in_words(flow.plan().address),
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

void open_password(Flow& flow, const GameFailure& failure) {
  constexpr std::size_t kMaxPasswordBytes = 256;
  const Options asked = flow.plan();
  if (!flow.menu().is_open()) flow.show_title();
  const auto accept = [&flow, asked](const std::string& typed) -> Result<> {
    if (typed.empty()) return fail("type the password first");
    Options plan = asked;
    plan.password = typed;
    flow.menu().pop();
    flow.play(plan);
    return {};
  };
  const bool was_wrong = failure.kind == FailureKind::WrongPassword;
  ask(flow, {.name = "password",
             .title = "Password",
             .note = server_in_words(asked.address) + " asks for one. It is not kept.",
             .label = "Password",
             .field = {.max_bytes = kMaxPasswordBytes, .is_hidden = true},
             .accept = accept,
             .problem = was_wrong ? sentence(failure.error.message) : ""});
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
