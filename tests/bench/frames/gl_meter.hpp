#pragma once

// Counts what is asked of OpenGL, by standing between libepoxy and the driver. So the figures owe
// nothing to the renderer's own bookkeeping.

namespace handfast::bench {

struct GlMeter {
  int draw_calls = 0;
  int static_uploads = 0;  // of vertices
  bool draws = true;       // or else no drawing, clearing or copying reaches the driver
};

// Call it once a frame has been drawn: libepoxy replaces each of its pointers when first used.
GlMeter& install_gl_meter();

}  // namespace handfast::bench
