#include "common/authoring/tiled/element.hpp"

#include <algorithm>
#include <cmath>

#include "common/authoring/text.hpp"
#include "common/authoring/tiled/limits.hpp"

namespace handfast::tiled {

using authoring::quote;

std::string Element::string(std::string_view name) const {
  const auto found = attributes.find(name);
  return found == attributes.end() ? std::string{} : found->second;
}

double Element::number(std::string_view name, double fallback) const {
  if (!has(name)) return fallback;
  if (const auto value = authoring::parse_number(string(name))) return *value;
  throw Fault{line, "the " + tag + "'s " + quote(name) + " is " + quote(string(name)) +
                        ", which is not a number"};
}

std::int64_t Element::integer(std::string_view name, std::int64_t least, std::int64_t most) const {
  const double value = number(name);
  if (value != std::floor(value) || value < static_cast<double>(least) ||
      value > static_cast<double>(most)) {
    throw Fault{line, "the " + tag + "'s " + quote(name) + " must be a whole number from " +
                          std::to_string(least) + " to " + std::to_string(most)};
  }
  return static_cast<std::int64_t>(value);
}

bool Element::flag(std::string_view name, bool fallback) const {
  return authoring::parse_flag(string(name)).value_or(fallback);
}

int Element::coordinate(std::string_view name, int least) const {
  return static_cast<int>(integer(name, least, kMaxTileCoordinate));
}

const Element* Element::child(std::string_view child_tag) const {
  const auto found = std::ranges::find(children, child_tag, &Element::tag);
  return found == children.end() ? nullptr : &*found;
}

bool is_json(std::string_view text) { return trimmed(text).starts_with('{'); }

Element parse_document(std::string_view text) {
  if (trimmed(text).empty()) throw Fault{0, "the file is empty"};
  return is_json(text) ? parse_json(text) : parse_xml(text);
}

}  // namespace handfast::tiled
