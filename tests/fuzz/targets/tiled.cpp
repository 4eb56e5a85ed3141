// A folder of Tiled files, through to a world that is played. Each part is a file's name, a line
// break, and its content. In a map, $plain, $zlib, $gzip and $zstd stand for the file named "cells"
// in base64, after that compression.

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <map>

#include "common/authoring/audit.hpp"
#include "common/authoring/compile_world.hpp"
#include "common/authoring/edit/map_file.hpp"
#include "common/authoring/reports.hpp"
#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiled/endings.hpp"
#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/fuzz/worlds.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {
namespace {

namespace fs = std::filesystem;

Bytes deflated(Bytes bytes, bool is_gzip) {
  constexpr int kWindowBits = 9;
  constexpr int kGzipHeader = 16;
  z_stream stream{};
  deflateInit2(&stream, 1, Z_DEFLATED, kWindowBits + (is_gzip ? kGzipHeader : 0), 1, 0);
  Bytes out(deflateBound(&stream, bytes.size()));
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  deflateEnd(&stream);
  return out;
}

std::string encoded(std::string_view word, Bytes cells) {
  if (word == "$zlib" || word == "$gzip") cells = deflated(std::move(cells), word == "$gzip");
  if (word == "$zstd") {
    Bytes out(ZSTD_compressBound(cells.size()));
    out.resize(ZSTD_compress(out.data(), out.size(), cells.data(), cells.size(), 1));
    cells = std::move(out);
  }
  std::string text(sodium_base64_encoded_len(cells.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  return sodium_bin2base64(text.data(), text.size(), cells.data(), cells.size(),
                           sodium_base64_VARIANT_ORIGINAL);
}

// By name. One that could lead out of the folder is left out.
std::map<std::string, std::string> files_of(ByteView input) {
  constexpr std::size_t kLongestName = 40;
  std::map<std::string, std::string> files;
  for (const Bytes& part : parts_of(input)) {
    const std::string_view text = text_of(part);
    const std::size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.");
    if (end > kLongestName || text[end] != '\n' || end == 0 || text[0] == '.') continue;
    files.emplace(text.substr(0, end), text.substr(end + 1));
  }
  const auto cells = files.extract("cells");
  for (auto& [name, text] : files) {
    for (const std::string_view word : {"$plain", "$zlib", "$gzip", "$zstd"}) {
      const std::size_t at = cells ? text.find(word) : std::string::npos;
      if (at == std::string::npos) continue;
      text.replace(at, word.size(), encoded(word, bytes_of(cells.mapped())));
    }
  }
  return files;
}

// As `handfast-world format` and the editor do.
void rewrite(const fs::path& file, const std::string& text) {
  const auto document = tiled::Document::parse(text, file);
  if (!is_accepted(document)) return;
  const std::string tidy = document->text();
  require(must(tiled::Document::parse(tidy, file)).text() == tidy, "formatting settles at once");
  if (!tiled::has_map_ending(file)) return;
  const auto map = edit::MapFile::parse(text, file);
  if (!is_accepted(map)) return;
  if (const auto reading = map->reading(); reading.map) authoring::map_summary(*reading.map);
}

void compile(const fs::path& folder, std::uint32_t choice) {
  authoring::Findings findings;
  const auto compiled = authoring::compile_world(folder, findings);
  require(compiled || !findings.faults().empty(), "a world that does not compile has a fault");
  if (!compiled) return;
  const bool is_playable = findings.faults().empty();
  authoring::audit(*compiled, findings);
  if (is_playable) visit(must(read_pack(write_pack(compiled->world))), choice);
}

void run(ByteView input) {
  const fs::path folder = fresh_folder();
  const auto files = files_of(input);
  for (const auto& [name, text] : files) put_file(folder / name, bytes_of(text));
  // One or the other, for speed. Most mutations change the size, so each input meets both.
  if (input.size() % 4 != 0) return compile(folder, static_cast<std::uint32_t>(input.size() / 4));
  for (const auto& [name, text] : files) rewrite(folder / name, text);
}

Bytes part_for(const fs::path& file) {
  return bytes_of(file.filename().string() + '\n') + bytes_in(file);
}

Bytes input_of(const fs::path& folder) {
  std::vector<Bytes> parts;
  for (const fs::path& file : files_in(folder)) parts.push_back(part_for(file));
  return joined(parts);
}

// Twice, with line breaks at the end that lead run() down each of its ways.
void add(std::vector<Bytes>& all, Bytes input) {
  input = input + bytes_of(kPartMark);
  while (input.size() % 4 != 0) input.push_back('\n');
  all.push_back(input);
  all.push_back(input + bytes_of("\n"));
}

std::vector<Bytes> seeds() {
  std::vector<Bytes> all;
  add(all, input_of(test::source_path("tests/fuzz/small")));
  const auto small = [](const std::string& name) {
    return part_for(test::source_path("tests/fuzz/small/" + name));
  };
  for (const std::string map : {"lane.tmx", "square.tmx", "cellar.tmx"}) {
    add(all, joined({small(map), small("stone.tsx"), small("stone.png")}));
  }
  for (const std::string map : {"surfaces.tmx", "watch.tmx"}) {
    add(all, part_for(test::source_path("assets/worlds/yard/" + map)));
  }

  // A floor of 8 tiles under 8 empty ones, the last flipped.
  Bytes cells = bytes_of("cells\n") + Bytes(32);
  for (int tile = 0; tile < 8; ++tile) {
    cells = cells + Bytes{1, 0, 0, static_cast<std::uint8_t>(tile == 7 ? 0x80 : 0)};
  }
  for (const fs::path& forms : files_in(test::source_path("tests/fuzz/forms"))) {
    add(all, joined({bytes_in(forms), cells, small("stone.png")}));
  }
  return all;
}

}  // namespace

const Target tiled_target{"tiled", run, seeds, true};

}  // namespace handfast::fuzz
