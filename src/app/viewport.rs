//! The surface that a session is shown on.

use glam::{DVec2, UVec2};

use super::action::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShellKind {
    Desktop,
    Page,
}

impl ShellKind {
    pub(crate) fn offers(self, action: &Action) -> bool {
        !matches!((self, action), (Self::Desktop, Action::CopyLink) | (Self::Page, Action::Quit))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// In pixels.
    pub size: (u32, u32),
    pub pixels_per_point: f64,
    pub is_fullscreen: bool,
    /// Whether it is worked by fingers, with no keys to fall back on.
    pub is_touch: bool,
    pub shell: ShellKind,
}

impl Viewport {
    pub(crate) fn window(size: (u32, u32), pixels_per_point: f64, is_fullscreen: bool) -> Self {
        Self { size, pixels_per_point, is_fullscreen, is_touch: false, shell: ShellKind::Desktop }
    }

    pub(crate) fn page(size: (u32, u32), pixels_per_point: f64, is_fullscreen: bool, is_touch: bool) -> Self {
        Self { size, pixels_per_point, is_fullscreen, is_touch, shell: ShellKind::Page }
    }

    /// Moves the pointer to `place`, in points from the top left.
    pub(crate) fn pointer_at(&self, place: DVec2) -> Action {
        let share = place * self.pixels_per_point / UVec2::from(self.size).max(UVec2::ONE).as_dvec2();
        Action::MovePointer(Some(DVec2::new(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0)))
    }

    pub(super) fn aspect(&self) -> f64 {
        f64::from(self.size.0) / f64::from(self.size.1)
    }
}
