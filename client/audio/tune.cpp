#include "client/audio/tune.hpp"

#include <SDL_rwops.h>
#include <samplerate.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string_view>
#include <utility>

#include "client/audio/ogg_check.hpp"
#include "common/base/text.hpp"

namespace handfast::audio {
namespace {

constexpr int kLowestRate = 8'000;
constexpr int kHighestRate = 192'000;

struct CloseSource {
  void operator()(SDL_RWops* source) const { SDL_RWclose(source); }
};
using Source = std::unique_ptr<SDL_RWops, CloseSource>;

// SDL's values for `whence` are those of stdio, which vorbisfile uses.
constexpr ov_callbacks kThroughSdl{
    [](void* to, std::size_t size, std::size_t count, void* source) {
      return SDL_RWread(static_cast<SDL_RWops*>(source), to, size, count);
    },
    [](void* source, ogg_int64_t offset, int whence) {
      return SDL_RWseek(static_cast<SDL_RWops*>(source), offset, whence) < 0 ? -1 : 0;
    },
    nullptr, [](void* source) -> long { return SDL_RWtell(static_cast<SDL_RWops*>(source)); }};

}  // namespace

class Tune::Decoder {
 public:
  [[nodiscard]] static Result<Tune> open(std::string name, Source source,
                                         std::shared_ptr<const void> owner) {
    auto decoder = std::make_unique<Decoder>(std::move(name), std::move(source), std::move(owner));
    if (const auto started = decoder->start(); !started) return fail(started.error());
    return Tune{std::move(decoder)};
  }

  Decoder(std::string name, Source source, std::shared_ptr<const void> owner)
      : name_{std::move(name)}, owner_{std::move(owner)}, source_{std::move(source)} {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() {
    src_delete(resampler_);
    ov_clear(&file_);
  }

  void play_once() {
    loop_start_.reset();
    end_ = ov_pcm_total(&file_, 0);
  }

  std::size_t read(std::span<Stereo> out) {
    if (resampler_ == nullptr) return decode(out);
    const long count =
        src_callback_read(resampler_, ratio_, static_cast<long>(out.size()), &out.data()->left);
    return static_cast<std::size_t>(std::max(0L, count));
  }

  [[nodiscard]] const std::optional<Error>& fault() const { return fault_; }

 private:
  Result<> start() {
    if (!source_) return fail(name_ + ": it cannot be opened");
    if (const auto safe = check_ogg(*source_); !safe)
      return fail(name_ + ": " + safe.error().message);
    if (ov_open_callbacks(source_.get(), &file_, nullptr, 0, kThroughSdl) != 0) {
      return fail(name_ + ": it is not an Ogg Vorbis file");
    }
    const vorbis_info& info = *ov_info(&file_, 0);
    if (ov_streams(&file_) != 1 || info.channels > 2 || info.rate < kLowestRate ||
        info.rate > kHighestRate) {
      return fail(name_ + ": it must be one mono or stereo stream, at 8 to 192 kHz");
    }
    channels_ = info.channels;
    const auto rate = static_cast<int>(info.rate);
    read_loop_tags(rate);
    return rate == kSampleRate ? Result<>{} : start_resampler(rate);
  }

  // SDL 2's own resampler loses part of a sample at each block, which drifts and clicks.
  Result<> start_resampler(int rate) {
    const auto supply = [](void* decoder, float** samples) {
      auto& self = *static_cast<Decoder*>(decoder);
      *samples = &self.block_.front().left;
      return static_cast<long>(self.decode(self.block_));
    };
    int error = 0;
    resampler_ = src_callback_new(supply, SRC_SINC_FASTEST, 2, &error, this);
    ratio_ = static_cast<double>(kSampleRate) / rate;
    if (resampler_ == nullptr) return fail(name_ + ": " + src_strerror(error));
    return {};
  }

  [[nodiscard]] std::string_view tag(const char* name) {
    const char* value = vorbis_comment_query(ov_comment(&file_, 0), name, 0);
    return trimmed(value == nullptr ? "" : value);
  }

  [[nodiscard]] std::int64_t tag_or(const char* name, std::int64_t fallback, std::int64_t most) {
    const std::string_view text = tag(name);
    std::int64_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool is_number = error == std::errc{} && stop == text.data() + text.size();
    return is_number && number >= 0 ? std::min(number, most) : fallback;
  }

  void read_loop_tags(int rate) {
    const std::int64_t total = ov_pcm_total(&file_, 0);
    const std::int64_t start = tag_or("LOOPSTART", 0, total);
    end_ = start + tag_or("LOOPLENGTH", tag_or("LOOPEND", total, total) - start, total - start);
    loop_start_ = start;
    // A very short loop would spend all its time seeking.
    if (end_ - start < rate / 4) play_once();
  }

  // At the file's own rate.
  std::size_t decode(std::span<Stereo> out) {
    std::size_t done = 0;
    while (done < out.size() && !fault_ && (position_ < end_ || loop_start_)) {
      const std::size_t count = decode_some(out.subspan(done));
      if (count == 0) fault_ = Error{name_ + ": it is damaged, and was stopped"};
      done += count;
    }
    return done;
  }

  // Returns 0 on a fault.
  std::size_t decode_some(std::span<Stereo> out) {
    if (position_ >= end_) {
      position_ = loop_start_.value_or(0);
      if (ov_pcm_seek(&file_, position_) != 0) return 0;
    }
    float** planes = nullptr;
    const auto most = static_cast<int>(std::min<std::int64_t>(std::ssize(out), end_ - position_));
    const long count = std::max(0L, ov_read_float(&file_, &planes, most, nullptr));
    position_ += count;

    // A damaged file can decode to anything, and one NaN would silence the whole mix.
    const auto tamed = [](float v) { return std::isfinite(v) ? std::clamp(v, -1.F, 1.F) : 0.F; };
    for (long i = 0; i < count; ++i)
      out[i] = {tamed(planes[0][i]), tamed(planes[channels_ - 1][i])};
    return static_cast<std::size_t>(count);
  }

  std::string name_;
  std::shared_ptr<const void> owner_;
  Source source_;
  OggVorbis_File file_{};
  SRC_STATE* resampler_ = nullptr;
  double ratio_ = 1;
  std::array<Stereo, 1024> block_;  // what the resampler reads
  int channels_ = 0;
  // In the file's own frames.
  std::int64_t position_ = 0;
  std::int64_t end_ = 0;
  std::optional<std::int64_t> loop_start_;
  std::optional<Error> fault_;
};

Result<Tune> Tune::open(const std::filesystem::path& file) {
  return open(file.string(), SDL_RWFromFile(file.string().c_str(), "rb"));
}

Result<Tune> Tune::open(const std::string& name, SDL_RWops* source) {
  return Decoder::open(name, Source{source}, nullptr);
}

Result<Tune> Tune::open(const std::string& name, ByteView bytes,
                        std::shared_ptr<const void> owner) {
  Source source{SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()))};
  return Decoder::open(name, std::move(source), std::move(owner));
}

Tune::Tune(std::unique_ptr<Decoder> decoder) : decoder_{std::move(decoder)} {}
Tune::Tune(Tune&& other) noexcept = default;
Tune& Tune::operator=(Tune&& other) noexcept = default;
Tune::~Tune() = default;

void Tune::play_once() { decoder_->play_once(); }
std::size_t Tune::read(std::span<Stereo> out) { return decoder_->read(out); }
const std::optional<Error>& Tune::fault() const { return decoder_->fault(); }

}  // namespace handfast::audio
