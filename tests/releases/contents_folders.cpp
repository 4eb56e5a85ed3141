// The data folders of a server and of a player, but for their saves.

#include <string>
#include <variant>
#include <vector>

#include "client/app/hosted_secret.hpp"
#include "client/app/profile/recent_games.hpp"
#include "client/app/profile/settings_file.hpp"
#include "client/app/trial/records.hpp"
#include "client/predict/client_store.hpp"
#include "common/net/invite.hpp"
#include "common/os/files.hpp"
#include "server/ban_list.hpp"
#include "server/room_book.hpp"
#include "server/stored_seats.hpp"
#include "tests/releases/contents.hpp"
#include "tests/releases/digest.hpp"
#include "tests/releases/samples.hpp"

namespace handfast::releases {
namespace {

void print_setting(const TomlEntry& entry) {
  const std::string key = "setting " + entry.table + '.' + entry.key;
  if (const auto* flag = std::get_if<bool>(&entry.value)) print(key, *flag);
  if (const auto* number = std::get_if<std::int64_t>(&entry.value)) print(key, *number);
  if (const auto* text = std::get_if<std::string>(&entry.value)) print(key, *text);
  if (const auto* names = std::get_if<std::vector<std::string>>(&entry.value)) {
    for (const std::string& name : *names) print(key, name);
  }
}

void print_ghost(const app::Ghost& ghost) {
  for (const std::string& street : ghost.streets) print("ghost on", street);
  Digest digest;
  for (const app::Keyframe& frame : ghost.keyframes) {
    digest.add(frame.at, frame.grip, frame.lead, frame.wind_up);
    for (const app::Posture& runner : frame.runners) {
      digest.add(runner.street, runner.position, runner.velocity, runner.motion, runner.kneel,
                 runner.on_ground, runner.faces_left, runner.offers_hand);
    }
  }
  print("ghost", ghost.time, "ticks", ghost.keyframes.size(), "keyframes", digest.value());
}

}  // namespace

void print_server(const std::filesystem::path& folder) {
  BanList bans;
  must(bans.read(folder));
  for (const Ban& ban : bans.all()) {
    print("ban", ban.key, dotted(ban.address.value_or(kAnyAddress)), ban.name, ban.reason);
  }

  const Invite invite = must(read_invite(must(os::read_text(folder / "invite.txt", 4096))));
  for (const HostAndPort& address : invite.addresses) print("invite to", to_string(address));
  print("invite", invite.room, to_hex(invite.secret.value()), invite.fingerprint);

  RoomBook book{Log{}};
  must(book.read(folder));
  const RoomBook::Page page = book.page_of(invite.room);
  print("room in", page.world, "opens for the invite",
        page.lock == lock_of(invite.room, *invite.secret));
  book.write(invite.room, {.world = page.world, .lock = page.lock, .is_saved = true});
  must(book.read_founders());
  print("rooms founded from one address", book.founded_by(0xC000020A));

  // Its age counts against each hold.
  const std::filesystem::path seats = folder / "server-seats";
  std::filesystem::last_write_time(seats, std::filesystem::file_time_type::clock::now());
  for (const StoredSeat& seat : must(SeatFile{seats, Log{}}.read())) {
    print("seat", seat.room, seat.checkpoint, seat.seat, to_hex(seat.token_digest),
          seat.takes_strangers);
  }
}

void print_player(const std::filesystem::path& folder) {
  const app::SettingsFile settings{folder / "settings.toml"};
  print("settings have", settings.problems().size(), "problems");
  for (const TomlEntry& entry : app::entries_of(settings.stored())) print_setting(entry);

  for (const app::RecentGame& game : must(app::RecentGames{folder / "games.toml"}.list())) {
    print("game", game.mode, game.world, game.source, game.address, game.room,
          game.role.value_or(Role::Alchemist), game.partner, game.place, game.played_at);
  }

  const app::Records records{folder, "city", [](const std::string& line) { print(line); }};
  print("has finished", records.has_finished());
  print_ghost(must(records.best_run(kSampleDistrict)).value());

  const ClientStore store = must(ClientStore::open(folder));
  const Key identity = store.pinned_identity(kSampleAddress).value();
  print("knows", to_hex(identity));
  print("seat token", to_hex(store.seat_token(identity)));
  print("signing seed", to_hex(store.signing_seed()));
  print("hosts with the secret", to_hex(must(app::hosted_secret(folder, "city", "midway"))));
}

}  // namespace handfast::releases
