//! The recipe inside a PNG: all that is needed to make the picture again, and no path.

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use png::chunk::ChunkType;

use super::{
    Content, LoadedScene, Origin, Source,
    city_file::{give_heightmap, take_heightmap},
};
use crate::{
    pattern::{self, Pattern, RleHeader},
    settings::{GroundKind, Group, Scene, Settings},
    view::WIDE_LENS,
};

pub(crate) const MAX_EMBEDDED_BYTES: usize = 1_000_000;

const FORMAT: u32 = 2;

/// The text chunk with the scene, whose first line is a comment with the format and version.
const SCENE_KEYWORD: &str = "lifecity";
const FIRST_LINE: &str = "# lifecity recipe ";

/// Private chunks that editors may copy: gzipped RLE or a saved city, and a heightmap.
const CELLS: ChunkType = ChunkType(*b"lcCl");
const HEIGHTMAP: ChunkType = ChunkType(*b"lcHm");

pub(crate) struct Recipe {
    scene: String,
    chunks: Vec<(ChunkType, Vec<u8>)>,
}

#[derive(Debug, thiserror::Error)]
#[error("this picture has no recipe; only stills and screenshots from lifecity have one, and editors may strip it")]
pub(super) struct NoRecipe;

/// Gives up as soon as there is too much to embed.
struct Capped {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.bytes.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Recipe {
    /// For the city `generations` after it starts from `content`, moved by `offset`.
    /// None if more than [`MAX_EMBEDDED_BYTES`] would have to be embedded.
    pub fn new(settings: &Settings, content: Option<&Content>, offset: (i64, i64), generations: u64) -> Option<Self> {
        let is_saved = matches!(content, Some(Content::City(_)));
        let ground = settings.ground_kind();
        let settings = settings.without(|option| match option.group {
            Group::Start => is_saved,
            Group::City | Group::Picture => false,
            _ => true,
        });
        let settings = Settings { ground: Some(ground), lens: Some(settings.lens_degrees()), ..settings };
        let (settings, heightmap) =
            take_heightmap(&Settings { skip: Some(generations), generations: Some(0), ..settings });
        let cells = content
            .map_or(Some(Vec::new()), |content| embedded_cells(content, &settings, offset, MAX_EMBEDDED_BYTES))?;
        let chunks = [(CELLS, cells), (HEIGHTMAP, heightmap.as_deref().unwrap_or_default().to_vec())];
        let chunks: Vec<_> = chunks.into_iter().filter(|(_, data)| !data.is_empty()).collect();
        let scene = format!(
            "{FIRST_LINE}{FORMAT} from version {}\n{}",
            env!("CARGO_PKG_VERSION"),
            Scene { settings, pattern: None }.to_toml()
        );
        (chunks.iter().map(|(_, data)| data.len()).sum::<usize>() <= MAX_EMBEDDED_BYTES)
            .then_some(Self { scene, chunks })
    }

    /// Call it between the header and the image.
    pub fn write<W: Write>(&self, png: &mut png::Writer<W>) -> Result<(), png::EncodingError> {
        png.write_text_chunk(&png::text_metadata::ITXtChunk::new(SCENE_KEYWORD, &*self.scene))?;
        self.chunks.iter().try_for_each(|(kind, data)| png.write_chunk(*kind, data))
    }

    pub(super) fn read(png: &[u8], name: &str, memory_limit: u64) -> anyhow::Result<LoadedScene> {
        const DAMAGED: &str = "its recipe is damaged; use the picture as lifecity wrote it";
        let (mut scene, mut cells, mut heightmap) = (None, None, Vec::new());
        // The png crate skips chunks that it doesn't know.
        let mut rest = &png[8.min(png.len())..];
        while let Some((length, after)) = rest.split_first_chunk() {
            if after.starts_with(b"IDAT") && scene.is_some() {
                break;
            }
            let (chunk, after) = after.split_at_checked(4 + u32::from_be_bytes(*length) as usize).context(DAMAGED)?;
            let (checksum, after) = after.split_first_chunk().context(DAMAGED)?;
            let (kind, data) = chunk.split_first_chunk().context(DAMAGED)?;
            let mut crc = flate2::Crc::new();
            crc.update(chunk);
            ensure!(crc.sum() == u32::from_be_bytes(*checksum), DAMAGED);
            match ChunkType(*kind) {
                png::chunk::IEND => break,
                png::chunk::iTXt => {
                    scene = scene
                        .or(data.strip_prefix(SCENE_KEYWORD.as_bytes()).and_then(|text| text.strip_prefix(&[0; 5])))
                }
                CELLS => cells = Some(data),
                HEIGHTMAP => heightmap = data.to_vec(),
                _ => {}
            }
            rest = after;
        }
        let scene = scene.ok_or(NoRecipe)?;
        let format = String::from_utf8_lossy(scene)
            .strip_prefix(FIRST_LINE)
            .and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
        let format = format.context(DAMAGED)?;
        if format > FORMAT {
            bail!("its recipe is from a newer version of lifecity; update lifecity to open it");
        }
        let mut settings = give_heightmap(Scene::read(scene).context(DAMAGED)?.settings, heightmap).context(DAMAGED)?;
        // Format 1 states neither, since there was only one of each.
        if format == 1 {
            (settings.ground, settings.lens) = (Some(GroundKind::Fields), Some(WIDE_LENS));
        }
        let source = cells.map(|bytes| Source::read(bytes, name.into(), Origin::Passing, memory_limit)).transpose()?;
        Ok(LoadedScene { settings, source })
    }
}

/// A saved city, or a pattern as gzipped RLE that states where it was moved to. None if that passes `most` bytes.
pub(crate) fn embedded_cells(
    content: &Content,
    settings: &Settings,
    offset: (i64, i64),
    most: usize,
) -> Option<Vec<u8>> {
    let mut out = Capped { bytes: Vec::new(), most };
    match content {
        Content::City(city) => city.write(&mut out).ok()?,
        Content::Pattern(pattern) => write_placed(&mut out, pattern, settings, offset).ok()?,
    }
    Some(out.bytes)
}

fn write_placed(out: &mut Capped, pattern: &Pattern, settings: &Settings, (east, south): (i64, i64)) -> io::Result<()> {
    let bounds = pattern.cells.bounds().map(|bounds| bounds.moved(east, south));
    let header = RleHeader { bounds, rule: settings.rule(), grid: None, generation: pattern.generation };
    let mut packer = flate2::write::GzEncoder::new(out, flate2::Compression::default());
    pattern::write_rle(&mut packer, &header, pattern.cells.sorted().into_iter().map(|(x, y)| (x + east, y + south)))?;
    packer.finish().map(drop)
}
