#pragma once

#include <filesystem>
#include <memory>

#include "client/app/options.hpp"
#include "client/render/gpu.hpp"
#include "common/base/result.hpp"

namespace handfast::app {

// A framebuffer that stays bound, to draw in without a window and to save from.
class Film {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Film>> create(Size size);

  explicit Film(Size size);
  Film(const Film&) = delete;
  Film& operator=(const Film&) = delete;
  ~Film();

  [[nodiscard]] Result<> save_png(const std::filesystem::path& path) const;

 private:
  Size size_;
  unsigned framebuffer_ = 0;
  render::GlName colour_;
};

}  // namespace handfast::app
