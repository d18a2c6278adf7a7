//! The pictures of scenes and styles, as the shell delivers them.

use std::io::Cursor;

use egui::{ColorImage, Context, Rect, TextureHandle, TextureOptions};
use image::{ColorType, ImageDecoder, codecs::webp::WebPDecoder};

use super::form::Form;
use crate::app::session::state::Session;

/// As many as the session has, by name. One that can't be read has no texture.
#[derive(Default)]
pub(super) struct Thumbnails(Vec<(String, Option<TextureHandle>)>);

impl Thumbnails {
    pub fn load(&mut self, context: &Context, session: &Session) {
        for (name, bytes) in session.thumbnails.iter().flatten().skip(self.0.len()) {
            let texture = decoded(bytes).map(|picture| context.load_texture(name, picture, TextureOptions::LINEAR));
            self.0.push((name.clone(), texture));
        }
    }

    pub fn paint(&self, form: &Form, name: &str, place: Rect) {
        match self.0.iter().find(|(known, _)| known == name).and_then(|(_, texture)| texture.as_ref()) {
            Some(texture) => form.picture(place, 12.0, texture),
            None => _ = form.painter().rect_filled(place, 12.0, form.theme.button),
        }
    }
}

/// None unless it is an opaque WebP.
fn decoded(bytes: &[u8]) -> Option<ColorImage> {
    let decoder =
        WebPDecoder::new(Cursor::new(bytes)).ok().filter(|decoder| decoder.color_type() == ColorType::Rgb8)?;
    let ((width, height), mut pixels) = (decoder.dimensions(), vec![0; decoder.total_bytes() as usize]);
    decoder.read_image(&mut pixels).ok().map(|()| ColorImage::from_rgb([width as usize, height as usize], &pixels))
}
