//! The table of options. Flags, help, scene keys and defaults all come from it.

use super::values::{
    self, Background, Choice, Effect, Effects, Font, GroundKind, ModelRegion, Quality, Speed, Terrain, TimeOfDay, Value,
};
use crate::{
    city::{DEFAULT_MAX_SLOPE, DEFAULT_SEA_LEVEL, Growth, HeightRange, Land, Plan, Snapshot, Zoning},
    heights::HeightEncoding,
    journal::{Edit, Entry},
    lettering::{Typeface, Weight},
    life::{Border, Engine, Grid, Rule, RuleSpec},
    scenery::{Architecture, Colour, Design, Ground, STYLES, Settlement, Style},
    text,
    view::{
        Boarding, Camera, CameraMove, Chase, Margins, PALETTES, Palette, Picture, RideContext, USUAL_LENS, View,
        WIDE_LENS, WeatherKind,
    },
};

/// In millimetres.
const MIN_PRINT_SIZE: f64 = 10.0;
pub(crate) const MAX_PRINT_SIZE: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionGroup {
    /// Defines the starting grid, so a saved city fixes it.
    Start,
    City,
    /// Belongs to this computer, so no city or picture carries it.
    Machine,
    Picture,
    Length,
    Film,
    Model,
    Window,
}

pub(crate) struct OptionInfo {
    pub name: &'static str,
    pub group: OptionGroup,
    /// Empty for a switch.
    pub value_name: &'static str,
    pub help: &'static str,
    /// The default, or what happens when it is left out.
    pub default: fn() -> String,
    pub get: fn(&Settings) -> Option<toml::Value>,
    pub clear: fn(&mut Settings),
    set: fn(&mut Settings, &str) -> Result<(), String>,
    /// None where leaving it out is unlike any value.
    stated_default: fn() -> Option<String>,
}

/// Each entry is `Group field: Type, "name" "VALUE", parser, "help"` and then either `= default;`,
/// which also makes a method that applies it, or `else "what happens";`.
macro_rules! options {
    ($($group:ident $field:ident: $type:ty, $name:literal $value_name:literal, $parse:expr, $help:literal
        $(= $default:expr)? $(, else $otherwise:literal)?;)*) => {
        /// The options that have been stated.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Settings {
            $(pub $field: Option<$type>,)*
        }

        impl Settings {
            $($(pub fn $field(&self) -> $type {
                self.$field.clone().unwrap_or($default)
            })?)*

            fn take_stated(&mut self, upper: &Self) {
                $(self.$field = upper.$field.clone().or(self.$field.take());)*
            }
        }

        pub(crate) const OPTIONS: &[OptionInfo] = &[$(OptionInfo {
            name: $name,
            group: OptionGroup::$group,
            value_name: $value_name,
            help: $help,
            default: || $(values::as_text(&<$type as Value>::to_toml(&$default)))? $($otherwise.into())?,
            stated_default: || None$(.or(Some(values::as_text(&<$type as Value>::to_toml(&$default)))))?,
            get: |settings| settings.$field.as_ref().map(Value::to_toml),
            clear: |settings| settings.$field = None,
            set: |settings, text| $parse(text).map(|value| settings.$field = Some(value)),
        },)*];
    };
}

options! {
    Start size: (u32, u32), "size" "N|WxH", values::grid_size, "The grid, 1 to 32768 lots a side; a pattern that states none gets the infinite plane" = (300, 300);
    Start seed_fraction: f64, "seed-fraction" "F", values::number(0.0, 1.0),
        "WHERE to sow: the share of the grid's area that is sown, as a centred patch; 0 to 1" = 1.0;
    Start density: f64, "density" "P", values::number(0.0, 1.0),
        "HOW THICKLY to sow: the chance that a lot in that patch starts alive; 0 to 1" = 0.5;
    Start seed: u64, "seed" "N", values::whole(0, u64::MAX), "The same seed gives the same city", else "random, and reported";
    Start text: String, "text" "WORDS", values::sown_words, "Sow these words, as large as fits --size; --rule frozen keeps them", else "";
    Start invert: bool, "invert" "", values::switch,
        "Sow a picture's light tone, or with =false its dark one. Left out, whatever stands out from its ground is sown", else "";
    City rule: Rule, "rule" "RULE", values::rule, "Birth and survival counts such as B36/S23, B2-a/S12 or B2/S/C3, a MAP rule, or a name such as maze" = Rule::LIFE;
    Start border: Border, "border" "KIND", values::border, "What lies past the edge: dead, alive, wrap, klein, cross-surface, sphere, or infinite for no edge; also tube-ns, strip-we, klein-ns, wrap-ns+5 and the like" = Border::Dead;
    City growth: Growth, "growth" "CURVE", Growth::parse, "skyline eases toward a limit; linear grows for ever" = Growth::Skyline;
    City zoning: Zoning, "zoning" "KIND", Zoning::parse,
        "districts gathers the commercial, industrial and residential zones; classic tosses a coin for each survivor" = Zoning::Districts;
    Start terrain: Terrain, "terrain" "KIND|FILE", values::terrain,
        "flat, hills, island, or a heightmap: a picture, a terrain tile, a GeoTIFF, an .hgt or an Esri grid" = Terrain::Flat;
    Start height_encoding: HeightEncoding, "height-encoding" "KIND", values::height_encoding,
        "How a heightmap's colours hold its heights: auto, grey, terrain-rgb or terrarium", else "auto";
    Start height_range: HeightRange, "height-range" "auto|LOW,HIGH", values::height_range,
        "The heightmap's values that count as lowest and highest", else "auto for a map in metres, else black to white";
    Start relief: f64, "relief" "LOTS", values::number(0.01, 2000.0), "The heightmap's height from lowest to highest",
        else "a twelfth of the grid's longer side, up to 64";
    Start sea_level: f64, "sea-level" "F", values::number(0.0, 1.0), "The share of the terrain's height range that is flooded" = DEFAULT_SEA_LEVEL;
    Start max_slope: f64, "max-slope" "DEGREES", values::number(0.0, 90.0), "Nothing lives on steeper ground" = DEFAULT_MAX_SLOPE;
    Start sprawl: u64, "sprawl" "N", values::whole(0, u64::MAX), "Start with N cells that never die, and that pass this on to the survivors beside them" = 0;
    City newcomers: u64, "newcomers" "N", values::generations, "A glider sails in from the edge every N generations", else "0, for none";
    City skip: u64, "skip" "N", values::generations, "Generations to run unseen first" = 0;
    Machine threads: u64, "threads" "N", values::whole(1, 1024), "Simulation workers; never changes a result", else "all cores";
    Machine engine: Engine, "engine" "NAME", Engine::parse, "tiles steps, hash leaps, and auto picks; never changes a result" = Engine::Auto;
    Machine max_memory: values::Bytes, "max-memory" "SIZE", values::bytes, "The most memory for the simulation, as 200M or 8G",
        else "half of the machine's, up to 8G";

    Picture resolution: (u32, u32), "resolution" "WxH", values::resolution, "In pixels, or 720p, 1080p or 4k", else "1280x720; 384x216 for a GIF";
    Picture speed: Speed, "speed" "G", values::speed, "Generations a second; the window also takes max" = Speed::PerSecond(10.0);
    Picture quality: Quality, "quality" "LEVEL", Quality::parse, "low, medium, high, or auto to hold the frame rate", else "auto in the window, medium in a recording";
    Picture style: &'static Style, "style" "NAME", values::style, "The architecture, with its water and light; see `lifecity list`" = STYLES[0];
    Picture weather: WeatherKind, "weather" "KIND", WeatherKind::parse, "clear, cloudy, mist, rain or snow" = WeatherKind::Clear;
    Picture time: TimeOfDay, "time" "HH:MM", values::time_of_day, "The time of day at the start", else "16:30, or the style's own hour";
    Picture day_length: f64, "day-length" "SECONDS", values::day_length, "How long 24 hours take; 0 stops the sun",
        else "1800 in the window, 170 in a film";
    Picture title: String, "title" "TEXT", values::words, "Drawn in the picture; it wraps, and may hold line breaks", else "";
    Picture font: Font, "font" "FILE", values::font, "A .ttf, .otf or .ttc file for the title, the caption and --text", else "";
    Picture background: Background, "background" "#rrggbb|none", values::background,
        "In place of the sky and empty ground; none gives PNGs with alpha", else "";
    Picture map: bool, "map" "", values::switch, "Show a flat map from straight above, with a square for each live cell", else "";
    Picture ground: GroundKind, "ground" "KIND", GroundKind::parse, "What empty lots look like: lagoon or fields. It never touches the rule",
        else "lagoon on flat terrain, else fields";
    Picture palette: &'static str, "palette" "NAME", values::palette, "The buildings' colours; see `lifecity list`" = PALETTES[0].0;
    Picture colours: Vec<Colour>, "colours" "LIST", values::colours, "Your own palette, as #rrggbb for the ages 0, 1, 4, 16, 64 and so on", else "";
    Picture hide: Effects, "hide" "LIST", values::effects,
        "Turn off any of shadows, reflections, occlusion, focus, facades, trees, traffic, geography, landmarks, ground-history, grid-lines, forecast, labels, caption, panel", else "";
    Picture show: Effects, "show" "LIST", values::effects,
"Turn on any of the same; grid-lines, caption, labels (the names of objects) and forecast (the next births and deaths, on the map) start off", else "";
    Picture camera: CameraMove, "camera" "MOVE", CameraMove::parse, "fixed, orbit, follow, tour, or ride along the canals and streets", else "fixed in the window; in a film orbit, or a directed shot of a soup";
    Picture follow: (i64, i64), "follow" "X,Y", values::lot, "Keep the camera on the object that starts on or nearest to this lot", else "";
    Picture view: View, "view" "YAW,PITCH,DISTANCE[,X,Y[,H]]", values::view,
        "Degrees and lots. Yaw 0 looks north, pitch 90 straight down; X,Y is the lot looked at, and H a height over it", else "close on a soup, fitted to a pattern";
    Picture lens: f64, "lens" "DEGREES", values::lens, "The vertical field of view, 5 to 120", else "28; 45 with --view";

    Length generations: u64, "generations" "N", values::generations, "Generations to run", else "0 for sim, 200 for a still, speed times duration for a film";
    Film duration: f64, "duration" "SECONDS", values::number(0.001, 1e7), "The film's length. Any two of generations, duration and speed give the third" = 20.0;
    Film fps: f64, "fps" "N", values::number(0.1, 240.0), "Frames a second", else "30; 10 for a GIF";
    Film looped: bool, "loop" "", values::switch, "Make the film's end run into its start" = false;
    Film composed_for: (u32, u32), "composed-for" "WxH", values::shape,
        "The shape that a scene's keyframes were made for. In a narrower picture the camera draws back", else "";

    Model region: ModelRegion, "region" "auto|X,Y,W,H", values::region,
        "Only these lots go into a model; X,Y is the north-west one, and auto takes the best district", else "all the cells, and a margin";
    Model print_size: f64, "print-size" "MM", values::millimetres(MIN_PRINT_SIZE, MAX_PRINT_SIZE), "The longer side of an STL's base, in millimetres" = 150.0;

    Window paused: bool, "paused" "", values::switch, "Start paused" = false;
    Window fullscreen: bool, "fullscreen" "", values::switch, "Fill the screen" = false;
    Window screensaver: bool, "screensaver" "", values::switch, "Fullscreen, a moving camera, and a new city when this one settles" = false;
}

impl Settings {
    /// Sets an option from text. The error says what the option takes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let Some(option) = OPTIONS.iter().find(|option| option.name == name) else {
            let hint = text::did_you_mean(
                name,
                OPTIONS.iter().map(|option| option.name).chain(["pattern", "drawn", "keyframe"]),
            );
            return Err(format!(
                "there is no such setting{hint}; use the names of the flags in `lifecity record --help`, or update lifecity if it is from a newer version"
            ));
        };
        (option.set)(self, value.trim())?;
        if let Some(RuleSpec { grid: Some(grid), .. }) = value.parse().ok().filter(|_| name == "rule") {
            self.border.get_or_insert(grid.border);
            self.size.get_or_insert((grid.width, grid.height));
        }
        match Effect::NAMES.iter().find(|(_, effect)| {
            self.hide.unwrap_or_default().has(*effect) && self.show.unwrap_or_default().has(*effect)
        }) {
            Some((name, _)) => Err(format!("{name} is both hidden and shown; name it only once")),
            None => Ok(()),
        }
    }

    /// These settings, overruled by whatever `upper` states.
    pub fn under(&self, upper: &Self) -> Self {
        let mut merged = self.clone();
        if upper.palette.is_some() {
            merged.colours = None;
        }
        merged.take_stated(upper);
        (merged.hide, merged.show) = (self.hide, self.show);
        for (stated, shown) in [(upper.hide, false), (upper.show, true)] {
            stated.unwrap_or_default().iter().for_each(|effect| merged.set_shown(effect, shown));
        }
        drop_overruled(&mut merged, upper);
        merged
    }

    /// These settings once some entries of a journal have been made.
    pub fn after<'a>(&self, entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut changed = self.clone();
        for entry in entries {
            match entry.edit {
                Edit::Rule(rule) => changed.rule = Some(rule),
                Edit::Newcomers(every) => changed.newcomers = Some(every),
                Edit::Paint(..) | Edit::Rearrange(..) => {}
            }
        }
        changed
    }

    /// These settings, but with all that a journal can change as `other` has it.
    pub fn with_rules_of(&self, other: &Self) -> Self {
        Self { rule: other.rule, newcomers: other.newcomers, ..self.clone() }
    }

    /// The generations from one newcomer to the next.
    pub fn newcomer_interval(&self) -> Option<u64> {
        self.newcomers.filter(|every| *every > 0)
    }

    /// A copy without the options that `unwanted` picks.
    pub fn without(&self, unwanted: impl Fn(&OptionInfo) -> bool) -> Self {
        let mut kept = self.clone();
        OPTIONS.iter().filter(|option| unwanted(option)).for_each(|option| (option.clear)(&mut kept));
        kept
    }

    /// States the defaults of the options that decide the cells, so that the record of them is whole.
    pub fn state_city_defaults(&mut self) {
        for option in OPTIONS.iter().filter(|option| matches!(option.group, OptionGroup::Start | OptionGroup::City)) {
            if let Some(default) = (option.stated_default)().filter(|_| (option.get)(self).is_none()) {
                (option.set)(self, &default).expect("a default is a value");
            }
        }
    }

    /// Whether stating this value changes nothing. The usual hour is the style's.
    pub fn is_default(&self, option: &OptionInfo, value: &str) -> bool {
        match (option.name, self.style()) {
            ("time", style) => !style.is_nocturnal() && value == TimeOfDay::nearest(style.usual_hour).to_string(),
            _ => value == (option.default)(),
        }
    }

    /// Each stated option as its name and the text that sets it.
    pub fn stated(&self) -> impl Iterator<Item = (&'static OptionInfo, String)> {
        OPTIONS.iter().filter_map(|option| Some((option, values::as_text(&(option.get)(self)?))))
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.border(), self.size())
    }

    pub fn height_encoding(&self) -> HeightEncoding {
        self.height_encoding.unwrap_or(HeightEncoding::Auto)
    }

    pub fn max_memory(&self) -> values::Bytes {
        self.max_memory.unwrap_or_else(|| values::Bytes(super::memory::usual_limit()))
    }

    pub fn thread_count(&self) -> usize {
        self.threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), |threads| threads as usize)
    }

    pub fn picture_size(&self) -> (u32, u32) {
        self.resolution.unwrap_or((1280, 720))
    }

    pub fn picture(&self) -> Picture {
        let (width, height) = self.picture_size();
        Picture {
            aspect: f64::from(width) / f64::from(height),
            lens: self.lens_degrees(),
            covered: Margins::NONE,
            is_map: self.shows_map(),
        }
    }

    pub fn shows(&self, effect: Effect) -> bool {
        let starts_on = !matches!(effect, Effect::GridLines | Effect::Caption | Effect::Forecast | Effect::Labels);
        self.show.unwrap_or_default().has(effect) || (starts_on && !self.hide.unwrap_or_default().has(effect))
    }

    /// The forecast is drawn only on the map, so asking for it is asking for that too.
    pub fn shows_map(&self) -> bool {
        self.map.unwrap_or(self.shows(Effect::Forecast))
    }

    pub fn set_shown(&mut self, effect: Effect, shown: bool) {
        let with = |list: Option<Effects>, wanted| {
            Some(list.unwrap_or_default().with(effect, wanted)).filter(|list| *list != Effects::default())
        };
        (self.show, self.hide) = (with(self.show, shown), with(self.hide, !shown));
    }

    pub fn ground_kind(&self) -> GroundKind {
        self.ground.unwrap_or(if self.terrain() == Terrain::Flat { GroundKind::Lagoon } else { GroundKind::Fields })
    }

    pub fn scenery_ground(&self, land: &Land) -> Ground {
        match self.ground_kind() {
            _ if !self.shows(Effect::GroundHistory) => Ground::Plain,
            // Terrain has its own sea and land.
            GroundKind::Lagoon if land.is_flat() => Ground::Lagoon,
            _ => Ground::Fields,
        }
    }

    pub fn settlement(&self, plan: &Plan) -> Settlement {
        Settlement::of(plan, self.scenery_ground(&plan.land), self.shows(Effect::Geography))
    }

    /// Only Life's objects are known by sight.
    pub fn shows_landmarks(&self) -> bool {
        self.shows(Effect::Landmarks) && self.rule() == Rule::LIFE
    }

    /// Lends the design of buildings that are seen from close by, with each blinker in its true phase.
    pub fn with_design<T>(&self, plan: &Plan, work: impl FnOnce(&Design) -> T) -> T {
        let (palette, style) = (self.building_colours(), self.style());
        work(&Design {
            style,
            ground: self.scenery_ground(&plan.land),
            settlement: self.settlement(plan),
            architecture: if self.shows(Effect::Facades) { Architecture::Full } else { Architecture::Plain },
            steady_blinkers: false,
            has_landmarks: self.shows_landmarks(),
            paint: &|zone, age| palette.paint(style, zone, age),
            final_paint: palette.final_age(),
        })
    }

    /// Lends what a ride needs to know of a city that runs so many generations a second.
    pub fn with_ride_context<T>(&self, city: &Snapshot, speed: f64, work: impl FnOnce(RideContext) -> T) -> T {
        self.with_design(&city.plan, |design| work(RideContext { city, design, rule: self.rule(), speed }))
    }

    /// Whether the view states its height, and so where the very eye is.
    pub fn has_free_view(&self) -> bool {
        self.view.is_some_and(|view| view.height.is_some())
    }

    /// None unless a ride is asked for. The map has none.
    pub fn boarding(&self, city: &Snapshot, opening: Camera, speed: f64) -> Option<Boarding> {
        let board =
            |context: RideContext| Boarding::new(self.chase(city, true), opening, self.has_free_view(), context);
        (self.camera == Some(CameraMove::Ride) && !self.shows_map()).then(|| self.with_ride_context(city, speed, board))
    }

    /// What the camera stays with, from this city on. Only a move that `follows` by itself takes up a lone spaceship.
    pub fn chase(&self, city: &Snapshot, follows: bool) -> Option<Chase> {
        match self.follow {
            Some(lot) => Some(Chase::nearest(city, self.rule(), lot)),
            None => follows.then(|| Chase::lone_ship(city, self.rule())).flatten(),
        }
    }

    pub fn lens_degrees(&self) -> f64 {
        self.lens.unwrap_or(if self.view.is_some() { WIDE_LENS } else { USUAL_LENS })
    }

    pub fn font_bytes(&self) -> Option<&std::sync::Arc<[u8]>> {
        self.font.as_ref()?.bytes.as_ref()
    }

    pub fn typeface(&self, weight: Weight) -> Typeface {
        Typeface::new(self.font_bytes(), weight)
    }

    pub fn building_colours(&self) -> Palette {
        let named = PALETTES.iter().find(|palette| palette.0 == self.palette()).unwrap_or(&PALETTES[0]);
        match &self.colours {
            Some(colours) => Palette::ByAge(colours.clone().into()),
            None if named.0 == PALETTES[0].0 => Palette::ByZone(self.style().zone_colours),
            None => named.2.clone(),
        }
    }

    pub fn hour(&self) -> f64 {
        self.time.map_or(self.style().usual_hour, |time| f64::from(time.0) / 60.0)
    }

    /// A style that belongs to the night stays there, unless an hour is stated.
    pub fn keeps_its_hour(&self) -> bool {
        self.time.is_none() && self.style().is_nocturnal()
    }

    pub fn set_hour(&mut self, hour: f64) {
        self.time = Some(TimeOfDay::nearest(hour));
    }

    /// The hours that pass in a second, where a day takes `usual_length` unless stated.
    pub fn hours_per_second(&self, usual_length: f64) -> f64 {
        let usual_length = if self.keeps_its_hour() { 0.0 } else { usual_length };
        Some(self.day_length.unwrap_or(usual_length)).filter(|length| *length > 0.0).map_or(0.0, |length| 24.0 / length)
    }
}

/// Any two of generations, duration and speed give the third. Where a lower layer would state a third, it gives way.
fn drop_overruled(merged: &mut Settings, upper: &Settings) {
    if merged.generations.is_some() && merged.duration.is_some() && merged.speed.is_some() {
        match (upper.generations, upper.duration, upper.speed) {
            (None, None, None) => {}
            (_, None, _) => merged.duration = None,
            (_, _, None) => merged.speed = None,
            (None, ..) => merged.generations = None,
            _ => {}
        }
    }
}
