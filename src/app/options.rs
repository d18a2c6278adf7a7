//! Stepping through settings, and which of them outlive a city.

use std::{path::PathBuf, sync::Arc};

use crate::{
    export::extension,
    settings::{OptionGroup, OptionInfo, Settings, Speed, Terrain},
    sim::{NewCity, Setup},
    store::{HandedFile, RescueCopy},
    view::PALETTES,
};

/// What + and - step through, before `max`.
pub(super) const SPEEDS: [f64; 13] =
    [0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0, 1000.0, 3000.0, 10_000.0];

/// The speed's place in [`SPEEDS`]; one past the end for `max`.
pub(super) fn speed_notch(settings: &Settings) -> usize {
    match settings.speed() {
        Speed::PerSecond(speed) => SPEEDS.partition_point(|notch| *notch < speed).min(SPEEDS.len() - 1),
        Speed::Max => SPEEDS.len(),
    }
}

/// As it would be typed.
pub(super) fn speed_at(notch: usize) -> String {
    SPEEDS.get(notch).map_or("max".into(), f64::to_string)
}

pub(super) fn next_palette(settings: &Settings) -> &'static str {
    let mut names = PALETTES.iter().map(|palette| palette.0).cycle().skip_while(|name| *name != settings.palette());
    names.nth(1).expect("the cycle never ends")
}

/// Options that no control shows. Only the user's own pass to the next city, and never those of a scene or a file.
const UNSHOWN: [&str; 9] =
    ["growth", "zoning", "sea-level", "max-slope", "skip", "title", "font", "background", "colours"];

fn makes_the_city(option: &OptionInfo) -> bool {
    matches!(option.group, OptionGroup::Start | OptionGroup::City) && option.name != "invert"
}

/// The city that is to be replaced. Each method gives its successor, and whether that takes over the camera.
pub(super) struct Outgoing<'a> {
    pub setup: &'a Setup,
    /// As they now stand.
    pub settings: Settings,
    /// Those that the user has stated, by flags or by controls.
    pub own: &'a Settings,
}

impl Outgoing<'_> {
    /// The settings that the controls show, and the user's own for the rest.
    fn shown(&self) -> Settings {
        let is_unshown = |option: &OptionInfo| UNSHOWN.contains(&option.name);
        let (shown, unshown) = (self.settings.without(is_unshown), self.own.without(|option| !is_unshown(option)));
        shown.under(&unshown)
    }

    /// What the form for a new city starts from.
    pub fn form(&self) -> Settings {
        let is_plain_soup = self.setup.scene.is_none() && !self.setup.is_pattern();
        let city = if is_plain_soup { self.shown() } else { self.own.clone() };
        Settings { seed: None, text: None, skip: None, ..city.without(|option| !makes_the_city(option)) }
    }

    /// Another of the same kind.
    pub fn random(&self) -> (NewCity, bool) {
        let shown = self.shown();
        self.soup_under(&Settings { seed: None, text: None, ..shown.clone() }, &shown)
    }

    pub fn soup(&self, city: &Settings) -> (NewCity, bool) {
        self.soup_under(city, &self.look())
    }

    fn soup_under(&self, city: &Settings, look: &Settings) -> (NewCity, bool) {
        let is_alike = city.size() == self.settings.size() && city.seed_fraction() == self.settings.seed_fraction();
        let same_kind = !self.setup.is_pattern() && is_alike && look.shows_map() == self.settings.shows_map();
        let city = Settings { newcomers: city.newcomers.filter(|_| !city.border().is_endless()), ..city.clone() };
        let flags = city.without(|option| !makes_the_city(option)).under(&preferences(look, same_kind));
        (
            NewCity::Soup { flags, heightmap_path: self.setup.heightmap_path.clone() },
            same_kind && city.terrain() == Terrain::Flat,
        )
    }

    pub fn word(&self, text: String) -> (NewCity, bool) {
        let flags = Settings { text: Some(text), font: self.own.font.clone(), ..self.flags() };
        (NewCity::Scene { path: "word".into(), flags }, false)
    }

    pub fn file(&self, path: PathBuf) -> (NewCity, bool) {
        if extension(&path) == "toml" {
            return self.scene(path);
        }
        (NewCity::Cells { path, preferences: self.preferences().into(), flags: self.flags() }, false)
    }

    pub fn rescued(&self, copy: RescueCopy) -> (NewCity, bool) {
        (NewCity::Rescued { copy, preferences: self.preferences() }, false)
    }

    pub fn scene(&self, path: PathBuf) -> (NewCity, bool) {
        (NewCity::Scene { path, flags: self.flags() }, false)
    }

    pub fn handed(&self, files: Arc<[HandedFile]>) -> (NewCity, bool) {
        (NewCity::Handed { files, preferences: self.preferences().into(), flags: self.flags() }, false)
    }

    /// A soup like this one, or the usual one in place of a pattern.
    pub fn on_heightmap(&self, file: HandedFile) -> (NewCity, bool) {
        let is_soup = !self.setup.is_pattern();
        let city =
            self.shown().without(|option| !is_soup || !matches!(option.group, OptionGroup::Start | OptionGroup::City));
        let border = city.border.filter(|border| !border.is_endless());
        let city = Settings { border, skip: None, ..city };
        (NewCity::OnHeightmap { file, flags: city.under(&self.preferences()) }, false)
    }

    /// What overrules even a scene.
    fn flags(&self) -> Settings {
        self.settings.without(|option| option.group != OptionGroup::Machine && option.name != "quality")
    }

    /// The look goes on as it is, unless it came with a built-in scene.
    fn look(&self) -> Settings {
        if self.setup.scene.is_some() { self.own.clone() } else { self.shown() }
    }

    fn preferences(&self) -> Settings {
        preferences(&self.look(), false)
    }
}

/// The picture's and the machine's settings, and the print size. The view and title only pass to a city of the `same_kind`.
fn preferences(settings: &Settings, same_kind: bool) -> Settings {
    let belongs_to_city = |name: &str| name == "follow" || !same_kind && matches!(name, "view" | "title");
    let preferences = settings.without(|option| {
        !matches!(option.group, OptionGroup::Picture | OptionGroup::Machine) || belongs_to_city(option.name)
    });
    Settings { print_size: settings.print_size, ..preferences }
}
