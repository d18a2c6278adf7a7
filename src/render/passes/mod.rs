//! The passes that make a picture. A new one is a file here, a shader, and a line in [`PASSES`].

mod finish;
mod glow;
mod matte;
mod mirror;
mod occlusion;
mod scene;
mod shadows;
mod stage;

pub(super) use stage::{Resources, Stage};

/// In order. Each leaves its result in a named target, or does nothing if the frame has no use for it.
pub(super) const PASSES: [fn(&mut Stage); 7] =
    [shadows::draw, mirror::draw, scene::draw, matte::draw, occlusion::draw, glow::draw, finish::draw];

/// The first so many serve every region of a picture.
pub(super) const SHARED_PASSES: usize = 1;

/// No pixel depends on one further off than this share of the effects' height, even through several passes.
pub(super) const REACH: f32 = 0.058;
