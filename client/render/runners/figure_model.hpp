#pragma once

#include "client/render/mesh.hpp"
#include "client/render/runners/cast.hpp"

namespace handfast::render {

// Its normals are smooth all over, so that swelling the mesh along them gives an unbroken outline.
void model_figure(Mesh& mesh, const Figure& figure, vec3 eye);

}  // namespace handfast::render
