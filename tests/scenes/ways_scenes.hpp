#pragma once

#include <string>
#include <utility>

#include "tests/kit/scene.hpp"
#include "tests/kit/scene_props.hpp"

// Scenes of two streets: the picture's, and `other`.

namespace handfast {

constexpr StreetId kHere = 0;
constexpr StreetId kOther = 1;

inline std::string row_of(std::size_t length, char letter, const std::string& start = {}) {
  return start + std::string(length - start.size(), letter);
}

// Level, with its floor on the bottom row.
inline Street other_street(std::size_t length, std::size_t height, Fixed base_height = {}) {
  Picture picture(height - 1, row_of(length, '.'));
  picture.push_back(row_of(length, '#'));
  picture[0][0] = '1';
  Street street = world_from({.picture = picture}).value().street(0);
  street.name = "other";
  street.base_height = base_height;
  street.objects.clear();
  return street;
}

inline Object way_to_other(ObjectClass kind, std::string name, Box area, double at) {
  Object way = Prop::in(kind, std::move(name), area);
  way.set_text(Property::To, "other");
  way.set_numbers(Property::At, {Fixed::nearest(at)});
  return way;
}

inline bool are_on(const Scene& scene, StreetId street) {
  return scene.runner(kPlayer1).body.street == street &&
         scene.runner(kPlayer2).body.street == street;
}

}  // namespace handfast
