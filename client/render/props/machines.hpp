#pragma once

#include "client/render/frame.hpp"
#include "client/render/modeller.hpp"

// Switches, and what they drive.

namespace handfast::render {

// These two are in street space, to be bent.
void model_platform(const Modeller& model, const Object& platform, const Frame& frame);
void model_door(const Modeller& model, const Object& door, const Frame& frame);

// These stand on their modeller's origin.
void model_plate(const Modeller& model, const Object& plate, const Frame& frame);
void model_lever(const Modeller& model, const Object& lever, const Frame& frame);
void model_winch(const Modeller& model, const Object& winch, const Frame& frame);
void model_timer(const Modeller& model, const Object& timer, const Frame& frame);

}  // namespace handfast::render
