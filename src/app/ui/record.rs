//! Record: what to make, its shape and size, the viewfinder, and how far a recording has come.

use std::sync::{Arc, Weak};

use egui::{Align2, Color32, ColorImage, Rect, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, pos2, vec2};

use super::{
    form::{Button, Form, Tone, columns, take_left, take_right},
    icons,
    inputs::Draft,
    overlay::{Overlay, title},
    theme::UiFont,
};
use crate::{
    app::{
        action::Action,
        panels::Panel,
        recorder::{ActiveRecording, Footage, RecordingProgress, direction},
        session::state::Session,
    },
    export::{CellFormat, ModelFormat},
    render::Image,
    settings::{MAX_PICTURE_SIDE, Settings},
};

const SHAPES: [(&str, (u32, u32)); 3] = [("16:9", (16, 9)), ("1:1", (1, 1)), ("9:16", (9, 16))];

/// With the pixels of the shorter side.
const SIZES: [(&str, u32); 4] = [("360p", 360), ("720p", 720), ("1080p", 1080), ("4K", 2160)];

/// A frame is shown with at most about so many pixels to a side.
const PREVIEW_SIDE: usize = 960;

#[derive(Default)]
pub(super) struct RecordPanel {
    typed_size: Draft,
    is_size_wrong: bool,
    preview: Option<(Weak<Image>, TextureHandle)>,
}

fn sized((width, height): (u32, u32), short: u32) -> (u32, u32) {
    let side = |side: u32| {
        (u64::from(side) * u64::from(short) / u64::from(width.min(height))).clamp(1, MAX_PICTURE_SIDE.into()) as u32
    };
    (side(width), side(height))
}

impl RecordPanel {
    pub fn show(&mut self, overlay: &mut Overlay) {
        let (session, is_narrow) = (overlay.session, overlay.layout.is_narrow);
        self.viewfinder(overlay);
        overlay.panel(Panel::Record, (32.0, &mut |form, place| title(form, place, "Record", "")), &mut |form| {
            footage(form, session, is_narrow);
            // Progress takes the place of the settings, which can't change meanwhile.
            let end = form.top + 2.0 * (form.height() + form.gap) + if form.is_touch { 52.0 } else { 40.0 };
            match &session.recorder.recording {
                Some(recording) => progress(form, recording),
                None => self.settings(form, session.record_size()),
            }
            form.top = end - 4.0;
            form.divider();
            let link = (Button::new("Copy link").under(icons::LINK), Action::CopyLink);
            let city = (Button::new("Save city").under(icons::DOWNLOAD_SIMPLE), Action::AskToSave(CellFormat::City));
            let model = (Button::new("3D model").under(icons::CUBE), Action::AskToExport(ModelFormat::Glb));
            let offered: Vec<_> =
                [link, city, model].into_iter().filter(|(_, action)| session.viewport().shell.offers(action)).collect();
            let row = form.row(56.0);
            form.acts(row, &offered);
        });
    }

    fn settings(&mut self, form: &mut Form, size @ (width, height): (u32, u32)) {
        let mut row = form.row(if form.is_touch { 44.0 } else { 32.0 });
        let (field, short) = (take_right(&mut row, 124.0), width.min(height));
        let mut wanted = None;
        if let Some(typed) = form.draft(field, "Size in pixels", &mut self.typed_size, &format!("{width} × {height}"))
        {
            let mut settings = Settings::default();
            self.is_size_wrong = settings.set("resolution", &typed).is_err();
            wanted = settings.resolution;
        }
        let (words, colour) = if self.is_size_wrong {
            (format!("Use W × H, up to {MAX_PICTURE_SIDE}"), form.theme.error)
        } else {
            ("Shape and size".into(), form.theme.weak)
        };
        form.words(row, Align2::LEFT_CENTER, &words, UiFont::Bold(12.0), colour);

        let row = form.control_row();
        form.painter().rect_filled(row, form.radius(), form.theme.button);
        for ((name, shape), place) in SHAPES.into_iter().zip(columns(row, 3, 0.0)) {
            let button = Button::new(name).tone(Tone::Bare).chosen(sized(shape, short) == size);
            let (response, ink) = form.tile(if form.is_touch { place } else { place.shrink(2.0) }, button);
            let sign = vec2(shape.0 as f32, shape.1 as f32);
            let sign = sign * (15.0 / (sign.x * sign.y).sqrt());
            let words = form.paint_words(
                place.translate(vec2(sign.x / 2.0 + 3.0, 0.0)),
                Align2::CENTER_CENTER,
                name,
                UiFont::Bold(14.0),
                ink,
            );
            let sign = Align2::RIGHT_CENTER.anchor_size(words.left_center() - vec2(6.0, 0.0), sign.round());
            form.painter().rect_stroke(sign, 3.0, Stroke::new(1.3, ink), StrokeKind::Inside);
            wanted = wanted.or(response.clicked().then(|| sized(shape, short)));
        }
        let (row, chosen) = (form.control_row(), SIZES.iter().position(|(_, side)| *side == short));
        wanted = wanted.or(form
            .segments(row, "Size", &SIZES.map(|(name, _)| name), chosen)
            .map(|index| sized(size, SIZES[index].1)));
        self.is_size_wrong &= wanted.is_none();
        form.actions.extend(wanted.map(Action::SetRecordSize));
    }

    fn viewfinder(&mut self, overlay: &Overlay) {
        let (session, screen, painter) = (overlay.session, overlay.layout.screen, overlay.painter());
        let frame = overlay.layout.viewfinder(session.record_size());
        let beside = screen.with_min_y(frame.top()).with_max_y(frame.bottom());
        for outside in [
            screen.with_max_y(frame.top()),
            screen.with_min_y(frame.bottom()),
            beside.with_max_x(frame.left()),
            beside.with_min_x(frame.right()),
        ] {
            painter.rect_filled(outside, 0.0, Color32::from_black_alpha(90));
        }
        match session.recorder.recording.as_ref().and_then(|recording| recording.progress.as_ref()) {
            Some(progress) => {
                self.preview.take_if(|(shown, _)| shown.as_ptr() != Arc::as_ptr(&progress.latest));
                let (_, texture) = self.preview.get_or_insert_with(|| {
                    let texture =
                        overlay.context.load_texture("preview", thinned(&progress.latest), TextureOptions::LINEAR);
                    (Arc::downgrade(&progress.latest), texture)
                });
                painter.image(texture.id(), frame, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
            }
            None => self.preview = None,
        }
        for corner in [frame.left_top(), frame.right_top(), frame.left_bottom(), frame.right_bottom()] {
            let inward = frame.center() - corner;
            let arm = vec2(inward.x.signum(), inward.y.signum()) * (0.25 * frame.size().min_elem()).min(28.0);
            painter.add(Shape::line(
                vec![corner + vec2(arm.x, 0.0), corner, corner + vec2(0.0, arm.y)],
                Stroke::new(3.0, Color32::WHITE),
            ));
        }
    }
}

fn thinned(image: &Image) -> ColorImage {
    let (width, height) = (image.width as usize, image.height as usize);
    let (stride, pixels) = (width.max(height).div_ceil(PREVIEW_SIDE), image.rgb.as_chunks::<3>().0);
    let kept = pixels.chunks(width).step_by(stride).flat_map(|row| row.iter().step_by(stride));
    ColorImage::new(
        [width, height].map(|side| side.div_ceil(stride)),
        kept.map(|[red, green, blue]| Color32::from_rgb(*red, *green, *blue)).collect(),
    )
}

fn footage(form: &mut Form, session: &Session, is_narrow: bool) {
    let keyframes = &session.client.shot().keyframes;
    let shot = match keyframes.0.len() {
        0 => format!("{:.0} seconds, as this city grows", direction(&session.status().setup).duration()),
        1 => "From your keyframe on".into(),
        count => format!("{:.0} seconds, through {count} keyframes", keyframes.seconds()),
    };
    let choices = [
        (Footage::Picture, icons::CAMERA, "A picture", "This view, with no controls in it"),
        (Footage::Clip, icons::VIDEO_CAMERA, "A 10-second clip", "From now, circling what you see"),
        (Footage::Shot, icons::FILM_SLATE, "The directed shot", &shot),
    ];
    let (under_way, all) =
        (session.recorder.recording.as_ref().map(|recording| recording.footage), is_narrow.then(|| form.row(64.0)));
    for (index, (footage, icon, name, about)) in choices.into_iter().enumerate() {
        let button = Button::new(name)
            .chosen(under_way == Some(footage))
            .enabled(under_way.is_none_or(|other| other == footage));
        if let Some(place) = all.and_then(|row| columns(row, 3, 6.0).nth(index)) {
            form.act(place, button.under(icon), Action::Record(footage));
            continue;
        }
        let mut place = form.row(54.0);
        let (response, ink) = form.tile(place, button);
        form.bind(response, name, Action::Record(footage));
        form.icon(take_left(&mut place, 44.0).center() + vec2(4.0, 0.0), icon, 24.0, ink);
        let (lines, weak) = (place.shrink2(vec2(0.0, 10.0)), if under_way.is_some() { ink } else { form.theme.weak });
        form.paint_words(lines, Align2::LEFT_TOP, name, UiFont::Bold(14.0), ink);
        form.paint_words(lines, Align2::LEFT_BOTTOM, about, UiFont::Medium(12.0), weak);
        if under_way.is_none() {
            form.icon(place.right_center() - vec2(24.0, 0.0), icons::DOWNLOAD_SIMPLE, 18.0, form.theme.main);
        }
    }
}

fn progress(form: &mut Form, recording: &ActiveRecording) {
    let (share, remark) = recording.progress.as_ref().map_or((0.0, "starting…".into()), |progress| {
        let [done, all] = [progress.frames, progress.all_frames].map(|frames| frames as f64 / progress.fps);
        (progress.frames as f32 / progress.all_frames as f32, format!("{done:.1} of {all:.0} s"))
    });
    form.top += 4.0;
    let is_film = recording.footage != Footage::Picture;
    form.heading(if is_film { "Recording" } else { "Drawing the picture" }, &remark);
    let bar = form.row(8.0);
    form.progress_bar(bar, share);
    let advice = match recording.progress.as_ref().and_then(RecordingProgress::seconds_left) {
        Some(seconds @ 90.0..) => format!("About {:.0} minutes left", seconds / 60.0),
        Some(seconds) => format!("About {:.0} seconds left", (seconds / 5.0).ceil().max(1.0) * 5.0),
        None => if is_film { "Each frame is drawn in full, so it plays smoothly." } else { "" }.into(),
    };
    form.paragraph(&advice, 12.0, form.theme.weak, Some(1));
    let stop = Button::new("Stop and keep").icon(icons::STOP).enabled(recording.progress.is_some());
    form.action_row(&[(stop, Action::StopRecording), (Button::new("Cancel"), Action::CancelRecording)]);
}
