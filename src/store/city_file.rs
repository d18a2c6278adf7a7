//! The `.city` format, as `docs/files.md` describes it.

use std::{
    io::{self, Read, Write},
    sync::Arc,
};

use anyhow::{Context, anyhow, bail, ensure};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};

use super::{
    enclosures::{Enclosures, Unreadable},
    story::Story,
};
use crate::{
    failure::{NoRoomToRead, room_to_read},
    life::{MAX_GENERATION, Plane, Record, Ruins, Rule, TileKey, WorldSnapshot},
    settings::{Keyframes, OptionGroup, Settings},
    text,
};

pub(super) const MAGIC: &[u8; 8] = b"LIFECITY";

const VERSION: u32 = 3;

/// How many blocks each version has. The later ones only add blocks, so an older file is migrated by taking those as empty.
const BLOCK_COUNTS: [usize; VERSION as usize] = [2, 3, 8];

/// No block is longer.
const MAX_BLOCK_BYTES: u64 = 1 << 36;

const DAMAGED: &str = "the saved city is damaged or cut off; get it again, or open a backup";

pub(crate) struct SavedCity {
    /// A heightmap and a font are always embedded.
    pub settings: Settings,
    pub cells: Arc<WorldSnapshot>,
    /// Whether it began as a pattern, which decides the opening view.
    pub is_pattern: bool,
    /// Only a rescue copy has one, and the link to a long run.
    pub story: Option<Story>,
}

impl SavedCity {
    pub fn new(settings: &Settings, cells: Arc<WorldSnapshot>, is_pattern: bool) -> Self {
        Self::for_shot(settings, &Keyframes::default(), cells, is_pattern)
    }

    /// With the letters for the titles of these keyframes too.
    pub fn for_shot(settings: &Settings, keyframes: &Keyframes, cells: Arc<WorldSnapshot>, is_pattern: bool) -> Self {
        Self { settings: lasting(&settings.beside_cells(keyframes)), cells, is_pattern, story: None }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (scene, Enclosures { heightmap, font }) =
            Enclosures::part(self.settings.clone()).map_err(io::Error::other)?;
        let story = self.story.as_ref().map(Story::to_blocks).unwrap_or_default();
        out.write_all(MAGIC)?;
        out.write_all(&VERSION.to_le_bytes())?;
        let mut out = io::BufWriter::new(GzEncoder::new(out, Compression::fast()));
        for block in [scene.as_bytes(), &heightmap, &font].into_iter().chain(story.iter().map(Vec::as_slice)) {
            out.write_all(&(block.len() as u64).to_le_bytes())?;
            out.write_all(block)?;
        }
        for number in [self.is_pattern.into(), self.cells.generation, self.cells.record_count() as u64] {
            out.write_all(&number.to_le_bytes())?;
        }
        for (key, record) in self.cells.records() {
            let (states, ruins) = record.ruins.as_ref().map_or((0, &[][..]), |ruins| (ruins.states, &ruins.planes));
            let layers = i64::from(record.sprawl.is_some()) + 2 * i64::from(states);
            for number in [key.x.into(), key.y.into(), record.origin, layers, record.stamps.len() as i64] {
                out.write_all(&number.to_le_bytes())?;
            }
            for plane in record.cells.iter().chain(record.sprawl.as_deref()).chain(ruins).chain(&record.stamps) {
                out.write_all(plane.map(u64::to_le_bytes).as_flattened())?;
            }
        }
        out.into_inner()?.finish().map(drop)
    }

    /// Stops before the cells take more than `memory_limit`.
    pub fn read(mut input: impl Read, memory_limit: u64) -> anyhow::Result<Self> {
        ensure!(read_array(&mut input)? == *MAGIC, DAMAGED);
        let newer =
            |sign: String| anyhow!("it was saved by a newer version of lifecity ({sign}); update lifecity to open it");
        let version = match u32::from_le_bytes(read_array(&mut input)?) {
            0 => bail!(DAMAGED),
            version @ ..=VERSION => version,
            version => return Err(newer(format!("format {version}; this one reads up to {VERSION}"))),
        };
        let mut input = io::BufReader::new(GzDecoder::new(input));
        let mut blocks: [Vec<u8>; 8] = Default::default();
        for block in &mut blocks[..BLOCK_COUNTS[version as usize - 1]] {
            *block = read_block(&mut input, memory_limit)?;
        }
        let [scene, heightmap, font, story @ ..] = blocks;
        let settings = (Enclosures { heightmap: heightmap.into(), font: font.into() }).join(&scene).map_err(
            |fault| match fault {
                // Only the checksum at the end can tell a newer key from a damaged one.
                Unreadable::Newer(setting) if io::copy(&mut input, &mut io::sink()).is_ok() => {
                    newer(format!("it has {setting}"))
                }
                _ => anyhow!(DAMAGED),
            },
        )?;
        let [is_pattern, generation, count] = read_numbers(&mut input)?.map(|number| number as u64);
        ensure!(generation <= MAX_GENERATION && settings.seed.is_some(), DAMAGED);

        let (mut records, mut bytes) = (Vec::<(TileKey, Arc<Record>)>::new(), 0);
        for _ in 0..count {
            let (key, record) = read_record(&mut input)?;
            let is_in_place =
                settings.grid().tile_lots(key).is_some() && records.last().is_none_or(|last| last.0 < key);
            ensure!(is_in_place && record.is_possible_at(generation), DAMAGED);
            bytes += record.bytes() as u64;
            ensure!(
                bytes <= memory_limit,
                "the saved city needs more than --max-memory {}; raise that limit",
                text::bytes(memory_limit)
            );
            records.push((key, Arc::new(record)));
        }
        // Reaching the end is what checks the checksum.
        ensure!(matches!(input.read(&mut [0]), Ok(0)), DAMAGED);
        let cells = Arc::new(WorldSnapshot::new(settings.grid(), generation, records.into_iter()));
        let story = (!story[0].is_empty()).then(|| Story::of_blocks(story, generation).context(DAMAGED)).transpose()?;
        Ok(Self { settings: lasting(&settings), cells, is_pattern: is_pattern != 0, story })
    }
}

/// The settings that describe the city and its picture, not those of one run.
fn lasting(settings: &Settings) -> Settings {
    let is_of_a_run = |group| !matches!(group, OptionGroup::Start | OptionGroup::City | OptionGroup::Picture);
    settings.without(|option| matches!(option.name, "skip" | "text" | "invert") || is_of_a_run(option.group))
}

fn read_array<const N: usize>(input: &mut impl Read) -> anyhow::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).ok().context(DAMAGED)?;
    Ok(bytes)
}

fn read_numbers<const N: usize>(input: &mut impl Read) -> anyhow::Result<[i64; N]> {
    let mut words = [[0; 8]; N];
    input.read_exact(words.as_flattened_mut()).ok().context(DAMAGED)?;
    Ok(words.map(i64::from_le_bytes))
}

fn read_block(input: &mut impl Read, memory_limit: u64) -> anyhow::Result<Vec<u8>> {
    let length = read_numbers::<1>(input)?[0] as u64;
    ensure!(length <= MAX_BLOCK_BYTES, DAMAGED);
    ensure!(length <= room_to_read(memory_limit), NoRoomToRead(memory_limit));
    let mut block = Vec::new();
    ensure!(input.take(length).read_to_end(&mut block).is_ok_and(|read| read as u64 == length), DAMAGED);
    Ok(block)
}

fn read_record(input: &mut impl Read) -> anyhow::Result<(TileKey, Record)> {
    let [x, y, origin, layers, stamp_planes] = read_numbers(input)?;
    ensure!((0..=Rule::MOST_STATES.into()).contains(&(layers >> 1)), DAMAGED);
    ensure!(x.unsigned_abs().max(y.unsigned_abs()) <= 1 << TileKey::BITS && (0..64).contains(&stamp_planes), DAMAGED);
    let mut plane = || read_numbers(input).map(|rows| rows.map(|row| row as u64));
    let cells = [plane()?, plane()?];
    let sprawl = (layers % 2 == 1).then(&mut plane).transpose()?.map(Box::new);
    let mut ruins = Ruins::new((layers / 2) as u16);
    for left in ruins.iter_mut().flat_map(|ruins| &mut ruins.planes) {
        *left = plane()?;
    }
    let stamps: anyhow::Result<Vec<Plane>> = (0..stamp_planes).map(|_| plane()).collect();
    Ok((TileKey { x: x as i32, y: y as i32 }, Record::new(cells, sprawl, ruins, origin, stamps?)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        life::tests::{remembered, seeded},
        sim::tests::{resume, simulate},
    };

    fn saved(options: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut city = simulate(options);
        let cells = city.snapshot().cells;
        SavedCity::new(&city.setup.settings, cells, false).write(&mut bytes).unwrap();
        bytes
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn a_saved_city_goes_on_as_if_it_had_not_stopped(
            seed: u64,
            border in prop::sample::select(vec!["dead", "alive", "wrap", "infinite", "klein", "wrap-ns+9"]),
            rule in prop::sample::select(vec!["life", "life", "B3/S23/C9", "B017/S01"]),
            terrain in prop::sample::select(vec!["flat", "hills"]),
            (sprawl, before, after) in (0..3u64, 0..600u64, 0..40u64),
        ) {
            let options = format!("size=70x50 seed={seed} border={border} rule={rule} terrain={terrain} sprawl={sprawl}");
            let mut resumed = resume(SavedCity::read(&saved(&format!("{options} skip={before}"))[..], u64::MAX).unwrap()).unwrap();
            resumed.world.advance_to(before + after).unwrap();
            let (resumed, straight) = (resumed.snapshot(), simulate(&format!("{options} skip={}", before + after)).snapshot());
            prop_assert!(remembered(&resumed.cells) == remembered(&straight.cells) && resumed.buildings().eq(straight.buildings()));
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn damage_is_noticed_and_never_panics(at: prop::sample::Index, flip in 1..=255u8) {
            let bytes = saved("size=20 seed=1 sprawl=1 skip=9");
            prop_assert!(SavedCity::read(&bytes[..at.index(bytes.len())], u64::MAX).is_err());

            // With a true checksum over false contents, it must still open or be refused.
            let mut contents = Vec::new();
            GzDecoder::new(&bytes[12..]).read_to_end(&mut contents).unwrap();
            let at = at.index(if flip % 2 == 0 { 420 } else { contents.len() });
            contents[at] ^= flip;
            let mut packer = GzEncoder::new(bytes[..12].to_vec(), Compression::fast());
            packer.write_all(&contents).unwrap();
            let mut forged = packer.finish().unwrap();
            if let Ok(mut city) = SavedCity::read(&forged[..], u64::MAX).and_then(resume) {
                city.world.advance_to(city.world.generation() + 3).unwrap();
                prop_assert_eq!(city.snapshot().buildings().count() as u64, city.world.population());
            }
            let checksum = forged.len() - 8;
            forged[checksum] ^= flip;
            prop_assert!(SavedCity::read(&forged[..], u64::MAX).is_err());
        }
    }

    /// With its settings rewritten, under a true checksum.
    fn with_setting(bytes: &[u8], line: &str) -> Vec<u8> {
        let mut contents = Vec::new();
        GzDecoder::new(&bytes[12..]).read_to_end(&mut contents).unwrap();
        let (length, rest) = contents.split_first_chunk().unwrap();
        let mut packer = GzEncoder::new(bytes[..12].to_vec(), Compression::fast());
        let length = (u64::from_le_bytes(*length) + line.len() as u64).to_le_bytes();
        packer.write_all(&[&length, line.as_bytes(), rest].concat()).unwrap();
        packer.finish().unwrap()
    }

    #[test]
    fn a_format_a_key_or_a_value_that_is_not_known_is_newer_unless_the_checksum_is_wrong() {
        let refusal = |bytes: &[u8]| SavedCity::read(bytes, u64::MAX).err().unwrap().to_string();
        let mut bytes = saved("size=5");
        for line in ["season = \"spring\"", "palette = \"plaid\""] {
            let mut newer = with_setting(&bytes, &format!("{line}\n"));
            assert!(refusal(&newer).contains(&format!("newer version of lifecity (it has {line})")));
            let checksum = newer.len() - 8;
            newer[checksum] ^= 1;
            assert_eq!(refusal(&newer), DAMAGED);
        }
        assert_eq!(refusal(&with_setting(&bytes, "font = \"/a.ttf\"\n")), DAMAGED);
        bytes[8] = 4;
        assert!(refusal(&bytes).contains("newer version"));
    }

    #[test]
    fn an_older_version_is_written_again_as_the_newest_with_nothing_lost() {
        let fixtures: [&[u8]; 2] = [
            include_bytes!("../../tests/fixtures/version-1.city"),
            include_bytes!("../../tests/fixtures/version-2.city"),
        ];
        for (version, bytes) in (1..).zip(fixtures) {
            let (old, mut written) = (SavedCity::read(bytes, u64::MAX).unwrap(), Vec::new());
            SavedCity::new(&old.settings, old.cells.clone(), old.is_pattern).write(&mut written).unwrap();
            let new = SavedCity::read(&written[..], u64::MAX).unwrap();
            assert_eq!((bytes[8], written[8], saved("size=5")[8]), (version, 3, 3));
            assert!(old.settings.stated().map(|stated| stated.1).eq(new.settings.stated().map(|stated| stated.1)));
            assert_eq!(new.settings.font.is_some(), version == 2);
            let [old, new] = [old, new].map(|saved| {
                let mut city = resume(saved).unwrap();
                city.world.advance_to(city.generation() + 50).unwrap();
                city.snapshot()
            });
            assert!(old.cells.population() > 0 && old.buildings().eq(new.buildings()));
        }
    }
}
