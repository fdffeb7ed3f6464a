uniform sampler2D image;
flat in vec3 tint;
flat in vec3 strength;
noperspective in vec2 texel;

void main() {
    vec2 mask = texelFetch(image, ivec2(texel), 0).rg;
    float halo = max(mask.g - mask.r, 0.0);
    float ink = strength.x * mask.r + strength.z * halo;
    float cover = ink + strength.y * halo;
    gl_FragData[0] = vec4(mix(background, tint, ink / max(cover, 0.004)), cover);
}
