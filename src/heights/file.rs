//! A heightmap as the settings hold it.

use std::sync::{Arc, OnceLock};

use super::{HeightEncoding, Heights, reading};

/// As it came, which may be much more than its heights.
#[derive(Clone, Debug)]
pub(crate) struct HeightmapFile {
    pub bytes: Arc<[u8]>,
    /// None if it came inside a saved city or a recipe.
    name: Option<String>,
    read: Option<(HeightEncoding, Arc<Heights>)>,
    /// Kept, since a rescue copy asks for it again and again.
    png: Arc<OnceLock<Vec<u8>>>,
}

impl HeightmapFile {
    pub fn named(name: &str, bytes: Arc<[u8]>) -> Self {
        Self { name: Some(name.into()), ..Self::stored(bytes) }
    }

    /// From [`Self::heights_only`], of this release or an earlier one.
    pub fn stored(png: Arc<[u8]>) -> Self {
        Self { bytes: png, name: None, read: None, png: Arc::default() }
    }

    /// For messages.
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("in the file")
    }

    /// Decodes it, unless that is done.
    pub fn read(&mut self, encoding: HeightEncoding, memory_limit: u64) -> anyhow::Result<Arc<Heights>> {
        if let Some((_, heights)) = self.read.as_ref().filter(|read| read.0 == encoding) {
            return Ok(Arc::clone(heights));
        }
        let heights = Arc::new(match &self.name {
            Some(name) => reading::read(&self.bytes, name, encoding, memory_limit)?,
            None => Heights::from_png(&self.bytes, encoding, memory_limit)?,
        });
        (self.read, self.png) = (Some((encoding, Arc::clone(&heights))), Arc::default());
        Ok(heights)
    }

    /// None until it has been read.
    pub fn heights(&self) -> Option<&Arc<Heights>> {
        self.read.as_ref().map(|(_, heights)| heights)
    }

    /// A PNG that gives the same land, with no colour, alpha or metadata. Reading it has passed any memory limit before.
    pub fn heights_only(&self, encoding: HeightEncoding) -> anyhow::Result<&[u8]> {
        if let Some(png) = self.png.get() {
            return Ok(png);
        }
        let png = self.clone().read(encoding, u64::MAX)?.to_png()?;
        Ok(self.png.get_or_init(|| png))
    }
}

impl PartialEq for HeightmapFile {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}
