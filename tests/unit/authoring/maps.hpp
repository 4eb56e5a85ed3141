#pragma once

#include <string>
#include <vector>

#include "tests/support/paths.hpp"

// Small Tiled files. A tile is 32 pixels.

namespace handfast::test {

inline std::string map_of(const std::string& content, int width = 16, int height = 8) {
  return "<map orientation='orthogonal' tilewidth='32' tileheight='32' width='" +
         std::to_string(width) + "' height='" + std::to_string(height) + "'>\n" + content +
         "\n</map>\n";
}

inline std::string shipped_tileset() {
  return "<tileset firstgid='1' source='" + source_path("assets/tiles/terrain.tsx").string() +
         "'/>";
}

// A layer of tiles in a row, from x = 0, with `top` empty rows above it.
inline std::string row_of(const std::vector<std::uint32_t>& cells, int top,
                          const std::string& attributes = {}) {
  std::string csv;
  for (std::size_t i = 0; i < cells.size() * top; ++i) csv += "0,";
  for (const std::uint32_t cell : cells) csv += std::to_string(cell) + ",";
  return "<layer " + attributes + " width='" + std::to_string(cells.size()) + "' height='" +
         std::to_string(top + 1) + "'><data encoding='csv'>" + csv + "</data></layer>";
}

inline std::string layer_of(const std::string& objects) {
  return "<objectgroup>" + objects + "</objectgroup>";
}

inline std::string property(const std::string& name, const std::string& value,
                            const std::string& type = "string") {
  return "<properties><property name='" + name + "' type='" + type + "' value='" + value +
         "'/></properties>";
}

inline std::string road(const std::string& name, const std::string& points,
                        const std::string& next = {}) {
  return "<object type='street' name='" + name + "'>" + property("next", next) +
         "<polyline points='" + points + "'/></object>";
}

inline std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

// 16 by 8, with a floor whose top is at y = 7. The objects start on line 2.
inline std::string street_with(const std::string& objects) {
  return map_of(shipped_tileset() + row_of(std::vector<std::uint32_t>(16, 1), 7) +
                layer_of(objects));
}

constexpr const char* kStart = "<object id='99' name='start' type='checkpoint' x='64' y='224'/>";

}  // namespace handfast::test
