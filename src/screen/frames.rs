//! Draws a session's frames: the panel over the city, at a quality that the adapter can hold.

use super::display::{Display, DrawTarget, Painted, TessellatedUi};
use crate::{
    app::{AutoQuality, Session, Ui, Viewport},
    doctor::Failure,
    render::{Gpu, WindowFrame},
    settings::Quality,
};

/// How soon a display that was busy is tried again.
pub(crate) const RETRY_SECONDS: f64 = 0.25;

/// The time that the first frame after a rest counts for, and the most that any frame does.
const FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;
const LONGEST_FRAME_SECONDS: f64 = 0.5;

/// It lasts as long as its device.
pub(crate) struct Screen {
    display: Display,
    context: egui::Context,
    ui: Ui,
    auto_quality: AutoQuality,
    /// For the next frame.
    held_back: Vec<egui::Event>,
    /// When the last frame began, if it asked for another at once.
    last_frame: Option<f64>,
}

/// A frame with all that it needs of the session.
pub(crate) struct Composed {
    city: WindowFrame,
    overlay: TessellatedUi,
    size: (u32, u32),
    seconds: f64,
    is_moving: bool,
    /// What comes of it, unless another frame is wanted at once.
    drawn: Drawn,
}

pub(crate) struct Drawn {
    /// When the next frame is due, if nothing happens first.
    pub next_frame: Option<f64>,
    /// What the panel asks of the shell.
    pub requests: egui::PlatformOutput,
}

impl Screen {
    pub async fn open(instance: wgpu::Instance, canvas: impl DrawTarget + 'static) -> Result<Self, Failure> {
        let display = Display::new(instance, Box::new(canvas)).await?;
        Ok(Self {
            auto_quality: AutoQuality::new(display.gpu.adapter.get_info().device_type),
            display,
            context: Ui::new_context(),
            ui: Ui::default(),
            held_back: Vec::new(),
            last_frame: None,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.display.gpu
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// How many frames a second the display can show.
    pub fn set_refresh_rate(&mut self, hertz: f64) {
        self.auto_quality.note_refresh_rate(hertz);
    }

    /// Does one short slice of the work for the next transition. Returns whether there was any.
    #[cfg(target_family = "wasm")]
    pub fn work_ahead(&mut self) -> bool {
        self.display.renderer.work_ahead()
    }

    /// The time until the next frame is then not taken for a slow one.
    pub fn rest(&mut self) {
        self.last_frame = None;
    }

    /// `seconds` is the session's time. This asks nothing of the adapter.
    pub fn compose(
        &mut self,
        session: &mut Session,
        seconds: f64,
        viewport: Viewport,
        input: egui::RawInput,
    ) -> Composed {
        let since_last = self.last_frame.take().map(|last| seconds - last);
        session.note_adapter(self.gpu().is_software());
        session.advance(seconds, since_last.unwrap_or(FIRST_FRAME_SECONDS).min(LONGEST_FRAME_SECONDS), viewport);
        let (overlay, requests, panel_wait) = self.run_ui(session, input);

        let (is_moving, mut frame, mut scale) = (session.is_moving(), session.frame(), 1.0);
        let is_changing = is_moving || session.is_dragging();
        self.auto_quality.note_window(viewport.size, viewport.pixels_per_point);
        if matches!(session.settings().quality, None | Some(Quality::Auto)) {
            since_last.into_iter().for_each(|seconds| self.auto_quality.note_frame(seconds, frame.look.is_map));
            (frame.look.quality, scale) = self.auto_quality.choice(is_changing);
        }
        let most = self.gpu().max_texture_side();
        let size = (viewport.size.0.min(most), viewport.size.1.min(most));
        let city = WindowFrame {
            upcoming: is_changing.then(|| session.upcoming(&frame)),
            frame,
            size: [size.0, size.1].map(|side| (f64::from(side) * scale).ceil() as u32),
        };
        let next_frame =
            panel_wait.map(|wait| seconds + wait).into_iter().chain(session.next_expiry()).min_by(f64::total_cmp);
        Composed { city, overlay, size, seconds, is_moving, drawn: Drawn { next_frame, requests } }
    }

    pub fn paint(
        &mut self,
        Composed { city, overlay, size, seconds, is_moving, drawn }: Composed,
    ) -> anyhow::Result<Drawn> {
        let next_frame = match self.display.paint(&city, size, overlay)? {
            Painted::Skipped => Some(seconds + RETRY_SECONDS),
            painted if is_moving || painted == Painted::Again => Some(*self.last_frame.insert(seconds)),
            _ => drawn.next_frame,
        };
        Ok(Drawn { next_frame, ..drawn })
    }

    /// Also returns how soon the panel wants to be drawn again.
    fn run_ui(
        &mut self,
        session: &mut Session,
        mut input: egui::RawInput,
    ) -> (TessellatedUi, egui::PlatformOutput, Option<f64>) {
        self.held_back.append(&mut input.events);
        input.events = std::mem::take(&mut self.held_back);
        self.held_back = split_off_release(&mut input.events);
        self.held_back.splice(..0, split_off_after_tab(&mut input.events));
        let thumbnails = (session.take_new_keyframes().into_iter())
            .map(|(keyframe, frame)| (self.ui.add_keyframe_picture(&self.context, session, keyframe), frame))
            .collect();
        let mut actions = Vec::new();
        let output = self.context.run_ui(input, |ui| self.ui.show(ui.ctx(), session, &mut actions));
        let wait = output.viewport_output.get(&egui::ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        let wait = wait.filter(|wait| *wait != std::time::Duration::MAX).map(|wait| wait.as_secs_f64());
        let wait = if actions.is_empty() && self.held_back.is_empty() { wait } else { Some(0.0) };
        actions.into_iter().for_each(|action| session.perform(action));
        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let overlay = TessellatedUi {
            meshes,
            textures: output.textures_delta,
            thumbnails,
            pixels_per_point: output.pixels_per_point,
        };
        (overlay, output.platform_output, wait)
    }
}

/// Takes out the events from the release of a click that began in the same batch. Sliders only answer
/// to a button that is down during a frame, and on a slow adapter a whole click fits between two.
fn split_off_release(events: &mut Vec<egui::Event>) -> Vec<egui::Event> {
    let is_button =
        |event: &egui::Event, down| matches!(event, egui::Event::PointerButton { pressed, .. } if *pressed == down);
    let press = events.iter().position(|event| is_button(event, true)).unwrap_or(events.len());
    let release = events[press..].iter().position(|event| is_button(event, false));
    release.map_or(Vec::new(), |release| events.split_off(press + release))
}

/// egui moves the keyboard on by one control in a frame, however often Tab was pressed.
fn split_off_after_tab(events: &mut Vec<egui::Event>) -> Vec<egui::Event> {
    let tab =
        events.iter().position(|event| matches!(event, egui::Event::Key { key: egui::Key::Tab, pressed: true, .. }));
    tab.map_or(Vec::new(), |tab| events.split_off(tab + 1))
}
