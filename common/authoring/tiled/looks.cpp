#include "common/authoring/tiled/looks.hpp"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "common/base/text.hpp"

namespace handfast::tiled {
namespace {

constexpr std::uint32_t kOpaque = 0xFF00'0000;

// As 0xAARRGGBB.
std::optional<std::uint32_t> parse_colour(std::string_view text) {
  constexpr int kHexadecimal = 16;
  text = trimmed(text);
  if (text.starts_with('#')) text.remove_prefix(1);
  if (text.size() != 6 && text.size() != 8) return std::nullopt;
  std::uint32_t colour = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, colour, kHexadecimal).ptr != end) return std::nullopt;
  return text.size() == 6 ? colour | kOpaque : colour;
}

}  // namespace

Image image_of(const Element& owner, const std::filesystem::path& file) {
  const Element* element = owner.child("image");
  if (element == nullptr) return {};
  Image image{.size = {element->number("width"), element->number("height")}};
  if (const std::string source = element->string("source"); !trimmed(source).empty()) {
    image.file = resolve_path(file, source);
  }
  if (const auto colour = parse_colour(element->string("trans"))) {
    image.clear_colour = *colour & ~kOpaque;
  }
  return image;
}

Look look_of(const Element& element, const Look& inherited) {
  Look look{element.flag("visible", inherited.visible), inherited.tint};
  look.tint[3] = std::clamp(element.number("opacity", look.tint[3]), 0.0, 1.0);
  const auto colour = parse_colour(element.string("tintcolor"));
  if (!colour) return look;
  const auto share = [&](unsigned shift) { return (*colour >> shift & 0xFFU) / 255.0; };
  return look * Look{true, {share(16), share(8), share(0), share(24)}};
}

Look operator*(const Look& outer, const Look& inner) {
  Look look{outer.visible && inner.visible};
  for (std::size_t i = 0; i < look.tint.size(); ++i) look.tint[i] = outer.tint[i] * inner.tint[i];
  return look;
}

}  // namespace handfast::tiled
