//! Small pictures of known cities, and what each must show. The bounds are wide, since they judge a driver and not
//! the look.

use std::sync::Arc;

use glam::DVec3;

use crate::{
    failure::Cancel,
    prepare::Frame,
    render::{Gpu, Image, Offscreen},
    settings::Settings,
    sim::{Request, Simulation},
    store::Source,
    view::opening_camera,
};

/// A red tower in the lagoon, two lots wide and five high, with the horizon behind it.
pub(super) const TOWER: &str = "block growth=linear skip=12 colours=#ff0000 view=20,12,14,1,1 time=13:00 hide=facades";
const TOWN: &str = "size=40 skip=300 view=30,30,14";
const ISLAND: &str = "size=60 terrain=island density=0 view=0,90,150 time=12:00";

const SMALL: (u32, u32) = (96, 64);

/// Blur grows with a picture's height, and a narrow one is quick.
const TALL: (u32, u32) = (48, 900);

/// From words like `size=30`, and perhaps the name of a built-in pattern.
pub(super) fn frame_of(words: &str) -> anyhow::Result<Frame> {
    let mut flags = Settings::default();
    for (name, value) in "seed=7 threads=1".split(' ').chain(words.split(' ')).filter_map(|word| word.split_once('=')) {
        flags.set(name, value).map_err(anyhow::Error::msg)?;
    }
    let source = words.split(' ').next().and_then(Source::builtin);
    let setup = Arc::new(Request { source, flags, ..Request::default() }.resolve()?);
    let (city, settings) =
        (Simulation::started(Arc::clone(&setup), &Cancel::default())?.into_snapshot(), &setup.settings);
    let camera = opening_camera(&city, settings.view, false, settings.picture());
    Ok(Frame::still(city, camera, settings))
}

pub(crate) struct TestPicture {
    pub frame: Frame,
    pub image: Image,
}

impl TestPicture {
    pub(super) async fn draw(offscreen: &mut Offscreen, words: &str, size: (u32, u32)) -> anyhow::Result<Self> {
        let frame = frame_of(words)?;
        Ok(Self { image: offscreen.draw(&frame, size, &Cancel::default()).await?, frame })
    }

    fn pixels(&self) -> &[[u8; 3]] {
        self.image.rgb.as_chunks().0
    }

    /// The colour at a height above the middle of a lot, which must be in the picture.
    pub fn at(&self, x: f64, height: f64, y: f64) -> [f64; 3] {
        let (width, rows) = (f64::from(self.image.width), f64::from(self.image.height));
        let point = self.frame.camera.project(DVec3::new(x + 0.5, height, y + 0.5), width / rows);
        let point = point.filter(|point| point.abs().max_element() < 1.0).expect("the point is in the picture");
        let index = ((1.0 - point.y) / 2.0 * rows) as usize * width as usize + ((1.0 + point.x) / 2.0 * width) as usize;
        self.pixels()[index].map(f64::from)
    }

    /// The mean, in levels of 255.
    pub fn difference(&self, other: &[u8]) -> f64 {
        difference(&self.image.rgb, other)
    }

    /// The tenth of the rows that lies across the middle.
    fn middle_rows(&self) -> &[u8] {
        let twentieth = self.image.rgb.len() / 20;
        &self.image.rgb[9 * twentieth..11 * twentieth]
    }
}

fn difference(one: &[u8], other: &[u8]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other))).sum::<f64>() / one.len() as f64
}

/// What is wrong with a picture of [`TOWER`], if anything.
pub(super) fn judge_tower(picture: &TestPicture) -> Option<&'static str> {
    let is_red = |[red, green, blue]: [f64; 3]| red > 50.0 && red > 1.5 * green.max(blue);
    let is_water = |[red, green, blue]: [f64; 3]| blue > 30.0 && green.min(blue) > 1.2 * red;
    let is_sky = |[red, _, blue]: [u8; 3]| blue > 120 && f64::from(blue) > 0.9 * f64::from(red);
    [
        (picture.image.rgb.iter().any(|level| *level > 16), "the test picture came out black"),
        (is_red(picture.at(0.5, 2.5, 0.5)), "a building is missing or has the wrong colour"),
        (is_water(picture.at(-4.5, 0.0, 2.5)), "the water is missing or has the wrong colour"),
        (is_sky(picture.pixels()[0]), "the sky is missing or has the wrong colour"),
    ]
    .into_iter()
    .find_map(|(is_right, problem)| (!is_right).then_some(problem))
}

/// Draws the one picture that is checked at every start, and returns what is wrong with it.
pub(super) async fn quick_check(gpu: &Gpu) -> anyhow::Result<Option<&'static str>> {
    // Software compiles shaders for each quality, and starts at the lowest.
    let words = format!("{TOWER} quality={}", if gpu.is_software() { "low" } else { "medium" });
    Ok(judge_tower(&TestPicture::draw(&mut Offscreen::new(gpu), &words, SMALL).await?))
}

/// Goes through every pass and layer, and returns all that is wrong.
pub(super) async fn full_check(gpu: &Gpu) -> anyhow::Result<Vec<&'static str>> {
    if let Some(problem) = quick_check(gpu).await? {
        return Ok(vec![problem]);
    }
    let (mut offscreen, mut verdicts) = (Offscreen::new(gpu), Vec::new());
    let mut draw = async |words: &str, size| TestPicture::draw(&mut offscreen, words, size).await;
    for (city, effect, problem) in [
        (TOWN, "shadows", "shadows are missing or wrong"),
        (TOWN, "occlusion", "the shade in corners is missing or wrong"),
        (TOWER, "facades,reflections", "reflections are missing or wrong"),
    ] {
        let (with, without) = (draw(city, SMALL).await?, draw(&format!("{city} hide={effect}"), SMALL).await?);
        verdicts.push(((0.3..15.0).contains(&with.difference(&without.image.rgb)), problem));
    }
    let (focused, sharp) = (draw(TOWN, TALL).await?, draw(&format!("{TOWN} hide=focus"), TALL).await?);
    verdicts.push((difference(focused.middle_rows(), sharp.middle_rows()) < 0.1, "what should be in focus is blurred"));

    let night = draw(&format!("{TOWN} time=23:00"), SMALL).await?;
    let lit = night.pixels().iter().filter(|[red, _, blue]| *red > 150 && red > blue).count();
    verdicts.push(((5..night.pixels().len() / 3).contains(&lit), "the lights at night are missing or wrong"));

    let island = draw(ISLAND, SMALL).await?;
    let ([_, land_green, land_blue], [sea_red, _, sea_blue]) = (island.at(0.0, 0.0, 0.0), island.at(60.0, 0.0, 0.0));
    verdicts.push((land_green > land_blue && sea_blue > 1.2 * sea_red, "terrain is missing or has the wrong colours"));
    Ok(verdicts.into_iter().filter_map(|(is_right, problem)| (!is_right).then_some(problem)).collect())
}
