#pragma once

#include "client/render/frame.hpp"
#include "client/render/modeller.hpp"

namespace handfast::render {

// In street space, to be bent: standing, falling, or lying as a bridge.
void model_tree(const Modeller& model, const Object& tree, const Frame& frame);

}  // namespace handfast::render
