//! A picture of one exact generation, with its recipe.

use std::{io, sync::Arc};

use crate::{
    city::{Snapshot, Transition},
    export::{Caption, write_png},
    failure::Cancel,
    prepare::Frame,
    render::{Image, Offscreen},
    settings::{Effect, Settings},
    sim::Setup,
    store::{Content, MAX_EMBEDDED_BYTES, OutputFile, Recipe, SavedCity},
    view::{Boarding, Camera, CameraMove, Chase, Labeller, Title, Viewpoint, opening_camera},
};

pub(crate) async fn draw_still(
    offscreen: &mut Offscreen,
    city: &Snapshot,
    settings: &Settings,
    is_pattern: bool,
    cancel: &Cancel,
) -> anyhow::Result<Image> {
    let size = settings.picture_size();
    let (picture, shown) = (settings.picture(), Transition::at_rest(city.clone()));
    let opening = opening_camera(city, settings.view, is_pattern, picture);
    // A still of a ride that is under way states its very view.
    let boards = settings.camera == Some(CameraMove::Ride) && !settings.has_free_view();
    let with_lens = |camera: Camera| Camera { lens: settings.lens.unwrap_or(camera.lens), ..camera };
    let aimed = |mut chase: Chase, camera| chase.aim(camera, &shown, picture).above_ground(&city.plan.land);
    let camera = match boards.then(|| settings.boarding(city, opening, settings.speed().per_second())).flatten() {
        Some(Boarding::Boat(ride)) => with_lens(ride.camera()),
        Some(Boarding::Convoy(chase, astern)) if settings.view.is_none() => aimed(*chase, with_lens(astern)),
        _ => settings.chase(city, boards).map_or(opening, |chase| {
            let close = chase.opening(city, opening, settings.view, picture);
            aimed(chase, close)
        }),
    };
    let mut image = offscreen.draw(&Frame::still(city.clone(), camera, settings), size, cancel).await?;
    let title = Title::whole(settings.title.as_deref().unwrap_or_default());
    let caption = Caption::new(settings);
    if settings.shows(Effect::Labels) {
        caption.draw_labels(&mut image, &Labeller::at_once(Viewpoint::new(&shown, camera, picture), settings.rule()));
    }
    caption.draw(&mut image, &title, &Caption::figures(city));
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
    /// Returns a warning if the picture has no whole recipe.
    pub fn save(&self, offscreen: &mut Offscreen, file: OutputFile, cancel: &Cancel) -> anyhow::Result<Option<String>> {
        let (image, mut warning) = (pollster::block_on(self.draw(offscreen, cancel))?, None);
        file.write_unless(cancel, |out| self.write_png(out, &image).map(|written| warning = written))?;
        file.commit().map(|()| warning)
    }

    pub async fn draw(&self, offscreen: &mut Offscreen, cancel: &Cancel) -> anyhow::Result<Image> {
        draw_still(offscreen, &self.city, &self.settings, self.setup.is_pattern(), cancel).await
    }

    /// Writes what was drawn, and returns the same warning.
    pub fn write_png(&self, out: &mut dyn io::Write, image: &Image) -> io::Result<Option<String>> {
        let recipe = self.recipe();
        write_png(out, image, recipe.as_ref(), false)?;
        let megabytes = MAX_EMBEDDED_BYTES / 1_000_000;
        Ok(match recipe {
            None => Some(format!("the picture has no recipe: its pattern, heightmap or drawing is over {megabytes} MB; save a .city to keep it")),
            Some(recipe) => recipe.lacks_font.then(|| format!("the font is left out of the picture's recipe, which holds {megabytes} MB; to draw it again, give --font too")),
        })
    }

    /// How many generations it has run since its setup.
    pub fn generations_run(&self) -> u64 {
        self.city.generation() - self.setup.first_generation()
    }

    /// The settings without the size of the window that the city happened to be in.
    pub fn lasting_settings(&self) -> Settings {
        Settings { resolution: None, ..self.settings.clone() }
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
