#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "common/authoring/tiled/document.hpp"
#include "common/authoring/tiled/map.hpp"
#include "common/level/classes.hpp"

// What is made from the class table for a designer: a Tiled project, templates and a reference.

namespace handfast::authoring {

// Where the templates are in the source tree. The folder holds nothing else.
constexpr const char* kTemplateFolder = "assets/templates";

// In tiles. Any size would do, but one that works saves resizing.
tiled::Point usual_size(ObjectClass kind);

// A property as Tiled types it, with its default.
tiled::CustomProperty default_of(const PropertySpec& property);

// A Tiled project whose custom types are the class table.
std::string tiled_project(std::span<const ClassSpec> classes = object_classes());

// The text of each file, by its path from the root of the source tree.
std::map<std::filesystem::path, std::string> generated_files();

}  // namespace handfast::authoring
