#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// A real Handfast server and its players, for tests. testkit.md is the manual.
//
// Later versions only add to this header, and add members only at the ends of its structs. Lengths
// are in tiles, with y downwards. Seats are 1 and 2.

namespace handfast::testkit {

// Every call throws this when it cannot do what was asked, or has waited in vain.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Of the game's time, in which there are 60 ticks a second.
using Seconds = std::chrono::duration<double>;
constexpr Seconds kTimeout{10};

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

// An object, as it would be drawn and typed in Tiled.
struct Prop {
  std::string kind{};  // its class, such as "door"
  std::string name{};
  Point at{};    // the top left corner; without a size, the foot
  Point size{};  // for a class that is drawn as a rectangle
  std::map<std::string, std::string> properties{};
  std::vector<Point> points{};  // for one that is drawn as a line; a loop ends as it began
};

// Either a picture, or files.
struct Level {
  // One character a tile:
  //   # stone    g grass    s sand    i ice    R rough wall    O circle    ^ thorns
  //   / \ slopes    = thin floor    C crate    1 2 runners    . nothing
  std::vector<std::string> picture{};
  std::vector<Prop> props{};
  std::filesystem::path files{};  // a world's folder, or a lone map
  int seam = 0;  // the column at which a picture's second street, `level_2`, begins
};

// Between one player and the server.
struct Link {
  double round_trip_ms = 0;
  double jitter_ms = 0;
  double loss_percent = 0;
};

struct Options {
  // A handfast-server to run as a child. Without one, the server runs in this process, on a fake
  // network and clock.
  std::filesystem::path server{};
  std::string checkpoint{};  // an open one; otherwise the world's start
  std::uint64_t seed = 1;    // of the fake network and of wandering
  std::string name = "game";
  // Where a failure's folder is left. Otherwise in $HANDFAST_REPLAYS, or the temporary folder.
  std::filesystem::path replays{};
  // A child's time is not real, and passes only in a call that waits.
  bool is_stepped = false;
  // The server has a data folder, so saves, held seats and its identity outlast a restart.
  bool is_saved = false;
  // The server's limits. 0 leaves one as it usually is.
  int max_rooms = 0;
  int max_per_address = 0;
};

// What a player asks of the server.
struct Visit {
  std::string room = "main";
  int seat = 0;              // otherwise the first that is free
  std::string role{};        // without a seat: this role's, if it is free
  std::string checkpoint{};  // this and the next count only in the join that opens the room
  bool is_unsaved = false;
  std::string name{};
  // Their game's data folder, with which they are the same player next time. It must outlast them.
  std::filesystem::path home{};
  bool accepts_new_identity = false;  // of a server that `home` remembers differently
  bool is_fleeting = false;           // a restart of the server frees the seat, as it does a bot's
  bool is_light = false;              // they predict nothing, and are shown the last snapshot
  Seconds patience{600};              // for which they try to get a lost connection back
};

// As a player's game sees it. The counts begin again when they come back.
struct Connection {
  std::string phase;        // "connecting", "loading", "playing", "reconnecting" or "failed"
  std::string failure;      // the cause of the last two, as the player would read it
  std::string fault;        // the kind of a failure, such as "refused"
  Link link;                // as measured
  double margin_ticks = 0;  // by which inputs reach the server early
  std::uint64_t snapshots = 0;
  std::uint64_t desyncs = 0;
  std::uint64_t reconnects = 0;
  std::uint64_t malformed = 0;  // packets
  std::uint64_t blobs_downloaded = 0;
  std::uint64_t bytes_down = 0;  // of play, in whole IP packets
  std::uint64_t bytes_up = 0;
  std::string save_trouble;  // why the room is not being saved, or empty
};

// The counts are since the server last started.
struct ServerReport {
  std::string identity;  // its fingerprint
  std::string world;     // as State::world()
  std::uint64_t rooms = 0;
  std::uint64_t playing_rooms = 0;  // which tick, since a player is connected
  std::uint64_t room_ticks = 0;
  std::uint64_t refusals = 0;
  std::uint64_t malformed = 0;  // packets
};

// Of chat.
struct Line {
  int seat = 0;  // 0 for a notice from the server
  std::string text;

  bool operator==(const Line&) const = default;
};

// They combine with |.
using Keys = unsigned;
constexpr Keys kNothing = 0;
constexpr Keys kLeft = 1U << 0U;
constexpr Keys kRight = 1U << 1U;
constexpr Keys kUp = 1U << 2U;
constexpr Keys kDown = 1U << 3U;
constexpr Keys kJump = 1U << 4U;
constexpr Keys kHand = 1U << 5U;
constexpr Keys kThrow = 1U << 6U;
constexpr Keys kUse = 1U << 7U;
constexpr Keys kTool = 1U << 8U;

struct Runner {
  std::string role;      // "alchemist" or "striker"
  std::string presence;  // "here", "away" or "empty"
  std::string street;
  Point position;  // of the feet
  Point velocity;  // in tiles a second
  bool is_standing = false;
  std::string standing_on;  // an object's name, or empty
  int wounds = 0;
  std::string checkpoint;   // the last that they reached
  int jump_presses = 0;     // that the room has had, modulo 8
  std::uint64_t input = 0;  // all that the room has of their controls, to compare with another
};

struct Object {
  std::string street;
  Point position;      // of the foot
  bool is_on = false;  // a switch is on, a door open, a flag raised or an enemy beaten
  bool is_broken = false;
  std::uint32_t changes = 0;  // to those two, since its street woke
};

struct Event {
  std::string kind;  // such as "threw"
  std::uint32_t tick = 0;
  int seat = 0;        // of the runner whose event it is, or 0
  std::string object;  // whose event it is, or empty
  std::string street;
  Point position;
};

// The room at one tick. It stays as it is while the game goes on.
class State {
 public:
  struct Data;
  explicit State(std::shared_ptr<const Data> data);

  [[nodiscard]] std::uint32_t tick() const;
  [[nodiscard]] Runner runner(int seat) const;
  [[nodiscard]] Object object(std::string_view name) const;
  // How often the runners have had an event of theirs, such as "threw".
  [[nodiscard]] std::uint32_t count(std::string_view kind) const;
  // As a route's goal is written, such as "hands joined, both past gate".
  [[nodiscard]] bool holds(std::string_view conditions) const;
  // Of everything but the tick. It may differ between versions.
  [[nodiscard]] std::uint64_t hash() const;
  // "none", "reaching", "joined", "hanging", "hauling" or "carrying".
  [[nodiscard]] std::string grip() const;
  [[nodiscard]] bool has(std::string_view object) const;
  [[nodiscard]] std::vector<std::string> streets() const;
  // A hash of the level, which any edit changes.
  [[nodiscard]] std::string world() const;

 private:
  std::shared_ptr<const Data> data_;
};

// The game's own client, with prediction, in one seat. It is valid for as long as its Game.
class Player {
 public:
  struct Data;
  explicit Player(Data& data) : data_{&data} {}

  [[nodiscard]] int seat() const;

  // Raw inputs. They take over from a bot, and take effect as time passes.
  void hold(Keys keys);  // in place of all that was held
  void tap(Keys buttons);
  void tilt(Point stick);  // each axis from -1 to 1
  void aim(Point from_hand);
  void command(std::string_view name);  // such as "respawn"
  void set_speed(int percent);          // the assist: 100, 80, 67 or 50

  // Bots. Steps are a route's, such as "run to lever, use".
  void follow(std::string_view steps);
  void wander();
  [[nodiscard]] bool is_done() const;

  void say(std::string_view text);
  [[nodiscard]] std::vector<Line> heard() const;  // all so far, their own included
  [[nodiscard]] std::string name_of(int seat) const;

  void set_link(const Link& link);
  void set_links(const Link& up, const Link& down);
  // What is sent to the old one is lost.
  void change_address();
  // Their game runs no frames.
  void freeze(bool is_frozen = true);
  void leave();
  // Leaves without a word, so that the seat is held.
  void crash();
  [[nodiscard]] Connection connection() const;

  // What this player's screen would show, and how often that has had to be put right.
  [[nodiscard]] State shown() const;
  [[nodiscard]] std::uint64_t corrections() const;
  // The last snapshot that they have had.
  [[nodiscard]] State confirmed() const;

 private:
  friend class Game;

  Data* data_;
};

// A server of its own, and the room `main` on it. Use it from the thread that made it.
class Game {
 public:
  struct Data;

  explicit Game(const Level& level, const Options& options = {});
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  // Keeps the replay if an exception is on its way out.
  virtual ~Game();

  // Takes the first free seat, and waits until it is playing. The first join opens the room.
  Player join(const Link& link = {});
  // Both wait until the player is playing or has failed, which then ends no wait. The runners stand
  // where the server puts them.
  Player arrive(const Visit& visit = {}, const Link& link = {});
  // Starts their game again on the same machine. If it is running, they leave first.
  void come_back(Player player, const Visit& visit = {});
  // Bots play a route to its goals, in the seats that are taken and in new ones for the rest.
  void play_route(const std::filesystem::path& file, Seconds timeout = Seconds{300});

  // These three take no time. A place is on the street where the runner or object now is, unless
  // another is named.
  void place_runner(int seat, Point feet, std::string_view street = {});
  void place_object(std::string_view name, Point foot, std::string_view street = {});
  void set_flag(std::string_view name, bool is_on = true);  // or a lever
  // Both hold Hand from now on, and it waits until they are linked.
  void join_hands(Seconds timeout = kTimeout);

  void step(int ticks = 1);
  void run_for(Seconds time);
  // The first event of this kind from now on.
  Event wait_for(std::string_view kind, Seconds timeout = kTimeout);
  void wait_until(std::string_view conditions, Seconds timeout = kTimeout);
  void wait_until(const std::function<bool()>& condition, Seconds timeout = kTimeout);

  // The server's word.
  [[nodiscard]] State state() const;
  // All so far, or those of one kind.
  [[nodiscard]] std::vector<Event> events(std::string_view kind = {}) const;

  // Carries the rooms into an edited level. The players fetch it as time passes.
  void reload(const Level& level);
  // As SIGTERM and SIGKILL. It starts again at the same address, with the latest level.
  void stop_server();
  void kill_server();
  void start_server();
  [[nodiscard]] ServerReport server() const;
  // With Options::is_saved: the server's data folder, and what the room would resume from.
  [[nodiscard]] std::filesystem::path data_folder() const;
  [[nodiscard]] State saved() const;
  // Since this game was made.
  [[nodiscard]] Seconds time() const;

  // Of a child, as HOST:PORT, for other programs to join.
  [[nodiscard]] std::string address() const;
  // Where the replay will be once this game has been destroyed.
  std::filesystem::path keep_replay();

 private:
  std::unique_ptr<Data> data_;
};

// find_package(handfast) defines this as the folder that it was installed in.
#ifdef HANDFAST_PREFIX
inline std::filesystem::path installed_server() { return HANDFAST_PREFIX "/bin/handfast-server"; }

inline std::filesystem::path installed_world(std::string_view name) {
  return std::filesystem::path{HANDFAST_PREFIX "/share/handfast/worlds"} / name;
}
#endif

}  // namespace handfast::testkit
