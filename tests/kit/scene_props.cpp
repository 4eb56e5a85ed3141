#include "tests/kit/scene_props.hpp"

namespace handfast {

Prop Prop::at(ObjectClass kind, std::string name, double x, double y) {
  return in(kind, std::move(name), rectangle(x, y, 0, 0));
}

Prop Prop::in(ObjectClass kind, std::string name, Box area) {
  return Prop{make_object(kind, std::move(name), area)};
}

Prop Prop::platform(std::string name, Vec2 from, Vec2 to) {
  return along(ObjectClass::Platform, std::move(name), from, to);
}

Prop Prop::along(ObjectClass kind, std::string name, Vec2 from, Vec2 to) {
  Prop prop = in(kind, std::move(name), box_around(from, to));
  const int pieces = length(to - from).floor() * 8 + 1;
  for (int i = 0; i <= pieces; ++i) prop.object_.points.push_back(from + (to - from) * i / pieces);
  prop.object_.spacing = length(to - from) / pieces;
  return prop;
}

Prop Prop::bridge(std::string name, Vec2 left, Vec2 right) {
  Prop prop = in(ObjectClass::Bridge, std::move(name), box_around(left, right));
  prop.object_.points = {left, right};
  return prop;
}

Prop&& Prop::with(Property key, std::int32_t value) && {
  object_.set(key, value);
  return std::move(*this);
}

Prop&& Prop::with_text(Property key, std::string text) && {
  object_.set_text(key, std::move(text));
  return std::move(*this);
}

Prop&& Prop::wired(std::string source, Property port) && {
  object_.wires.push_back({port, std::move(source)});
  return std::move(*this);
}

}  // namespace handfast
