#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/bytes.hpp"

// For the few formats that are too small for FlatBuffers. Numbers go highest byte first, and a
// text follows one byte that gives its length.

namespace handfast {

constexpr std::size_t kMostWireTextBytes = 255;

class WireWriter {
 public:
  template <std::unsigned_integral T>
  void number(T value) {
    for (std::size_t left = sizeof(T); left > 0; --left) {
      out_.push_back(static_cast<std::uint8_t>(value >> (8 * (left - 1))));
    }
  }

  void bytes(ByteView some) {
    for (const std::uint8_t byte : some) out_.push_back(byte);
  }

  void text(std::string_view words) {
    words = words.substr(0, kMostWireTextBytes);
    number(static_cast<std::uint8_t>(words.size()));
    for (const char each : words) out_.push_back(static_cast<std::uint8_t>(each));
  }

  [[nodiscard]] const Bytes& written() const { return out_; }

 private:
  Bytes out_;
};

// Past the end every read is empty or 0, so a parser may read on and ask ok() once.
class WireReader {
 public:
  explicit WireReader(ByteView all) : rest_{all} {}

  template <std::unsigned_integral T>
  T number() {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes(sizeof(T))) value = value << 8U | byte;
    return static_cast<T>(value);
  }

  ByteView bytes(std::size_t count) {
    ok_ = ok_ && count <= rest_.size();
    if (!ok_) return {};
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  std::string text() {
    const ByteView taken = bytes(number<std::uint8_t>());
    return {taken.begin(), taken.end()};
  }

  [[nodiscard]] bool ok() const { return ok_; }

 private:
  ByteView rest_;
  bool ok_ = true;
};

}  // namespace handfast
