#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "common/level/world.hpp"
#include "common/sim/effort.hpp"
#include "common/sim/piece.hpp"
#include "common/sim/piece_index.hpp"
#include "common/sim/stack_list.hpp"
#include "common/sim/state.hpp"

namespace handfast {

enum class Axis : std::uint8_t { X, Y };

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
  // These do the same for one change each, at far less cost.
  void advance(const State& state);  // its tick has gone up by one
  void move_crate(EntityId id, const Body& body, Vec2 motion);
  void rehang_bridge(const Object& bridge, const State& state);  // its load has changed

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
      Vec2 shift;
      if (piece.street != street) {
        const auto corner = world_.seen_from(street, {piece.street, piece.bounds.min});
        if (!corner) return;
        shift = *corner - piece.bounds.min;
      }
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

  // Pieces of one class, in order of their owners.
  struct Run {
    std::size_t first = 0;
    std::size_t end = 0;
  };

  [[nodiscard]] PieceIndex::Columns columns_to_search(StreetId street, Box region) const;
  // The owner's first piece, or the end of the run.
  [[nodiscard]] std::size_t find_in(Run run, EntityId owner) const;

  Run add_movers(const State& state, ObjectClass kind);
  Run add_crates(const State& state);
  Run add_bridges(const State& state);
  void add_fixtures(const Street& street, const State& state);
  void add_outcrops(const State& state);
  Piece& add(const Object& owner);
  void add_to_index(const Piece& piece);

  const World& world_;
  Effort* effort_;
  std::array<Run, 3> movers_{};
  Run crates_;
  Run bridges_;
  bool is_changing_shape_ = false;  // the next tick may have other pieces than this one
  PieceIndex index_;
  StackList<Piece, PieceIndex::kUsualPieces> pieces_;
  StackList<Polygon, Spawned::kMostRows> outlines_;
};

}  // namespace handfast
