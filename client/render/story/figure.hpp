#pragma once

#include <optional>

#include "client/render/frame.hpp"
#include "client/render/story/apparition.hpp"

namespace handfast::render {

// How a figure looks at the moment of a frame. Nothing is remembered, so a seek restores it.
std::optional<Apparition> apparition_of(const World& world, const Object& figure,
                                        const Frame& frame);

}  // namespace handfast::render
