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

  // Bots. Steps are a route's, such as "run to lever, use".
  void follow(std::string_view steps);
  void wander();
  [[nodiscard]] bool is_done() const;

  void set_link(const Link& link);
  void leave();

  // What this player's screen would show, and how often that has had to be put right.
  [[nodiscard]] State shown() const;
  [[nodiscard]] std::uint64_t corrections() const;

 private:
  Data* data_;
};

// One room on a server of its own. Use it from the thread that made it.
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
