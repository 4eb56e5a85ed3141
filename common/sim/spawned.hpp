#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/sim/runner.hpp"
#include "common/sim/table.hpp"

// What the runners' tools put into the world. Each is a function of the tick, so it costs bytes
// only when it begins, bounces or ends.

namespace handfast {

// A spawned thing is named by who sent it and how many they had sent before. The fire or the stone
// that comes of a potion keeps its name. Nothing lives long enough to meet its namesake.
constexpr EntityId kFirstSpawnedEntity = 6144;
constexpr std::uint32_t kSpawnPeriod = 512;
constexpr EntityId spawned_entity(Role role, std::uint32_t counter) {
  return kFirstSpawnedEntity + counter % kSpawnPeriod * 2 + static_cast<EntityId>(role);
}
constexpr bool is_spawned(EntityId id) { return id - kFirstSpawnedEntity < 2 * kSpawnPeriod; }
static_assert(!is_spawned(kFirstStreetEntity + kMaxStreets) && !is_spawned(kFirstObjectEntity));

struct SpawnCounts {
  std::array<std::uint32_t, kSeats> sent{};  // by role, wrapping at kSpawnPeriod

  static constexpr void fields(auto&& visit) {
    visit(80, "sent", &SpawnCounts::sent, up_to(kSpawnPeriod - 1));
  }
};
static_assert(lists_every_member<SpawnCounts>());

enum class ProjectileKind : std::uint8_t { FirePotion, StonePotion, Shot };

// A potion or a shot, on the arc that it has followed since it was sent or last bounced.
// sim/flight.hpp says where it is now.
struct Projectile {
  ProjectileKind kind = ProjectileKind::FirePotion;
  StreetId street = 0;
  Vec2 from;
  Vec2 launch;          // its velocity there
  Tick since = kNever;  // when it was there
  Tick sent_at = kNever;
  std::uint8_t bounces = 0;

  static constexpr void fields(auto&& visit) {
    visit(0, "kind", &Projectile::kind, up_to(ProjectileKind::Shot));
    visit(1, "street", &Projectile::street, up_to(kMaxStreets - 1));
    visit(2, "from", &Projectile::from, kAnyPosition);
    visit(4, "launch", &Projectile::launch, kAnyVelocity);
    visit(6, "since", &Projectile::since, kAnyTick);
    visit(7, "sent_at", &Projectile::sent_at, kAnyTick);
    visit(8, "bounces", &Projectile::bounces, up_to(255));
  }
};
static_assert(lists_every_member<Projectile>());

// A damage effect under way.
struct Blast {
  StreetId street = 0;
  Vec2 centre;
  Tick began_at = kNever;       // its own clock counts from here
  EntityId effect = kNoEntity;  // the object that defines it; with none it is the usual fire

  static constexpr void fields(auto&& visit) {
    visit(0, "street", &Blast::street, up_to(kMaxStreets - 1));
    visit(1, "centre", &Blast::centre, kAnyPosition);
    visit(3, "began_at", &Blast::began_at, kAnyTick);
    visit(4, "effect", &Blast::effect, kAnyEntity);
  }
};
static_assert(lists_every_member<Blast>());

// Stone grown from a potion. sim/outcrop.hpp gives its shape.
struct Outcrop {
  static constexpr std::uint8_t kFullGrowth = 12;

  StreetId street = 0;
  Vec2 root;
  Vec2 heading;             // of unit length
  std::uint8_t growth = 0;  // it waits while a body is in its way
  Tick began_at = kNever;
  Tick crumbles_at = kNever;      // its rubble stays in the state a little longer, to be drawn
  EntityId masonry = kNoEntity;   // that it grew from, perhaps by way of other stone
  EntityId built_on = kNoEntity;  // that other stone

  static constexpr void fields(auto&& visit) {
    visit(0, "street", &Outcrop::street, up_to(kMaxStreets - 1));
    visit(1, "root", &Outcrop::root, kAnyPosition);
    visit(3, "heading", &Outcrop::heading, either_way(1.01_fx));
    visit(5, "growth", &Outcrop::growth, up_to(kFullGrowth));
    visit(6, "began_at", &Outcrop::began_at, kAnyTick);
    visit(7, "crumbles_at", &Outcrop::crumbles_at, kAnyTick);
    visit(8, "masonry", &Outcrop::masonry, kAnyEntity);
    visit(9, "built_on", &Outcrop::built_on, kAnyEntity);
  }
};
static_assert(lists_every_member<Outcrop>());

struct Spawned {
  // More rows than play can make in one table. A reader refuses a state that has more.
  static constexpr std::size_t kMostRows = 48;

  SpawnCounts counts;
  Table<Projectile> projectiles;
  Table<Blast> blasts;
  Table<Outcrop> outcrops;

  // Ends everything for which is_over(its street) holds. The counts go on, so no name comes back.
  void end_where(auto&& is_over) {
    const auto ends = [&](const auto& row) { return is_over(row.value.street); };
    projectiles.erase_if(ends);
    blasts.erase_if(ends);
    outcrops.erase_if(ends);
  }

  [[nodiscard]] bool fits(std::size_t streets) const {
    const auto table_fits = [&](const auto& table) {
      bool fit = table.size() <= kMostRows;
      for (const auto& row : table) fit = fit && row.value.street < streets;
      return fit;
    };
    return table_fits(projectiles) && table_fits(blasts) && table_fits(outcrops);
  }
};

}  // namespace handfast
