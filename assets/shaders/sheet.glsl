// A picture on a plane, cut off at the box.
in vec2 place;
noperspective out vec2 texel;
noperspective out vec3 world;

void main() {
    gl_Position = vec4((MCDCMatrix * vertexMC).xy, 0.0, 1.0);
    texel = place;
    world = vertexMC.xyz;
}

// FRAGMENT
uniform sampler2D image;
noperspective in vec2 texel;
noperspective in vec3 world;

void main() {
    vec4 colour = texture(image, texel);
    gl_FragData[0] = vec4(colour.rgb, all(lessThanEqual(abs(world), box)) ? colour.a : 0.0);
}
