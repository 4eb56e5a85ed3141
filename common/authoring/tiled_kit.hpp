#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "common/level/classes.hpp"

// What is made from the class table for a designer: a Tiled project, templates and a reference.

namespace handfast::authoring {

// Where the templates are in the source tree. The folder holds nothing else.
constexpr const char* kTemplateFolder = "assets/templates";

// A Tiled project whose custom types are the class table.
std::string tiled_project(std::span<const ClassSpec> classes = object_classes());

// The text of each file, by its path from the root of the source tree.
std::map<std::filesystem::path, std::string> generated_files();

}  // namespace handfast::authoring
