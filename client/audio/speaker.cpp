#include "client/audio/speaker.hpp"

#include <SDL.h>

#include <cstddef>
#include <string>

namespace handfast::audio {

Result<std::unique_ptr<Speaker>> Speaker::open(Mixer& mixer) {
  const auto why = [] { return Error{std::string{"there is no sound: "} + SDL_GetError()}; };
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return fail(why());

  SDL_AudioSpec wanted{};
  wanted.freq = kSampleRate;
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 512;  // 11 ms
  wanted.userdata = &mixer;
  wanted.callback = [](void* source, Uint8* bytes, int size) {
    static_cast<Mixer*>(source)->render(
        {reinterpret_cast<Stereo*>(bytes), static_cast<std::size_t>(size) / sizeof(Stereo)});
  };
  // With no changes allowed, SDL converts to whatever the device takes.
  const SDL_AudioDeviceID device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device == 0) {
    const Error error = why();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return fail(error);
  }
  SDL_PauseAudioDevice(device, 0);
  return std::make_unique<Speaker>(device);
}

Speaker::~Speaker() {
  SDL_CloseAudioDevice(device_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Speaker::is_lost() const { return SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED; }

}  // namespace handfast::audio
