//! A picture or a film that a window has ordered, drawn one frame at a time.

use std::{ops::ControlFlow, sync::Arc, task::Poll};

use super::{
    film::{FPS, film_spec},
    frames::Frames,
    still::Still,
};
use crate::{
    export::{Caption, FilmSpec},
    failure::{BadOption, Cancel},
    render::{Gpu, IS_IN_BROWSER, Image, Offscreen},
    settings::Film,
    sim::{Loading, Setup},
};

#[derive(Clone)]
pub(crate) struct Order {
    /// The city in the window, with the settings of what is to be made.
    pub still: Still,
    /// The city that a film starts from; none for a picture.
    pub start: Option<Arc<Setup>>,
    /// Ends a film early, and keeps the frames so far.
    pub stop: Cancel,
    /// Ends the work, and keeps nothing.
    pub cancel: Cancel,
}

impl Order {
    fn film(&self, start: &Setup) -> Result<Film, BadOption> {
        Film::new(&self.still.settings, &start.keyframes, FPS)
    }

    /// None for a picture.
    pub fn spec(&self) -> Result<Option<FilmSpec>, BadOption> {
        let film = self.start.as_ref().map(|start| self.film(start)).transpose()?;
        Ok(film.map(|film| film_spec(&self.still.settings, film.fps, 0..film.frames)))
    }
}

pub(crate) struct Take {
    order: Order,
    offscreen: Offscreen,
    /// Set once a film has begun.
    frames: Option<(Frames, Caption)>,
}

impl Take {
    pub fn new(order: Order, gpu: &Gpu) -> Self {
        Self { order, offscreen: Offscreen::new(gpu), frames: None }
    }

    /// The picture, or the film's next frame.
    pub async fn next(&mut self) -> anyhow::Result<Image> {
        let Self { order, offscreen, frames } = self;
        let (settings, cancel) = (&order.still.settings, &order.cancel);
        let (frames, caption) = match (&order.start, frames) {
            (None, _) => return order.still.draw(offscreen, cancel).await,
            (_, Some(begun)) => begun,
            (Some(start), unbegun) => unbegun.insert((begin(order, start).await?, Caption::new(settings))),
        };
        let film_frame = frames.next(cancel)?;
        let mut image = film_frame.draw(offscreen, settings.picture_size(), cancel).await?;
        caption.draw_labels(&mut image, &film_frame.labels);
        caption.draw(&mut image, &film_frame.title, &Caption::figures(&film_frame.city));
        Ok(image)
    }
}

async fn begin(order: &Order, start: &Setup) -> anyhow::Result<Frames> {
    let mut loading = Loading::of(start.clone())?;
    loop {
        order.cancel.check()?;
        match loading.work()? {
            ControlFlow::Break(city) => {
                return Frames::new(city, order.film(start)?, order.still.settings.clone(), &order.cancel);
            }
            ControlFlow::Continue(rest) => loading = rest,
        }
        // The page has one thread, and polls again once it has seen to its input.
        let mut must_yield = IS_IN_BROWSER;
        std::future::poll_fn(|_| if std::mem::take(&mut must_yield) { Poll::Pending } else { Poll::Ready(()) }).await;
    }
}
