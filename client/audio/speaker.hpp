#pragma once

#include <cstdint>
#include <memory>

#include "client/audio/mixer.hpp"

namespace handfast::audio {

// The default audio device, which plays a mixer on a thread of its own. The mixer must outlive it.
class Speaker {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Speaker>> open(Mixer& mixer);

  explicit Speaker(std::uint32_t device) : device_{device} {}
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  // As when headphones are pulled out.
  [[nodiscard]] bool is_lost() const;

 private:
  std::uint32_t device_;
};

}  // namespace handfast::audio
