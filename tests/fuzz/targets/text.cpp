// The other files that we read. The first line names the kind, and the rest is the file.

#include <algorithm>
#include <array>

#include "client/app/profile/recent_games.hpp"
#include "client/app/profile/settings.hpp"
#include "client/app/trial/ghost_file.hpp"
#include "client/predict/client_store.hpp"
#include "common/authoring/edit/palette.hpp"
#include "common/authoring/edit/preview.hpp"
#include "common/authoring/edit/recovery.hpp"
#include "common/authoring/edit/script.hpp"
#include "common/toml/toml_text.hpp"
#include "server/daemon/config/settings.hpp"
#include "server/daemon/config/sources.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/theatre.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/kit/playthrough.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {
namespace {

namespace fs = std::filesystem;

// Nothing here saves it.
edit::Project small_project() {
  static const edit::Project project =
      must(edit::Project::open(test::source_path("tests/fuzz/small")));
  return project;
}

void check_changes(edit::Project& project) {
  for (const edit::Project::Unsaved& each : project.unsaved_work()) {
    if (each.map) must(edit::MapFile::parse(each.map->text(), each.file));
  }
  static_cast<void>(edit::Previewer{}.compile(project.snapshot()));
  project.undo();
  require(project.unsaved().empty(), "one undo takes it all back");
}

void edit_script(ByteView file) {
  edit::Project project = small_project();
  if (is_accepted(edit::run_script(project, text_of(file), "script"))) {
    return check_changes(project);
  }
  require(project.unsaved().empty(), "a script with a fault changes nothing");
}

void palette(ByteView file) {
  const fs::path path = put_file(fresh_folder() / "fuzzed.palette", file);
  const auto read = edit::load_palette(path);
  if (!is_accepted(read) || read->swatches.empty()) return;
  must(edit::save_palette(*read, path));
  require(must(edit::load_palette(path)).swatches.size() == read->swatches.size(),
          "a palette reads as it was written");
  edit::Project project = small_project();
  if (is_accepted(edit::paste(project, "lane", {}, read->swatches[0].clip, {2, 0}))) {
    check_changes(project);
  }
}

// What follows the hash.
void recovery(ByteView body) {
  const Bytes file = bytes_of("handfast-recovery 1\n" + hex_of(hash_blob(body)) + "\n") + body;
  edit::Project project = small_project();
  is_accepted(edit::recover(project, put_file(fresh_folder() / "fuzzed.unsaved", file)));
}

void settings(ByteView file) {
  const auto entries = read_toml(text_of(file));
  if (!is_accepted(entries)) return;
  std::vector<std::string> problems;
  const app::Settings chosen = app::settings_from(*entries, problems);
  const std::string written = write_toml(app::entries_of(chosen));
  require(app::settings_from(must(read_toml(written)), problems) == chosen, "settings read back");

  const std::vector<TomlEntry> changes{{"", "version", std::int64_t{1}},
                                       {"player", "name", std::string{"Zoë \"Z\""}},
                                       {"sound", "music", std::vector<std::string>{"a", "b"}}};
  const auto edited = edit_toml(std::string{text_of(file)}, changes);
  if (!is_accepted(edited)) return;
  const std::vector<TomlEntry> after = must(read_toml(*edited));
  require(after.size() >= entries->size(), "an edit loses no entry");
  for (const TomlEntry& change : changes) {
    const auto is_made = [&](const TomlEntry& entry) {
      return entry.table == change.table && entry.key == change.key && entry.value == change.value;
    };
    require(std::ranges::any_of(after, is_made), "an edit is made");
  }
}

void recent_games(ByteView file) {
  const app::RecentGames recent{put_file(fresh_folder() / "recent.toml", file)};
  const auto games = recent.list();
  if (!is_accepted(games)) return;
  for (const app::RecentGame& game : *games) {
    static_cast<void>(app::date_in_words(game.played_at, 1'800'000'000));
  }
  must(recent.note({.world = "city", .room = "den"}));
  must(recent.list());
}

// What the hash is of.
void ghost(ByteView body) {
  const auto read = app::decode_ghost(Bytes{} + body + hash_blob(body));
  if (!is_accepted(read)) return;
  require(must(app::decode_ghost(app::encode_ghost(*read))) == *read, "a ghost reads back");
  static_cast<void>(app::ghost_at(*read, *small_world(), 0));
  for (const app::Keyframe& frame : read->keyframes) {
    static_cast<void>(app::ghost_at(*read, *small_world(), frame.at + 1));
  }
}

// The parts after the first are variables, as NAME=VALUE. Nothing that it names is opened.
void configuration(ByteView input) {
  const std::vector<Bytes> parts = parts_of(input);
  const fs::path path = put_file(fresh_folder() / "server.toml", parts[0]);
  os::Variables variables{{"HANDFAST_SERVER_CONFIG", path}, {"HOME", "/home"}};
  for (const Bytes& part : std::span{parts}.subspan(1)) {
    const std::string line{text_of(part)};
    variables.emplace("HANDFAST_SERVER_" + line.substr(0, line.find('=')),
                      line.substr(line.find('=') + 1));
  }
  const ConfigSources sources{variables};
  static_cast<void>(sources.strays());
  auto config = sources.load();
  if (!is_accepted(config)) return;
  static_cast<void>(write_config(*config));
  is_accepted(normalise(config->server));
}

// The seats, the bans and the private rooms, each as a part.
void server_files(ByteView input) {
  const fs::path folder = fresh_folder();
  const std::vector<Bytes> parts = parts_of(input);
  const auto names = std::to_array({"server-seats", BanList::kFileName, RoomBook::kFileName});
  for (std::size_t at = 0; at < std::min(parts.size(), names.size()); ++at) {
    put_file(folder / names[at], parts[at]);
  }
  const FakeNetwork network{1};
  const auto server = Server::open(
      small_world(), {.bind = "127.0.0.1", .data_dir = folder, .opens_saves = false}, 0);
  if (!is_accepted(server)) return;
  (*server)->advance(2 * kMicrosPerSecond);
  static_cast<void>((*server)->list());
  must((*server)->shut_down());
}

void known_servers(ByteView file) {
  const fs::path folder = put_file(fresh_folder() / "known-servers", file).parent_path();
  auto store = ClientStore::open(folder);
  if (!is_accepted(store)) return;
  must(store->pin("example.org:1", Key{1}));
  require(must(ClientStore::open(folder)).pinned_identity("example.org:1") == Key{1},
          "a pin is kept");
}

constexpr auto kKinds = std::to_array<std::pair<std::string_view, void (*)(ByteView)>>({
    {"script\n", edit_script},
    {"palette\n", palette},
    {"recovery\n", recovery},
    {"settings\n", settings},
    {"recent\n", recent_games},
    {"ghost\n", ghost},
    {"configuration\n", configuration},
    {"server\n", server_files},
    {"known\n", known_servers},
});

void run(ByteView input) {
  for (const auto& [line, read] : kKinds) {
    if (text_of(input).starts_with(line)) read(input.subspan(line.size()));
  }
}

Bytes ghost_body() {
  const World& world = *small_world();
  Playthrough game{world, world.start(), Playthrough::wanderers(1)};
  app::Ghost run{.time = 8};
  for (Ticks at = 0; at < run.time; ++at, game.advance()) run.record(world, game.state(), at);
  Bytes file = app::encode_ghost(run);
  file.resize(file.size() - sizeof(BlobHash));
  return file;
}

std::vector<Bytes> seeds() {
  const auto file = [](const char* kind, const fs::path& path) {
    return bytes_of(kind) + bytes_in(test::source_path(path));
  };
  const std::string map =
      "<map orientation='orthogonal' width='8' height='1' tilewidth='32' "
      "tileheight='32'/>";
  const std::string key = to_hex(Key{1});
  const std::string mark{kPartMark};
  std::vector<Bytes> all{
      bytes_of("recovery\nlane.tmx " + hex_of({}) + " " + std::to_string(map.size()) + "\n" + map +
               "\"a b.tmx\" " + hex_of({1}) + " 0\n"),
      bytes_of("settings\n" + write_toml(app::entries_of({}))),
      bytes_of("settings\n# Mine\r\nplayer.name = 'é' # me\r\nsound = {music = 1.0}\r\n[x.y]\r\n"),
      bytes_of("recent\nversion = 1\n[1]\nmode = \"join\"\nworld = \"city\"\naddress = \"a.b\"\n"
               "room = \"den\"\nrole = \"Striker\"\nplayed_at = 1700000000\n"),
      bytes_of("ghost\n") + ghost_body(),
      bytes_of("configuration\n" + write_toml(must(read_toml(write_config({})))) + mark +
               "PORT=4000" + mark + "MORE_WORLDS=a,~/b" + mark + "UPNP=no"),
      bytes_of("server\nhandfast seats 1\nden\tmiddle\t1\t" + key + "\t500\tfriends\n" + mark +
               "handfast bans 1\n" + key.substr(0, 20) + "\t192.0.2.7\tAda\t-\n" + mark +
               "handfast rooms 1\nden\tsmall\t" + key + "\n"),
      bytes_of("known\nhandfast known-servers 1\nexample.org:27614\t" + key + "\n")};
  for (const fs::path& path : files_in(test::source_path("assets/palettes"))) {
    all.push_back(file("palette\n", path));
  }
  for (const Bytes& script : parts_of(bytes_in(test::source_path("tests/fuzz/scripts.txt")))) {
    const Bytes whole = bytes_of("handfast-edit 1\n") + script;
    edit::Project project = small_project();
    must(edit::run_script(project, text_of(whole), text_of(script).substr(0, 40)));
    all.push_back(bytes_of("script\n") + whole);
  }
  return all;
}

}  // namespace

const Target text_target{"text", run, seeds, true};

}  // namespace handfast::fuzz
