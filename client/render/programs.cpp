#include "client/render/programs.hpp"

#include <initializer_list>
#include <string>
#include <utility>

#include "client/render/shaders_generated.h"

namespace handfast::render {

Result<> Programs::link(bool per_vertex) {
  struct Source {
    Program* program;
    const char* vertex;
    const char* fragment;
    const char* defines = "";
  };
  using namespace shaders;
  for (const Source& source : std::initializer_list<Source>{
           {&shadow, shadow_vert, shadow_frag},
           {&street, street_vert, street_frag},
           {&dissolving_street, street_vert, street_frag, "#define DISSOLVES\n"},
           {&hall, street_vert, street_frag, "#define NO_STONES\n"},
           {&far_street, street_vert, street_frag, "#define NO_STONES\n#define NO_LAMPS\n"},
           {&city, city_vert, city_frag},
           {&sky, sky_vert, sky_frag},
           {&stretch, stretch_vert, stretch_frag},
           {&murk, murk_vert, murk_frag},
           {&water, water_vert, water_frag},
           {&sprite, sprite_vert, sprite_frag},
           {&particle, particle_vert, particle_frag},
           {&spirit, spirit_vert, spirit_frag},
           {&outline, outline_vert, outline_frag},
           {&figure, figure_vert, figure_frag}}) {
    const std::string defines =
        std::string{per_vertex ? "#define PER_VERTEX\n" : ""} + source.defines;
    Result<Program> linked = Program::link(defines.c_str(), source.vertex, source.fragment);
    if (!linked) return fail(linked.error());
    *source.program = std::move(*linked);
  }
  return {};
}

}  // namespace handfast::render
