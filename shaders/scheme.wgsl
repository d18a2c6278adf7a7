// The colours of water, ground and lamps, which a style may change. Must match src/scenery/styles/scheme.rs.

fn lamp_colour() -> vec3f {
    return select(vec3f(1.0, 0.56, 0.16), globals.lamp_colour, has(RESTYLED));
}

// Remaps the default water colour, whose green channel tells how shallow it is. Surf stays white.
fn styled_water(usual: vec3f) -> vec3f {
    if !has(RESTYLED) {
        return usual;
    }
    let own = mix(mix(globals.deep_water, globals.open_water, smoothstep(0.04, 0.2, usual.g)), globals.shallow_water, smoothstep(0.16, 0.46, usual.g));
    return mix(own, usual, smoothstep(0.5, 0.9, usual.g));
}

// The greener the default colour, the more it shifts to the style's soil.
fn styled_ground(usual: vec3f) -> vec3f {
    if !has(RESTYLED) {
        return usual;
    }
    let greenness = saturate((usual.g - usual.b) / (usual.g + 1e-3) * 2.0);
    return mix(usual * globals.stone_gain, globals.soil * luminance(usual), greenness * globals.barrenness);
}
