noperspective in vec3 facing;
noperspective in float height;
flat in vec4 aheadTint;
flat in vec4 behindTint;

void main() {
    vec4 tint = facing.z > 0.0 ? aheadTint : behindTint;
    vec3 colour = mix(background, lit(tint.rgb, normalize(facing) * (facing.z > 0.0 ? 1.0 : -1.0)), tint.a);
    gl_FragData[0] = vec4(mix(colour, tint.rgb, 0.3 * levelLine(height)), 1.0);
}
