#include "common/replay/framing.hpp"

#include <algorithm>
#include <string>
#include <string_view>

#include "common/level/pack.hpp"

namespace handfast::replay {
namespace {

constexpr std::string_view kMagic = "HANDFAST-RPL";
constexpr std::size_t kWord = 4;
constexpr std::size_t kPreambleBytes = kMagic.size() + kWord;
constexpr std::size_t kChecksumBytes = 8;
// The size, its complement and the checksum.
constexpr std::size_t kHeadBytes = 2 * kWord + kChecksumBytes;
constexpr std::size_t kAlignment = 8;
static_assert(kPreambleBytes % kAlignment == 0 && kHeadBytes % kAlignment == 0);

void put_word(Bytes& out, std::uint32_t word) {
  for (std::size_t byte = 0; byte < kWord; ++byte) {
    out.push_back(static_cast<std::uint8_t>(word >> (8 * byte)));
  }
}

std::uint32_t word_at(ByteView bytes, std::size_t offset) {
  std::uint32_t word = 0;
  for (std::size_t byte = 0; byte < kWord; ++byte) {
    word |= std::uint32_t{bytes[offset + byte]} << (8 * byte);
  }
  return word;
}

Result<> check_preamble(ByteView file) {
  if (file.size() < kPreambleBytes || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
    return fail("it is not a Handfast replay");
  }
  const std::uint32_t version = word_at(file, kMagic.size());
  if (version == kVersion) return {};
  return fail("it is a replay in format " + std::to_string(version) +
              ", and this Handfast reads format " + std::to_string(kVersion));
}

// After a power cut, some file systems show zeros where the last writes should be.
bool is_blank(ByteView bytes) {
  return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; });
}

}  // namespace

Bytes preamble() {
  Bytes bytes{kMagic.begin(), kMagic.end()};
  put_word(bytes, kVersion);
  return bytes;
}

Bytes framed(ByteView record) {
  const std::size_t size = (record.size() + kAlignment - 1) / kAlignment * kAlignment;
  Bytes bytes;
  put_word(bytes, static_cast<std::uint32_t>(size));
  put_word(bytes, ~static_cast<std::uint32_t>(size));
  bytes.resize(kHeadBytes + size);
  std::ranges::copy(record, bytes.begin() + kHeadBytes);
  const BlobHash hash = hash_blob(ByteView{bytes}.subspan(kHeadBytes));
  std::copy_n(hash.begin(), kChecksumBytes, bytes.begin() + 2 * kWord);
  return bytes;
}

Result<Records> split_records(ByteView file) {
  if (const auto sound = check_preamble(file); !sound) return fail(sound.error());
  Records records;
  ByteView rest = file.subspan(kPreambleBytes);
  const auto damaged = [&] {
    return fail("it is damaged in the record at byte " + std::to_string(file.size() - rest.size()));
  };
  while (rest.size() >= kHeadBytes && !is_blank(rest)) {
    const std::uint32_t size = word_at(rest, 0);
    if (word_at(rest, kWord) != ~size || size % kAlignment != 0) return damaged();
    if (size > rest.size() - kHeadBytes) break;
    const ByteView record = rest.subspan(kHeadBytes, size);
    const BlobHash hash = hash_blob(record);
    if (!std::equal(hash.begin(), hash.begin() + kChecksumBytes, rest.begin() + 2 * kWord)) {
      return damaged();
    }
    records.whole.push_back(record);
    rest = rest.subspan(kHeadBytes + size);
  }
  records.is_cut_short = !rest.empty();
  return records;
}

}  // namespace handfast::replay
