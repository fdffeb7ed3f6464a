// A segment widened on the screen, with smooth edges and optional dashes.
in vec3 other;   // the segment's other end
in vec4 style;   // side, end, width and dash period in logical pixels
in vec4 colour;
flat out vec4 tint;
noperspective out vec2 place;  // device pixels across the line, and dash periods along it
flat out float halfWidth;

void main() {
    vec4 here = MCDCMatrix * vertexMC;
    vec2 run = ((MCDCMatrix * vec4(other, 1.0)).xy - here.xy) * halfViewport;
    float span = max(length(run), 1e-6);
    halfWidth = 0.5 * style.z * pixelRatio;
    float reach = halfWidth + 0.5;
    vec2 across = vec2(-run.y, run.x) / span * style.x * (1.0 - 2.0 * style.y);
    gl_Position = vec4(here.xy + across * reach / halfViewport, 0.0, 1.0);
    place = vec2(style.x * reach, style.w > 0.0 ? style.y * span / (style.w * pixelRatio) : 0.0);
    tint = colour;
}

// FRAGMENT
flat in vec4 tint;
noperspective in vec2 place;
flat in float halfWidth;

void main() {
    float cover = clamp(halfWidth + 0.5 - abs(place.x), 0.0, 1.0) * step(fract(place.y), 0.6);
    gl_FragData[0] = vec4(tint.rgb, tint.a * cover);
}
