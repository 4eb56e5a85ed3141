#include "common/authoring/tiled/cells.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/base64.hpp"
#include "common/authoring/tiled/limits.hpp"
#include "common/base/bytes.hpp"

namespace handfast::tiled {
namespace {

using authoring::quote;

constexpr std::size_t kCellBytes = 4;

std::vector<std::uint32_t> from_csv(const Element& holder) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  const std::string_view text = holder.text;
  std::vector<std::uint32_t> cells;
  for (std::size_t start = text.find_first_not_of(kSeparators); start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(kSeparators, start), text.size());
    std::uint32_t cell = 0;
    const auto [stop, error] = std::from_chars(text.data() + start, text.data() + end, cell);
    // A script that makes maps may write 7 as 7.0.
    const std::string_view rest{stop, text.data() + end};
    const bool is_whole =
        rest.empty() || (rest[0] == '.' && rest.find_first_not_of('0', 1) > rest.size());
    if (error != std::errc{} || !is_whole) {
      const auto rows = static_cast<int>(std::ranges::count(text.substr(0, start), '\n'));
      throw Fault{holder.line == 0 ? 0 : holder.line + rows,
                  quote(text.substr(start, end - start)) + " is not a tile number"};
    }
    cells.push_back(cell);
    start = text.find_first_not_of(kSeparators, end);
  }
  return cells;
}

// Takes zlib or gzip. Both this and the next say whether the data filled `out` exactly.
bool inflate_into(Bytes& out, ByteView packed) {
  constexpr int kEitherHeader = 32;
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) return false;
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  const bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return exact;
}

bool unzstd_into(Bytes& out, ByteView packed) {
  return ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size()) == out.size();
}

std::vector<std::uint32_t> from_binary(const Element& data, const Element& holder,
                                       std::size_t count) {
  std::optional<Bytes> decoded = from_base64(holder.text);
  if (!decoded) throw Fault{holder.line, "a layer's base64 data is damaged"};
  Bytes& bytes = *decoded;
  if (const std::string method = authoring::name_key(data.string("compression")); !method.empty()) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
      throw Fault{data.line, "the compression " + quote(method) + " is unknown"};
    }
    Bytes plain(count * kCellBytes);
    if (!(method == "zstd" ? unzstd_into(plain, bytes) : inflate_into(plain, bytes))) {
      throw Fault{holder.line, "a layer's " + method + " data is damaged, or is not of its size"};
    }
    bytes = std::move(plain);
  }
  if (bytes.size() % kCellBytes != 0) throw Fault{holder.line, "a layer's data is cut short"};
  std::vector<std::uint32_t> cells(bytes.size() / kCellBytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    cells[i / kCellBytes] |= std::uint32_t{bytes[i]} << (i % kCellBytes * 8);
  }
  return cells;
}

// `holder` is `data` or one of its chunks.
std::vector<std::uint32_t> decode_cells(const Element& data, const Element& holder,
                                        std::size_t count) {
  const std::string encoding = authoring::name_key(data.string("encoding"));
  if (!encoding.empty() && encoding != "csv" && encoding != "base64") {
    throw Fault{data.line, "the encoding " + quote(encoding) + " is unknown"};
  }
  auto cells = encoding == "base64" ? from_binary(data, holder, count) : from_csv(holder);
  if (cells.size() != count) {
    throw Fault{holder.line, "a layer has " + std::to_string(cells.size()) +
                                 " cells where its size needs " + std::to_string(count)};
  }
  return cells;
}

}  // namespace

CellReader::CellReader(const Element& map)
    : width_{map.coordinate("width", 0)},
      height_{map.coordinate("height", 0)},
      infinite_{map.flag("infinite")} {}

std::vector<Chunk> CellReader::read_chunks(const Element& layer) {
  const Element* data = layer.child("data");
  if (data == nullptr) return {};
  std::vector<Chunk> chunks;
  for (const Element& element : data->children) {
    if (element.tag != "chunk") continue;
    chunks.push_back(read_chunk(*data, element, element));
    chunks.back().x = element.coordinate("x", -kMaxTileCoordinate);
    chunks.back().y = element.coordinate("y", -kMaxTileCoordinate);
  }
  const bool may_be_empty = infinite_ && trimmed(data->text).empty();
  if (chunks.empty() && !may_be_empty) chunks.push_back(read_chunk(*data, *data, layer));
  return chunks;
}

Chunk CellReader::read_chunk(const Element& data, const Element& holder, const Element& sized) {
  const int width = sized.has("width") ? sized.coordinate("width", 0) : width_;
  const int height = sized.has("height") ? sized.coordinate("height", 0) : height_;
  const std::size_t count = static_cast<std::size_t>(width) * height;
  cells_ += count;
  if (cells_ > kMaxCells) {
    throw PastLimit{sized.line,
                    "the map's layers have more than " + std::to_string(kMaxCells) + " cells"};
  }
  return {.width = width, .cells = decode_cells(data, holder, count)};
}

}  // namespace handfast::tiled
