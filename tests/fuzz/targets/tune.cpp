// An Ogg Vorbis file, as a world may carry. Each part is a packet after its position in samples.

#include "client/audio/tune.hpp"

#include <ogg/ogg.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "tests/fuzz/files.hpp"
#include "tests/fuzz/parts.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/support/paths.hpp"

namespace handfast::fuzz {
namespace {

constexpr int kBlocksToPlay = 24;  // past the seed's loop

// A page ends at each packet that has a position, and gets the checksum that no mutation would
// find.
Bytes file_of(std::vector<Bytes> parts) {
  ogg_stream_state stream{};
  ogg_stream_init(&stream, 1);
  Bytes file;
  for (Bytes& part : parts) {
    std::int32_t position = 0;
    part.resize(std::max(part.size(), sizeof position));
    std::memcpy(&position, part.data(), sizeof position);
    ogg_packet packet{.packet = part.data() + sizeof position,
                      .bytes = static_cast<long>(part.size() - sizeof position),
                      .e_o_s = &part == &parts.back() ? 1 : 0,
                      .granulepos = position};
    ogg_stream_packetin(&stream, &packet);
    if (position == -1 && packet.e_o_s == 0) continue;
    for (ogg_page page{}; ogg_stream_flush(&stream, &page) != 0;) {
      file.insert(file.end(), page.header, page.header + page.header_len);
      file.insert(file.end(), page.body, page.body + page.body_len);
    }
  }
  ogg_stream_clear(&stream);
  return file;
}

std::size_t samples_in(const Bytes& file) {
  auto tune = audio::Tune::open("fuzzed", file, nullptr);
  if (!is_accepted(tune)) return 0;
  std::array<audio::Stereo, 1024> block;
  std::size_t samples = 0;
  for (int left = kBlocksToPlay; left > 0; --left) {
    const std::size_t count = tune->read(block);
    const auto is_finite = [](audio::Stereo at) { return std::isfinite(at.left + at.right); };
    require(std::ranges::all_of(std::span{block}.first(count), is_finite), "a sample is a number");
    samples += count;
  }
  return samples;
}

// Only a whole file begins as an Ogg page does.
void run(ByteView input) {
  const bool is_whole = text_of(input).starts_with("OggS");
  samples_in(is_whole ? Bytes{} + input : file_of(parts_of(input)));
}

Bytes little(std::size_t number) {
  Bytes bytes;
  for (const unsigned shift : {0U, 8U, 16U, 24U}) {
    bytes.push_back(static_cast<std::uint8_t>(number >> shift));
  }
  return bytes;
}

std::vector<Bytes> packets_in(const Bytes& file) {
  ogg_sync_state sync{};
  ogg_stream_state stream{};
  ogg_sync_init(&sync);
  std::ranges::copy(file, ogg_sync_buffer(&sync, std::ssize(file)));
  ogg_sync_wrote(&sync, std::ssize(file));
  std::vector<Bytes> parts;
  for (ogg_page page{}; ogg_sync_pageout(&sync, &page) == 1;) {
    if (parts.empty()) ogg_stream_init(&stream, ogg_page_serialno(&page));
    ogg_stream_pagein(&stream, &page);
    for (ogg_packet packet{}; ogg_stream_packetout(&stream, &packet) == 1;) {
      parts.push_back(little(static_cast<std::size_t>(packet.granulepos)) +
                      ByteView{packet.packet, static_cast<std::size_t>(packet.bytes)});
    }
  }
  ogg_stream_clear(&stream);
  ogg_sync_clear(&sync);
  return parts;
}

std::vector<Bytes> seeds() {
  const Bytes file = bytes_in(test::source_path("assets/audio/effects/step_sand.ogg"));
  const std::vector<Bytes> plain = packets_in(file);
  require(samples_in(file_of(plain)) > 0, "the seed plays");

  // At 8 kHz it is resampled, and long enough to loop.
  constexpr std::size_t kRateAt = 16;
  std::vector<Bytes> looped = plain;
  std::ranges::copy(little(8000), &looped[0][kRateAt]);
  looped[1] = little(0) + bytes_of("\3vorbis") + little(0) + little(2);
  for (const std::string_view tag : {"LOOPSTART=100", "LOOPLENGTH=2200"}) {
    looped[1] = looped[1] + little(tag.size()) + bytes_of(tag);
  }
  looped[1].push_back(1);
  require(samples_in(file_of(looped)) == kBlocksToPlay * std::size_t{1024}, "the seed loops");
  return {file, joined(plain), joined(looped)};
}

}  // namespace

const Target tune_target{"tune", run, seeds};

}  // namespace handfast::fuzz
