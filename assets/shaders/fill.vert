// Triangles of plain colour.
in vec4 colour;
flat out vec4 tint;
noperspective out vec3 world;

void main() {
    world = vertexMC.xyz;
    tint = colour;
    gl_Position = vec4((MCDCMatrix * vertexMC).xy, depthOf(world), 1.0);
}
