#pragma once

#include "client/render/runners/pose.hpp"

// Poses for tools, and for being downed and helped up.

namespace handfast::render {

// Lays an aim, a throw or a kick over what the body is doing.
Pose with_tool(Pose pose, const Runner& runner, const Cues& cues);

Pose lying_downed(const Cues& cues);
Pose helping_up(const Cues& cues);

}  // namespace handfast::render
