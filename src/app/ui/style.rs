//! The sizes and colours of the panel and the dialogs.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, TextStyle, vec2};

const USUAL: &str = "usual";
const LETTERING: &str = "lettering";

/// Letters titles in a user's font. The panel falls back on it too, so that those titles can be edited.
pub(super) fn set_font(context: &Context, font: Option<&Arc<[u8]>>) {
    // egui's usual set has a monospace font too, which the page would fetch for nothing.
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert(USUAL.into(), FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT).into());
    fonts.families.values_mut().for_each(|family| family.push(USUAL.into()));
    if let Some(bytes) = font {
        fonts.font_data.insert(LETTERING.into(), FontData::from_blob(Arc::new(Arc::clone(bytes)), 0).into());
        let usual = fonts.families.entry(FontFamily::Proportional).or_default();
        let own = [vec![LETTERING.into()], usual.clone()].concat();
        usual.push(LETTERING.into());
        fonts.families.insert(FontFamily::Name(LETTERING.into()), own);
    }
    context.set_fonts(fonts);
}

pub(super) fn lettering_font(context: &Context, size: f32) -> FontId {
    // A new font comes into use only with the next frame.
    let own =
        Some(FontFamily::Name(LETTERING.into())).filter(|own| context.fonts(|fonts| fonts.families().contains(own)));
    FontId::new(size, own.unwrap_or(FontFamily::Proportional))
}

pub(super) fn apply(context: &Context, is_touch: bool) {
    // The height of a control, the text in it, and the room around that.
    let (height, text, padding) = if is_touch { (36.0, 15.0, vec2(11.0, 6.0)) } else { (18.0, 13.5, vec2(7.0, 3.0)) };
    context.set_theme(egui::Theme::Dark);
    // Presses are timed by frames, so on a slow adapter any click could pass for a long hold.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Body, text),
            (TextStyle::Button, text),
            (TextStyle::Small, text - 2.0),
            (TextStyle::Heading, 20.0),
        ];
        for (kind, size) in sizes {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        (style.spacing.interact_size.y, style.spacing.button_padding) = (height, padding);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        (style.spacing.combo_width, style.spacing.indent) = (140.0, if is_touch { 22.0 } else { 14.0 });
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        // With a frame, a heading can be tapped anywhere along its row.
        style.visuals.collapsing_header_frame = is_touch;
        style.interaction.selectable_labels = false;
        // A blinking cursor or a fade would keep a resting window drawing.
        (style.visuals.text_cursor.blink, style.animation_time) = (false, 0.0);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(222);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(232);
        style.visuals.weak_text_color = Some(Color32::from_gray(160));
        style.visuals.selection.bg_fill = Color32::from_rgb(140, 108, 18);
        style.visuals.selection.stroke.color = Color32::WHITE;
        (style.visuals.slider_trailing_fill, style.visuals.indent_has_left_vline) = (true, false);
    });
}
