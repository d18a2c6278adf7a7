//! Stepping through settings, and which of them outlive a city.

use std::{path::PathBuf, sync::Arc};

use crate::{
    export::extension,
    life::Border,
    settings::{Group, Settings, Speed, Terrain},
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
pub(super) fn speed_after(settings: &Settings, notches: i32) -> String {
    SPEEDS.get(speed_notch(settings).saturating_add_signed(notches as isize)).map_or("max".into(), f64::to_string)
}

pub(super) fn next_palette(settings: &Settings) -> &'static str {
    let mut names = PALETTES.iter().map(|palette| palette.0).cycle().skip_while(|name| *name != settings.palette());
    names.nth(1).expect("the cycle never ends")
}

/// The city that is to be replaced. Each method gives its successor, and whether that takes over the camera.
pub(super) struct Outgoing<'a> {
    pub setup: &'a Setup,
    /// As they now stand.
    pub settings: Settings,
}

impl Outgoing<'_> {
    pub fn soup(&self, city: &Settings) -> (NewCity, bool) {
        let same_kind = !self.setup.is_pattern() && city.text.is_none() && city.size() == self.settings.size();
        // The form has no field for newcomers, so they stay only where they can.
        let city = Settings { newcomers: city.newcomers.filter(|_| city.border() != Border::Infinite), ..city.clone() };
        let flags = city
            .without(|option| !matches!(option.group, Group::Start | Group::City) || option.name == "invert")
            .under(&self.preferences(same_kind));
        (
            NewCity::Soup { flags, heightmap_path: self.setup.heightmap_path.clone() },
            same_kind && city.terrain() == Terrain::Flat,
        )
    }

    pub fn file(&self, path: PathBuf) -> (NewCity, bool) {
        if extension(&path) == "toml" {
            return self.scene(path);
        }
        (NewCity::Cells { path, preferences: self.preferences(false).into(), flags: self.flags() }, false)
    }

    pub fn rescued(&self, copy: RescueCopy) -> (NewCity, bool) {
        (NewCity::Rescued { copy, preferences: self.preferences(false) }, false)
    }

    pub fn scene(&self, path: PathBuf) -> (NewCity, bool) {
        (NewCity::Scene { path, flags: self.flags() }, false)
    }

    pub fn handed(&self, files: Arc<[HandedFile]>) -> (NewCity, bool) {
        (NewCity::Handed { files, preferences: self.preferences(false).into(), flags: self.flags() }, false)
    }

    /// A soup like this one, or the usual one in place of a pattern.
    pub fn on_heightmap(&self, file: HandedFile) -> (NewCity, bool) {
        let is_soup = !self.setup.is_pattern();
        let city = self.settings.without(|option| !is_soup || !matches!(option.group, Group::Start | Group::City));
        let border = city.border.filter(|border| *border != Border::Infinite);
        let city = Settings { border, skip: None, ..city };
        (NewCity::OnHeightmap { file, flags: city.under(&self.preferences(false)) }, false)
    }

    /// What overrules even a scene.
    fn flags(&self) -> Settings {
        self.settings.without(|option| option.group != Group::Machine && option.name != "quality")
    }

    /// The picture's and the machine's settings, and the print size. The view and title only pass to a city of the `same_kind`.
    fn preferences(&self, same_kind: bool) -> Settings {
        let belongs_to_city = |name: &str| name == "follow" || !same_kind && matches!(name, "view" | "title");
        let preferences = self
            .settings
            .without(|option| !matches!(option.group, Group::Picture | Group::Machine) || belongs_to_city(option.name));
        Settings { print_size: self.settings.print_size, ..preferences }
    }
}
