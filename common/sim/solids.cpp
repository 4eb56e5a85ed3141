#include "common/sim/solids.hpp"

#include <algorithm>
#include <tuple>

#include "common/sim/edges.hpp"
#include "common/sim/nearby.hpp"
#include "common/sim/tuning.hpp"

namespace handfast {
namespace {

// A sweep seen so that it always goes towards greater x.
template <Axis Along>
class Sweep {
 public:
  Sweep(Box box, Fixed distance, bool through_thin_floors)
      : direction_{distance < Fixed{} ? -1 : 1},
        through_thin_floors_{through_thin_floors},
        box_{box_around(turned(box.min), turned(box.max))},
        nearest_{.distance = abs(distance)} {}

  void test(const Edge& edge, Vec2 shift, EntityId owner) {
    // Most edges face another way or lie to one side, and this much is worth inlining.
    const Fixed from = across(edge.from + shift);
    const Fixed to = across(edge.to + shift);
    const bool faces_box = (Along == Axis::X) == (direction_ < 0) ? from < to : to < from;
    if (faces_box && std::min(from, to) < box_.max.y && std::max(from, to) > box_.min.y) {
      meet(edge, shift, owner);
    }
  }

  [[nodiscard]] Hit result() const {
    Hit hit = nearest_;
    hit.distance = hit.distance * direction_;
    return hit;
  }

 private:
  void meet(const Edge& edge, Vec2 shift, EntityId owner) {
    if (through_thin_floors_ && edge.one_way && edge.outward().y < Fixed{}) return;
    Vec2 near = turned(edge.from + shift);
    Vec2 far = turned(edge.to + shift);
    if (far.x < near.x) std::swap(near, far);

    if (far.x < box_.max.x || near.x - box_.max.x > nearest_.distance) return;
    const Fixed beside = abs(std::clamp(near.y, box_.min.y, box_.max.y) - near.y);
    // Most edges are square to the sweep, and a division is slow.
    const Wide lean = product(far.x - near.x, beside);
    const Fixed contact = lean == Wide{} ? near.x : near.x + lean / abs(far.y - near.y);
    const bool near_top = Along == Axis::Y && contact - near.x <= tuning::kRunnerStep;
    const Hit hit{contact - box_.max.x,
                  owner,
                  {edge.from + shift, edge.to + shift, edge.surface, edge.one_way},
                  near_top};
    if (hit.distance < Fixed{} || hit.distance > nearest_.distance) return;
    const bool is_tie = nearest_.is_blocked() && hit.distance == nearest_.distance;
    if (!is_tie || rank(hit) < rank(nearest_)) nearest_ = hit;
  }

  // Ties must not depend on the order of the edges, which differs along a street.
  static std::tuple<Fixed, bool, bool, EntityId, Fixed, Material, bool> rank(const Hit& hit) {
    const Vec2 along = hit.edge.to - hit.edge.from;
    const Fixed slope = along.y == Fixed{} ? Fixed{} : abs(along.y) / (abs(along.x) + abs(along.y));
    return {hit.distance, hit.edge.one_way,          !hit.near_top,          hit.owner,
            slope,        hit.edge.surface.material, !hit.edge.surface.rough};
  }

  static Fixed across(Vec2 point) { return Along == Axis::X ? point.y : point.x; }
  [[nodiscard]] Vec2 turned(Vec2 point) const {
    return {(Along == Axis::X ? point.x : point.y) * direction_, across(point)};
  }

  int direction_;
  bool through_thin_floors_;
  Box box_;
  Hit nearest_;
};

template <Axis Along>
Hit first_hit(const Solids& solids, StreetId street, Box box, Fixed distance, Ignoring ignoring) {
  const Vec2 move = Along == Axis::X ? Vec2{distance, {}} : Vec2{{}, distance};
  Sweep<Along> sweep{box, distance, ignoring.thin_floors};
  for_each_edge(
      solids, street, box_around(box, box + move), ignoring,
      [&](const Edge& edge, Vec2 shift, auto* piece) { sweep.test(edge, shift, owner_of(piece)); });
  return sweep.result();
}

// Solid if the slope goes on steeply past the edge's top, which is then a joint and not a peak.
Box just_past_top(const Edge& edge) {
  const bool rises = edge.to.y < edge.from.y;
  const Vec2 spot = (rises ? edge.to : edge.from) + Vec2{rises ? 0.04_fx : -0.04_fx, -0.05_fx};
  return box_on(spot, {0.002_fx, 0.002_fx});
}

// Calls visit(block, the region in the block's coordinates).
inline void for_each_block(const Solids& solids, StreetId id, Box region, auto&& visit) {
  if (solids.is_spent()) return;
  std::size_t seen = 1;
  for_each_street_in(solids.world(), id, region, [&](const Street& street, Vec2 shift) {
    const Box there = region - shift;
    street.block_grid.for_each_near(there, [&](auto index) {
      ++seen;
      visit(street.blocks[index], there);
    });
  });
  solids.spend(seen);
}

}  // namespace

bool Hit::is_floor(Fixed steepest) const {
  const Vec2 along = edge.to - edge.from;
  if (!is_blocked() || along.x <= Fixed{}) return false;
  // Small teeth of stone give a foothold however steep they are, and so do planks.
  const bool is_planks = edge.one_way && owner != kTerrainEntity;
  return near_top || is_planks || abs(along.y) <= along.x * steepest;
}

Hit Solids::sweep(StreetId street, Box box, Axis axis, Fixed distance, Ignoring ignoring) const {
  Hit hit = axis == Axis::X ? first_hit<Axis::X>(*this, street, box, distance, ignoring)
                            : first_hit<Axis::Y>(*this, street, box, distance, ignoring);
  if (hit.near_top && hit.edge.from.y != hit.edge.to.y) {
    hit.near_top = !is_inside(street, just_past_top(hit.edge), ignoring);
  }
  return hit;
}

bool Solids::is_inside(StreetId street, Box box, Ignoring ignoring) const {
  bool inside = false;
  for_each_block(*this, street, box, [&](const Block& block, Box there) {
    inside = inside || (block.shape.is_closed() && overlaps(block.shape, there));
  });
  for_each_piece(street, box, [&](const Piece& piece, Vec2 shift) {
    inside = inside || (!piece.is_ignored(ignoring) && piece.holds_part_of(box - shift));
  });
  return inside;
}

int Solids::damage_at(StreetId street, Box box) const {
  int damage = 0;
  for_each_block(*this, street, box, [&](const Block& block, Box there) {
    if (block.damage > damage && overlaps(block.shape, there)) damage = block.damage;
  });
  return damage;
}

Vec2 Solids::motion_of(EntityId owner) const {
  if (owner < kFirstObjectEntity) return {};
  for (const Run run : {crates_, movers_[0], movers_[1], movers_[2]}) {
    if (const std::size_t found = find_in(run, owner); found != run.end) {
      return pieces_[found].motion;
    }
  }
  return {};
}

std::size_t Solids::find_in(Run run, EntityId owner) const {
  const Piece* end = pieces_.begin() + run.end;
  const Piece* found =
      std::ranges::lower_bound(pieces_.begin() + run.first, end, owner, {}, &Piece::owner);
  return found != end && found->owner == owner ? static_cast<std::size_t>(found - pieces_.begin())
                                               : run.end;
}

PieceIndex::Columns Solids::columns_to_search(StreetId street, Box region) const {
  const Street& here = world_.street(street);
  const auto beyond = [&](const Seam& seam) {
    return PieceIndex::columns_of(seam.to, region + seam.shift);
  };
  PieceIndex::Columns columns = PieceIndex::columns_of(street, region);
  if (reaches_start(here, region)) columns |= beyond(*here.at_start);
  if (reaches_end(here, region)) columns |= beyond(*here.at_end);
  return columns;
}

}  // namespace handfast
