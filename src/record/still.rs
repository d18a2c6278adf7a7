//! A picture of one exact generation, with its recipe.

use std::sync::Arc;

use crate::{
    city::Snapshot,
    export::{Caption, write_png},
    failure::Cancel,
    render::{Frame, Image, Offscreen},
    settings::Settings,
    sim::Setup,
    store::{Content, MAX_EMBEDDED_BYTES, OutputFile, Recipe, SavedCity},
    view::opening_camera,
};

pub(crate) fn draw_still(
    offscreen: &mut Offscreen,
    city: &Snapshot,
    settings: &Settings,
    is_pattern: bool,
    cancel: &Cancel,
) -> anyhow::Result<Image> {
    let size = settings.picture_size();
    let camera = opening_camera(city, settings.view, is_pattern, settings.picture());
    let mut image = offscreen.draw(&Frame::still(city.clone(), camera, settings), size, cancel)?;
    Caption::new(settings).draw(&mut image, &Caption::figures(city));
    Ok(image)
}

/// A city as it stands, and how it came about.
#[derive(Clone)]
pub(crate) struct Still {
    pub city: Snapshot,
    pub setup: Arc<Setup>,
    pub settings: Settings,
    /// Whether it was drawn on, so that running its setup would give something else.
    pub is_edited: bool,
}

impl Still {
    /// Returns a warning if the picture has no recipe.
    pub fn save(&self, offscreen: &mut Offscreen, file: OutputFile, cancel: &Cancel) -> anyhow::Result<Option<String>> {
        let image = draw_still(offscreen, &self.city, &self.settings, self.setup.is_pattern(), cancel)?;
        let recipe = self.recipe();
        file.write(|out| write_png(out, &image, recipe.as_ref(), false))?;
        file.commit()?;
        let megabytes = MAX_EMBEDDED_BYTES / 1_000_000;
        Ok(recipe.is_none().then(|| format!("the picture has no recipe: its pattern, heightmap or drawing is over {megabytes} MB; save a .city to keep it")))
    }

    /// How many generations it has run since its setup.
    pub fn generations_run(&self) -> u64 {
        self.city.generation() - self.setup.first_generation()
    }

    fn recipe(&self) -> Option<Recipe> {
        let settings = Settings { resolution: Some(self.settings.picture_size()), ..self.settings.clone() };
        if self.is_edited {
            let saved = SavedCity::new(&settings, Arc::clone(&self.city.cells), self.setup.is_pattern());
            Recipe::new(&settings, Some(&Content::City(saved.into())), (0, 0), 0)
        } else {
            Recipe::new(&settings, self.setup.content(), self.setup.offset, self.generations_run())
        }
    }
}
