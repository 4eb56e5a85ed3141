#pragma once

#include <string>

#include "client/editor/studio.hpp"

namespace handfast::editor {

// A button that puts a swatch in hand, or is dragged to a palette or to a view. With a `size` that
// is wider than high, it shows the label too. It is the last item afterwards.
void swatch_button(Studio& studio, const std::string& name, const edit::Swatch& swatch,
                   ImVec2 size);

// Puts the next item of that width beside the last, if there is room.
void flow_on(float width, float gap);

// Draws what is being dragged at the pointer, and lets go of it with the mouse.
void show_carried(Desk& desk);

}  // namespace handfast::editor
