//! The kinds of value that options take: read from text, and written to scenes.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use crate::{
    city::{Growth, HeightRange, Zoning},
    heights::{HeightEncoding, HeightmapFile},
    life::{Border, Engine, MAX_GENERATION, MAX_SIDE, Rect, Rule, RuleSpec},
    scenery::{Colour, STYLES, Style},
    text,
    view::{CameraMove, MAX_DISTANCE, MIN_DISTANCE, MIN_LENS, PALETTES, View, WeatherKind},
};

/// The error says what is wanted.
type Parsed<T> = Result<T, String>;

pub(crate) const MAX_PICTURE_SIDE: u32 = 16_384;

pub(super) trait Value {
    fn to_toml(&self) -> toml::Value;
}

/// A scene's value as it would be typed after a flag.
pub(super) fn as_text(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => text.clone(),
        toml::Value::Float(number) => number.to_string(),
        toml::Value::Array(items) => items.iter().map(as_text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

macro_rules! values {
    ($($type:ty: |$value:ident| $written:expr;)*) => {$(
        impl Value for $type {
            fn to_toml(&self) -> toml::Value {
                let $value = self;
                $written.into()
            }
        }
    )*};
}

values! {
    Border: |border| border.to_string();
    bool: |switch| *switch;
    f64: |number| *number;
    String: |text| text.as_str();
    &'static str: |name| *name;
    &'static Style: |style| style.name;
    Rule: |rule| rule.to_string();
    ModelRegion: |region| region.lots().map_or("auto".into(), |lots| lots.to_string());
    u64: |number| i64::try_from(*number).map_or_else(|_| toml::Value::from(number.to_string()), toml::Value::from);
    (u32, u32): |size| if size.0 == size.1 { toml::Value::from(size.0) } else { format!("{}x{}", size.0, size.1).into() };
    (i64, i64): |lot| format!("{},{}", lot.0, lot.1);
    Bytes: |size| if size.0.is_multiple_of(1 << (size.0.ilog2() / 10 * 10).min(30)) { text::bytes(size.0) } else { size.0.to_string() };
    TimeOfDay: |time| time.to_string();
    Effects: |effects| effects.iter().map(Effect::name).collect::<Vec<_>>();
    Vec<Colour>: |colours| colours.iter().map(colour_code).collect::<Vec<_>>();
    View: |view| [view.yaw, view.pitch, view.distance].into_iter().chain(view.lot.into_iter().flat_map(<[f64; 2]>::from)).chain(view.height).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
    Speed: |speed| if let Speed::PerSecond(rate) = speed { toml::Value::from(*rate) } else { "max".into() };
    Terrain: |terrain| terrain.name();
    HeightRange: |range| if let HeightRange::Between(low, high) = range { format!("{low},{high}") } else { "auto".into() };
    Background: |background| if let Background::Colour(colour) = background { colour_code(colour) } else { "none".into() };
    Font: |font| font.path.as_deref().map_or("".into(), Path::to_string_lossy).as_ref();
}

fn colour_code([red, green, blue]: &Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// One of a few named things.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    const NAMES: &[(&'static str, Self)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|choice| choice.1 == self).expect("every choice is named").0
    }

    fn parse(text: &str) -> Parsed<Self> {
        let position = one_of(text, Self::NAMES.iter().map(|choice| choice.0))?;
        Ok(Self::NAMES[position].1)
    }
}

fn one_of<'a>(text: &str, names: impl Iterator<Item = &'a str> + Clone) -> Parsed<usize> {
    let wanted = || {
        format!(
            "use one of {}{}",
            names.clone().collect::<Vec<_>>().join(", "),
            text::did_you_mean(text, names.clone())
        )
    };
    names.clone().position(|name| name.eq_ignore_ascii_case(text)).ok_or_else(wanted)
}

macro_rules! choices {
    ($($type:ident { $($name:literal $variant:ident),* })*) => {$(
        impl Choice for $type {
            const NAMES: &[(&'static str, Self)] = &[$(($name, Self::$variant)),*];
        }
        values! { $type: |choice| choice.name(); }
    )*};
}

choices! {
    Engine { "auto" Auto, "tiles" Tiles, "hash" Hash }
    Growth { "skyline" Skyline, "linear" Linear }
    Zoning { "districts" Districts, "classic" Classic }
    HeightEncoding { "auto" Auto, "grey" Grey, "terrain-rgb" TerrainRgb, "terrarium" Terrarium }
    GroundKind { "lagoon" Lagoon, "fields" Fields }
    Quality { "auto" Auto, "low" Low, "medium" Medium, "high" High }
    WeatherKind { "clear" Clear, "cloudy" Cloudy, "mist" Mist, "rain" Rain, "snow" Snow }
    CameraMove { "fixed" Fixed, "orbit" Orbit, "follow" Follow, "tour" Tour, "ride" Ride }
    Effect {
        "shadows" Shadows, "facades" Facades, "ground-history" GroundHistory,
        "grid-lines" GridLines, "caption" Caption, "panel" Panel,
        "reflections" Reflections, "occlusion" Occlusion, "trees" Trees, "traffic" Traffic, "focus" Focus,
        "forecast" Forecast, "geography" Geography, "landmarks" Landmarks, "labels" Labels
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroundKind {
    Lagoon,
    Fields,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    Auto,
    Low,
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Shadows,
    Facades,
    GroundHistory,
    GridLines,
    Caption,
    Panel,
    Forecast,
    Reflections,
    Occlusion,
    Trees,
    Traffic,
    Focus,
    Geography,
    Landmarks,
    Labels,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Effects(u16);

impl Effects {
    pub fn has(self, effect: Effect) -> bool {
        self.0 >> effect as u8 & 1 == 1
    }

    pub fn with(self, effect: Effect, wanted: bool) -> Self {
        Self(self.0 & !(1 << effect as u8) | u16::from(wanted) << effect as u8)
    }

    pub fn iter(self) -> impl Iterator<Item = Effect> {
        Effect::NAMES.iter().map(|choice| choice.1).filter(move |effect| self.has(*effect))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    PerSecond(f64),
    Max,
}

impl Speed {
    pub fn per_second(self) -> f64 {
        if let Self::PerSecond(speed) = self { speed } else { f64::MAX }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Terrain {
    Flat,
    Hills,
    Island,
    File(PathBuf),
    /// A heightmap that has been read, or that came inside a saved city or a picture.
    Embedded(HeightmapFile),
}

impl Terrain {
    pub fn name(&self) -> String {
        match self {
            Self::Flat => "flat".into(),
            Self::Hills => "hills".into(),
            Self::Island => "island".into(),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Embedded(_) => "heightmap".into(),
        }
    }
}

/// The lots that go into a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModelRegion {
    /// The district that makes the best one.
    Auto,
    Lots(Rect),
}

impl ModelRegion {
    pub fn lots(self) -> Option<Rect> {
        if let Self::Lots(lots) = self { Some(lots) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Background {
    Colour(Colour),
    Transparent,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Font {
    /// None if it came inside another file.
    pub path: Option<PathBuf>,
    /// None until it has been read and checked.
    pub bytes: Option<Arc<[u8]>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bytes(pub u64);

/// Minutes after midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimeOfDay(pub u32);

impl TimeOfDay {
    pub fn nearest(hour: f64) -> Self {
        Self((hour * 60.0).round().rem_euclid(24.0 * 60.0) as u32)
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.0 / 60 % 24, self.0 % 60)
    }
}

pub(super) fn number(least: f64, most: f64) -> impl Fn(&str) -> Parsed<f64> {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(|| format!("use a number from {least} to {most}"))
    }
}

pub(super) fn millimetres(least: f64, most: f64) -> impl Fn(&str) -> Parsed<f64> {
    move |text| number(least, most)(text).map_err(|advice| format!("{advice}, in millimetres and with no unit"))
}

pub(super) fn whole(least: u64, most: u64) -> impl Fn(&str) -> Parsed<u64> {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(|| format!("use a whole number from {least} to {most}"))
    }
}

/// Also as `1e9`, `2^20` or `1,000,000`.
pub(crate) fn generations(text: &str) -> Parsed<u64> {
    let power = |base: &str, exponent: &str| base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?);
    let scientific = |(digits, exponent): (&str, &str)| {
        let (ones, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
        format!("{ones}{decimals}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
    };
    let count = match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(base, exponent),
        (_, Some(parts)) => scientific(parts),
        _ => text.replace(',', "").parse().ok().filter(|count| !text.contains(',') || text::grouped(*count) == text),
    };
    let most = MAX_GENERATION / 4;
    count
        .filter(|count| *count <= most)
        .ok_or_else(|| format!("use a whole number from 0 to {most}, such as 5000 or 1e6"))
}

pub(crate) fn switch(text: &str) -> Parsed<bool> {
    text.parse().map_err(|_| "use true or false".into())
}

fn sides(text: &str, most: u32) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=most).contains(side));
    side(width).zip(side(height))
}

pub(super) fn grid_size(text: &str) -> Parsed<(u32, u32)> {
    sides(text, MAX_SIDE)
        .ok_or_else(|| format!("use N or WxH, from 1 to {MAX_SIDE} a side; for no edge, use --border infinite"))
}

/// Numbers with commas between them. None for any that is further than a cell can travel.
fn lots(text: &str) -> Vec<Option<i64>> {
    let number = |item: &str| item.trim().parse().ok().filter(|number: &i64| number.unsigned_abs() <= 1 << 40);
    text.split(',').map(number).collect()
}

pub(super) fn lot(text: &str) -> Parsed<(i64, i64)> {
    match lots(text)[..] {
        [Some(x), Some(y)] => Ok((x, y)),
        _ => Err("use X,Y in whole lots, such as 12,-7".into()),
    }
}

pub(super) fn region(text: &str) -> Parsed<ModelRegion> {
    match lots(text)[..] {
        [Some(x), Some(y), Some(width @ 1..), Some(height @ 1..)] => {
            Ok(ModelRegion::Lots(Rect::new(x, y, width, height)))
        }
        _ if text.eq_ignore_ascii_case("auto") => Ok(ModelRegion::Auto),
        _ => {
            Err("use auto, or X,Y,W,H in whole lots, with a width and a height of 1 or more, such as -20,-20,40,40"
                .into())
        }
    }
}

pub(super) fn resolution(text: &str) -> Parsed<(u32, u32)> {
    match text.to_ascii_lowercase().as_str() {
        "720p" => Ok((1280, 720)),
        "1080p" => Ok((1920, 1080)),
        "4k" => Ok((3840, 2160)),
        _ => sides(text, MAX_PICTURE_SIDE)
            .ok_or_else(|| format!("use 720p, 1080p, 4k, or WxH from 1 to {MAX_PICTURE_SIDE} a side")),
    }
}

pub(super) fn rule(text: &str) -> Parsed<Rule> {
    text.parse::<RuleSpec>().map(|spec| spec.rule).map_err(|error| error.to_string())
}

pub(super) fn border(text: &str) -> Parsed<Border> {
    let names = Border::NAMED.map(|(name, _)| name);
    text.parse().or_else(|()| one_of(text, names.into_iter()).map(|position| Border::NAMED[position].1))
}

pub(super) fn terrain(text: &str) -> Parsed<Terrain> {
    let kinds = [Terrain::Flat, Terrain::Hills, Terrain::Island];
    match one_of(text, ["flat", "hills", "island"].into_iter()) {
        Ok(position) => Ok(kinds[position].clone()),
        Err(_) if text.contains(['.', '/', '\\']) => Ok(Terrain::File(text.into())),
        Err(wanted) => Err(format!("{wanted}, or a heightmap such as coast.png")),
    }
}

pub(super) fn height_encoding(text: &str) -> Parsed<HeightEncoding> {
    HeightEncoding::parse(if text.eq_ignore_ascii_case("gray") { "grey" } else { text })
}

pub(super) fn bytes(text: &str) -> Parsed<Bytes> {
    let upper = text.to_ascii_uppercase();
    let upper = upper.trim_end_matches("IB").trim_end_matches('B');
    let unit =
        ["K", "M", "G", "T"].into_iter().zip(1..).find_map(|(unit, power)| Some((upper.strip_suffix(unit)?, power)));
    let (digits, power) = unit.unwrap_or((upper, 0));
    let count = digits.trim().parse::<f64>().map_or(0.0, |number| number * 1024f64.powi(power));
    (1024.0..1e18).contains(&count).then_some(Bytes(count as u64)).ok_or_else(|| "use a size such as 200M or 8G".into())
}

pub(super) fn speed(text: &str) -> Parsed<Speed> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Speed::Max);
    }
    number(0.001, 1e9)(text).map(Speed::PerSecond).map_err(|wanted| format!("{wanted}, or max"))
}

pub(super) fn day_length(text: &str) -> Parsed<f64> {
    number(0.0, 0.0)(text)
        .or_else(|_| number(0.1, 1e9)(text))
        .map_err(|wanted| format!("{wanted}, or 0 to stop the sun"))
}

pub(super) fn time_of_day(text: &str) -> Parsed<TimeOfDay> {
    let parts: Result<Vec<u8>, _> = text.split(':').map(str::parse::<u8>).collect();
    match parts.as_deref() {
        Ok(&[hour @ 0..24, minute @ 0..60] | &[hour @ 0..24, minute @ 0..60, 0]) => {
            Ok(TimeOfDay(u32::from(hour) * 60 + u32::from(minute)))
        }
        Ok(&[24, 0]) => Ok(TimeOfDay(0)),
        _ => Err("use HH:MM, from 00:00 to 23:59".into()),
    }
}

/// Keeps line breaks.
pub(super) fn words(text: &str) -> Parsed<String> {
    let lines = || text::plain(text).lines().map(text::printable).collect::<Vec<_>>().join("\n");
    (text.chars().count() <= 500).then(lines).ok_or_else(|| "use 500 characters or fewer".into())
}

pub(super) fn sown_words(text: &str) -> Parsed<String> {
    Some(words(text)?).filter(|words| !words.trim().is_empty()).ok_or_else(|| "give some words to sow".into())
}

pub(super) fn font(text: &str) -> Parsed<Font> {
    let font = Font { path: Some(text.into()), bytes: None };
    (!text.is_empty()).then_some(font).ok_or_else(|| "name a .ttf, .otf or .ttc file".into())
}

pub(super) fn lens(text: &str) -> Parsed<f64> {
    number(MIN_LENS, 120.0)(text)
}

pub(super) fn height_range(text: &str) -> Parsed<HeightRange> {
    let value = |text: &str| number(-1e6, 1e6)(text.trim()).ok();
    match text.split_once(',').and_then(|(low, high)| value(low).zip(value(high))) {
        Some((low, high)) if low < high => Ok(HeightRange::Between(low, high)),
        _ if text.eq_ignore_ascii_case("auto") => Ok(HeightRange::Auto),
        _ => Err("use auto, or LOW,HIGH with LOW below HIGH, such as 236,1076".into()),
    }
}

pub(super) fn shape(text: &str) -> Parsed<(u32, u32)> {
    resolution(&text.replace(':', "x")).map_err(|_| "use a shape such as 16x9".into())
}

pub(super) fn background(text: &str) -> Parsed<Background> {
    let none = text.eq_ignore_ascii_case("none").then_some(Background::Transparent);
    none.or(colour(text).map(Background::Colour)).ok_or_else(|| "use a colour such as '#ffcc00', or none".into())
}

pub(super) fn palette(text: &str) -> Parsed<&'static str> {
    one_of(text, PALETTES.iter().map(|palette| palette.0)).map(|position| PALETTES[position].0)
}

pub(super) fn style(text: &str) -> Parsed<&'static Style> {
    one_of(text, STYLES.iter().map(|style| style.name)).map(|position| STYLES[position])
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ']).filter(|item| !item.is_empty())
}

fn colour(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let is_code = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_code).and_then(|code| code.to_be_bytes().last_chunk().copied())
}

pub(super) fn colours(text: &str) -> Parsed<Vec<Colour>> {
    let colours: Option<Vec<Colour>> = items(text).map(colour).collect();
    colours
        .filter(|colours| (1..=16).contains(&colours.len()))
        .ok_or_else(|| "use 1 to 16 colours such as #ffcc00, between commas".into())
}

pub(super) fn effects(text: &str) -> Parsed<Effects> {
    items(text).try_fold(Effects::default(), |effects, item| Ok(effects.with(Effect::parse(item)?, true)))
}

pub(super) fn view(text: &str) -> Parsed<View> {
    let numbers: Parsed<Vec<f64>> = text.split(',').map(|item| number(-1e11, 1e11)(item.trim())).collect();
    let view = match numbers.as_deref() {
        Ok(&[yaw, pitch, distance]) => View { yaw, pitch, distance, lot: None, height: None },
        Ok(&[yaw, pitch, distance, x, y]) => View { yaw, pitch, distance, lot: Some((x, y)), height: None },
        Ok(&[yaw, pitch, distance, x, y, height]) => {
            View { yaw, pitch, distance, lot: Some((x, y)), height: Some(height) }
        }
        _ => return Err("use YAW,PITCH,DISTANCE or YAW,PITCH,DISTANCE,X,Y, such as 30,25,120".into()),
    };
    let lowest = if view.height.is_some() { -90.0 } else { 0.0 };
    let is_possible = (lowest..=90.0).contains(&view.pitch) && (MIN_DISTANCE..=MAX_DISTANCE).contains(&view.distance);
    is_possible
        .then_some(view)
        .ok_or_else(|| format!("use a pitch from {lowest} to 90 and a distance from {MIN_DISTANCE} to {MAX_DISTANCE}"))
}
