#include "client/ui/line_atlas.hpp"

#include <epoxy/gl.h>

#include <algorithm>

namespace handfast::ui {
namespace {

constexpr int kWidth = 4096;  // a paragraph's line on a 5K display
constexpr int kHeight = 2048;

}  // namespace

LineAtlas::LineAtlas() {
  glGenTextures(1, &texture_);
  glBindTexture(GL_TEXTURE_2D, texture_);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, kWidth, kHeight, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

LineAtlas::~LineAtlas() { glDeleteTextures(1, &texture_); }

std::optional<Lettering> LineAtlas::find(Typeface& typeface, const std::string& text, int pixels) {
  if (const auto line = lines_.find({pixels, text}); line != lines_.end()) return line->second;
  const Surface surface = typeface.letter(text, pixels);
  if (!surface) return lines_[{pixels, text}];

  const int width = std::min(surface->w, kWidth);
  const int height = std::min(surface->h, kHeight);
  if (row_.width + width > kWidth) row_ = {.y = row_.y + row_.height};
  if (row_.y + height > kHeight) return std::nullopt;
  const Lettering lettering{row_.width, row_.y, width, height};
  row_.width += width;
  row_.height = std::max(row_.height, height);

  glBindTexture(GL_TEXTURE_2D, texture_);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, surface->pitch);
  glTexSubImage2D(GL_TEXTURE_2D, 0, lettering.x, lettering.y, width, height, GL_RED,
                  GL_UNSIGNED_BYTE, surface->pixels);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  return lines_[{pixels, text}] = lettering;
}

void LineAtlas::clear() {
  lines_.clear();
  row_ = {};
}

}  // namespace handfast::ui
