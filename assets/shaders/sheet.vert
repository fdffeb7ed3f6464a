// A picture on a plane, cut off at the box.
in vec2 place;
noperspective out vec2 texel;
noperspective out vec3 world;

void main() {
    gl_Position = vec4((MCDCMatrix * vertexMC).xy, depthOf(vertexMC.xyz), 1.0);
    texel = place;
    world = vertexMC.xyz;
}
