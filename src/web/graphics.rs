//! All of the page that calls the browser's graphics.
//!
//! The browser may throw from any such call. That leaves the frames of Rust's that it crosses unfinished, with their
//! cells borrowed for good. So these calls are made with nothing else borrowed, and futures are polled from the scripts,
//! which catch what is thrown and give up this backend.

use std::{
    pin::Pin,
    task::{Context, Poll, Waker},
};

use web_sys::HtmlCanvasElement;
use web_time::Instant;

use super::limits::AHEAD_SECONDS;
use crate::{
    failure::Cancel,
    record::{Order, Still, Take},
    render::{Image, Offscreen},
    screen::{DrawTarget, Screen},
};

impl DrawTarget for HtmlCanvasElement {
    fn target(&self) -> wgpu::SurfaceTarget<'static> {
        wgpu::SurfaceTarget::Canvas(self.clone())
    }
}

/// Work that waits for the adapter.
pub(super) struct Polled<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Polled<T> {
    pub fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    pub fn poll(&mut self) -> Option<T> {
        let Poll::Ready(outcome) = self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) else { return None };
        Some(outcome)
    }
}

/// For one backend. It has no adapter if the browser lacks that.
pub(super) async fn instance(backends: wgpu::Backends) -> wgpu::Instance {
    let descriptor = wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() };
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

type PendingImage = Polled<(Take, anyhow::Result<Image>)>;

pub(super) struct Graphics {
    pub screen: Screen,
    screenshot: Option<Polled<anyhow::Result<Image>>>,
    /// A take is here between frames, and otherwise with the frame that it is drawing, whose number goes with it.
    take: Option<Take>,
    frame: Option<(u64, PendingImage)>,
}

impl Graphics {
    pub fn new(screen: Screen) -> Self {
        Self { screen, screenshot: None, take: None, frame: None }
    }

    /// Takes one short turn at preparing the next transition. Returns whether there is more to do.
    pub fn work_ahead(&mut self) -> bool {
        let started = Instant::now();
        std::iter::repeat_with(|| self.screen.work_ahead())
            .take_while(|had_work| *had_work)
            .any(|_| started.elapsed().as_secs_f64() >= AHEAD_SECONDS)
    }

    /// Call it with the same still until it gives the picture.
    pub fn draw_screenshot(&mut self, still: Still) -> Option<anyhow::Result<Image>> {
        let gpu = self.screen.gpu().clone();
        let draw = async move { still.draw(&mut Offscreen::new(&gpu), &Cancel::default()).await };
        let image = self.screenshot.get_or_insert_with(|| Polled::new(draw)).poll();
        self.screenshot.take_if(|_| image.is_some());
        image
    }

    /// The same for a frame of a recording, by its number. With none wanted, it keeps its place only if that `goes_on`.
    pub fn draw_frame(&mut self, wanted: Option<(Order, u64)>, goes_on: bool) -> Option<anyhow::Result<Image>> {
        let Some((order, number)) = wanted else {
            self.frame = None;
            self.take.take_if(|_| !goes_on);
            return None;
        };
        self.frame.take_if(|(drawing, _)| *drawing != number);
        let (_, frame) = self.frame.get_or_insert_with(|| {
            let mut take =
                self.take.take().filter(|_| number > 0).unwrap_or_else(|| Take::new(order, self.screen.gpu()));
            let draw = async move {
                let image = take.next().await;
                (take, image)
            };
            (number, Polled::new(draw))
        });
        let (take, image) = frame.poll()?;
        (self.take, self.frame) = (Some(take), None);
        Some(image)
    }
}
