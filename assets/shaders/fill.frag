flat in vec4 tint;
noperspective in vec3 world;

void main() {
    gl_FragData[0] = vec4(tint.rgb, tint.a * veilOf(world));
}
