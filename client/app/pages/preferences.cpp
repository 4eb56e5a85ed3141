#include <string>
#include <utility>
#include <vector>

#include "client/app/pages/items.hpp"
#include "client/app/pages/pages.hpp"
#include "common/net/chat.hpp"

namespace handfast::app::pages {
namespace {

std::string key_note(const Settings& settings, input::Control control) {
  const auto& keys = settings.bindings.of({input::Scheme::LeftKeys, control});
  return keys.empty() ? "" : " Its key is " + input::label_of(keys.front()) + ".";
}

using Items = std::vector<ui::MenuItem>;

Items sound_items(Settings& settings) {
  return {percent_item("Volume", "Of everything.", settings.master_volume),
          percent_item("Music", "", settings.music_volume),
          percent_item("Effects", "", settings.effects_volume)};
}

Items picture_items(Settings& settings) {
  std::optional<render::Quality>& quality = settings.quality;
  return {switch_item("Full screen",
                      "Alt+Enter does the same." + key_note(settings, input::Control::FullScreen),
                      settings.full_screen),
          switch_item("Vsync", "Waits for the display, so that only a late frame can tear.",
                      settings.vsync),
          choice_item("Quality", "Automatic is high, unless the picture is drawn in software.",
                      {"Automatic", "Low", "High"},
                      quality ? 1 + static_cast<std::size_t>(*quality) : 0,
                      [&quality](std::size_t chosen) {
                        quality.reset();
                        if (chosen > 0) quality = static_cast<render::Quality>(chosen - 1);
                      }),
          switch_item(
              "Show the controls",
              "Along the bottom of the picture." + key_note(settings, input::Control::ShowControls),
              settings.shows_controls)};
}

Items assist_items(Settings& settings) {
  std::vector<std::string> speeds;
  for (const int speed : game_speeds()) speeds.push_back(std::to_string(speed) + "%");
  return {
      choice_item("Game speed", "Shared: online, the game runs at the slower of your two choices.",
                  speeds, settings.preferences().assists.slowdown,
                  [&settings](std::size_t chosen) { settings.game_speed = game_speeds()[chosen]; }),
      switch_item("Toggled grip", "One press holds out your hand, and the next lets go.",
                  settings.toggled_grip),
      switch_item("Automatic catch", "In the air, you take an offered hand without pressing.",
                  settings.automatic_catch),
      switch_item("No damage", "Nothing wounds you. A fall still sends you back.",
                  settings.no_damage),
      switch_item("Cut at turns", "The camera cuts to the new street, and does not sweep round.",
                  settings.camera_cut),
      switch_item("No shake", "Blows and falls leave the picture still.", settings.no_shake),
      switch_item("Larger text", "In the menus and in the game.", settings.larger_text)};
}

void open_network(Flow& flow) {
  flow.menu().push([&flow]() -> ui::MenuPage {
    return {.name = "network",
            .title = "Network",
            .items = {upnp_item(flow), public_address_item(flow),
                      switch_item("Games on the LAN",
                                  "Lists yours for others on your network, and theirs under Join.",
                                  flow.profile().settings().lan),
                      back_item(flow)}};
  });
}

ui::MenuItem section(Flow& flow, const char* name, const char* title, const char* detail,
                     Items (*items_of)(Settings&)) {
  const ui::PageSource source = [&flow, name, title, items_of] {
    ui::MenuPage page{.name = name, .title = title, .items = items_of(flow.profile().settings())};
    page.items.push_back(back_item(flow));
    return page;
  };
  return {title, detail, [&flow, source] { flow.menu().push(source); }};
}

}  // namespace

void open_settings(Flow& flow) {
  flow.menu().push([&flow] {
    Profile& profile = flow.profile();
    ui::MenuPage page{
        .name = "settings",
        .title = "Settings",
        .problem = profile.settings_problem(),
        .items = {
            section(flow, "sound", "Sound", "Volumes.", sound_items),
            section(flow, "picture", "Picture", "Full screen, vsync and quality.", picture_items),
            {"Controls", "Keys, mouse, pads and rumble.", [&flow] { open_controls(flow); }},
            section(flow, "assists", "Assists", "Make it slower, kinder, or easier to read.",
                    assist_items),
            {"Network", "How friends reach a game that you host.", [&flow] { open_network(flow); }},
            name_item(flow),
            switch_item("Record games", "Keeps a replay of each game, to find under Watch.",
                        profile.settings().record_games)}};
    if (profile.has_broken_settings()) {
      page.items.push_back({"Start a new settings file",
                            "The broken one is kept, under another name.",
                            [&profile] { profile.start_settings_afresh(); }});
    }
    page.items.push_back(back_item(flow));
    return page;
  });
}

void open_name(Flow& flow) {
  std::string& name = flow.profile().settings().name;
  const auto accept = [&flow, &name](const std::string& typed) {
    return normal_player_name(typed).map([&](std::string normal) {
      name = std::move(normal);
      flow.menu().pop();
    });
  };
  ask(flow, {.name = "name",
             .title = "Your name",
             .note = "Your partner sees it in the game, and in their list of games.",
             .label = "Name",
             .answer = name,
             .field = {.max_bytes = kMaxPlayerNameBytes},
             .accept = accept});
}

}  // namespace handfast::app::pages
