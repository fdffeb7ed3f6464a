// A shell's mesh is pushed out by a few pixels, and each pixel finds the exact surface under it, which is
// therefore smooth at any zoom. For the outline the mesh is a ring, and `unit` is (cos, sin, side).
in vec3 unit;    // the vertex on the unit sphere
in vec3 axis0;   // the semi-axes
in vec3 axis1;
in vec3 axis2;
in vec4 colour;
in vec3 style;   // the outline's width in logical pixels, the level lines' strength, and the place in `cores`
noperspective out vec4 disc;  // the place in the unit disc that the shell covers, and the gradient of its square
noperspective out vec3 middle;        // the world point half-way through the shell
noperspective out vec3 middleNormal;
flat out vec3 rise;                   // from there to the front, at the disc's centre
flat out vec3 riseNormal;
flat out vec4 tint;
flat out vec3 line;
noperspective out float mayBeVeiled;  // 0 if no dense shell covers the outline within a segment of this vertex

bool isNearCover(vec3 p, vec3 segment) {
    float clearance = 9.0;
    for (int k = 0; k < N_CORES; k++) {
        float reach = length((vec4(segment, 0.0) * cores[k]).xyz);
        clearance = min(clearance, sqrt(leastAhead(seenFrom(k, p))) - reach);
    }
    return clearance < 1.0;
}

void main() {
    mat3 axes = mat3(axis0, axis1, axis2);
    mat3 onScreen = mat3(MCDCMatrix) * axes;
    vec3 across = vec3(onScreen[0].x, onScreen[1].x, onScreen[2].x) * halfViewport.x;
    vec3 upward = vec3(onScreen[0].y, onScreen[1].y, onScreen[2].y) * halfViewport.y;
    vec3 first = across / max(length(across), 1e-12);
    float shear = dot(upward, first);
    vec3 rest = upward - shear * first;
    vec3 second = rest / max(length(rest), 1e-12);

    // From the disc to pixels, widened by half a pixel so that the thinnest shell still shows.
    float a = sqrt(dot(across, across) + 0.25);
    float b = shear * length(across) / a;
    float c = sqrt(dot(rest, rest) + 0.25 + 0.25 * shear * shear / (a * a));
    mat2 toPixels = mat2(a, b, 0.0, c);
    mat2 toDisc = mat2(1.0 / a, -b / (a * c), 0.0, 1.0 / c);

#ifdef OUTLINE
    vec2 place = unit.xy;
    float side = unit.z;
    float slack = 1.0 + 0.003 * max(side, 0.0);
    vec3 centre = vertexMC.xyz;
#else
    vec2 place = vec2(dot(unit, first), dot(unit, second));
    float side = 1.0;
    float slack = 1.045;
    vec3 centre = vertexMC.xyz - axes * unit;
#endif
    line = vec3(0.5 * style.x * pixelRatio, style.yz);
    vec2 normal = place * toDisc;
    vec2 pixel = slack * (toPixels * place)
        + side * normal * (line.x + 1.0) * length(place) / max(length(normal), 1e-12);
    disc.xy = toDisc * pixel;
    disc.zw = disc.xy * toDisc;

    vec3 right = axes * first;
    vec3 up = axes * second;
    rise = axes * cross(first, second);
    float size = max(length(right) * length(up), 1e-30);
    middle = centre + right * disc.x + up * disc.y;
    middleNormal = alongView(cross(up, rise) * disc.x + cross(rise, right) * disc.y) / size;
    riseNormal = alongView(cross(right, up)) / size;
    tint = colour;
    mayBeVeiled = 1.0;
#if defined(OUTLINE) && defined(MANY)
    mayBeVeiled = float(isNearCover(middle + LIFT * rise, 0.08 * (up * disc.x - right * disc.y)));
#endif
    gl_Position = vec4((MCDCMatrix * vec4(centre, 1.0)).xy + pixel / halfViewport, depthOf(middle), 1.0);
#ifdef FAINT
    // The middle, which is clear and most of the area, goes beyond the near plane.
    gl_Position.z = -1.0 + 0.56 - abs(dot(unit, cross(first, second)));
#endif
#ifdef THROUGH
    gl_Position.z = -1.0;
    tint.a *= 0.3;
#endif
}
