#include "client/audio/ogg_check.hpp"

#include <SDL_rwops.h>
#include <ogg/ogg.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace handfast::audio {
namespace {

constexpr std::size_t kBlockBytes = 64U << 10U;
constexpr std::int64_t kMostTableValues = 4'000'000;

// It looks at every byte, since a seek may come upon a page that is hidden inside another.
bool has_second_stream(SDL_RWops& source) {
  constexpr std::string_view kPage{"OggS\0", 5};
  constexpr unsigned kBeginsStream = 2;
  SDL_RWseek(&source, 1, RW_SEEK_SET);
  std::string window(kPage.size() + kBlockBytes, ' ');
  while (const std::size_t count = SDL_RWread(&source, &window[kPage.size()], 1, kBlockBytes)) {
    const std::string_view starts = std::string_view{window}.substr(0, kPage.size() + count - 1);
    for (auto at = starts.find(kPage); at != std::string::npos; at = starts.find(kPage, at + 1)) {
      if ((static_cast<unsigned char>(window[at + kPage.size()]) & kBeginsStream) != 0) return true;
    }
    window.replace(0, kPage.size(), window.substr(count, kPage.size()));
  }
  return false;
}

// The greatest number whose power is at most `entries`.
std::int64_t whole_root(std::int64_t entries, std::int64_t dimensions) {
  const auto fits = [&](std::int64_t root) {
    std::int64_t power = 1;
    for (std::int64_t i = 0; i < dimensions && power <= entries; ++i) power *= root;
    return power <= entries;
  };
  std::int64_t root = 0;
  while (dimensions > 0 && fits(root + 1)) ++root;
  return root;
}

// Walks the codebooks at the start of a setup header, as the Vorbis I specification lays them out.
class Codebooks {
 public:
  explicit Codebooks(const ogg_packet& setup) {
    oggpack_readinit(&bits_, setup.packet, static_cast<int>(setup.bytes));
  }

  [[nodiscard]] bool are_small() {
    constexpr int kPacketMarkBits = 56;
    skip(kPacketMarkBits);
    std::int64_t values = 0;
    for (std::int64_t books = take(8) + 1; books > 0 && !has_ended_; --books) {
      skip(24);
      const std::int64_t dimensions = take(16);
      const std::int64_t entries = take(24);
      values += entries * std::max<std::int64_t>(dimensions, 1);
      if (values > kMostTableValues) return false;
      skip_lengths(entries);
      skip_lookup(entries, dimensions);
    }
    return true;
  }

 private:
  // 0 past the end, where libvorbis gives up too.
  std::int64_t take(int count) {
    const std::int64_t value = oggpack_read(&bits_, count);
    has_ended_ = has_ended_ || value < 0;
    return std::max<std::int64_t>(value, 0);
  }

  void skip(std::int64_t count) { oggpack_adv(&bits_, static_cast<int>(count)); }

  void skip_lengths(std::int64_t entries) {
    constexpr int kLengthBits = 5;
    if (take(1) == 1) {
      skip(kLengthBits);
      for (std::int64_t left = entries; left > 0 && !has_ended_;) {
        left -= take(static_cast<int>(std::bit_width(static_cast<std::uint64_t>(left))));
      }
      return;
    }
    const bool is_sparse = take(1) == 1;
    for (std::int64_t entry = 0; entry < entries && !has_ended_; ++entry) {
      if (!is_sparse || take(1) == 1) take(kLengthBits);
    }
  }

  void skip_lookup(std::int64_t entries, std::int64_t dimensions) {
    const std::int64_t kind = take(4);
    if (kind == 0) return;
    skip(64);
    const std::int64_t width = take(4) + 1;
    skip(1 + width * (kind == 1 ? whole_root(entries, dimensions) : entries * dimensions));
  }

  oggpack_buffer bits_{};
  bool has_ended_ = false;
};

// The packets of a file's first stream.
class Packets {
 public:
  explicit Packets(SDL_RWops& source) : source_{source} {
    SDL_RWseek(&source, 0, RW_SEEK_SET);
    ogg_sync_init(&sync_);
  }
  Packets(const Packets&) = delete;
  Packets& operator=(const Packets&) = delete;
  ~Packets() {
    ogg_stream_clear(&stream_);
    ogg_sync_clear(&sync_);
  }

  // It lasts until the next call. Nothing at the end of the file, or at a gap.
  std::optional<ogg_packet> next() {
    ogg_packet packet{};
    int status = 0;
    while ((status = ogg_stream_packetout(&stream_, &packet)) == 0 && take_page()) continue;
    return status == 1 ? std::optional{packet} : std::nullopt;
  }

 private:
  bool take_page() {
    ogg_page page{};
    for (int status = 0; (status = ogg_sync_pageout(&sync_, &page)) != 1;) {
      if (status < 0) continue;  // it has skipped what is not a page
      const std::size_t count =
          SDL_RWread(&source_, ogg_sync_buffer(&sync_, kBlockBytes), 1, kBlockBytes);
      if (count == 0) return false;
      ogg_sync_wrote(&sync_, static_cast<long>(count));
    }
    if (ogg_stream_check(&stream_) != 0) ogg_stream_init(&stream_, ogg_page_serialno(&page));
    ogg_stream_pagein(&stream_, &page);
    return true;
  }

  SDL_RWops& source_;
  ogg_sync_state sync_{};
  ogg_stream_state stream_{};
};

}  // namespace

Result<> check_ogg(SDL_RWops& source) {
  if (has_second_stream(source)) return fail("it must be one mono or stereo stream");
  Packets packets{source};
  const auto setup = packets.next() && packets.next() ? packets.next() : std::nullopt;
  if (!setup) return fail("it is not an Ogg Vorbis file");
  if (!Codebooks{*setup}.are_small()) return fail("its codebooks are far larger than music needs");
  SDL_RWseek(&source, 0, RW_SEEK_SET);
  return {};
}

}  // namespace handfast::audio
