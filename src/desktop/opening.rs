//! Opens a window that suits the monitor.

use anyhow::Context;
use winit::{
    dpi::{LogicalSize, PhysicalSize, Size},
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Window},
};

use crate::settings::Settings;

/// A window that would overhang the monitor takes this share of it, which leaves room for a title and a task bar.
const MONITOR_SHARE: f64 = 0.85;

/// It is not shown yet.
pub(super) fn open_window(event_loop: &ActiveEventLoop, settings: &Settings, title: &str) -> anyhow::Result<Window> {
    let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
    let monitor = monitor.map(|monitor| (monitor.size(), monitor.scale_factor())).filter(|(size, _)| size.width > 0);
    let attributes = Window::default_attributes()
        .with_visible(false)
        .with_title(title)
        .with_inner_size(size_on(monitor, settings))
        .with_fullscreen(fullscreen(settings.fullscreen()));
    // Desktops match this name to the desktop file, for the icon. It serves on X11 too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "lifecity", "lifecity");
    event_loop.create_window(attributes).context("the window would not open")
}

pub(super) fn fullscreen(wanted: bool) -> Option<Fullscreen> {
    wanted.then_some(Fullscreen::Borderless(None))
}

/// A monitor is its size and its pixels to a point. A stated resolution is in pixels, and the default in points.
fn size_on(monitor: Option<(PhysicalSize<u32>, f64)>, settings: &Settings) -> Size {
    let (size, is_stated) = (settings.picture_size(), settings.resolution.is_some());
    let (width, height) = (f64::from(size.0), f64::from(size.1));
    let shrink = monitor.map_or(1.0, |(monitor, pixels_per_point)| {
        let room = (f64::from(monitor.width) / width).min(f64::from(monitor.height) / height);
        match is_stated {
            true if room >= 1.0 => 1.0,
            true => room * MONITOR_SHARE,
            false => (room * MONITOR_SHARE / pixels_per_point).min(1.0),
        }
    });
    let size = ((width * shrink).round().max(1.0), (height * shrink).round().max(1.0));
    if is_stated { PhysicalSize::<f64>::from(size).into() } else { LogicalSize::<f64>::from(size).into() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::settings;

    #[test]
    fn a_window_never_overhangs_the_monitor() {
        for (options, pixels_per_point, expected) in [
            ("", 1.0, (1280, 720)),
            ("", 1.5, (1632, 918)),
            ("resolution=1080p", 1.5, (1920, 1080)),
            ("resolution=9000x9000", 1.0, (918, 918)),
        ] {
            let size = size_on(Some((PhysicalSize::new(1920, 1080), pixels_per_point)), &settings(options));
            assert_eq!(size.to_physical::<u32>(pixels_per_point), expected.into(), "{options}");
        }
    }
}
