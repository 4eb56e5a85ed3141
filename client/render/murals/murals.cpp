#include "client/render/murals/murals.hpp"

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <span>
#include <utility>

#include "client/render/murals/decode.hpp"
#include "client/render/shaders_generated.h"

namespace handfast::render {
namespace {

constexpr float kDepthReach = 45;  // beyond the street being followed; as in mural.vert
constexpr std::uint64_t kStaleDraws = 3'600;
constexpr std::size_t kComfortableVertices = 600'000;
constexpr std::size_t kMostUploadedVertices = 8 * kComfortableVertices;

// As in common.glsl and mural.vert.
constexpr GLuint kPosition = 0;
constexpr GLuint kNormal = 1;
constexpr GLuint kSolidity = 5;
constexpr GLuint kTexel = 6;
constexpr GLuint kCutout = 7;
constexpr GLuint kTint = 8;

void describe(GLuint attribute, GLint count, GLenum type, std::size_t offset) {
  glEnableVertexAttribArray(attribute);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
  const auto* start = reinterpret_cast<const void*>(offset);
  glVertexAttribPointer(attribute, count, type, GL_TRUE, sizeof(MuralVertex), start);
}

}  // namespace

Murals::Murals(const World& world)
    : world_{world}, album_{lay_out_album(world)}, panels_{plan_panels(world)} {}

Result<> Murals::load() {
  if (album_.slots.empty()) return {};
  auto program = Program::link("", shaders::mural_vert, shaders::mural_frag);
  if (!program) return fail(program.error());
  program_ = std::move(*program);
  upload_album();
  return {};
}

void Murals::upload_album() {
  GLuint name = 0;
  glGenTextures(1, &name);
  texture_ = {name, [](GLuint old) { glDeleteTextures(1, &old); }};
  glBindTexture(GL_TEXTURE_2D_ARRAY, name);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, album_.side, album_.side, album_.pages, 0, GL_RGBA,
               GL_UNSIGNED_BYTE, nullptr);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  for (const auto& [image, slot] : album_.slots) {
    const auto file = world_.find_media(image.name);
    auto bitmap = decode_image(*file, image.clear_colour);
    if (!bitmap) {
      std::cerr << "warning: one of the world's images is damaged, and is not drawn\n";
      bitmap = blank_in_place_of(*file);
    }
    glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, slot.x, slot.y, slot.page, bitmap->width,
                    bitmap->height, 1, GL_RGBA, GL_UNSIGNED_BYTE, bitmap->pixels.data());
  }
  glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
}

void Murals::Upload::fill(const std::vector<MuralVertex>& with, GLenum usage) {
  if (layout.get() == 0) *this = {make_vertex_array(), make_buffer()};
  count = static_cast<GLsizei>(with.size());
  glBindVertexArray(layout.get());
  glBindBuffer(GL_ARRAY_BUFFER, vertices.get());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span{with}.size_bytes()), with.data(),
               usage);
  describe(kPosition, 3, GL_FLOAT, offsetof(MuralVertex, position));
  describe(kNormal, 3, GL_FLOAT, offsetof(MuralVertex, normal));
  describe(kTexel, 3, GL_FLOAT, offsetof(MuralVertex, texel));
  describe(kCutout, 4, GL_FLOAT, offsetof(MuralVertex, cutout));
  describe(kTint, 4, GL_UNSIGNED_BYTE, offsetof(MuralVertex, tint));
}

Murals::Upload& Murals::upload_of(const Panel& panel) {
  const auto [place, is_new] = uploads_.try_emplace(&panel);
  Upload& upload = place->second;
  if (is_new) {
    upload.fill(model_panel(world_, album_, panel), GL_STATIC_DRAW);
    vertices_ += upload.count;
  }
  return upload;
}

void Murals::stock(vec3 eye) {
  std::vector<const Panel*> nearest;
  for (const Panel& panel : panels_) nearest.push_back(&panel);
  std::ranges::sort(nearest, {},
                    [&](const Panel* panel) { return panel->bounds.distance_to(eye); });
  for (const Panel* panel : nearest) {
    if (vertices_ > kComfortableVertices / 2) return;
    upload_of(*panel);
  }
}

void Murals::draw(const View& view, const std::vector<Skin>& skins,
                  const std::function<float(StreetId)>& solidity_of) {
  std::vector<const Panel*> seen;
  for (const Panel& panel : panels_) {
    const vec3 nearest = mix(panel.bounds.min, panel.bounds.max, step(vec3{0}, view.eye.outward()));
    if (view.depth_of(nearest) < view.distance + kDepthReach && view.sees(panel.bounds) &&
        solidity_of(panel.street) > 0) {
      seen.push_back(&panel);
    }
  }
  if (seen.empty() && skins.empty()) return;
  // What stands behind the runners comes first, and then each face from far to near.
  std::ranges::sort(seen, {}, [&](const Panel* panel) {
    return std::pair{panel->on_terrain,
                     -view.depth_of((panel->bounds.min + panel->bounds.max) / 2.0F)};
  });

  ++draws_;
  program_.use();
  glBindTexture(GL_TEXTURE_2D_ARRAY, texture_.get());
  glDisable(GL_CULL_FACE);  // a flip turns a triangle over
  const auto draw_panel = [&](const Panel* panel) {
    if (vertices_ > kMostUploadedVertices && !uploads_.contains(panel)) return;
    Upload& upload = upload_of(*panel);
    upload.drawn_at = draws_;
    glBindVertexArray(upload.layout.get());
    glVertexAttrib1f(kSolidity, solidity_of(panel->street));
    glDrawArrays(GL_TRIANGLES, 0, upload.count);
  };
  const auto on_terrain = std::ranges::find_if(seen, &Panel::on_terrain);
  std::for_each(seen.begin(), on_terrain, draw_panel);
  if (!skins.empty()) {
    std::vector<MuralVertex> vertices;
    for (const Skin& skin : skins) model_skin(vertices, album_, skin);
    skins_.fill(vertices, GL_STREAM_DRAW);
    glVertexAttrib1f(kSolidity, 1);
    glDrawArrays(GL_TRIANGLES, 0, skins_.count);
  }
  std::for_each(on_terrain, seen.end(), draw_panel);
  glEnable(GL_CULL_FACE);
  glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
  if (vertices_ <= kComfortableVertices) return;
  std::erase_if(uploads_, [&](const auto& kept) {
    const bool is_stale = draws_ - kept.second.drawn_at > kStaleDraws;
    if (is_stale) vertices_ -= kept.second.count;
    return is_stale;
  });
}

}  // namespace handfast::render
