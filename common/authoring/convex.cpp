#include "common/authoring/convex.hpp"

#include <algorithm>
#include <optional>

namespace handfast::authoring {
namespace {

using Outline = std::vector<Corner>;

// Positive if `point` is on the inner side of a clockwise edge.
int side_of(Vec2 from, Vec2 to, Vec2 point) { return sign(cross(to - from, point - from).raw); }

// Drops repeated corners and those that lie on a straight line.
void simplify(Outline& outline) {
  for (std::size_t before = 0; before != outline.size();) {
    before = outline.size();
    for (std::size_t i = 0; i < outline.size() && outline.size() >= 3; ++i) {
      const std::size_t count = outline.size();
      Corner& previous = outline[(i + count - 1) % count];
      if (side_of(previous.at, outline[i].at, outline[(i + 1) % count].at) != 0) continue;
      if (previous.at == outline[i].at) previous.solid = outline[i].solid;
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
}

bool crosses_itself(const Outline& outline) {
  const auto straddles = [&](std::size_t line, std::size_t edge) {
    const Vec2 from = outline[line].at;
    const Vec2 to = outline[(line + 1) % outline.size()].at;
    return side_of(from, to, outline[edge].at) *
               side_of(from, to, outline[(edge + 1) % outline.size()].at) <
           0;
  };
  for (std::size_t i = 0; i < outline.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (straddles(i, j) && straddles(j, i)) return true;
    }
  }
  return false;
}

// The first `count` corners, closed by a cut, if they are convex and hold no other corner.
std::optional<Polygon> leading_piece(const Outline& outline, std::size_t count, bool solid_cut) {
  Polygon piece{.count = static_cast<std::uint8_t>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_cut = i + 1 == count && count < outline.size();
    piece.corners[i] = outline[i].at;
    if (is_cut ? solid_cut : outline[i].solid) piece.solid_edges |= 1U << i;
  }
  if (!is_convex_and_clockwise(piece)) return std::nullopt;
  const auto holds = [&](const Corner& other) {
    for (std::size_t i = 0; i < count; ++i) {
      if (other.at == piece.corners[i]) return false;
      if (side_of(piece.edge_start(i), piece.edge_end(i), other.at) < 0) return false;
    }
    return true;
  };
  return std::ranges::any_of(outline, holds) ? std::nullopt : std::optional{piece};
}

// Ear clipping, with each ear grown as far as it stays convex.
std::optional<Polygon> clip_ear(Outline& outline, bool solid_cut) {
  for (std::size_t tries = 0; tries < outline.size(); ++tries) {
    std::optional<Polygon> ear;
    for (std::size_t count = 3; count <= std::min(outline.size(), Polygon::kMaxCorners); ++count) {
      const auto larger = leading_piece(outline, count, solid_cut);
      if (!larger) break;
      ear = larger;
    }
    if (ear) {
      outline.front().solid = solid_cut;
      outline.erase(outline.begin() + 1, outline.begin() + ear->count - 1);
      return ear;
    }
    std::rotate(outline.begin(), outline.begin() + 1, outline.end());
  }
  return std::nullopt;
}

}  // namespace

Result<std::vector<Polygon>> convex_pieces(Outline outline) {
  constexpr const char* kTangled = "its outline crosses itself";
  if (outline.size() > kMaxOutlinePoints) {
    return fail("its outline has more than " + std::to_string(kMaxOutlinePoints) + " points");
  }
  simplify(outline);
  if (outline.size() < 3) return fail("its outline has no area");
  if (crosses_itself(outline)) return fail(kTangled);
  const bool closed = std::ranges::all_of(outline, &Corner::solid);
  std::vector<Polygon> pieces;
  while (outline.size() >= 3) {
    const auto ear = clip_ear(outline, closed);
    if (!ear) return fail(kTangled);
    pieces.push_back(*ear);
    simplify(outline);
  }
  return pieces;
}

}  // namespace handfast::authoring
