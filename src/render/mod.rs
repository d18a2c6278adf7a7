//! Draws a [`Frame`] with wgpu. Window, recorder and tests all come through [`Renderer`].

mod bloom;
mod buildings;
mod chunks;
mod frame;
mod globals;
mod gpu;
mod ground;
mod history_page;
mod lens;
mod memory;
mod offscreen;
mod page_contents;
mod pages;
mod parts;
mod pipelines;
mod quadtree;
mod renderer;
mod shaders;
mod shadows;
mod shapes;
#[cfg(test)]
mod tests;
mod trees;

pub(crate) use frame::{Frame, Look};
pub(crate) use gpu::Gpu;
pub use offscreen::Image;
pub(crate) use offscreen::Offscreen;
pub(crate) use renderer::Renderer;
