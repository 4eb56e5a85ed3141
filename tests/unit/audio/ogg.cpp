#include "tests/unit/audio/ogg.hpp"

#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace handfast::test {

std::vector<float> sine(double pitch, double seconds, int rate) {
  std::vector<float> samples(static_cast<std::size_t>(std::lround(seconds * rate)));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double turns = pitch * static_cast<double>(i) / rate;
    samples[i] = static_cast<float>(std::sin(2 * std::numbers::pi * turns) / 2);
  }
  return samples;
}

std::string ogg_of(std::span<const float> samples, int rate, const std::vector<std::string>& tags) {
  vorbis_info info;
  vorbis_comment comment;
  vorbis_dsp_state encoder;
  vorbis_block block;
  ogg_stream_state stream;
  vorbis_info_init(&info);
  vorbis_encode_init_vbr(&info, 1, rate, 0.8F);
  vorbis_comment_init(&comment);
  for (const std::string& tag : tags) vorbis_comment_add(&comment, tag.c_str());
  vorbis_analysis_init(&encoder, &info);
  vorbis_block_init(&encoder, &block);
  ogg_stream_init(&stream, 1);

  std::string file;
  const auto flush = [&] {
    for (ogg_page page; ogg_stream_flush(&stream, &page) != 0;) {
      file.append(page.header, page.header + page.header_len);
      file.append(page.body, page.body + page.body_len);
    }
  };
  std::array<ogg_packet, 3> headers{};
  vorbis_analysis_headerout(&encoder, &comment, headers.data(), &headers[1], &headers[2]);
  for (ogg_packet& header : headers) ogg_stream_packetin(&stream, &header);
  flush();

  // Writing no samples ends the stream.
  for (int count = 1; count > 0; samples = samples.subspan(count)) {
    count = std::min(static_cast<int>(samples.size()), 4096);
    std::copy_n(samples.begin(), count, vorbis_analysis_buffer(&encoder, count)[0]);
    vorbis_analysis_wrote(&encoder, count);
    while (vorbis_analysis_blockout(&encoder, &block) == 1) {
      ogg_packet packet;
      vorbis_analysis(&block, &packet);
      ogg_stream_packetin(&stream, &packet);
    }
    flush();
  }

  ogg_stream_clear(&stream);
  vorbis_block_clear(&block);
  vorbis_dsp_clear(&encoder);
  vorbis_comment_clear(&comment);
  vorbis_info_clear(&info);
  return file;
}

}  // namespace handfast::test
