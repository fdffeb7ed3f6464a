uniform sampler2D image;
noperspective in vec2 texel;
noperspective in vec3 world;

void main() {
    vec4 colour = texture(image, texel);
    bool within = all(greaterThanEqual(world, box[0].xyz)) && all(lessThanEqual(world, box[1].xyz));
    gl_FragData[0] = vec4(colour.rgb, within ? colour.a : 0.0);
}
