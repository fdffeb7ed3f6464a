// A glyph from the atlas, pinned to a world point and snapped to whole pixels so that text stays sharp.
in vec4 corner;  // device pixels from the anchor, then the place in the atlas
in vec4 colour;
flat out vec4 tint;
noperspective out vec2 texel;

void main() {
    vec2 anchor = floor(((MCDCMatrix * vertexMC).xy + 1.0) * halfViewport + 0.5);
    gl_Position = vec4((anchor + corner.xy) / halfViewport - 1.0, 0.0, 1.0);
    texel = corner.zw;
    tint = colour;
}

// FRAGMENT
uniform sampler2D image;
flat in vec4 tint;
noperspective in vec2 texel;

void main() {
    vec2 mask = texelFetch(image, ivec2(texel), 0).rg;
    float cover = max(mask.r, 0.85 * mask.g);
    gl_FragData[0] = vec4(mix(paper, tint.rgb, mask.r / max(cover, 0.004)), cover * tint.a);
}
