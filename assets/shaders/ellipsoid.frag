// OUTLINE is a shell's outline. CORE is a dense, lit shell, and SHADOW its shadow.
// Otherwise it is a faint shell, densest at its rim, and RULED gives it level lines.
noperspective in vec4 disc;
noperspective in vec3 middle;
noperspective in vec3 middleNormal;
flat in vec3 rise;
flat in vec3 riseNormal;
flat in vec4 tint;
flat in vec3 line;
#if defined(OUTLINE) && defined(MANY)
flat in mat2x4 veils;
flat in vec2 segmentEnd;
noperspective in vec2 onRing;
#endif

float rimShade(float rim) {
#ifdef FAINT
    float band = max(rim - 0.5, 0.0) / 0.5;  // the vertex shader drops the clear middle
    return band * (0.6 + 0.6 * band);
#else
    return 0.1 + rim * rim * rim;
#endif
}

void main() {
    float square = dot(disc.xy, disc.xy);
    float inward = 0.5 * (1.0 - square) * inversesqrt(dot(disc.zw, disc.zw) + 1e-20);
    float height = sqrt(max(1.0 - square, 0.0));
    float cover = clamp(inward + 0.5, 0.0, 1.0);
#if defined(DEPTH)
    gl_FragData[0] = vec4(0.0);
#elif defined(OUTLINE)
    cover = clamp(line.x + 0.5 - abs(inward), 0.0, 1.0);
#ifdef MANY
    vec4 away = (STOPS - 1.0) * distance(onRing, segmentEnd) / SEGMENT - vec4(0.0, 1.0, 2.0, 3.0);
    cover *= dot(veils[0], max(1.0 - abs(away), 0.0)) + dot(veils[1], max(1.0 - abs(away - 4.0), 0.0));
#else
    cover *= veilOf(middle + LIFT * rise);
#endif
    gl_FragData[0] = vec4(tint.rgb, tint.a * cover);
#elif defined(SHADOW)
    float edge = clamp(line.x + 0.5 - abs(inward), 0.0, 1.0);
    gl_FragData[0] = vec4(tint.rgb, tint.a * max(0.5 * edge, cover * (0.2 - 0.12 * square)));
#elif defined(CORE)
    // Only the nearest dense shell colours a pixel, so overlaps keep their hues.
    vec3 front = middle + height * rise;
    float ahead = 9.0;
    for (int k = 0; k < N_CORES; k++) {
        float order = cores[k][3].x - line.z;  // of equal shells, the first shows
        ahead = min(ahead, order == 0.0 ? 9.0 : leastAhead(seenFrom(k, front)) + 0.002 * sign(order));
#ifdef MANY
        if (ahead < HIDDEN) break;
#endif
    }
    ahead = max(ahead, HIDDEN);
    float clearance = (ahead - 1.0) / (length(vec2(dFdx(ahead), dFdy(ahead))) + 1e-6);  // in pixels
    vec3 colour = lit(tint.rgb, normalize(middleNormal + height * riseNormal));
    colour *= 1.0 - 0.2 * exp(-max(ahead - 1.0, 0.0) * 4.0);  // the shade beside a nearer shell
    float ink = max(clamp(1.3 * pixelRatio - clearance, 0.0, 1.0) * step(ahead, 1.5), line.y * levelLine(front.z));
    cover *= ahead > 1.5 ? 1.0 : clamp(clearance + 1.0, 0.0, 1.0);
    gl_FragData[0] = vec4(mix(colour, tint.rgb * (0.72 + 0.28 * step(background.g, 0.5)), ink), tint.a * cover);
#else
    float rim = 1.0 - height;
    float fill = tint.a * rimShade(rim) * (1.0 + 0.55 * dot(disc.xy, vec2(0.6, -0.8)));
#ifdef RULED
    fill += line.y * (levelLine(middle.z + height * rise.z) + 0.3 * levelLine(middle.z - height * rise.z));
#endif
    gl_FragData[0] = vec4(tint.rgb, fill * cover);
#endif
}
