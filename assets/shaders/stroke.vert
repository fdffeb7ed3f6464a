// A segment widened on the screen, with smooth edges and optional dashes.
// FLAT has no depth, and THROUGH draws it as it shows through a decision surface.
in vec3 other;   // the segment's other end
in vec4 style;   // side, end, width and dash period in logical pixels
in vec4 colour;
flat out vec4 tint;
noperspective out vec2 place;  // device pixels across the line, and dash periods along it
noperspective out vec3 world;
flat out float halfWidth;

void main() {
    vec4 here = MCDCMatrix * vertexMC;
    vec2 run = ((MCDCMatrix * vec4(other, 1.0)).xy - here.xy) * halfViewport;
    float span = max(length(run), 1e-6);
    halfWidth = 0.5 * style.z * pixelRatio;
    float reach = halfWidth + 0.5;
    vec2 across = vec2(-run.y, run.x) / span * style.x * (1.0 - 2.0 * style.y);
#ifdef TICK
    // Both ends move to the segment's start, a pixel to either side of it.
    here.xy += (run * style.y - run / span * pixelRatio) / halfViewport;
#endif
    world = vertexMC.xyz;
    tint = colour;
#if defined(THROUGH) || defined(FLAT)
    float z = -1.0;
#else
    // A line that lies on a surface is lifted clear of it by a few pixels.
    float pixel = 1.0 / (halfViewport.y * length((MCDCMatrix * vec4(view[1].xyz, 0.0)).xy));
    float z = depthOf(world + 4.0 * pixelRatio * pixel * view[2].xyz);
#endif
#ifdef THROUGH
    tint.a *= 0.3;
#endif
    gl_Position = vec4(here.xy + across * reach / halfViewport, z, 1.0);
    place = vec2(style.x * reach, style.w > 0.0 ? style.y * span / (style.w * pixelRatio) : 0.0);
}
