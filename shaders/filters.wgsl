// The inputs of the full-screen passes. Each pass says what its own are.

@group(1) @binding(0) var linear_sampler: sampler;
@group(1) @binding(1) var first_input: texture_2d<f32>;
@group(1) @binding(2) var second_input: texture_2d<f32>;
@group(1) @binding(3) var third_input: texture_2d<f32>;
@group(1) @binding(4) var fourth_input: texture_2d<f32>;
@group(1) @binding(5) var fifth_input: texture_2d<f32>;
@group(1) @binding(6) var sixth_input: texture_2d<f32>;
@group(1) @binding(7) var seventh_input: texture_2d<f32>;
@group(1) @binding(8) var eighth_input: texture_2d<f32>;

fn read(input: texture_2d<f32>, texel: vec2f) -> vec4f {
    return textureSampleLevel(input, linear_sampler, texel / vec2f(textureDimensions(input)), 0.0);
}

const GOLDEN_ANGLE = 2.3999632;
