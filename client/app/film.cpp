#include "client/app/film.hpp"

#include <epoxy/gl.h>
#include <stb_image_write.h>

#include "common/os/files.hpp"

namespace handfast::app {

Result<std::unique_ptr<Film>> Film::create(Size size) {
  auto film = std::make_unique<Film>(size);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return film;
  return fail("the graphics driver cannot draw " + std::to_string(size.width) + "x" +
              std::to_string(size.height) + " pixels");
}

Film::Film(Size size) : size_{size} {
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  colour_ = render::attach_colour_texture({size.width, size.height});
}

Film::~Film() { glDeleteFramebuffers(1, &framebuffer_); }

Result<> Film::save_png(const std::filesystem::path& path) const {
  constexpr int kChannels = 3;
  Bytes pixels(std::size_t{kChannels} * size_.width * size_.height);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());

  Bytes png;
  const auto append = [](void* to, void* data, int count) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    Bytes& bytes = *static_cast<Bytes*>(to);
    bytes.insert(bytes.end(), first, first + count);
  };
  stbi_flip_vertically_on_write(1);  // OpenGL's first row is the bottom one
  if (stbi_write_png_to_func(append, &png, size_.width, size_.height, kChannels, pixels.data(),
                             kChannels * size_.width) == 0) {
    return fail("cannot encode " + path.string());
  }
  return os::write_file(path, png);
}

}  // namespace handfast::app
