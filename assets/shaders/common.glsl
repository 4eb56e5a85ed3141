// The start of every shader: the scene's uniforms, the vertex layout and the night air.
// With COARSE_AIR the air is mixed in at each vertex, not each pixel, to spare a software renderer.

const int kLamps = 8;

// SceneUniforms in client/render/uniforms.hpp fills this.
layout(std140) uniform Scene {
  mat4 view_projection;
  vec3 eye;
  float focus_depth;  // of the street that the camera follows
  vec3 forward;
  float turning;  // from 0 on a straight to 1 in a bend
  vec3 key_light;
  float clear_depth;  // nothing of a street is drawn nearer than this
  vec2 ray_per_pixel;
  vec2 ray_at_corner;
  vec2 moon;  // as a ray
  float street_reach;  // the distance at which streets have faded away
  vec3 veil;  // how it grows with a ray's y, where it starts, and its strength
  vec4 lamps[kLamps];  // position and strength
};

// Finish in client/render/mesh.hpp.
const float kMatte = 0.0;
const float kGlowing = 1.0;
const float kStone = 2.0;
const float kMasonry = 3.0;
const float kPaving = 4.0;
const float kLip = 5.0;
const float kGilded = 6.0;

const float kViaductDrop = 34.0;  // as in client/render/street/masonry.hpp

const vec3 kZenith = vec3(11, 18, 56) / 255.0;
const vec3 kMidSky = vec3(44, 66, 138) / 255.0;
const vec3 kHorizon = vec3(134, 142, 202) / 255.0;
const vec3 kDepths = vec3(48, 68, 142) / 255.0;
const vec3 kMoonGlow = vec3(100, 128, 190) / 255.0;
const vec3 kLamplight = vec3(255, 196, 138) / 255.0;
const vec3 kFarRoad = vec3(255, 217, 168) / 255.0;
const vec3 kInk = vec3(23, 22, 56) / 255.0;

// Like smoothstep, but it may fall as well as rise.
float ease(float from, float to, float value) {
  float share = clamp((value - from) / (to - from), 0.0, 1.0);
  return share * share * (3.0 - 2.0 * share);
}

float depth_of(vec3 point) { return dot(point - eye, forward); }

// Moonlight on white plaster.
vec3 moonlit(vec3 normal) {
  vec3 shade = mix(vec3(74, 91, 164), vec3(125, 140, 203), 0.55 + 0.45 * normal.y) / 255.0;
  return mix(shade, vec3(1.0), ease(-0.05, 0.75, dot(normal, key_light)));
}

// How much of its own colour a point keeps. At `reach` it has become the sky.
float clarity_at(vec3 point, float reach) {
  return 0.92 * exp(-max(0.0, depth_of(point) - focus_depth - 6.0) / 340.0) *
         ease(reach, 0.75 * reach, distance(point, eye));
}

// A ray looks to the right and upwards, at a depth of 1.
vec3 sky(vec2 ray) {
  vec3 air = mix(kHorizon, kMidSky, ease(-0.03, 0.14, ray.y));
  air = mix(air, kZenith, ease(0.04, 0.34, ray.y));
  air = mix(air, kDepths, ease(0.03, -0.16, ray.y));
  vec2 from_moon = ray - moon;
  return air + kMoonGlow * (0.5 / (1.0 + 110.0 * dot(from_moon, from_moon)));
}

// Sinks scenery into the air. The veil darkens all that lies below the horizon, where the white
// city would otherwise swallow the street's white lip.
vec3 veiled(vec3 lit, float clarity, vec2 ray) {
  float dusk = veil.z * ease(0.0, 1.0, ray.y * veil.x + veil.y);
  return mix(sky(ray), lit * mix(vec3(1.0), vec3(0.72, 0.82, 1.02), dusk), clarity * (1.0 - dusk));
}

// The share of a building that shows through the mist at its foot.
float above_the_mist(float height) { return ease(-9.0, 8.0, height); }

#ifdef VERTEX_STAGE

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 pattern;
layout(location = 3) in vec3 colour;
layout(location = 4) in float finish;

vec2 vertex_ray() {
  vec3 sight = position - eye;
  vec3 right = vec3(-forward.z, 0.0, forward.x);
  return vec2(dot(sight, right), sight.y) / max(depth_of(position), 1.0);
}

#else

out vec4 pixel;

vec2 pixel_ray() { return gl_FragCoord.xy * ray_per_pixel + ray_at_corner; }

#endif
