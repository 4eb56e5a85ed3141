#pragma once

#include "common/base/result.hpp"

struct SDL_RWops;

namespace handfast::audio {

// libvorbis builds whatever tables a file's headers declare, for every stream in it, and a few
// kilobytes can declare gigabytes. This refuses such a file first. It leaves the source rewound.
[[nodiscard]] Result<> check_ogg(SDL_RWops& source);

}  // namespace handfast::audio
