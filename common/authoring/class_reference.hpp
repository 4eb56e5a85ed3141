#pragma once

#include <string>

namespace handfast::authoring {

// The class table as a Markdown page.
std::string class_reference();

}  // namespace handfast::authoring
