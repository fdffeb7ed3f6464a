// A shell's mesh is pushed out by a few pixels, and each pixel finds the exact surface under it, which is
// therefore smooth at any zoom. For the outline the mesh is a ring, and `unit` is (cos, sin, side).
in vec3 unit;    // the vertex on the unit sphere
in vec3 axis0;   // the semi-axes
in vec3 axis1;
in vec3 axis2;
in vec4 colour;
in vec4 style;   // ShellMesh's width and level_lines, the place in `cores`, and its presence
noperspective out vec4 disc;  // the place in the unit disc that the shell covers, and the gradient of its square
noperspective out vec3 middle;        // the world point half-way through the shell
noperspective out vec3 middleNormal;
flat out vec3 rise;                   // from there to the front, at the disc's centre
flat out vec3 riseNormal;
flat out vec4 tint;
flat out vec3 line;
#if defined(OUTLINE) && defined(MANY)
// Looking through many shells at each pixel is slow, so the veil is taken at every degree round the outline.
flat out mat2x4 veils;  // on the segment that ends at this vertex
flat out vec2 segmentEnd;
noperspective out vec2 onRing;

void veilSegment(vec3 end, vec3 start) {
    vec2 counts[STOPS];
    for (int stop = 0; stop < STOPS; stop++) counts[stop] = vec2(0.0);
    for (int k = 0; k < N_CORES; k++) {
        vec3 from = seenFrom(k, end), to = seenFrom(k, start);
        for (int stop = 0; stop < STOPS; stop++) counts[stop] += coverAt(mix(from, to, stop / (STOPS - 1.0)));
    }
    for (int stop = 0; stop < STOPS; stop++) {
        veils[stop / 4][stop % 4] = veilBehind(vec3(counts[stop], 0.0), LEAST_VEIL * style.w);
    }
}
#endif

// Beyond all that depthOf gives, so that dense shells hide only each other.
float depthAmongCores(vec3 p) {
    return 0.75 - dot(p, view[2].xyz) / 1024.0;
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
#if defined(OUTLINE) && defined(MANY)
    mat2x3 radii = mat2x3(right, up);
    vec2 before = cos(SEGMENT) * place + sin(SEGMENT) * vec2(place.y, -place.x);
    veilSegment(centre + LIFT * rise + radii * place, centre + LIFT * rise + radii * before);
    segmentEnd = onRing = place;
#endif
    gl_Position = vec4((MCDCMatrix * vec4(centre, 1.0)).xy + pixel / halfViewport, depthOf(middle), 1.0);
#if defined(DEPTH)
    // Well inside the shell. What lies behind this is hidden, and the depth test saves shading it.
    vec3 within = centre + 0.984 * sqrt(HIDDEN) * axes * unit;
    gl_Position = vec4((MCDCMatrix * vec4(within, 1.0)).xy, max(depthAmongCores(within), 0.51) + 1e-6, 1.0);
#elif defined(CORE)
    gl_Position.z = clamp(depthAmongCores(middle + slack * dot(unit, cross(first, second)) * rise), 0.0, 0.99);
#endif
#ifdef FAINT
    // The middle, which is clear and most of the area, goes beyond the near plane.
    gl_Position.z = -1.0 + 0.56 - abs(dot(unit, cross(first, second)));
#endif
#ifdef THROUGH
    gl_Position.z = -1.0;
    tint.a *= 0.3;
#endif
}
