// Paints and lights walls with windows. Windows are sized in lots, so a growing building gains floors.

struct Glazing {
    // The spacing of windows in lots, along the wall and up it.
    period: vec2f,
    // The window's size, as a fraction of that spacing.
    opening: vec2f,
    // Each from 0 to about 1: round heads, shutters, pale surrounds, and arches on the ground floor.
    arch: f32,
    shutters: f32,
    frame: f32,
    arcade: f32,
    // How much the glass reflects.
    mirror: f32,
    // The share of rooms that are lit at night, and of buildings whose light is cool.
    occupancy: f32,
    coolness: f32,
    // How much darker the wall is between one window and the one above.
    spandrel: f32,
    // Flags, 0 or 1, for where the solid's accent colour goes: window surrounds, a light strip along the top, light
    // strips up the corners, or the glowing letters of a sign.
    joinery: f32,
    cornice: f32,
    corners: f32,
    sign: f32,
}

@group(0) @binding(2) var<uniform> glazings: array<Glazing, MATERIAL_COUNT>;

struct Facade {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // Wall UV, one unit per window, from the first column's edge and from the bottom.
    @location(2) point: vec2f,
    // The albedo, and in w the wall's random seed.
    @location(3) @interpolate(flat, either) paint: vec4f,
    // The numbers of columns and rows of windows, and in zw half of `Glazing.opening`.
    @location(4) @interpolate(flat, either) windows: vec4f,
    // Arch, shutters, frame and arcade.
    @location(5) @interpolate(flat, either) ornament: vec4f,
    // Mirror, occupancy, 1 for cool light, and spandrel.
    @location(6) @interpolate(flat, either) glass: vec4f,
    // The square root of the accent colour in the low three bytes, then one bit each for joinery to sign.
    @location(7) @interpolate(flat, either) accent: u32,
}

@vertex
fn facade_vertex(vertex: MeshVertex, packed: PackedInstance) -> Facade {
    const CORNER_WIDTH = 0.035;
    let solid = unpacked(packed);
    let placed = place(vertex, solid);
    let glazing = glazings[solid.kinds.x];
    let is_wall = abs(vertex.normal.y) < 0.5;
    let is_round = vertex.along_and_span.z > 1.0;
    // Columns are counted on the wall's final width, so that windows spread out rather than jump while it grows.
    let final_width = 2.0 * placed.full_half_width;
    // A wall that is wider than a lot gains columns one by one at its end.
    let whole_columns = max(round(select(min(final_width, 1.0), final_width, is_round) / glazing.period.x - 0.2), 1.0);
    let columns = max(whole_columns, select(2.0 * placed.face.x / glazing.period.x - 0.7, 0.0, is_round));
    let width = max(2.0 * (placed.face.x - select(CORNER_WIDTH, 0.0, is_round)), 0.01);
    let storey = min(glazing.period.y, max(placed.face.y, 0.01));
    let point = vec2f((placed.on_face.x / width + 0.5) * columns, placed.on_face.y / storey);
    let side = select(dot(placed.side, vec2f(1.0, 2.0)), 0.0, is_round);
    // Some buildings are nearly dark, and some ablaze.
    let occupancy = glazing.occupancy * (0.45 + 1.1 * fract(luck(solid) * 7.3));
    var accent = 0u;
    if has(RESTYLED) {
        let places = u32(dot(vec4f(glazing.joinery, glazing.cornice, glazing.corners * f32(!is_round), glazing.sign), vec4f(1.0, 2.0, 4.0, 8.0)));
        let bytes = vec4u(vec3u(sqrt(saturate(placed.accent)) * 255.0), places) << vec4u(0u, 8u, 16u, 24u);
        accent = bytes.x | bytes.y | bytes.z | bytes.w;
    }
    return Facade(
        clip(placed.position),
        placed.position,
        placed.normal,
        select(vec2f(-1.0), point, is_wall),
        vec4f(select(placed.accent, placed.albedo, is_wall || accent >> 24u != 0u), round(luck(solid) * 255.0) + round(side) * 256.0),
        vec4f(columns, placed.face.y / storey, select(vec2f(0.0), glazing.opening / 2.0, is_wall)),
        select(vec4f(0.0), vec4f(glazing.arch, glazing.shutters, glazing.frame, glazing.arcade), is_wall),
        vec4f(glazing.mirror, occupancy, step(fract(luck(solid) * 13.7), glazing.coolness), glazing.spandrel),
        accent,
    );
}

// The pixel's coverage by each part of a window.
struct Window {
    pane: f32,
    surround: f32,
    shutter: f32,
    spandrel: f32,
    // From 0 at the sill to 1 at the head.
    height: f32,
}

fn window_at(facade: Facade, footprint: vec2f) -> Window {
    const SURROUND = vec2f(0.06, 0.055);
    const SHUTTER_WIDTH = 0.17;
    const ARCADE_OPENING = vec2f(0.34, 0.42);
    const ARCH_RISE = 0.2;
    const BAR_HALF_WIDTH = 0.018;
    let row = floor(facade.point.y);
    let is_arcade = facade.ornament.w * step(row, 0.5);
    // The top row opens up as the wall grows to make room for it.
    let room = saturate(facade.windows.y - row);
    let fit = saturate(min(room, facade.windows.x - floor(facade.point.x) - 0.05) * 8.0 - 5.6);
    var half_size = mix(facade.windows.zw, ARCADE_OPENING, is_arcade) * vec2f(saturate(fit * 3.0), fit * room);
    let middle = vec2f(0.5, mix(0.52 * room, ARCADE_OPENING.y, is_arcade));
    let offset = fract(facade.point) - middle;
    let inside = band(facade.point - facade.windows.xy / 2.0, facade.windows.xy / 2.0, footprint).x;
    let mean = 4.0 * facade.windows.z * facade.windows.w;
    let sharp = legible(1.0, max(footprint.x, footprint.y) * 1.25);
    if !has(FINE_DETAIL) {
        let pane = band(offset, half_size, footprint);
        return Window(mix(mean, pane.x * pane.y * inside, sharp), 0.0, 0.0, facade.windows.z * facade.glass.w, 0.5);
    }

    let into_arch = saturate((offset.y - half_size.y) / ARCH_RISE + 1.0) * facade.ornament.x;
    let shutters = band(offset, half_size + vec2f(SHUTTER_WIDTH * fit, 0.0), footprint);
    let pane = band(offset, vec2f(half_size.x * sqrt(1.001 - into_arch * into_arch), half_size.y), footprint);
    let into_surround = saturate((offset.y - half_size.y - SURROUND.y) / (ARCH_RISE + SURROUND.y) + 1.0) * facade.ornament.x;
    let surround = band(offset, (half_size + SURROUND * fit) * vec2f(sqrt(1.001 - into_surround * into_surround), 1.0), footprint);
    let bars = band(offset - vec2f(0.0, 0.3 * half_size.y), vec2f(BAR_HALF_WIDTH), footprint);
    let glazing_bars = max(bars.x, bars.y) * min(facade.ornament.z, 1.0) * (1.0 - is_arcade);
    return Window(
        mix(mean, pane.x * pane.y * (1.0 - 0.8 * glazing_bars) * inside, sharp),
        mix(mean, surround.x * surround.y * inside, sharp) * facade.ornament.z,
        mix(mean, shutters.x * shutters.y * inside, sharp) * facade.ornament.y,
        mix(2.0 * facade.windows.z, pane.x * inside, sharp) * facade.glass.w,
        mix(0.5, saturate(0.5 + 0.5 * offset.y / max(half_size.y, 0.01)), sharp),
    );
}

// The light that a window emits. As rooms get smaller than pixels, it varies by groups of floors instead.
fn room_light(facade: Facade, room: vec3f, footprint: vec2f) -> vec3f {
    const WARM = vec3f(1.0, 0.52, 0.1);
    const PALE = vec3f(1.0, 0.76, 0.28);
    const COOL = vec3f(0.55, 0.8, 1.0);
    const BRIGHTNESS = 6.6;
    // A wall of glass would outshine everything.
    const GLAZED_DIMMING = 3.0;
    let floors = random3(vec2f(facade.paint.a, floor(facade.point.y / 3.0)), 1u).x;
    let odds = facade.glass.y * mix(1.0, 0.6 + 0.8 * floors, legible(3.0, footprint.y)) * globals.lamps;
    let sharp = legible(1.3, max(footprint.x, footprint.y));
    // Rooms come on one by one through the dusk.
    let lit = mix(saturate(odds) * 0.6, saturate((odds - room.x) * 12.0) * (0.35 + 0.9 * room.y), sharp);
    var colours = array(WARM, PALE, COOL);
    if has(RESTYLED) {
        colours = array(globals.room_colours[0].rgb, globals.room_colours[1].rgb, globals.room_colours[2].rgb);
    }
    let tint = mix(mix(colours[0], colours[1], mix(0.4, room.z * room.z, sharp)), colours[2], facade.glass.z * 0.8);
    return tint * lit * BRIGHTNESS / (1.0 + GLAZED_DIMMING * facade.glass.x);
}

// The pixel's coverage by light strips or a sign, and how strongly those light the wall.
fn neon(facade: Facade, places: vec4f, pane: f32, footprint: vec2f) -> vec2f {
    const BELOW_TOP = 0.3;
    const HALF_WIDTHS = vec2f(0.17, 0.125);
    const LETTER = vec2f(4.0, 5.0);
    if facade.point.y < -0.5 {
        return vec2f(0.0, 0.12 * places.y);
    }
    let from_edges = vec2f(min(facade.point.x, facade.windows.x - facade.point.x) + 0.08, facade.windows.y - facade.point.y - BELOW_TOP);
    // A distant strip keeps a minimum width in pixels, as a bright light seems to.
    let strips = band(from_edges, max(HALF_WIDTHS, footprint * vec2f(0.16, 0.3)), footprint) * places.zy;
    let near = places.zy / (1.0 + from_edges * from_edges * 0.6);
    let stroke = random3(floor(facade.point * LETTER) + vec2f(facade.paint.a * 16.0, 0.0), 5u).x;
    let letters = mix(0.55, step(0.45, stroke), legible(0.3, max(footprint.x, footprint.y)));
    return vec2f(max(max(strips.x, strips.y), places.w * (0.16 + 0.84 * pane * letters)), max(near.x, near.y) + (0.08 + 0.7 / (1.0 + max(facade.point.y, 0.0))) * places.y);
}

@fragment
fn facade_fragment(facade: Facade) -> @location(0) vec4f {
    const SURROUND = vec3f(0.8, 0.74, 0.62);
    const GREEN_SHUTTER = vec3f(0.03, 0.13, 0.08);
    const BLUE_SHUTTER = vec3f(0.07, 0.16, 0.24);
    const INTERIOR = vec3f(0.022, 0.036, 0.052);
    const TINTED_GLASS = vec3f(0.09, 0.33, 0.46);
    // Shade under the eaves, and grime at the foot, each over about a storey.
    const EAVES_SHADE = 0.42;
    const GRIME = 0.24;
    // Lit rooms light the walls around them.
    const SPILL = 0.07;
    let footprint = max(fwidth(facade.point), vec2f(1e-4));
    let normal = normalize(facade.normal);
    let window = window_at(facade, footprint);
    let room = random3(floor(facade.point) + vec2f(facade.paint.a * 16.0, 0.0), 2u);

    let root = shares_of(facade.accent).rgb;
    let accent = root * root;
    let places = select(vec4f(0.0), vec4f((vec4u(facade.accent) >> vec4u(24u, 25u, 26u, 27u)) & vec4u(1u)), has(RESTYLED));

    var albedo = facade.paint.rgb * (1.0 - window.spandrel);
    if has(FINE_DETAIL) {
        let is_wall = step(-0.5, facade.point.y);
        let under_eaves = saturate(1.0 - (facade.windows.y - facade.point.y) * 1.8) * saturate(facade.windows.y - 1.0);
        albedo *= 1.0 - is_wall * select(1.0, 1.0 - 0.85 * places.x, has(RESTYLED)) * (EAVES_SHADE * under_eaves * under_eaves + GRIME * saturate(1.0 - facade.point.y * 0.7));
        albedo = mix(albedo, select(SURROUND, mix(SURROUND, accent, places.x), has(RESTYLED)), saturate(window.surround * 0.6));
        albedo = mix(albedo, mix(GREEN_SHUTTER, BLUE_SHUTTER, step(0.6, fract(facade.paint.a / 8.0))), window.shutter);
    }
    if has(CLOSE_UP) {
        // Plaster is patchy, and streaked by rain.
        let patches = value_noise(facade.point * vec2f(1.3, 0.7) + facade.paint.a).x + 0.5 * value_noise(facade.point * vec2f(9.0, 1.6)).y;
        albedo *= 1.0 + 0.2 * (patches - 0.75) * legible(0.2, footprint.x) * nearness_to_water();
    }
    albedo = weathered(albedo, normal, 0.7);
    let sunlight = daylight(facade.position, normal);
    var light = sunlight + skylight(normal) + streetlight(facade.position.y, normal);
    if has(LAMPS) {
        light += lamp_colour() * SPILL * min(facade.glass.y, 1.5) * step(-0.5, facade.point.y) * globals.lamps;
    }

    // Tall glass shows more sky the higher it is, and no two panes lie quite alike.
    // MSAA extrapolates `point` far outside a wall that is seen edge-on.
    let storeys = max(facade.point.y, 0.0);
    let lofty = storeys / (storeys + 14.0);
    let pane_luck = mix(0.5, room.z, legible(1.3, max(footprint.x, footprint.y)));
    let sky = mix(globals.horizon, globals.zenith, 0.35) * TINTED_GLASS * (0.25 + 0.75 * lofty + 0.4 * pane_luck) + sunlight * TINTED_GLASS * 0.07;
    // A window is set back, so its head shades the glass.
    let recess = 1.0 - 0.7 * smoothstep(0.7, 0.85, window.height);
    var glass = (INTERIOR * light + sky * facade.glass.x) * recess;
    if has(RESTYLED) {
        glass += accent * light * 0.3 * places.x;
    }
    if has(FINE_DETAIL) {
        glass += sheen(facade.position, normal, sunlight) * facade.glass.x * pane_luck * mix(TINTED_GLASS, vec3f(1.0), 0.3);
    }
    if has(LAMPS) {
        // Blinds are drawn to different heights.
        let blind = mix(0.7 + 0.7 * window.height, 0.16, step(1.15 - 0.7 * room.z, window.height));
        // Lights are so much brighter than the haze that they must be dimmed further to recede.
        var lit = room_light(facade, room, footprint);
        if has(RESTYLED) {
            lit = mix(lit, accent * luminance(lit) * 2.5, 0.2 * places.y) * (1.0 - places.w);
        }
        glass += clearness(facade.position) * lit * mix(1.0, blind, legible(0.25, footprint.y));
    }
    var seen = mix(albedo * light, glass, window.pane);
    if has(RESTYLED) && has(LAMPS) {
        const TUBE = 4.0;
        const WASH_OF_LIGHT = 0.085;
        let shining = neon(facade, places, window.pane, footprint);
        seen += accent * (shining.x * TUBE + shining.y * WASH_OF_LIGHT * globals.lamps) * globals.lamps;
    }
    return through_haze(seen, facade.position);
}
