// A decision surface. It alone writes depth, so only the nearest one colours a pixel.
in vec3 normal;
in vec4 ahead;   // the colour of the side to which the normal points, and how much of it is kept from paling
in vec4 behind;
noperspective out vec3 facing;
noperspective out float height;
flat out vec4 aheadTint;
flat out vec4 behindTint;

void main() {
    gl_Position = vec4((MCDCMatrix * vertexMC).xy, depthOf(vertexMC.xyz), 1.0);
    facing = alongView(normal);
    height = vertexMC.z;
    aheadTint = ahead;
    behindTint = behind;
}
