//! The panel's figures: population by zone, its graph, and the rates.

use egui::{Align, Color32, Layout, Mesh, RichText, Sense, Ui, pos2, vec2};

use super::widgets::ACCENT;
use crate::{
    app::session::Session,
    city::Zone,
    render::{BORN, DYING},
    scenery::Colour,
    settings::Effect,
    text::grouped,
    view::Palette,
};

pub(super) fn show(ui: &mut Ui, session: &Session) {
    let (zone_count, palette) = (session.status().zone_count, session.settings().building_colours());
    figure(ui, None, "Population", &grouped(zone_count.population));
    let is_map = session.settings().shows_map();
    if is_map && session.settings().shows(Effect::Forecast) {
        figure(ui, Some(BORN), "will be born", "");
        figure(ui, Some(DYING), "will die", "");
    }
    for zone in Zone::ALL.into_iter().filter(|_| !is_map) {
        let colour = match &palette {
            // One colour for all tells nothing.
            Palette::ByZone(colours) if colours[0] != colours[1] => Some(colours[zone as usize]),
            _ => None,
        };
        figure(
            ui,
            colour,
            zone.name(),
            &format!("{}{}", if zone_count.is_exact { "" } else { "about " }, grouped(zone_count.zones[zone as usize])),
        );
    }
    if let Palette::ByAge(_) = palette {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (label, colour) in palette.legend() {
                swatch(ui, colour);
                ui.small(label);
            }
        });
    }

    graph(ui, session.gauges().populations());

    let state = match session.status().is_running() {
        true => format!(
            "{:.0} generations and {:.0} frames a second",
            session.gauges().generations_per_second(),
            session.gauges().frames_per_second()
        ),
        false => format!("Paused · seed {}", session.status().snapshot.plan.seed),
    };
    ui.label(RichText::new(state).small().weak());
    if zone_count.population == 0 {
        ui.colored_label(ACCENT, "Nothing lives. Draw, or sow a new city.");
    } else if let Some(repeat) = session.status().repeat {
        let settled = if session.status().settled && !session.status().setup.is_pattern() {
            "The city has settled into"
        } else {
            "It is"
        };
        ui.colored_label(ACCENT, format!("{settled} {repeat}."));
    } else if session.status().settled {
        ui.colored_label(ACCENT, "The city has settled.");
    }
}

/// Of generation and population, from nought to the highest.
fn graph(ui: &mut Ui, points: &[[f64; 2]]) {
    let (place, _) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    let [[first, _], .., [last, _]] = *points else { return };
    let (place, highest) = (place.shrink(2.0), points.iter().map(|point| point[1]).fold(1.0, f64::max));
    let on_screen =
        |[x, y]: &[f64; 2]| place.lerp_inside(vec2(((x - first) / (last - first)) as f32, (1.0 - y / highest) as f32));
    let (line, mut fill) = (points.iter().map(on_screen).collect::<Vec<_>>(), Mesh::default());
    for corner in line.iter().flat_map(|top| [*top, pos2(top.x, place.bottom())]) {
        fill.colored_vertex(corner, ACCENT.gamma_multiply(0.18));
    }
    (2..2 * line.len() as u32).for_each(|corner| fill.add_triangle(corner - 2, corner - 1, corner));
    ui.painter().add(fill);
    ui.painter().line(line, (1.5, ACCENT));
}

fn figure(ui: &mut Ui, colour: Option<Colour>, label: &str, value: &str) {
    let height = std::mem::replace(&mut ui.spacing_mut().interact_size.y, 15.0);
    ui.horizontal(|ui| {
        colour.into_iter().for_each(|colour| swatch(ui, colour));
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(value));
    });
    ui.spacing_mut().interact_size.y = height;
}

fn swatch(ui: &mut Ui, [red, green, blue]: Colour) {
    let (place, _) = ui.allocate_exact_size(vec2(11.0, 11.0), Sense::hover());
    ui.painter().circle(place.center(), 4.5, Color32::from_rgb(red, green, blue), (0.5, Color32::from_gray(200)));
}
