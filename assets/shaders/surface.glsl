// A decision surface. Each side has the colour of the class whose region it faces.
in vec3 normal;  // points into the second class's region
in vec3 first;
in vec3 second;
noperspective out vec3 facing;
flat out vec3 firstTint;
flat out vec3 secondTint;

void main() {
    gl_Position = vec4((MCDCMatrix * vertexMC).xy, 0.0, 1.0);
    mat3 rows = transpose(mat3(MCDCMatrix));
    facing = normal * mat3(normalize(rows[0]), normalize(rows[1]), -normalize(rows[2]));
    firstTint = first;
    secondTint = second;
}

// FRAGMENT
noperspective in vec3 facing;
flat in vec3 firstTint;
flat in vec3 secondTint;

void main() {
    vec3 tint = facing.z > 0.0 ? secondTint : firstTint;
    float light = 0.5 + 0.5 * dot(facing * sign(facing.z), vec3(-0.45, 0.62, 0.64));
    float rim = 1.0 - abs(facing.z);
    vec3 lit = mix(tint * (0.7 + 0.3 * light), paper, 0.2 + 0.52 * light * light);
    // The square of facing.z grows in step with the distance from a fold, which smooths the fold's edge.
    float fold = facing.z * facing.z;
    float cover = min(fold / (0.8 * fwidth(fold) + 1e-9), 1.0);
    gl_FragData[0] = vec4(lit, (0.74 + 0.2 * rim * rim * rim) * cover);
}
