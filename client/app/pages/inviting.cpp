#include <SDL_clipboard.h>
#include <SDL_error.h>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "common/base/text.hpp"
#include "common/net/invite_addresses.hpp"

namespace handfast::app::pages {
namespace {

constexpr std::size_t kMaxAddressesBytes = 300;

struct Copying {
  std::string copied;
  std::string problem;
};

ui::MenuItem copy_item(const std::string& invite, const std::shared_ptr<Copying>& state) {
  const auto copy = [invite, state] {
    const bool is_done = SDL_SetClipboardText(invite.c_str()) == 0;
    state->copied = is_done ? invite : "";
    state->problem = is_done ? "" : sentence(std::string{"cannot copy: "} + SDL_GetError());
  };
  ui::MenuItem item{.label = "Copy the invite",
                    .detail = "Whoever has it can join, so send it only to your friend.",
                    .shortcut = SDLK_c};
  if (!invite.empty()) item.action = copy;
  if (!state->copied.empty())
    item.value = state->copied == invite ? "Copied" : "Changed: copy again";
  return item;
}

void ask_for_public_address(Flow& flow) {
  const auto accept = [&flow](const std::string& typed) -> Result<> {
    const auto addresses = parse_public_addresses(typed);
    if (!trimmed(typed).empty() && !addresses) return fail(addresses.error());
    flow.profile().settings().public_address = trimmed(typed);
    flow.draft().public_addresses.clear();
    flow.menu().pop();
    return {};
  };
  ask(flow,
      {.name = "public-address",
       .title = "Public address",
       .note = "Your router's address, or a host name that follows it. Invites then hold only "
               "this. Put commas between several, or leave it empty.",
       .label = "Address",
       .answer = flow.profile().settings().public_address,
       .field = {.max_bytes = kMaxAddressesBytes, .example = "home.example.org"},
       .accept = accept});
}

}  // namespace

ui::MenuItem upnp_item(Flow& flow) {
  return choice_item("Open the port (UPnP)",
                     "Asks your router to let the internet reach this game, while you host it.",
                     {"Off", "On"}, flow.publicity().opens_port ? 1 : 0,
                     [&flow](std::size_t chosen) {
                       flow.profile().settings().upnp = chosen == 1;
                       flow.draft().upnp = false;
                     });
}

ui::MenuItem public_address_item(Flow& flow) {
  const std::vector<HostAndPort> given = flow.publicity().public_addresses;
  return {.label = "Public address",
          .detail = "For a port that you have forwarded yourself.",
          .action = [&flow] { ask_for_public_address(flow); },
          .value = given.empty() ? "None" : given[0].host + (given.size() > 1 ? ", …" : "")};
}

void open_invitation(Flow& flow) {
  flow.menu().push([&flow, copying = std::make_shared<Copying>()] {
    const Signpost& signpost = flow.signpost();
    const Forwarding::Phase port = signpost.forwarding().phase;
    const bool is_trouble = port == Forwarding::Phase::Failed || port == Forwarding::Phase::Useless;
    ui::MenuPage page{
        .name = "invitation",
        .title = "Invite a friend",
        .note = "They paste this under Join. " + (is_trouble ? "" : signpost.advice()),
        .problem = is_trouble ? signpost.advice() : "",
        .items = {copy_item(signpost.invite(), copying),
                  {"Play on", "Your friend takes the other runner as soon as they join.",
                   [&flow] { flow.menu().close(); }}},
        .back = [&flow] { flow.menu().pop(); },
        .code = signpost.invite()};
    if (!copying->problem.empty()) page.problem = copying->problem;
    if (flow.plan().mode == Mode::Host) {
      page.items.push_back(upnp_item(flow));
      page.items.push_back(public_address_item(flow));
    }
    return page;
  });
}

}  // namespace handfast::app::pages
