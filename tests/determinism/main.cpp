// Wanders from every checkpoint of a packed world, and prints a hash of each run. It needs only
// math, level, sim and the wanderer, so that any compiler can build it for any processor.

#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>

#include "client/bot/pilot.hpp"
#include "common/base/random.hpp"
#include "common/level/pack.hpp"
#include "common/sim/facts.hpp"
#include "common/sim/step.hpp"

namespace handfast {
namespace {

namespace fs = std::filesystem;

constexpr Ticks kRunTicks = 3 * 60 * kTicksPerSecond;

Bytes read_bytes(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

Result<World> read_pack_folder(const fs::path& folder) {
  Pack pack{.manifest = read_bytes(folder / "world.manifest")};
  std::error_code problem;
  for (const auto& entry : fs::directory_iterator{folder, problem}) {
    if (entry.path().extension() != ".blob") continue;
    const Bytes blob = read_bytes(entry.path());
    pack.blobs.emplace(hash_blob(blob), blob);
  }
  if (problem) return fail(problem.message());
  return read_pack(pack);
}

// The order matters, and a difference that later dies away still shows.
void fold(std::uint64_t& hash, std::uint64_t value) { hash = scramble(hash + 1) ^ value; }

void fold(std::uint64_t& hash, const Event& event) {
  const Vec2 at = event.place.position;
  for (const std::int64_t value :
       std::array<std::int64_t, 6>{event.entity, static_cast<std::int64_t>(event.kind),
                                   event.counter, event.place.street, at.x.raw, at.y.raw}) {
    fold(hash, static_cast<std::uint64_t>(value));
  }
}

std::uint64_t wander_from(const World& world, const Object& checkpoint) {
  std::uint64_t seed = 0;
  for (const char letter : checkpoint.name) fold(seed, static_cast<unsigned char>(letter));
  const std::array pilots{make_wanderer(seed), make_wanderer(seed + 1)};

  State state = initial_state(world, checkpoint.id);
  TickInputs inputs;
  Events events;
  std::uint64_t hash = 0;
  while (state.tick <= kRunTicks) {
    for (Seat seat = 0; seat < kSeats; ++seat) {
      inputs.seats[seat] = next_input(inputs.seats[seat], pilots[seat]->decide(world, state, seat));
    }
    events.clear();
    step(world, state, inputs, events);
    fold(hash, hash_of(state));
    for (const Event& event : events) fold(hash, event);
  }
  return hash;
}

}  // namespace
}  // namespace handfast

int main(int argc, char** argv) {
  using namespace handfast;
  if (argc != 2) {
    std::cerr << "usage: wander-hashes PACK_FOLDER\n";
    return 2;
  }
  const auto world = read_pack_folder(argv[1]);
  if (!world) {
    std::cerr << "wander-hashes: " << argv[1] << ": " << world.error().message << '\n';
    return 1;
  }
  for (const Street& street : world->streets()) {
    for (const Object& object : street.objects) {
      if (object.kind != ObjectClass::Checkpoint) continue;
      std::cout << std::hex << std::setw(16) << std::setfill('0') << wander_from(*world, object)
                << ' ' << object.name << '\n';
    }
  }
  return 0;
}
