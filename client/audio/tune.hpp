#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

struct SDL_RWops;

namespace handfast::audio {

constexpr int kSampleRate = 48'000;

struct Stereo {
  float left = 0;
  float right = 0;
};

// An Ogg Vorbis file, decoded a little at a time. docs/sound.md gives its loop tags and limits.
class Tune {
 public:
  [[nodiscard]] static Result<Tune> open(const std::filesystem::path& file);
  // `owner` keeps the bytes alive. `name` is for errors.
  [[nodiscard]] static Result<Tune> open(const std::string& name, ByteView bytes,
                                         std::shared_ptr<const void> owner);
  // It closes `source` when it is done, even if it fails.
  [[nodiscard]] static Result<Tune> open(const std::string& name, SDL_RWops* source);

  Tune(Tune&& other) noexcept;
  Tune& operator=(Tune&& other) noexcept;
  ~Tune();

  void play_once();

  // Returns how many it wrote, which is fewer only once it has ended.
  std::size_t read(std::span<Stereo> out);
  // Why it ended early, if it did.
  [[nodiscard]] const std::optional<Error>& fault() const;

 private:
  class Decoder;

  explicit Tune(std::unique_ptr<Decoder> decoder);

  std::unique_ptr<Decoder> decoder_;
};

}  // namespace handfast::audio
