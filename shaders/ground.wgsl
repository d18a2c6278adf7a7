// Lights the ground: land, water, and the imprint of buildings too far away to be boxes.

// The layers of the atlas. Their channels are listed in src/render/page_contents.rs.
const RELIEF = 0;
const TOWN = 1;
const LOTS = 2;
const IMPRINT = 3;

struct Ground {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    // In lots, for patterns.
    @location(1) point: vec2f,
    // In texels of this patch's page.
    @location(2) in_page: vec2f,
    @location(3) @interpolate(flat, either) page: vec3f,
}

@vertex
fn ground_vertex(@location(0) vertex: vec3f, piece: Patch) -> Ground {
    let position = place_ground(vertex, piece);
    let point = piece.pattern_corner + vertex.xz * piece.lots_per_texel;
    return Ground(globals.clip_from_scene * vec4f(position, 1.0), position, point, vertex.xz, vec3f(piece.first_texel, piece.lots_per_texel));
}

fn read_page(ground: Ground, in_page: vec2f, layer: i32) -> vec4f {
    // Rounded so that the sum is exact. Otherwise pixels would depend on where in the atlas the page lies.
    let texel = ground.page.xy + round(clamp(in_page, vec2f(-0.5), vec2f(64.5)) * 256.0) / 256.0;
    return textureSampleLevel(pages, page_sampler, texel / vec2f(textureDimensions(pages)), layer, 0.0);
}

// Forest starts exactly where the rule finds it too steep, and bare rock above, so one sees why a lot stays empty.
fn wild_ground(green: vec3f, ground: Ground, steepness: f32, shore: f32, moisture: f32, footprint: f32) -> vec3f {
    let grain = mix(vec3f(0.5), value_noise(ground.point * 0.9), legible(2.0, footprint));
    let altitude = ground.position.y / globals.land_top;
    let rock = mix(vec3f(0.09, 0.095, 0.1), vec3f(0.21, 0.205, 0.195), 0.6 * grain.x + 0.4 * moisture);
    let forest = mix(WOODS * (0.7 + 1.1 * grain.z), vec3f(0.13, 0.125, 0.05), smoothstep(0.3, 0.55, altitude));
    let slope = mix(green, forest, smoothstep(0.9, 1.05, steepness));
    let land = mix(slope, rock, smoothstep(1.9, 2.3, steepness + altitude * 1.5 + (grain.y - 0.5) * 0.7));
    return mix(vec3f(0.52, 0.44, 0.28), land, smoothstep(0.1, 0.2, shore + (grain.z - 0.5) * 0.06));
}

fn water(ground: Ground, depth: f32, direction: vec3f, footprint: f32, shadow: f32) -> vec3f {
    let drift = globals.seconds * 0.25;
    var swell = (value_noise(ground.point * vec2f(0.22, 0.5) + drift * 0.4).xy - 0.5) * legible(5.0, footprint);
    if FINE_DETAIL {
        swell += (value_noise(ground.point * vec2f(1.1, 2.3) - drift).xy - 0.5) * legible(1.0, footprint);
    }
    let normal = normalize(vec3f(swell.x * 0.09, 1.0, swell.y * 0.09));
    let mirrored = reflect(direction, normal);
    let grazing = 1.0 - saturate(-dot(direction, normal));
    let fresnel = 0.02 + 0.55 * grazing * grazing * grazing * grazing * grazing;
    let light = globals.ambient + globals.key_colour * (globals.key_direction.y * 0.7 + 0.1) * (0.5 + 0.5 * shadow);
    let shallows = mix(vec3f(0.24, 0.38, 0.3), vec3f(0.025, 0.19, 0.23), smoothstep(0.0, 0.4, depth));
    let foam = (1.0 - smoothstep(0.0, 0.05 + 0.05 * swell.x, depth)) * 0.5;
    let body = mix(mix(shallows, vec3f(0.008, 0.062, 0.13), smoothstep(0.35, 0.85, depth)), vec3f(0.8), foam) * light;
    let from_sun = mirrored - globals.key_direction;
    let glitter = 0.006 / (0.006 + dot(from_sun, from_sun));
    return mix(body, sky_colour(mirrored), fresnel) + globals.key_colour * glitter * glitter * 1.3 * shadow;
}

// The light from many buildings in one pixel: the walls that face the eye, and roofs from above.
fn distant_buildings(albedo: vec3f, direction: vec3f, crowding: f32) -> vec3f {
    let roofs = direction.y * direction.y;
    let facing = -direction.xz;
    let walls = dot(max(facing * globals.key_direction.xz, vec2f(0.0)), vec2f(1.0)) / (abs(facing.x) + abs(facing.y) + 1e-3);
    let direct = mix(walls * (1.0 - 0.5 * crowding), globals.key_direction.y, roofs);
    let lit = albedo * select(1.0, 0.72, FACADES) * (globals.key_colour * direct + skylight(vec3f(0.0, roofs, 0.0)));
    return lit + select(albedo * 0.16, vec3f(0.42, 0.28, 0.13) * (1.0 - 0.8 * roofs), FACADES) * globals.lamps;
}

@fragment
fn ground_fragment(ground: Ground) -> @location(0) vec4f {
    let footprint = max(fwidth(ground.point), vec2f(1e-3));
    let size = max(footprint.x, footprint.y);
    let distance = length(from_eye(ground.position));
    let direction = from_eye(ground.position) / distance;
    var settled = vec4f(0.0);
    if SETTLED || TERRAIN {
        settled = read_page(ground, ground.in_page, TOWN);
    }
    var relief = vec4f(0.0);
    if (GROUND_HISTORY && RURAL) || TERRAIN {
        relief = read_page(ground, ground.in_page, RELIEF);
    }
    let moisture = select(relief.b, settled.a, TERRAIN);

    var normal = vec3f(0.0, 1.0, 0.0);
    var steepness = 0.0;
    var shore = 1.0;
    if TERRAIN {
        let lean = relief.xy * 2.0 - 1.0;
        normal = vec3f(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.01)), lean.y);
        steepness = length(lean) / normal.y / max(globals.max_rise, 0.01);
        shore = relief.z * 2.0 - 1.0;
        if steepness > 1.0 {
            // Crags, on ground where nothing stands that they could contradict.
            let turned = vec2f(dot(ground.point, vec2f(0.8, 0.6)), dot(ground.point, vec2f(-0.6, 0.8)));
            let crags = (value_noise(turned * 0.3).xy - 0.5) * legible(6.0, size) + (value_noise(turned.yx * 0.83).xy - 0.5) * 0.6 * legible(2.0, size);
            normal = normalize(normal + vec3f(crags.x, 0.0, crags.y) * saturate(steepness - 1.0) * 0.6);
        }
    }

    var paint = Paint(vec3f(0.2, 0.215, 0.2), 0.0, vec3f(0.0));
    if GROUND_HISTORY {
        let urban = settled.r * saturate((1.15 - steepness) * 4.0) * saturate(shore * 9.0);
        if RURAL && urban < 0.65 && shore > -0.1 {
            let farmed = saturate(1.0 - steepness * 2.0) * select(1.0, 0.6, TERRAIN);
            paint.albedo = countryside(ground.point, size, relief.a, moisture, farmed);
            if TERRAIN {
                paint.albedo = wild_ground(paint.albedo, ground, steepness, shore, moisture, size);
            }
        }
        if SETTLED && urban > 0.1 {
            // Filtering only across the last pixel of each lot keeps its edges sharp.
            let edge = round(ground.in_page);
            let sharp = edge + clamp((ground.in_page - edge) * ground.page.z / min(footprint, vec2f(1.0) * ground.page.z), vec2f(-0.5), vec2f(0.5));
            let lot = read_page(ground, sharp, LOTS);
            paint = town(paint.albedo, ground.point, footprint, urban, lot.r, lot.g, smoothstep(0.7 * globals.tree_reach, globals.tree_reach, distance));
        }
        // On high ground a ridge of history is only a ledge that was sown.
        let ridge = settled.g * saturate(1.6 - ground.position.y / globals.land_top * 4.0);
        if SETTLED && RURAL {
            paint = country_road(paint, ridge, clamp(5.0 / size, 12.0, 90.0), urban);
        }
    } else if TERRAIN {
        paint.albedo = wild_ground(LAWN, ground, steepness, shore, moisture, size);
    }

    if GRID_LINES {
        let lines = max(stripes(ground.point, vec2f(1.0), vec2f(0.018), footprint), stripes(ground.point, vec2f(8.0), vec2f(0.05), footprint));
        let on_grid = step(globals.grid_edges.xy - 0.05, ground.position.xz) * step(ground.position.xz, globals.grid_edges.zw + 0.05);
        paint.albedo = mix(paint.albedo, select(vec3f(0.03), vec3f(0.9), GROUND_HISTORY), max(lines.x, lines.y) * 0.75 * on_grid.x * on_grid.y);
    }

    let shadow = sunlit(ground.position, normal);
    let boxes = box_share(distance);
    var sun = shadow.x;
    var crowd = vec4f(0.0);
    if IMPRINTED {
        let imprint = read_page(ground, ground.in_page, IMPRINT);
        // Square lots of wall for each lot of ground.
        let wall_area = 1.5 * imprint.a / (1.004 - imprint.a);
        let colour = imprint.rgb / max(imprint.a, 0.004);
        // Less than lone boxes would hide: buildings huddle, stand back from streets, and narrow upward.
        let hidden = wall_area * (1.0 - boxes) * (0.24 + 0.7 * length(direction.xz) / max(-direction.y, 0.1));
        crowd = vec4f(distant_buildings(colour * colour, direction, imprint.a), 1.0 - 1.0 / (1.0 + hidden * (1.0 + 0.5 * hidden)));
        if SHADOWS {
            sun /= 1.0 + wall_area * (1.0 - boxes * shadow.y) * 1.3 * length(globals.key_direction.xz) / max(globals.key_direction.y, 0.15);
        }
    }

    // Rough ground catches more of a low sun than a smooth plane would.
    let incidence = saturate(dot(normal, globals.key_direction));
    let direct = globals.key_colour * mix(incidence, sqrt(incidence), 0.55) * sun;
    var lit = paint.albedo * (direct + skylight(normal) * (1.0 - 0.6 * settled.b));
    var emitted = paint.emitted + LAMP_COLOUR * paint.lamplight * (paint.albedo * 1.1 + 0.2);
    if TERRAIN && shore < 0.03 {
        let wet = saturate(0.5 - shore / clamp(size * 0.05, 0.008, 0.06));
        lit = mix(lit, water(ground, -shore, direction, size, shadow.x), wet);
        emitted *= 1.0 - wet;
    }
    return through_haze(mix(lit, crowd.rgb, crowd.a), emitted * (1.0 - crowd.a), direction, distance, ground.pixel.xy);
}
