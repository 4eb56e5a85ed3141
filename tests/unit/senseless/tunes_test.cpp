#include <gmock/gmock.h>
#include <ogg/ogg.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/audio/tune.hpp"

namespace handfast::test {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

// Each book has 2^22 words of one length, which take 12 bytes to declare.
Bytes vast_codebooks(unsigned books) {
  oggpack_buffer bits{};
  oggpack_writeinit(&bits);
  for (const char letter : "\5vorbis"sv) oggpack_write(&bits, letter, 8);
  oggpack_write(&bits, books - 1, 8);
  for (unsigned book = 0; book < books; ++book) {
    oggpack_write(&bits, 0x564342, 24);
    oggpack_write(&bits, 1, 16);
    oggpack_write(&bits, 1U << 22U, 24);
    oggpack_write(&bits, 1, 1);
    oggpack_write(&bits, 21, 5);
    oggpack_write(&bits, 1U << 22U, 23);
    oggpack_write(&bits, 0, 4);
  }
  Bytes packet{oggpack_get_buffer(&bits), oggpack_get_buffer(&bits) + oggpack_bytes(&bits)};
  oggpack_writeclear(&bits);
  return packet;
}

Bytes stream_with(Bytes setup) {
  const auto bytes_of = [](std::string_view text) { return Bytes{text.begin(), text.end()}; };
  std::vector packets{bytes_of("\1vorbis\0\0\0\0\1\x80\xBB\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xB8\1"sv),
                      bytes_of("\3vorbis\0\0\0\0\0\0\0\0\1"sv), std::move(setup)};
  ogg_stream_state stream{};
  ogg_stream_init(&stream, 1);
  Bytes file;
  for (Bytes& bytes : packets) {
    ogg_packet packet{.packet = bytes.data(), .bytes = static_cast<long>(bytes.size())};
    ogg_stream_packetin(&stream, &packet);
    for (ogg_page page{}; ogg_stream_flush(&stream, &page) != 0;) {
      file.insert(file.end(), page.header, page.header + page.header_len);
      file.insert(file.end(), page.body, page.body + page.body_len);
    }
  }
  ogg_stream_clear(&stream);
  return file;
}

std::string fault_in(const Bytes& file) {
  const auto tune = audio::Tune::open("tune", file, nullptr);
  return tune ? "none" : tune.error().message;
}

TEST(SenselessTune, WithVastCodebooksNeverReachesTheDecoder) {
  EXPECT_THAT(fault_in(stream_with(vast_codebooks(16))), HasSubstr("codebooks are far larger"));
}

TEST(SenselessTune, CannotHideThemInASecondStream) {
  const Bytes second = stream_with(vast_codebooks(16));
  // The file is searched in blocks of 64 KiB.
  for (std::size_t at = 65'528; at < 65'540; ++at) {
    Bytes file = stream_with({5});
    file.resize(at);
    file.insert(file.end(), second.begin(), second.end());
    EXPECT_THAT(fault_in(file), HasSubstr("one mono or stereo stream")) << at;
  }
}

}  // namespace
}  // namespace handfast::test
