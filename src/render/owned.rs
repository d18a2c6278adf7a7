//! Textures and buffers that give their memory back when they are dropped. On WebGPU a plain one holds it until the
//! browser next collects garbage.

use std::ops::Deref;

/// Drop it only when no encoder that uses it is still to be submitted.
pub(crate) struct Texture {
    pub view: wgpu::TextureView,
}

impl Deref for Texture {
    type Target = wgpu::Texture;

    fn deref(&self) -> &wgpu::Texture {
        self.view.texture()
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        self.destroy();
    }
}

/// Like a [`Texture`], drop it only after submitting the encoders that use it.
pub(super) struct Buffer(pub wgpu::Buffer);

impl Deref for Buffer {
    type Target = wgpu::Buffer;

    fn deref(&self) -> &wgpu::Buffer {
        &self.0
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.destroy();
    }
}
