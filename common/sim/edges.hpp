#pragma once

#include <cstddef>

#include "common/sim/nearby.hpp"
#include "common/sim/solids.hpp"

namespace handfast {

// Calls visit(edge, shift, piece) for every solid edge that may touch the region, and for some
// twice. Adding the shift to the edge gives the street's coordinates. Terrain has no piece.
inline void for_each_edge(const Solids& solids, StreetId street, Box region, Ignoring ignoring,
                          auto&& visit) {
  constexpr const Piece* kTerrain = nullptr;
  if (solids.is_spent()) return;
  std::size_t seen = 1;
  for_each_street_in(solids.world(), street, region, [&](const Street& near, Vec2 shift) {
    near.edge_grid.for_each_near(region - shift, [&](auto index) {
      ++seen;
      visit(near.edges[index], shift, kTerrain);
    });
  });
  solids.spend(seen);

  // An end with no seam is a wall of any height.
  const Street& here = solids.world().street(street);
  const Fixed top = region.min.y - 1_fx;
  const Fixed bottom = region.max.y + 1_fx;
  if (!here.at_start && region.min.x <= Fixed{})
    visit(Edge{{{}, top}, {{}, bottom}}, Vec2{}, kTerrain);
  if (!here.at_end && region.max.x >= here.size.x)
    visit(Edge{{here.size.x, bottom}, {here.size.x, top}}, Vec2{}, kTerrain);

  solids.for_each_piece(street, region, [&](const Piece& piece, Vec2 shift) {
    if (piece.is_ignored(ignoring)) return;
    piece.for_each_edge([&](Vec2 from, Vec2 to) {
      visit(Edge{from, to, piece.surface, !piece.is_closed()}, shift, &piece);
    });
  });
}

constexpr EntityId owner_of(const Piece* piece) {
  return piece != nullptr ? piece->owner : kTerrainEntity;
}

}  // namespace handfast
