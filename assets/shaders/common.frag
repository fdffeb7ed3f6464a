// Shared by every fragment shader.

// How much of this pixel a level line covers, at height z. Lines that would crowd together fade.
float levelLine(float z) {
    float place = z / levelStep;
    float perPixel = length(vec2(dFdx(place), dFdy(place))) + 1e-9;
    float pixels = abs(fract(place + 0.5) - 0.5) / perPixel;
    return clamp(0.5 * pixelRatio + 0.5 - pixels, 0.0, 1.0) * clamp(1.3 - 4.0 * perPixel * pixelRatio, 0.0, 1.0);
}
