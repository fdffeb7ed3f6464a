// Shared by both stages of every shader. The camera is orthographic, and the world's box has half-size 1.
uniform vec2 halfViewport;  // in device pixels
uniform float pixelRatio;
uniform vec3 background;
uniform mat4 view;          // the directions right, up and toward the eye
uniform mat4 box;           // the low and high corners of the slice
uniform vec4 slice;         // its plane, or zeros
uniform float nCores;       // N_CORES is this, or a constant that lets the compiler unroll the loops
uniform mat4 cores[50];     // each dense shell's sight frame and then its number, the nearest shell first
uniform mat4 faintLevels;   // in two columns, the square radius in those frames of each faint shell, or -1
uniform float faintVeil;    // the share that shows through one face of a faint shell
uniform float levelStep;    // the height between level lines

const float LEAST_VEIL = 0.3;
const float ON_SLICE = 2e-4;
const float LIFT = 0.12;  // an outline is judged a little before its shell, which would otherwise hold it
const int STOPS = 8;      // the places on each segment of an outline at which many shells' veil is taken
const float HIDDEN = 0.8;  // at this square radius within a nearer shell, a pixel is clear of its smoothed edge

float depthOf(vec3 p) {
    return clamp(-dot(p, view[2].xyz) / 128.0, -0.5, 0.5);
}

// Here dense shell k is the unit sphere, and the eye lies along +z.
vec3 seenFrom(int k, vec3 p) {
    return (vec4(p, 1.0) * cores[k]).xyz;
}

// The least square radius on the way from u to the eye. Below 1, the shell covers u.
float leastAhead(vec3 u) {
    return dot(u.xy, u.xy) + max(u.z, 0.0) * max(u.z, 0.0);
}

// Whether the shell holds u, and whether it lies wholly in front of it.
vec2 coverAt(vec3 u) {
    float inside = step(dot(u, u), 0.995);
    return vec2(inside, step(leastAhead(u), 0.995) - inside);
}

// How many dense shells hold p, how many dense shells and slices lie wholly in front of it,
// and how many faces of faint shells do.
vec3 coversOf(vec3 p) {
    vec3 count = vec3(0.0);
    for (int k = 0; k < N_CORES; k++) {
        vec3 u = seenFrom(k, p);
        count.xy += coverAt(u);
#ifndef OUTLINE
        for (int part = 0; part < 2; part++) {
            vec3 levels = faintLevels[part].xyz;
            count.z += dot(2.0 * step(leastAhead(u), levels) - step(dot(u, u), levels), vec3(1.0));
        }
#endif
    }
#ifndef OUTLINE
    float height = dot(slice, vec4(p, 1.0));
    float slope = dot(slice.xyz, view[2].xyz);
    vec3 hit = p - view[2].xyz * height * slope / (slope * slope + 1e-12);
    bool within = all(greaterThanEqual(hit, box[0].xyz)) && all(lessThanEqual(hit, box[1].xyz));
    count.y += float(within && height * slope < 0.0 && abs(height) > ON_SLICE);
#endif
    return count;
}

float throughFaint(float faces) {
    return max(pow(faintVeil, faces), 0.6);
}

// The share of a line that shows through.
float veilBehind(vec3 count, float least) {
    return max(min(pow(0.66, count.x) * pow(0.36, count.y), throughFaint(count.z)), least);
}

float veilOf(vec3 p) {
    return veilBehind(coversOf(p), LEAST_VEIL);
}

// A tint lit from the upper left, for a unit normal along `view` that faces the eye.
vec3 lit(vec3 tint, vec3 normal) {
    float light = 0.5 + 0.5 * dot(normal, vec3(-0.48, 0.62, 0.62));
    float pale = step(0.5, background.g);
    float square = light * light;
    vec3 onLight = mix(tint * (0.78 + 0.22 * light), vec3(1.0), 0.27 + 0.5 * square);
    vec3 onDark = mix(background, tint, 0.2 + 0.5 * square);
    float gloss = square * square * square * square;
    return mix(mix(onDark, onLight, pale), vec3(1.0), 0.3 * gloss * gloss * gloss * gloss);
}

vec3 alongView(vec3 direction) {
    return vec3(dot(direction, view[0].xyz), dot(direction, view[1].xyz), dot(direction, view[2].xyz));
}
