#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/level/ids.hpp"
#include "common/sim/stack_list.hpp"

namespace handfast {

// Finds which of a tick's pieces may lie in a stretch of a street. It is built on every tick, so it
// is only bits: streets are cut into columns that wrap round, and each column has a bit for each
// piece. A stale or a shared bit costs its reader one more test, and nothing else.
class PieceIndex {
 public:
  // One bit a column.
  using Columns = std::uint64_t;
  // More are no error, but they cost an allocation.
  static constexpr std::size_t kUsualPieces = 1024;

  static constexpr Columns columns_of(StreetId street, Box box) {
    const int first = box.min.x.floor() >> kColumnShift;
    const int more = std::clamp((box.max.x.floor() >> kColumnShift) - first, 0, kBits - 1);
    return std::rotl(~Columns{} >> (kBits - 1 - more), first + street * kStagger);
  }

  void clear() { pages_.clear(); }

  void add(std::size_t piece, Columns columns) {
    Page& page = page_of(piece);
    for_each_bit(columns, [&](int column) { page.columns[column] |= bit_of(piece); });
  }
  void add_everywhere(std::size_t piece) { page_of(piece).everywhere |= bit_of(piece); }

  // Calls visit(piece) once for each that may be in those columns, in order.
  void for_each(Columns columns, auto&& visit) const {
    std::size_t first = 0;
    for (const Page& page : pages_) {
      std::uint64_t pieces = page.everywhere;
      for_each_bit(columns, [&](int column) { pieces |= page.columns[column]; });
      for_each_bit(pieces, [&](int piece) { visit(first + static_cast<std::size_t>(piece)); });
      first += kBits;
    }
  }

 private:
  static constexpr int kBits = 64;
  static constexpr int kColumnShift = 3;  // columns of 8 tiles
  static constexpr int kStagger = 23;     // columns between one street's start and the next one's

  // For 64 pieces.
  struct Page {
    std::array<std::uint64_t, kBits> columns{};
    std::uint64_t everywhere = 0;
  };

  static void for_each_bit(std::uint64_t bits, auto&& visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
  }

  static std::uint64_t bit_of(std::size_t piece) { return std::uint64_t{1} << piece % kBits; }
  Page& page_of(std::size_t piece) {
    while (piece / kBits >= pages_.size()) pages_.add();
    return pages_[piece / kBits];
  }

  StackList<Page, kUsualPieces / kBits> pages_;
};

}  // namespace handfast
