struct Corner {
    @builtin(position) pixel: vec4f,
    // NDC: from -1 to 1, rightward and upward.
    @location(0) point: vec2f,
}

// One triangle that covers the target, at the far plane.
@vertex
fn fullscreen_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let point = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(point, 0.0, 1.0), point);
}
