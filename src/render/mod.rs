//! Draws a [`Frame`] with wgpu. Window, recorder and tests all come through [`Renderer`].

mod cascades;
mod frame;
mod globals;
mod gpu;
mod ground;
mod lens;
mod map;
mod materials;
mod meshes;
mod meters;
mod offscreen;
mod passes;
mod pipelines;
mod renderer;
mod revisions;
mod shaders;
mod solids;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use frame::{Frame, Look};
pub(crate) use gpu::Gpu;
pub(crate) use map::{BORN, DYING};
pub use meters::Counts;
pub(crate) use meters::PassTimer;
pub use offscreen::Image;
pub(crate) use offscreen::Offscreen;
pub(crate) use renderer::Renderer;

/// A share from 0 to 1, as a shader reads it from a byte.
fn unit_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
