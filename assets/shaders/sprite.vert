// A glyph from the atlas, pinned to a world point and snapped to whole pixels so that text stays sharp.
// A marker has a halo in the open, loses it inside a shell or territory, and is hollow behind one.
// Each face of a faint shell in front makes it paler.
// THROUGH draws it as it shows through a decision surface.
in vec4 corner;  // device pixels from the anchor, then the place in the atlas
in vec4 colour;
in vec2 depth;   // whether it has one, unlike a label, and whether the territory holds it
flat out vec3 tint;
flat out vec3 strength;  // of the ink, the halo, and the ink in the halo's place
noperspective out vec2 texel;

const vec3 OPEN = vec3(1.0, 0.9, 0.0);
const vec3 INSIDE = vec3(0.74, 0.0, 0.0);
const vec3 BEHIND = vec3(0.1, 0.0, 0.62);

void main() {
    vec2 anchor = floor(((MCDCMatrix * vertexMC).xy + 1.0) * halfViewport + 0.5);
#if defined(FLAT)
    strength = OPEN;
    float z = -1.0;
#elif defined(THROUGH)
    strength = depth.x * (depth.y > 0.5 ? INSIDE : BEHIND);
    float z = -1.0;
#else
    vec3 covers = coversOf(vertexMC.xyz) * depth.x;
    strength = covers.x > 0.0 ? INSIDE * pow(0.85, min(covers.y, 2.0)) : covers.y > 0.0 ? BEHIND : OPEN;
    strength.x = min(strength.x, throughFaint(covers.z));
    float z = depth.x > 0.5 ? depthOf(vertexMC.xyz) : -1.0;
#endif
    float offSlice = abs(dot(slice, vertexMC)) * depth.x;
    strength *= colour.a * (offSlice > ON_SLICE ? 0.3 + 0.32 * exp(-6.0 * offSlice) : 1.0);
    gl_Position = vec4((anchor + corner.xy) / halfViewport - 1.0, z, 1.0);
    texel = corner.zw;
    tint = colour.rgb;
}
