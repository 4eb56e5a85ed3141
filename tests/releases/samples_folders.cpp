#include <string>

#include "client/app/hosted_secret.hpp"
#include "client/app/profile/recent_games.hpp"
#include "client/app/profile/settings_file.hpp"
#include "client/app/trial/records.hpp"
#include "client/bot/route.hpp"
#include "client/predict/client_store.hpp"
#include "common/net/handshake.hpp"
#include "common/net/invite.hpp"
#include "common/os/files.hpp"
#include "common/saves/saved_game.hpp"
#include "server/ban_list.hpp"
#include "server/room_book.hpp"
#include "server/stored_seats.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/releases/contents.hpp"
#include "tests/releases/samples.hpp"
#include "tests/support/paths.hpp"

namespace handfast::releases {
namespace {

void complain(const std::string& line) { throw std::runtime_error{line}; }

Playthrough campaign(const World& city) {
  const Route route =
      must(load_route(test::source_path("assets/worlds/city/routes/campaign.route")));
  return {city, city.start(), {make_route_pilot(route, 1), make_route_pilot(route, 1)}};
}

app::Settings changed_settings() {
  app::Settings settings{.name = "Zoë",
                         .record_games = true,
                         .master_volume = 90,
                         .music_volume = 40,
                         .effects_volume = 70,
                         .rumble = 30,
                         .full_screen = true,
                         .vsync = false,
                         .quality = render::Quality::Low,
                         .shows_controls = false,
                         .game_speed = 67,
                         .toggled_grip = true,
                         .automatic_catch = true,
                         .no_damage = true,
                         .camera_cut = true,
                         .no_shake = true,
                         .larger_text = true,
                         .upnp = true,
                         .lan = false,
                         .public_address = "games.example:4000"};
  std::vector<TomlEntry> entries = app::entries_of(settings);
  for (TomlEntry& entry : entries) {
    if (entry.table == "keys" && entry.key == "jump") {
      entry.value = std::vector<std::string>{"Z", "Mouse 4"};
    }
  }
  std::vector<std::string> problems;
  settings = app::settings_from(entries, problems);
  for (const std::string& problem : problems) complain(problem);
  return settings;
}

}  // namespace

void write_saves(const World& city, const std::filesystem::path& folder) {
  const auto store = must(SaveStore::open(folder, complain));
  Playthrough play = campaign(city);
  const auto save_as = [&](const char* room) {
    SavedGame game{store, {city.name(), room}, complain};
    must(game.wait());
    game.save(city, play.state());
  };
  while (play.state().tick < 10 * 60 * kTicksPerSecond) play.advance();
  save_as("midway");
  while (!play.is_done()) play.advance();
  save_as("finished");
  must(store->flush());
}

void write_server(const std::filesystem::path& folder) {
  BanList bans;
  must(bans.read(folder));
  must(bans.add({fingerprint(sample_key("banned")), 0xC0000209, "Rook", "shouting at night"}));

  const RoomSecret secret{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  RoomBook book{Log{}};
  must(book.read(folder));
  book.write("finished", {.world = "city", .lock = lock_of("finished", secret), .is_saved = true});
  book.note_founder("finished", 0xC000020A);
  book.flush();
  SeatFile{folder / "server-seats", Log{}}.write(
      {{"midway", "quay", 1, sample_key("token"), kSeatHold, true}});

  const Invite invite{{must(parse_host_and_port(kSampleAddress)), {"games.example", 4000}},
                      "finished",
                      secret,
                      fingerprint(ServerIdentity{sample_key("server")}.public_key())};
  must(os::write_text(folder / "invite.txt", must(write_invite(invite)) + '\n'));
}

void write_player(const World& city, const std::filesystem::path& folder) {
  must(app::SettingsFile{folder / "settings.toml"}.save(changed_settings()));

  const app::RecentGames games{folder / "games.toml"};
  must(games.note({app::Mode::Solo, "city", "city", "", "midway", {}, "", "quay", 1'790'000'000}));
  must(games.note({app::Mode::Join, "city", "", kSampleAddress, "finished", Role::Striker, "Moth",
                   "square", 1'790'000'600}));

  app::Ghost ghost;
  for (Playthrough play = campaign(city); ghost.time < 20 * kTicksPerSecond; play.advance()) {
    ghost.record(city, play.state(), ghost.time++);
  }
  const app::Records records{folder, city.name(), complain};
  records.note_finished();
  records.keep_if_best(kSampleDistrict, ghost);

  must(app::hosted_secret(folder, city.name(), "midway"));
  must(must(ClientStore::open(folder))
           .pin(kSampleAddress, ServerIdentity{sample_key("server")}.public_key()));
}

}  // namespace handfast::releases
