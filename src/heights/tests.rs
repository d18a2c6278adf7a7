use std::sync::Arc;

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use super::*;
use crate::{
    life::tests::seeded,
    raster::tests::{png, tiff},
};

const SIDE: usize = 40;

/// Whole metres from `low`, over about so many.
fn hills(low: i32, span: i32) -> Vec<i32> {
    let wave = |at: usize, length: f64| (at as f64 / length).sin();
    let share = |at: usize| (2.0 + wave(at % SIDE, 5.0) + wave(at / SIDE + at % SIDE / 3, 7.0)) / 4.0;
    (0..SIDE * SIDE).map(|at| low + (share(at) * f64::from(span)) as i32).collect()
}

fn read(file: Vec<u8>) -> Arc<Heights> {
    HeightmapFile::named("map", file.into()).read(HeightEncoding::Auto, u64::MAX).unwrap()
}

fn coloured(numbers: impl Iterator<Item = i32>) -> Vec<u8> {
    let bytes: Vec<u8> = numbers.flat_map(|number| number.to_be_bytes().into_iter().skip(1)).collect();
    png((SIDE, SIDE), ColorType::Rgb, BitDepth::Eight, &bytes)
}

fn grey(levels: &[i32]) -> Vec<u8> {
    let bytes: Vec<u8> = levels.iter().flat_map(|level| (*level as u16).to_be_bytes()).collect();
    png((SIDE, SIDE), ColorType::Grayscale, BitDepth::Sixteen, &bytes)
}

fn floats(metres: &[i32]) -> Vec<u8> {
    let bytes: Vec<u8> = metres.iter().flat_map(|metres| (*metres as f32).to_le_bytes()).collect();
    tiff((SIDE as u32, SIDE as u32), 32, &bytes, &[(339, 3, &[3, 0])])
}

fn are(heights: &Heights, metres: &[i32]) -> bool {
    heights.white().is_none()
        && metres
            .iter()
            .map(|metres| heights.level_of(f64::from(*metres)))
            .eq(heights.levels.iter().map(|level| f64::from(*level)))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_same_land_gives_the_same_metres_in_every_kind_of_file_and_after_saving(low in -3000..3000, span in prop_oneof![30..200, 200..5000]) {
        let metres = hills(low, span);
        let tiles = [coloured(metres.iter().map(|metres| (metres + 10_000) * 10)), coloured(metres.iter().map(|metres| (metres + 32_768) * 256))];
        // Nothing tells a sea bed with no shore from a bright map.
        let has_land = metres.iter().any(|metres| *metres > 0);
        for file in tiles.into_iter().chain([floats(&metres)]).chain(has_land.then(|| grey(&metres))) {
            let mut map = HeightmapFile::named("map", file.into());
            prop_assert!(are(&map.read(HeightEncoding::Auto, u64::MAX).unwrap(), &metres));
            let mut stored = HeightmapFile::stored(map.heights_only(HeightEncoding::Auto).unwrap().into());
            prop_assert!(are(&stored.read(HeightEncoding::Auto, u64::MAX).unwrap(), &metres));
        }
    }
}

#[test]
fn a_small_void_is_filled_and_a_large_one_lies_below_all_the_land() {
    for (low, marker) in [(300, -9999), (300, -32_768), (300, 32_767), (-200, -32_768), (-200, -9999)] {
        let (metres, mut holed) = (hills(low, 900), hills(low, 900));
        let hole = 20 * SIDE + 20;
        holed[hole] = marker;
        holed[..3 * SIDE].fill(marker);
        for heights in [read(floats(&holed)), read(grey(&holed))] {
            let error = f64::from(heights.levels[hole]) - heights.level_of(metres[hole].into());
            assert!(error.abs() < 10.0 && heights.levels[0] < heights.ends[0], "{low}, {marker}");
            assert!(heights.values()[0] >= f64::from(low) && heights.values()[1] <= f64::from(low + 900));
        }
    }
}

#[test]
fn masks_terraces_and_painted_maps_are_taken_as_they_are() {
    for terraces in [2, 3, 4, 9] {
        let levels: Vec<i32> = hills(0, terraces).iter().map(|terrace| terrace * 65_535 / (terraces - 1)).collect();
        let heights = read(grey(&levels));
        assert!(
            heights.white() == Some(u16::MAX) && heights.levels.iter().map(|level| i32::from(*level)).eq(levels),
            "{terraces}"
        );
    }
    // Each has reds that a tile could have.
    let paints: [fn(i32) -> [i32; 3]; 3] = [
        |height| [100 + height / 5, 200 - height / 2, 40],
        |height| [1, height, 255 - height],
        |height| if height < 60 { [90, 140, 230] } else { [110 + height / 6, 150, 60] },
    ];
    for paint in paints {
        let colours = hills(0, 255).into_iter().map(paint).map(|[red, green, blue]| red << 16 | green << 8 | blue);
        assert_eq!(read(coloured(colours)).white(), Some(255));
    }
}

#[test]
fn a_grid_takes_the_shape_of_the_map() {
    let map =
        |width, height| read(png((width, height), ColorType::Grayscale, BitDepth::Eight, &vec![9; width * height]));
    assert_eq!(
        [map(64, 32), map(30, 90), map(2000, 1)].map(|map| map.grid_size(300)),
        [(300, 150), (100, 300), (300, 1)]
    );
}
