//! The recipe inside a PNG: all that is needed to make the picture again, and no path.

use std::io::{self, Write};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::write::GzEncoder;
use png::chunk::ChunkType;

use super::{
    Content, Origin, SavedCity, Source,
    enclosures::{Enclosures, Unreadable},
    read_limited,
};
use crate::{
    pattern::{self, Pattern, RleHeader},
    settings::{GroundKind, Keyframes, OptionGroup, Settings, Terrain},
    view::WIDE_LENS,
};

pub(crate) const MAX_EMBEDDED_BYTES: usize = 1_000_000;

/// It adds heights that have a legend. A recipe with none is written as format 2.
const FORMAT: u32 = 3;

/// The text chunk with the scene, whose first line is a comment with the format and version.
const SCENE_KEYWORD: &str = "lifecity";
const FIRST_LINE: &str = "# lifecity recipe ";

/// Private chunks that editors may copy: gzipped RLE or a saved city, a heightmap, and a gzipped font.
const CELLS: ChunkType = ChunkType(*b"lcCl");
const HEIGHTMAP: ChunkType = ChunkType(*b"lcHm");
const FONT: ChunkType = ChunkType(*b"lcFt");

pub(crate) struct Recipe {
    scene: String,
    chunks: Vec<(ChunkType, Vec<u8>)>,
    /// Whether there was no room for the font.
    pub lacks_font: bool,
}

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
            OptionGroup::Start => is_saved,
            OptionGroup::City | OptionGroup::Picture => false,
            _ => true,
        });
        let settings = Settings { ground: Some(ground), lens: Some(settings.lens_degrees()), ..settings };
        let map = if let Some(Terrain::Embedded(file)) = &settings.terrain { Some(file) } else { None };
        // Its heights would take long to pack, and then not fit.
        if map.is_some_and(|file| file.bytes.len() > 16 * MAX_EMBEDDED_BYTES) {
            return None;
        }
        let format =
            if map.and_then(|file| file.heights()).is_some_and(|map| map.needs_a_legend()) { FORMAT } else { 2 };
        let stated = Settings { skip: Some(generations), generations: Some(0), ..settings.clone() };
        let (scene, Enclosures { heightmap, font }) =
            Enclosures::part(stated.beside_cells(&Keyframes::default())).ok()?;
        let cells = content
            .map_or(Some(Vec::new()), |content| embedded_cells(content, &settings, offset, MAX_EMBEDDED_BYTES))?;
        let room = MAX_EMBEDDED_BYTES.checked_sub(cells.len() + heightmap.len())?;
        let font = if font.is_empty() { Some(Vec::new()) } else { packed(room, |out| out.write_all(&font)) };
        let lacks_font = font.is_none();
        let chunks = [(CELLS, cells), (HEIGHTMAP, heightmap.to_vec()), (FONT, font.unwrap_or_default())];
        Some(Self {
            scene: format!("{FIRST_LINE}{format} from version {}\n{scene}", env!("CARGO_PKG_VERSION")),
            chunks: chunks.into_iter().filter(|(_, data)| !data.is_empty()).collect(),
            lacks_font,
        })
    }

    /// Call it between the header and the image.
    pub fn write<W: Write>(&self, png: &mut png::Writer<W>) -> Result<(), png::EncodingError> {
        png.write_text_chunk(&png::text_metadata::ITXtChunk::new(SCENE_KEYWORD, &*self.scene))?;
        self.chunks.iter().try_for_each(|(kind, data)| png.write_chunk(*kind, data))
    }

    /// Whether a PNG claims to have one, sound or not.
    pub(super) fn is_in(png: &[u8]) -> bool {
        let start = [b"iTXt", SCENE_KEYWORD.as_bytes(), b"\0"].concat();
        png.windows(start.len()).any(|bytes| bytes == start)
    }

    pub(super) fn read(png: &[u8], name: &str, memory_limit: u64) -> anyhow::Result<(Settings, Option<Source>)> {
        const DAMAGED: &str = "its recipe is damaged; use the picture as lifecity wrote it";
        let (mut scene, mut cells, mut enclosures) = (None, None, Enclosures::default());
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
                HEIGHTMAP => enclosures.heightmap = data.into(),
                FONT => {
                    enclosures.font =
                        read_limited(flate2::read::GzDecoder::new(data), memory_limit).context(DAMAGED)?.into()
                }
                _ => {}
            }
            rest = after;
        }
        let scene = scene.context(
            "this picture has no recipe; only stills and screenshots from lifecity have one, and editors may strip it",
        )?;
        let format = String::from_utf8_lossy(scene)
            .strip_prefix(FIRST_LINE)
            .and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
        let format = format.context(DAMAGED)?;
        let newer =
            |sign| anyhow!("its recipe is from a newer version of lifecity ({sign}); update lifecity to open it");
        let mut settings = match enclosures.join(scene) {
            _ if format > FORMAT => return Err(newer(format!("format {format}; this one reads up to {FORMAT}"))),
            Ok(settings) => settings,
            Err(Unreadable::Newer(setting)) => return Err(newer(format!("it has {setting}"))),
            Err(Unreadable::Damaged) => bail!(DAMAGED),
        };
        // Format 1 states neither, since there was only one of each.
        if format == 1 {
            (settings.ground, settings.lens) = (Some(GroundKind::Fields), Some(WIDE_LENS));
        }
        let source = cells.map(|bytes| Source::read(bytes, name.into(), Origin::Passing, memory_limit)).transpose()?;
        Ok((settings, source))
    }
}

/// A saved city, or a pattern as gzipped RLE that states where it was moved to. None if that passes `most` bytes.
pub(crate) fn embedded_cells(
    content: &Content,
    settings: &Settings,
    offset: (i64, i64),
    most: usize,
) -> Option<Vec<u8>> {
    match content {
        Content::City(city) => {
            let mut out = Capped { bytes: Vec::new(), most };
            // The look that it was saved with, title and all, is no part of the cells.
            let settings = city.settings.without(|option| option.group == OptionGroup::Picture);
            SavedCity::new(&settings, city.cells.clone(), city.is_pattern).write(&mut out).ok().map(|()| out.bytes)
        }
        Content::Pattern(pattern) => packed(most, |out| write_placed(out, pattern, settings, offset)),
    }
}

/// What `write` writes, gzipped; none if that passes `most` bytes.
fn packed(most: usize, write: impl FnOnce(&mut GzEncoder<Capped>) -> io::Result<()>) -> Option<Vec<u8>> {
    let mut packer = GzEncoder::new(Capped { bytes: Vec::new(), most }, flate2::Compression::default());
    write(&mut packer).and_then(|()| packer.finish()).ok().map(|out| out.bytes)
}

fn write_placed(
    out: &mut impl Write,
    pattern: &Pattern,
    settings: &Settings,
    (east, south): (i64, i64),
) -> io::Result<()> {
    let bounds = pattern.bounds(settings.rule()).map(|bounds| bounds.moved(east, south));
    let header =
        RleHeader { bounds, rule: settings.rule(), grid: None, generation: pattern.generation, comments: None };
    pattern::write_rle(
        out,
        &header,
        pattern.sorted(settings.rule()).into_iter().map(|(x, y, state)| (x + east, y + south, state)),
    )
}
