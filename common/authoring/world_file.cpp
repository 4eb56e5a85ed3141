#include "common/authoring/world_file.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <system_error>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/endings.hpp"
#include "common/level/limits.hpp"
#include "common/level/pack.hpp"
#include "common/os/files.hpp"

namespace handfast::authoring {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSignature = "handfast-world ";
constexpr std::size_t kVersion = 1;
constexpr std::size_t kMaxHeaderBytes = 64;

// With the end of its line.
std::optional<std::size_t> take_number(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc{} || !text.starts_with('\n')) return std::nullopt;
  text.remove_prefix(1);
  return number;
}

Result<Pack> pack_in(std::string_view rest) {
  constexpr const char* kDamaged = "it is damaged or cut short";
  if (!rest.starts_with(kSignature)) return fail("it is not an exported world");
  rest.remove_prefix(kSignature.size());
  const auto version = take_number(rest);
  if (version && version != kVersion) {
    return fail("it is of version " + std::to_string(*version) +
                ", and this Handfast reads version " + std::to_string(kVersion));
  }
  const auto manifest_size = take_number(rest);
  if (!version || !manifest_size || *manifest_size > rest.size()) return fail(kDamaged);
  const auto take = [&](std::size_t size) {
    Bytes bytes{rest.begin(), rest.begin() + size};
    rest.remove_prefix(size);
    return bytes;
  };
  Pack pack{take(*manifest_size)};
  const auto entries = list_blobs(pack.manifest);
  if (!entries) return fail(entries.error());
  for (const BlobEntry& entry : *entries) {
    if (entry.size > rest.size()) return fail(kDamaged);
    pack.blobs.emplace(entry.hash, take(entry.size));
  }
  if (!rest.empty()) return fail(kDamaged);
  return pack;
}

}  // namespace

bool is_world_file(const fs::path& path) {
  std::error_code ignored;
  return name_key(path.extension().string()) == kWorldFileEnding &&
         !fs::is_directory(path, ignored);
}

bool may_be_world(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) || tiled::has_map_ending(path) || is_world_file(path);
}

Result<> save_world_file(const World& world, const fs::path& file) {
  if (!is_world_file(file)) {
    return fail(file.string() + ": an exported world is a file whose name ends in " +
                std::string{kWorldFileEnding});
  }
  const Pack pack = write_pack(world);
  const auto entries = list_blobs(pack.manifest);
  if (!entries) return fail(entries.error());
  const std::string header = std::string{kSignature} + std::to_string(kVersion) + '\n' +
                             std::to_string(pack.manifest.size()) + '\n';
  Bytes bytes{header.begin(), header.end()};
  const auto append = [&](const Bytes& more) {
    bytes.insert(bytes.end(), more.begin(), more.end());
  };
  append(pack.manifest);
  for (const BlobEntry& entry : *entries) append(pack.blobs.at(entry.hash));
  return os::write_file(file, bytes);
}

Result<World> load_world_file(const fs::path& file) {
  const auto bytes = os::read_text(file, kMaxHeaderBytes + kMaxManifestBytes + kMaxPackBytes);
  if (!bytes) return fail(bytes.error());
  return pack_in(*bytes).and_then(read_pack).map_error(
      [&](const Error& error) { return Error{file.string() + ": " + error.message}; });
}

}  // namespace handfast::authoring
