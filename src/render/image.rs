//! A finished picture.

/// A picture in memory.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Three sRGB bytes a pixel, row by row from the top.
    pub rgb: Vec<u8>,
    /// With `background` set to `none`, each pixel's opacity. The colours are not multiplied by it.
    pub alpha: Option<Vec<u8>>,
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
