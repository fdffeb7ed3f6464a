// A shell, clear in the middle and dense toward its outline. The mesh is pushed out by a few pixels, and
// each pixel measures its own distance from the exact outline, which is therefore smooth at any zoom.
in vec3 unit;    // the vertex on the unit sphere
in vec3 axis0;   // the semi-axes
in vec3 axis1;
in vec3 axis2;
in vec4 colour;  // its alpha is the fill's strength
in vec2 outline; // width in logical pixels, and opacity
noperspective out vec4 disc;   // the place in the unit disc that the shell covers, and the gradient of its square
flat out vec4 tint;
flat out vec2 line;

void main() {
    mat3 onScreen = mat3(MCDCMatrix) * mat3(axis0, axis1, axis2);
    vec3 across = vec3(onScreen[0].x, onScreen[1].x, onScreen[2].x) * halfViewport.x;
    vec3 upward = vec3(onScreen[0].y, onScreen[1].y, onScreen[2].y) * halfViewport.y;
    vec3 first = across / max(length(across), 1e-12);
    float shear = dot(upward, first);
    vec3 rest = upward - shear * first;
    vec2 flatPlace = vec2(dot(unit, first), dot(unit, rest) / max(length(rest), 1e-12));

    // From the disc to pixels, widened by half a pixel so that the thinnest shell still shows.
    float a = sqrt(dot(across, across) + 0.25);
    float b = shear * length(across) / a;
    float c = sqrt(dot(rest, rest) + 0.25 + 0.25 * shear * shear / (a * a));
    mat2 toPixels = mat2(a, b, 0.0, c);
    mat2 toDisc = mat2(1.0 / a, -b / (a * c), 0.0, 1.0 / c);

    line = vec2(0.5 * outline.x * pixelRatio, outline.y);
    vec2 normal = flatPlace * toDisc;
    vec2 pixel = 1.045 * (toPixels * flatPlace) + normal * (line.x + 1.0) * length(flatPlace) / max(length(normal), 1e-12);
    vec2 centre = (MCDCMatrix * vec4(vertexMC.xyz - mat3(axis0, axis1, axis2) * unit, 1.0)).xy;
    gl_Position = vec4(centre + pixel / halfViewport, 0.0, 1.0);
    disc.xy = toDisc * pixel;
    disc.zw = disc.xy * toDisc;
    tint = colour;
}

// FRAGMENT
noperspective in vec4 disc;
flat in vec4 tint;
flat in vec2 line;

void main() {
    float square = dot(disc.xy, disc.xy);
    float inward = 0.5 * (1.0 - square) * inversesqrt(dot(disc.zw, disc.zw) + 1e-20);
    float edge = clamp(line.x + 0.5 - abs(inward), 0.0, 1.0) * line.y;
    float rim = 1.0 - sqrt(max(1.0 - square, 0.0));
    float shade = 1.0 + 0.55 * dot(disc.xy, vec2(0.6, -0.8));
    float fill = tint.a * (0.05 + 0.7 * tint.a * tint.a + (1.0 - 0.5 * tint.a) * rim * rim) * shade * step(0.0, inward);
    gl_FragData[0] = vec4(tint.rgb, max(edge, fill));
}
