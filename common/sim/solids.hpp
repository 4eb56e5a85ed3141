#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <vector>

#include <span>
#include "common/level/world.hpp"
#include "common/sim/effort.hpp"
#include "common/sim/piece_index.hpp"
#include "common/sim/state.hpp"

namespace handfast {

enum class Axis : std::uint8_t { X, Y };

// What a query passes through.
struct Ignoring {
  EntityId self = kNoEntity;     // a crate, and the crates that rest on it
  EntityId support = kNoEntity;  // what carries the body
  bool thin_floors = false;
  bool crates = false;
};

// A solid that can move, appear or vanish: a whole prop, or one segment of it.
struct Piece {
  EntityId owner = kNoEntity;
  StreetId street = 0;
  Polygon shape;
  Box bounds;
  Surface surface;
  Vec2 motion;  // during this tick
  Fixed rise;   // the most that its top has come up during this tick
  bool is_crate = false;
  EntityId rests_on = kNoEntity;  // for a crate
  bool stops_only_crates = false;

  [[nodiscard]] bool is_ignored(Ignoring ignoring) const {
    return owner == ignoring.self || owner == ignoring.support || (is_crate && ignoring.crates) ||
           (rests_on != kNoEntity && rests_on == ignoring.self) ||
           (stops_only_crates && ignoring.self == kNoEntity);
  }
};

struct Hit {
  Fixed distance;              // how far the box can go, with the sign of the move
  EntityId owner = kNoEntity;  // of what stops it, or touches it at the end
  Edge edge;
  bool near_top = false;  // it comes down within a step of a peak

  [[nodiscard]] bool is_blocked() const { return owner != kNoEntity; }
  // Whether it is something to stand on, for a body that manages this rise over run.
  [[nodiscard]] bool is_floor(Fixed steepest) const;
};

// Everything solid in a room at one tick. Each query is in one street's coordinates, and sees
// across that street's seams.
class Solids {
 public:
  // With no effort, there is no bound on its work.
  Solids(const World& world, const State& state, Effort* effort = nullptr);
  Solids(const Solids&) = delete;
  Solids& operator=(const Solids&) = delete;

  // Looks at the props again, after the state has changed.
  void gather(const State& state);
  void move_crate(EntityId id, const Body& body, Vec2 motion);

  // The one sweep, against one-sided edges. It is exact and rounds towards safety, so a box that
  // only ever moves by it never enters a solid. Swept downwards, it is the ground query: it finds
  // the highest point under the box's whole width.
  [[nodiscard]] Hit sweep(StreetId street, Box box, Axis axis, Fixed distance,
                          Ignoring ignoring = {}) const;

  [[nodiscard]] bool is_inside(StreetId street, Box box, Ignoring ignoring = {}) const;
  // The worst damage among the hazards that the box overlaps.
  [[nodiscard]] int damage_at(StreetId street, Box box) const;
  [[nodiscard]] Vec2 motion_of(EntityId owner) const;

  // Calls visit(piece, shift) for those that touch the region. Adding the shift to the piece's
  // coordinates gives the street's.
  void for_each_piece(StreetId street, Box region, auto&& visit) const {
    if (is_spent()) return;
    index_.for_each(columns_to_search(street, region), [&](std::size_t number) {
      spend(kEffortOfPiece);
      const Piece& piece = pieces_[number];
      const auto corner = world_.seen_from(street, {piece.street, piece.bounds.min});
      if (!corner) return;
      const Vec2 shift = *corner - piece.bounds.min;
      if (touches(piece.bounds + shift, region)) visit(piece, shift);
    });
  }

  [[nodiscard]] const World& world() const { return world_; }

  void spend(std::uint64_t units) const {
    if (effort_ != nullptr) effort_->spend(units);
  }
  [[nodiscard]] bool is_spent() const { return effort_ != nullptr && effort_->is_spent(); }
  // For the systems' walks through all that is awake.
  void spend_on_what_is_awake(const State& state) const;

 private:
  static constexpr std::uint64_t kEffortOfPiece = 4;
  // More than this many pieces are no error, but they cost an allocation.
  static constexpr std::size_t kUsualPieces = 256;

  // Pieces of one class, in order of their owners.
  struct Run {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  [[nodiscard]] PieceIndex::Columns columns_to_search(StreetId street, Box region) const;
  [[nodiscard]] const Piece* find_in(Run run, EntityId owner) const;
  void add_to_index(const Piece& piece);
  Run add_movers(const State& state, ObjectClass kind,
                 Box (*box_at)(const Object&, const Device&, Tick));
  Run add_crates(const State& state);
  void add_fixtures(const Street& street, const State& state);
  void add_bridge(const Object& bridge, const State& state);
  Piece& add(const Object& owner, const Polygon& shape);

  const World& world_;
  Effort* effort_;
  alignas(Piece) std::array<std::byte, kUsualPieces * sizeof(Piece) +
                                           PieceIndex::bytes_for(kUsualPieces)> storage_;
  std::pmr::monotonic_buffer_resource memory_{storage_.data(), storage_.size()};
  std::pmr::vector<Piece> pieces_{&memory_};
  PieceIndex index_{kUsualPieces, &memory_};
  std::array<Run, 3> movers_{};
  Run crates_;
};

}  // namespace handfast
