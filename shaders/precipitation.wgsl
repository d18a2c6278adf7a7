// Raindrops and snowflakes. They fill two cubes ahead of the eye, which repeat through the world, so they keep still as
// the camera moves. One cube is twice the other, and as the camera draws back each gives way to one four times its size.

struct Particle {
    @builtin(position) pixel: vec4f,
    // The offset from the particle's centre, in radii: across its fall and along it.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) light: vec4f,
}

@vertex
fn particle_vertex(@builtin(vertex_index) index: u32) -> Particle {
    const OUT_OF_VIEW = vec4f(2.0, 2.0, 2.0, 1.0);
    // x is for rain and y for snow. Lengths are fractions of the cube's side.
    const SPEEDS = vec2f(0.55, 0.036);
    const RADII = vec2f(0.00011, 0.0005);
    const STREAK = 0.006;
    const SLANT = vec2f(0.17, 0.06);
    const SWAY = 0.004;
    let number = index / 3u;
    let cube = select(globals.particle_cubes[0], globals.particle_cubes[1], (number & 1u) == 1u);
    let side = cube.z;
    let bits = vec3u(scramble(number * 0x9e3779b1u + 1u), scramble(number * 0x85ebca77u + 2u), scramble(number * 0xc2b2ae3du + 3u));
    let start = vec3f(bits >> vec3u(12u)) / 1048576.0;
    let own = random3(vec2f(f32(number), 0.0), 31u);
    let is_snow = own.x * 0.998 + 0.001 < globals.snow;
    let strength = saturate(select(globals.rain - 1.0 + own.x * 0.9 + 0.1, globals.snow - own.x * 0.9, is_snow) * 10.0);

    // A particle falls through a whole number of cubes in a period. If the period is too short for that, it falls part
    // of the way, fades, and starts again.
    let way = select(SPEEDS.x, SPEEDS.y, is_snow) * (0.7 + 0.6 * own.y) * globals.period;
    let lap = fract(globals.lap + own.z);
    let fallen = select(fract(round(way) * globals.lap), way * lap, way < 2.0);
    let life = select(1.0, saturate(min(lap, 1.0 - lap) * 6.0), way < 2.0);
    let middle = normalize(globals.look_direction) * 0.5;
    let up = fract(start.y - fallen - globals.eye_height / side - middle.y + 0.5) - 0.5;
    let height = up + middle.y + globals.eye_height / side;
    let swaying = phase(0.9 + own.y) + own.z * 40.0;
    let sway = select(vec2f(0.0), vec2f(sin(swaying), cos(swaying + own.y * 9.0)) * SWAY, is_snow);
    let level = fract(start.xz - SLANT * height + sway - cube.xy - middle.xz + 0.5) - 0.5;
    let in_cube = vec3f(level.x, up, level.y);
    let offset = in_cube + middle;
    let distance = length(offset);
    let direction = offset / distance;

    // A particle thinner than a pixel would flicker, so it is drawn wider and fainter instead.
    let radius = select(RADII.x, RADII.y * (0.6 + 0.9 * own.z * own.z), is_snow);
    let drawn = max(radius, 0.8 * distance / globals.focal_length);
    let falling = normalize(vec3f(SLANT.x, -1.0, SLANT.y));
    let across = normalize(cross(direction, falling));
    let along = cross(across, direction) * drawn + select(falling * STREAK * (0.6 + 0.8 * own.y), vec3f(0.0), is_snow);
    let point = vec2f(vec2(1u, 2u) == vec2(index % 3u));
    let corner = vec2f(1.733 * (point.x - point.y), 2.0 - 3.0 * (point.x + point.y));
    let position = (offset + across * drawn * corner.x + along * corner.y) * side + vec3f(0.0, globals.eye_height, 0.0);

    let thinness = radius / drawn;
    let inside = 0.5 - max(abs(in_cube.x), max(abs(in_cube.y), abs(in_cube.z)));
    let opacity = select((0.62 - 0.25 * globals.stars) * thinness, 1.3 * thinness * thinness, is_snow) * strength * life * cube.w
        * saturate(inside * 10.0) * smoothstep(0.1, 0.3, distance);
    let lit = globals.ambient * select(1.25, 1.45, is_snow) + globals.key_colour * 0.3 + (globals.haze * 0.5 + lamp_colour() * 0.1) * globals.lamps;
    return Particle(select(OUT_OF_VIEW, clip(position), opacity > 0.004), corner, vec4f(lit, 1.0) * min(opacity, 1.0));
}

@fragment
fn particle_fragment(particle: Particle) -> @location(0) vec4f {
    return particle.light * saturate(1.5 - 1.5 * dot(particle.point, particle.point));
}
