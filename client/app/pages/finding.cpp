#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "client/app/profile/catalogue.hpp"
#include "common/net/invite.hpp"
#include "common/net/lan.hpp"
#include "common/os/clock.hpp"

namespace handfast::app::pages {
namespace {

using Sighting = Sightings::Sighting;

struct JoinForm {
  std::string typed;
  std::string problem;
  std::optional<LanSearch> search;
  std::vector<Invite> held;  // from earlier games, the latest first

  [[nodiscard]] ui::Field field() {
    return {&typed, kMostPastedBytes, false, "handfast-1…, or a server's address"};
  }

  [[nodiscard]] std::vector<Sighting> games() const {
    return search ? search->games() : std::vector<Sighting>{};
  }
};

// With the addresses that its server has now, if that is in sight: a LAN may hand out new ones.
Invite freshened(Invite invite, const JoinForm& form) {
  for (const Sighting& seen : form.games()) {
    if (seen.game.fingerprint != invite.fingerprint) continue;
    for (const HostAndPort& here : seen.addresses()) {
      std::erase_if(invite.addresses,
                    [&](const HostAndPort& old) { return to_string(old) == to_string(here); });
      invite.addresses.insert(invite.addresses.begin(), here);
    }
    invite.addresses.resize(std::min(invite.addresses.size(), kMostInviteAddresses));
  }
  return invite;
}

void join(Flow& flow, JoinForm& form, const Result<std::string>& address) {
  form.problem = address ? "" : sentence(address.error().message);
  if (!address) return;
  Options plan = flow.draft();
  plan.mode = Mode::Join;
  plan.address = *address;
  plan.browses = plan.room == kDefaultRoom;
  flow.play(plan);
}

Result<std::string> typed_address(const JoinForm& form) {
  if (form.typed.empty()) return fail("paste an invite or type an address first");
  return read_invite_or_address(form.typed).and_then([&](const Invite& invite) {
    return looks_like_invite(form.typed) ? write_invite(freshened(invite, form)) : form.typed;
  });
}

// Nothing for a private game to which the player has no invite.
std::optional<Invite> way_into(const Sighting& seen, const JoinForm& form) {
  if (!seen.game.needs_invite) return Invite{seen.addresses(), "", {}, seen.game.fingerprint};
  const auto fits = [&](const Invite& invite) {
    return invite.secret && invite.fingerprint == seen.game.fingerprint;
  };
  if (const auto typed = read_invite(form.typed); typed && fits(*typed))
    return freshened(*typed, form);
  const auto held = std::ranges::find_if(form.held, fits);
  return held == form.held.end() ? std::nullopt : std::optional{freshened(*held, form)};
}

ui::MenuItem lan_item(Flow& flow, const std::shared_ptr<JoinForm>& form, const Sighting& seen) {
  const LanGame& game = seen.game;
  ui::MenuItem item{.label = "Nearby: " + game.name + " · " + in_words(game.world),
                    .detail = "On your network, at " + to_string(seen.addresses().front()) + ".",
                    .value = std::to_string(game.players) + " of " + std::to_string(game.seats)};
  if (game.protocol != kProtocolVersion) {
    item.value = "Another version";
    return item;
  }
  if (game.needs_invite) item.value = "By invite · " + item.value;
  if (game.needs_password) item.value = "Password · " + item.value;
  item.action = [&flow, form, seen] {
    const std::optional<Invite> invite = way_into(seen, *form);
    join(
        flow, *form,
        invite ? write_invite(*invite) : fail("that game is private: ask its host for the invite"));
  };
  return item;
}

std::shared_ptr<JoinForm> new_form(Flow& flow) {
  auto form = std::make_shared<JoinForm>(JoinForm{flow.draft().address});
  // A name is not looked up here, since that could hold up the window.
  const std::optional<IpAddress> own = parse_ip_address(flow.draft().bind);
  if (own && flow.profile().settings().lan) form->search.emplace(*own);
  for (const RecentGame& game : flow.profile().recent_games()) {
    if (auto invite = read_invite(game.address)) form->held.push_back(std::move(*invite));
  }
  return form;
}

}  // namespace

void open_join(Flow& flow) {
  const std::shared_ptr<JoinForm> form = new_form(flow);
  const auto connect = [&flow, form] {
    flow.draft().address = form->typed;
    join(flow, *form, typed_address(*form));
  };
  // Anything else that was copied is only shown, and not sent to a name server.
  const auto paste = [form, connect] {
    form->field().paste();
    if (looks_like_invite(form->typed)) return connect();
    form->problem = "The clipboard holds no invite.";
  };
  flow.menu().push([&flow, form, connect, paste] {
    if (form->search) form->search->advance(os::now());
    ui::MenuPage page{.name = "join",
                      .title = "Join",
                      .note = "Paste your friend's invite, or type a server's address.",
                      .problem = form->problem,
                      .items = {{.label = "Invite", .action = connect, .field = form->field()},
                                {"Paste and join", "Takes the invite from the clipboard.", paste},
                                {.label = "Connect", .action = connect}}};
    const std::vector<Sighting> games = form->games();
    for (const Sighting& seen : games) page.items.push_back(lan_item(flow, form, seen));
    if (form->search && games.empty()) {
      page.items.push_back(
          {"Looking for games on your network…", "They appear here by themselves."});
    }
    page.items.push_back(role_item(flow));
    page.items.push_back(name_item(flow));
    page.items.push_back(back_item(flow));
    return page;
  });
}

}  // namespace handfast::app::pages
