#include "tests/bench/frames/gl_meter.hpp"

#include <epoxy/gl.h>

namespace handfast::bench {
namespace {

GlMeter meter;

template <auto& Function>
void gate(bool is_draw_call) {
  static const auto driver = Function;
  static const int calls = is_draw_call ? 1 : 0;
  Function = [](auto... arguments) {
    meter.draw_calls += calls;
    if (meter.draws) driver(arguments...);
  };
}

}  // namespace

GlMeter& install_gl_meter() {
  gate<epoxy_glDrawElements>(true);
  gate<epoxy_glMultiDrawElements>(true);
  gate<epoxy_glDrawArrays>(true);
  gate<epoxy_glClear>(false);
  gate<epoxy_glBlitFramebuffer>(false);
  static const auto upload = epoxy_glBufferData;
  epoxy_glBufferData = [](GLenum target, GLsizeiptr size, const void* data, GLenum usage) {
    if (target == GL_ARRAY_BUFFER && usage == GL_STATIC_DRAW) ++meter.static_uploads;
    upload(target, size, data, usage);
  };
  return meter;
}

}  // namespace handfast::bench
