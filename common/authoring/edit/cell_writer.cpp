#include "common/authoring/edit/cell_writer.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <utility>

#include "common/authoring/edit/written.hpp"
#include "common/authoring/text.hpp"
#include "common/authoring/tiled/base64.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/base/bytes.hpp"

namespace handfast::edit {
namespace {

using tiled::Chunk;
using tiled::Node;
using Kind = Node::Kind;

constexpr int kChunkSide = 16;  // as Tiled has it

CellBox box_of(const Chunk& chunk) {
  const int rows = static_cast<int>(chunk.cells.size()) / std::max(chunk.width, 1);
  return {chunk.x, chunk.y, chunk.width, rows};
}

Chunk chunk_of(const CellGrid& cells, CellBox box) {
  Chunk chunk{box.x, box.y, box.width};
  chunk.cells.resize(static_cast<std::size_t>(box.width) * box.height);
  cells.for_each_in(box, [&](Cell cell, Gid gid) {
    chunk.cells[static_cast<std::size_t>(cell.y - box.y) * box.width + (cell.x - box.x)] = gid;
  });
  return chunk;
}

Bytes deflated(const Bytes& plain, bool as_gzip) {
  constexpr int kGzipHeader = 16;
  constexpr int kMemoryLevel = 8;
  z_stream stream{};
  deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (as_gzip ? kGzipHeader : 0),
               kMemoryLevel, Z_DEFAULT_STRATEGY);
  Bytes packed(deflateBound(&stream, plain.size()));
  stream.next_in = plain.data();
  stream.avail_in = static_cast<uInt>(plain.size());
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Bytes compressed(Bytes plain, const std::string& method) {
  if (method.empty()) return plain;
  if (method != "zstd") return deflated(plain, method == "gzip");
  Bytes packed(ZSTD_compressBound(plain.size()));
  packed.resize(
      ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT));
  return packed;
}

struct Encoding {
  bool in_json = false;
  std::string name;
  std::string compression;

  [[nodiscard]] std::string text_of(std::span<const Gid> gids) const {
    if (name != "base64") {
      std::string csv;
      for (const Gid gid : gids) csv.append(std::to_string(gid)).append(",");
      return csv;
    }
    Bytes plain;
    plain.reserve(gids.size() * sizeof(Gid));
    for (const Gid gid : gids) {
      for (unsigned shift = 0; shift < 32; shift += 8) {
        plain.push_back(static_cast<std::uint8_t>(gid >> shift));
      }
    }
    return tiled::to_base64(compressed(std::move(plain), compression));
  }

  // `holder` is a chunk, or else XML's <data> or JSON's layer.
  void put(Node& holder, std::span<const Gid> gids) const {
    if (in_json) {
      holder.add("data", name == "base64" ? Kind::String : Kind::Cells).text = text_of(gids);
    } else if (!name.empty()) {
      holder.add({}, Kind::Text).text = text_of(gids);
    } else {
      for (const Gid gid : gids) {
        Node& tile = holder.add("tile");
        if (gid != 0) tile.set("gid", gid);
      }
    }
  }
};

// Emptied of its cells.
Node& holder_in(Node& layer, bool in_json) {
  if (in_json) {
    for (const char* member : {"data", "chunks", "startx", "starty"}) erase(layer, member);
    return layer;
  }
  if (layer.find("data") == nullptr) layer.add("data").set("encoding", "csv");
  Node& data = *layer.find("data");
  std::erase_if(data.children,
                [](const Node& child) { return !child.is_value() && child.kind != Kind::Markup; });
  return data;
}

}  // namespace

std::vector<Chunk> chunks_of(const CellGrid& cells, const tiled::Map& map) {
  if (!map.infinite) {
    // A layer may have been written larger than its map.
    return {chunk_of(cells, box_around({0, 0, map.width, map.height}, cells.extent()))};
  }
  std::set<std::pair<int, int>> corners;
  cells.for_each(
      [&](Cell cell, Gid /*gid*/) { corners.emplace(cell.y & -kChunkSide, cell.x & -kChunkSide); });
  std::vector<Chunk> chunks;
  chunks.reserve(corners.size());
  for (const auto& [y, x] : corners)
    chunks.push_back(chunk_of(cells, {x, y, kChunkSide, kChunkSide}));
  return chunks;
}

// A thin box still takes whole patches of a grid.
double cells_to_hold(CellBox whole) {
  return 1.0 * std::max(whole.width, kChunkSide) * std::max(whole.height, kChunkSide);
}

double cells_to_hold(const std::vector<Chunk>& chunks, const tiled::Map& map) {
  const auto covered = [](int from, int to) {
    return ((to + kChunkSide - 1) & -kChunkSide) - (from & -kChunkSide);
  };
  CellBox whole{0, 0, map.width, map.height};
  double in_chunks = 0;
  for (const Chunk& chunk : chunks) {
    const CellBox box = box_of(chunk);
    whole = box_around(whole, box);
    in_chunks += 1.0 * covered(box.x, box.right()) * covered(box.y, box.bottom());
  }
  return map.infinite ? in_chunks : cells_to_hold(whole);
}

Result<> check_cell_count(double cells, const tiled::Map& map) {
  if (cells <= static_cast<double>(tiled::kMaxCells)) return {};
  return fail(map.file.string() + ": at that size, the map's layers would have more than " +
              std::to_string(tiled::kMaxCells) + " cells");
}

void write_cells(Node& layer, tiled::Syntax syntax, const CellGrid& cells, const tiled::Map& map) {
  const bool in_json = syntax == tiled::Syntax::Json;
  const std::vector<Chunk> chunks = chunks_of(cells, map);
  CellBox all;
  for (const Chunk& chunk : chunks) all = box_around(all, box_of(chunk));
  layer.set("width", all.width);
  layer.set("height", all.height);
  Node& holder = holder_in(layer, in_json);
  const Encoding encoding{in_json, authoring::name_key(holder.value("encoding")),
                          authoring::name_key(holder.value("compression"))};
  if (!map.infinite) {
    encoding.put(holder, chunks.front().cells);
    return;
  }
  if (in_json) {
    layer.set("startx", all.x);
    layer.set("starty", all.y);
  }
  Node& list = in_json ? layer.add("chunks", Kind::List) : holder;
  for (const Chunk& chunk : chunks) {
    Node& written = list.add(in_json ? "" : "chunk");
    written.set("x", chunk.x);
    written.set("y", chunk.y);
    written.set("width", kChunkSide);
    written.set("height", kChunkSide);
    encoding.put(written, chunk.cells);
  }
}

}  // namespace handfast::edit
