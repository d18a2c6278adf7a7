//! What the window showed as each keyframe was added.

use egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};

use crate::view::Keyframe;

/// Twice a card's size in points.
const PIXELS: [usize; 2] = [136, 80];

/// With the city that each is of, oldest first. That of a removed keyframe stays, for undo.
#[derive(Default)]
pub(super) struct KeyframePictures(Vec<(u64, Keyframe, TextureHandle)>);

impl KeyframePictures {
    /// Returns a blank texture, for the shell to draw the picture into.
    pub fn add(&mut self, context: &Context, city: u64, keyframe: Keyframe) -> TextureId {
        let blank = ColorImage::filled(PIXELS, Color32::GRAY);
        let texture = context.load_texture("keyframe", blank, TextureOptions::LINEAR);
        let id = texture.id();
        self.0.retain(|(other, ..)| *other == city);
        self.0.push((city, keyframe, texture));
        id
    }

    /// It holds however the keyframe has been retimed or retitled.
    pub fn of(&self, city: u64, keyframe: &Keyframe) -> Option<&TextureHandle> {
        let subject = |keyframe: &Keyframe| (keyframe.view, keyframe.lens, keyframe.generations, keyframe.time);
        let found = self.0.iter().rfind(|(other, added, _)| *other == city && subject(added) == subject(keyframe));
        found.map(|(.., texture)| texture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_goes_with_its_keyframe_when_that_is_retimed_and_not_to_another_city() {
        let (context, mut pictures) = (Context::default(), KeyframePictures::default());
        let keyframe = |at, generation| Keyframe { at, generations: Some(generation), ..Keyframe::default() };
        let added = [0, 40].map(|generation| pictures.add(&context, 1, keyframe(4.0, generation)));
        let found = |city, generation| pictures.of(city, &keyframe(9.0, generation)).map(TextureHandle::id);
        assert_eq!(
            [found(1, 0), found(1, 40), found(1, 41), found(2, 0)],
            [Some(added[0]), Some(added[1]), None, None]
        );
        context.tex_manager().write().take_delta().clear();
    }
}
