// Lights buildings and trees, and paints the facades.

const STOREY = 0.2;

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) on_wall: vec2f,
    @location(2) normal: vec3f,
    @location(3) @interpolate(flat, either) wall: vec2f,
    @location(4) @interpolate(flat, either) albedo: vec3f,
    // The material in the low byte, and random bits for this wall above it.
    @location(5) @interpolate(flat, either) style: u32,
}

fn surface(part: Part, placed: Placed, face: vec3f) -> Surface {
    let colour = mix(part.last_colour.rgb, part.colour.rgb, globals.blend);
    let style = ((part.quirks << 8u) + (u32(dot(face.xz, vec2f(1.0, 2.0)) + 2.0) << 28u)) | part.form.z;
    let clip = globals.clip_from_scene * vec4f(placed.position, 1.0);
    return Surface(clip, placed.position, placed.on_wall, placed.normal, placed.wall, colour * colour, style);
}

@vertex
fn box_vertex(vertex: ShapeVertex, part: Part) -> Surface {
    return surface(part, place_box(part, vertex.corner, vertex.normal), vertex.normal);
}

@vertex
fn half_box_vertex(vertex: ShapeVertex, part: Part) -> Surface {
    return surface(part, place_half_box(part, vertex, -lot_middle(part)), vertex.normal);
}

@vertex
fn tree_vertex(vertex: ShapeVertex, part: Part) -> Surface {
    return surface(part, place_tree(part, vertex), vec3f(0.0));
}

struct Facade {
    albedo: vec3f,
    // The share of the pixel that is window.
    glass: f32,
    emitted: vec3f,
}

fn variant_of(surface: Surface) -> f32 {
    return f32((surface.style >> 8u) & 255u) / 255.0;
}

// The share of the rooms that are lit.
fn occupancy(material: u32, variant: f32) -> f32 {
    return select(select(0.42, 0.6, material == SHED), 0.2 + 0.45 * fract(variant * 7.0), material == TOWER) * globals.lamps;
}

fn window_light(material: u32, variant: f32) -> vec3f {
    let is_cool = material != HOME && fract(variant * 13.0) < 0.36;
    return select(vec3f(1.0, 0.6, 0.22), vec3f(0.55, 0.75, 0.95), is_cool) * select(2.3, 1.25, material == TOWER);
}

// `courses` is the share of the pixel in the shade between rows of tiles.
fn roof_colour(surface: Surface, courses: f32) -> vec3f {
    let material = surface.style & 255u;
    let grey = vec3f(dot(surface.albedo, vec3f(0.3, 0.55, 0.15)));
    if material != HOME && material != ROOF {
        return mix(surface.albedo, grey, 0.25) * select(0.62, 1.25, material == SHED);
    }
    // Tiles are a deeper shade of the walls, so that they suit any palette.
    let deep = surface.albedo * surface.albedo / max(max(surface.albedo.r, surface.albedo.b), grey.r + 1e-3);
    let weathered = f32((surface.style >> 12u) & 15u) / 15.0;
    return mix(deep, grey * 0.6, weathered * weathered * 0.7) * (0.5 - 0.14 * courses);
}

// Windows are sized in lots, so a growing building gains floors.
fn paint_wall(surface: Surface, material: u32, footprint: vec2f) -> Facade {
    let variant = variant_of(surface);
    let point = surface.on_wall;
    var spacing = 0.19;
    var opening = vec2f(0.24, 0.25);
    var run = 1.0;
    var albedo = surface.albedo;
    if material == TOWER {
        // Ribbons, piers or a grid.
        opening = select(select(vec2f(0.38, 0.33), vec2f(0.27, 0.44), variant < 0.62), vec2f(0.47, 0.27), variant < 0.3);
        spacing = 0.13;
        run = 3.0;
    } else if material == SHED {
        opening = vec2f(0.4, 0.2 * saturate((point.y - surface.wall.y + 0.36) * 40.0));
        albedo *= 0.84 + 0.4 * stripes(point, vec2f(0.07), vec2f(0.014), footprint).x;
    }
    let columns = max(round(surface.wall.x * 2.0 / spacing - 0.3), 1.0);
    let period = vec2f(max(surface.wall.x * 2.0 - 0.05, 0.01) / columns, STOREY);
    let along = vec2f(point.x + period.x * (columns - 1.0) * 0.5, point.y - STOREY * 0.55);
    let panes = stripes(along, period, period * opening, footprint);
    let inside = band(vec2f(point.x, point.y - surface.wall.y * 0.5), vec2f(surface.wall.x, surface.wall.y * 0.5) - 0.025, footprint);
    // Far away a wall is thinner than a pixel, and its margins no longer count.
    let glass = panes.x * panes.y * mix(0.9, inside.x * inside.y, legible(0.3, footprint.x)) * step(-0.01, point.y);

    var emitted = vec3f(0.0);
    if LAMPS {
        // Rooms are lit in runs. As they shrink, whole groups of floors take over the variety.
        let cell = round(along / period);
        let room = random3(vec2f(floor(cell.x / run), cell.y), surface.style);
        let floors = random3(vec2f(0.0, floor(cell.y / 4.0)), surface.style + 1u);
        let chance = occupancy(material, variant) * mix(1.0, 0.25 + 1.5 * floors.x * floors.x * 1.5, legible(0.9, footprint.y));
        let sharp = legible(0.24, footprint.y);
        let lit = mix(chance * 0.8, step(room.x, chance - 0.004) * (0.5 + 0.7 * room.y), sharp);
        emitted = window_light(material, variant) * lit * glass;
    }
    return Facade(albedo, glass, emitted);
}

// What `paint` averages to once windows are smaller than pixels.
fn paint_distant(surface: Surface) -> Facade {
    let material = surface.style & 255u;
    if surface.normal.y > 0.2 {
        return Facade(roof_colour(surface, 0.27), 0.0, vec3f(0.0));
    }
    let glass = select(select(0.22, 0.08, material == SHED), 0.44, material == TOWER);
    var emitted = vec3f(0.0);
    if LAMPS {
        let variant = variant_of(surface);
        let floors = random3(vec2f(0.0, floor(surface.on_wall.y / (4.0 * STOREY))), surface.style + 1u).x;
        emitted = window_light(material, variant) * occupancy(material, variant) * (0.5 + 0.9 * floors * floors) * glass;
    }
    return Facade(surface.albedo, glass, emitted);
}

fn paint(surface: Surface, footprint: vec2f) -> Facade {
    let material = surface.style & 255u;
    let grey = vec3f(dot(surface.albedo, vec3f(0.3, 0.55, 0.15)));
    let is_wall = surface.normal.y < 0.2;
    if surface.on_wall.y < -0.01 {
        return Facade(vec3f(0.26, 0.25, 0.23), 0.0, vec3f(0.0));
    }
    if material == STACK {
        let tip = saturate((surface.on_wall.y - surface.wall.y + 0.07) * 60.0);
        let ring = band(surface.on_wall - surface.wall.y + 0.19, vec2f(0.05), footprint).y;
        return Facade(mix(surface.albedo, vec3f(0.62, 0.58, 0.52), ring) * (1.0 - 0.5 * tip), 0.0, vec3f(1.6, 0.1, 0.04) * tip * globals.lamps);
    }
    if material == CONCRETE {
        return Facade(mix(surface.albedo, grey, 0.6) * 0.8, 0.0, vec3f(0.0));
    }
    if is_wall && material != ROOF {
        return paint_wall(surface, material, footprint);
    }
    if is_wall {
        return Facade(surface.albedo, 0.0, vec3f(0.0));
    }
    return Facade(roof_colour(surface, stripes(surface.on_wall, vec2f(0.045), vec2f(0.006), footprint).y), 0.0, vec3f(0.0));
}

@fragment
fn building_fragment(surface: Surface) -> @location(0) vec4f {
    let footprint = max(fwidth(surface.on_wall), vec2f(1e-4));
    let distance = length(from_eye(surface.position));
    let direction = from_eye(surface.position) / distance;
    let normal = surface.normal;
    var facade = Facade(surface.albedo, 0.0, vec3f(0.0));
    if FACADES && FINE_DETAIL {
        facade = paint(surface, footprint);
    } else if FACADES {
        facade = paint_distant(surface);
    }

    let direct = globals.key_colour * saturate(dot(normal, globals.key_direction)) * sunlit(surface.position, normal).x;
    // Darkening toward the ground passes for the sky that neighbours hide.
    let height = max(surface.on_wall.y, 0.0);
    let foot = (1.0 - normal.y) / (1.0 + 3.0 * height);
    let is_tower = (surface.style & 255u) == TOWER;
    let lofty = height / (height + 5.0);
    // Against the light a downtown would be one flat mass, so shaded walls differ by their side and their height.
    let side = 1.0 + 0.2 * (abs(normal.z) - abs(normal.x));
    var light = direct + skylight(normal) * side * select(1.08 - 0.5 * foot, 0.5 + 1.1 * lofty, is_tower);
    if LAMPS {
        light += (LAMP_COLOUR * foot * foot * 0.4 + select(0.16, 0.025, FACADES)) * globals.lamps;
    }
    let mirrored = reflect(direction, normal);
    let glint = max(dot(mirrored, globals.key_direction) * 8.0 - 7.0, 0.0);
    // Towers are glazed from smoked to silvered.
    let silvering = f32((surface.style >> 16u) & 7u) / 7.0;
    let reflectance = select(0.07, (0.05 + 0.35 * silvering * silvering) * (0.6 + lofty), is_tower);
    let mirror = mix(globals.zenith, globals.horizon, 0.35 + 0.3 * foot) * reflectance;
    let window = mirror + facade.albedo * light * 0.1 + direct * glint * glint * 0.6;
    return through_haze(mix(facade.albedo * light, window, facade.glass), facade.emitted, direction, distance, surface.pixel.xy);
}

@fragment
fn tree_fragment(surface: Surface) -> @location(0) vec4f {
    let distance = length(from_eye(surface.position));
    let normal = normalize(surface.normal);
    // Leaves let some light through to the far side.
    let direct = saturate(dot(normal, globals.key_direction) * 0.7 + 0.3) * sunlit(surface.position + globals.key_direction * 0.25, normal).x;
    let light = globals.key_colour * direct + skylight(normal) * (0.45 + 0.75 * saturate(surface.on_wall.y));
    return through_haze(surface.albedo * light, vec3f(0.0), from_eye(surface.position) / distance, distance, surface.pixel.xy);
}
