// Shared by every vertex shader. PINNED positions run from -1 to 1 over the viewport, whatever the camera does.
in vec4 vertexMC;
#ifdef PINNED
const mat4 MCDCMatrix = mat4(1.0);
#else
uniform mat4 MCDCMatrix;
#endif
