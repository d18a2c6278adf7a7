//! Colours and fonts.

use std::sync::Arc;

use egui::{Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, TextStyle};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// For what is drawn in the city.
pub(super) const MARK: Color32 = rgb(0xFFD24A);
pub(super) const BLOCKED: Color32 = rgb(0xFF6B5A);

/// For words that stand over the city, by day and by night.
pub(super) const HINT: Color32 = rgb(0x1D2F36);
pub(super) const ON_HINT: Color32 = rgb(0xFBF6EA);

#[derive(PartialEq)]
pub(super) struct Theme {
    pub is_dark: bool,
    pub panel: Color32,
    pub button: Color32,
    pub line: Color32,
    pub field: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub main: Color32,
    pub on_main: Color32,
    /// Under white text.
    pub chosen: Color32,
    /// For diagrams, sliders and the ring round what has the keyboard.
    pub ink: Color32,
    pub error: Color32,
    shadow: Color32,
}

pub(super) const DAY: Theme = Theme {
    is_dark: false,
    panel: rgb(0xFBF6EA),
    button: rgb(0xF0E8D5),
    line: rgb(0xDDD2BA),
    field: Color32::WHITE,
    text: rgb(0x1D2F36),
    weak: rgb(0x5E6666),
    main: rgb(0xBF4A26),
    on_main: Color32::WHITE,
    chosen: rgb(0x14566A),
    ink: rgb(0x14566A),
    error: rgb(0xB3261E),
    shadow: Color32::from_rgba_premultiplied(2, 9, 12, 0x47),
};

pub(super) const NIGHT: Theme = Theme {
    is_dark: true,
    panel: rgb(0x181B2E),
    button: rgb(0x272B45),
    line: rgb(0x3B4062),
    field: rgb(0x10121F),
    text: rgb(0xF4EEDF),
    weak: rgb(0xA6AAC2),
    main: rgb(0xFFC25A),
    on_main: rgb(0x1D1A24),
    chosen: rgb(0x565FB0),
    ink: rgb(0xA3ABF5),
    error: rgb(0xFF9C8F),
    shadow: Color32::from_rgba_premultiplied(0, 0, 0, 0x80),
};

const MEDIUM: &str = "medium";
const BOLD: &str = "bold";
const ICONS: &str = "icons";
const LETTERING: &str = "lettering";

/// A size in points, and a weight.
#[derive(Clone, Copy)]
pub(super) enum UiFont {
    Medium(f32),
    Bold(f32),
    Icon(f32),
    /// For titles over the city, as films have them.
    Lettering(f32),
}

impl UiFont {
    pub fn id(self) -> FontId {
        let (size, family) = match self {
            Self::Medium(size) => return FontId::proportional(size),
            Self::Bold(size) => (size, BOLD),
            Self::Icon(size) => (size, ICONS),
            Self::Lettering(size) => (size, LETTERING),
        };
        FontId::new(size, FontFamily::Name(family.into()))
    }
}

/// Letters titles in a user's font, if there is one. Fields fall back on it too, so that those titles can be edited.
pub(super) fn set_fonts(context: &Context, own: Option<&Arc<[u8]>>) {
    let mut fonts = FontDefinitions::empty();
    let built_in: [(&str, &'static [u8]); 5] = [
        (MEDIUM, include_bytes!("../../../assets/fonts/inter-medium.ttf")),
        (BOLD, include_bytes!("../../../assets/fonts/inter-semibold.ttf")),
        (ICONS, include_bytes!("../../../assets/fonts/phosphor-regular.ttf")),
        ("filled", include_bytes!("../../../assets/fonts/phosphor-fill.ttf")),
        (LETTERING, epaint_default_fonts::UBUNTU_LIGHT),
    ];
    fonts.font_data.extend(built_in.map(|(name, bytes)| (name.into(), FontData::from_static(bytes).into())));
    fonts.font_data.extend(own.map(|bytes| ("own".into(), FontData::from_blob(Arc::new(Arc::clone(bytes)), 0).into())));
    for (family, members) in [
        (FontFamily::Proportional, &[MEDIUM, LETTERING, "own"][..]),
        (FontFamily::Monospace, &[MEDIUM]),
        (FontFamily::Name(BOLD.into()), &[BOLD, LETTERING]),
        (FontFamily::Name(ICONS.into()), &[ICONS, "filled", MEDIUM]),
        (FontFamily::Name(LETTERING.into()), &["own", LETTERING]),
    ] {
        let members = members.iter().filter(|name| **name != "own" || own.is_some());
        fonts.families.insert(family, members.map(|name| (*name).into()).collect());
    }
    context.set_fonts(fonts);
}

/// Fonts come into use only with the frame after they were set.
pub(super) fn has_fonts(context: &Context) -> bool {
    context.fonts(|fonts| fonts.definitions().font_data.contains_key(ICONS))
}

impl Theme {
    pub fn shadow(&self) -> Shadow {
        Shadow { offset: [0, 6], blur: 24, spread: 0, color: self.shadow }
    }

    pub fn edge(&self) -> Stroke {
        if self.is_dark { Stroke::new(1.0, self.line) } else { Stroke::NONE }
    }

    /// For the parts that egui draws: fields, tooltips, menus and scroll bars.
    pub fn apply(&self, context: &Context) {
        context.set_theme(if self.is_dark { egui::Theme::Dark } else { egui::Theme::Light });
        // Presses are timed by frames, so on a slow adapter any click could pass for a long hold.
        context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        context.global_style_mut(|style| {
            style.text_styles.insert(TextStyle::Body, FontId::proportional(13.0));
            style.interaction.selectable_labels = false;
            // A blinking cursor or a fade would keep a resting window drawing.
            (style.visuals.text_cursor.blink, style.animation_time) = (false, 0.0);
            style.scroll_animation = egui::style::ScrollAnimation::none();
            let (scroll, visuals) = (&mut style.spacing.scroll, &mut style.visuals);
            (scroll.floating_width, scroll.bar_width, scroll.bar_outer_margin) = (4.0, 8.0, 4.0);
            (scroll.dormant_handle_opacity, scroll.active_handle_opacity, scroll.active_background_opacity) =
                (0.3, 0.4, 0.0);
            (visuals.window_fill, visuals.window_stroke) = (self.panel, Stroke::new(1.0, self.line));
            (visuals.popup_shadow, visuals.menu_corner_radius) = (self.shadow(), 10.into());
            (visuals.override_text_color, visuals.weak_text_color) = (Some(self.text), Some(self.weak));
            (visuals.selection.bg_fill, visuals.selection.stroke.color) = (self.chosen, Color32::WHITE);
            visuals.text_cursor.stroke = Stroke::new(1.5, self.text);
        });
    }
}
