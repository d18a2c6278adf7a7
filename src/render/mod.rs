//! Uploads what `prepare` has made ready, and draws it with wgpu: each pass of `passes` over each layer of `layers`.

mod atlas;
mod batches;
mod cascades;
mod counters;
mod culling;
mod globals;
mod gpu;
mod image;
mod layer;
mod layers;
mod map;
mod materials;
mod meshes;
mod offscreen;
mod owned;
mod passes;
mod pipelines;
mod prepared;
mod renderer;
mod shaders;
#[cfg(test)]
mod tests;
mod timer;
mod variant;
mod window;

pub use counters::WorkCounts;
pub(crate) use gpu::{DrawingFailed, Gpu, IS_IN_BROWSER, NoAdapter};
pub use image::Image;
pub(crate) use map::painter::{BORN, DYING};
pub(crate) use offscreen::Offscreen;
pub(crate) use owned::Texture;
pub(crate) use timer::PassTimer;
pub(crate) use window::{WindowFrame, WindowRenderer};
