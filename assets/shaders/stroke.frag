flat in vec4 tint;
noperspective in vec2 place;
noperspective in vec3 world;
flat in float halfWidth;

void main() {
    float cover = clamp(halfWidth + 0.5 - abs(place.x), 0.0, 1.0) * step(fract(place.y), 0.6);
#ifndef FLAT
    cover *= veilOf(world);
#endif
    gl_FragData[0] = vec4(tint.rgb, tint.a * cover);
}
