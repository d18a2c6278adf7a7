//! Following, labels and newcomers in the window.

use super::*;
use crate::settings::Effect;

/// Where the middle of the live cells is in the picture.
fn on_screen(session: &Session) -> DVec2 {
    let (x, y) = session.status().snapshot.cells.bounds().unwrap().middle();
    session.camera().project(DVec3::new(x, 0.0, y), session.viewport().aspect()).unwrap()
}

#[test]
fn a_followed_glider_stays_beside_the_panel_through_orbit_and_zoom_until_the_view_is_panned() {
    for options in ["glider camera=follow", "glider follow=50,50", "glider follow=0,0 map=true"] {
        let mut window = Harness::new(options);
        window.perform([Action::Toggle(Panel::Guide)]);
        let free_middle = DVec2::new(-424.0 / 1280.0, 0.0);
        for action in [Action::Step(401), Action::Zoom(2.0), Action::Step(-77), Action::GoTo(1_000_000)] {
            window.perform([action, Action::MovePointer(None)]);
            assert!(on_screen(&window.session).distance(free_middle) < 0.07, "{options}");
        }
        window.perform([Action::Show(Effect::Panel, false), Action::Step(1)]);
        assert!(on_screen(&window.session).length() < 0.07, "{options}");
        window.perform([Action::Nudge(0.01, 0.0), Action::Step(40)]);
        assert!(on_screen(&window.session).length() > 0.3, "{options}");
    }
}

#[test]
fn labels_come_a_little_at_a_time_and_then_a_paused_window_rests() {
    let mut window = Harness::new("skip=600 view=0,50,200");
    window.perform([Action::Show(Effect::Labels, true)]);
    let mut frames = 0;
    while window.session.is_moving() {
        window.session.advance(1.0, 0.02, window.session.viewport());
        frames += 1;
        assert!(frames < 500);
    }
    assert!(frames > 20 && window.session.labelling.labels().iter().filter(|label| label.opacity == 1.0).count() >= 8);
    window.perform([Action::Show(Effect::Labels, false)]);
    assert!(window.session.labelling.labels().is_empty() && !window.session.is_moving());
}

#[test]
fn pointing_at_a_sail_finds_its_cell() {
    let mut window = Harness::new("glider view=0,8,12");
    let (x, y) = *window.session.cells().last().unwrap();
    let sail = DVec3::new(x as f64 + 0.5, 0.9, y as f64 + 0.5);
    window.perform([Action::MovePointer(window.session.camera().project(sail, window.session.viewport().aspect()))]);
    assert_eq!(window.session.building_under_pointer().map(|cell| (cell.x, cell.y)), Some((x, y)));
}

#[test]
fn a_city_with_newcomers_is_never_called_settled() {
    let mut window = Harness::new("size=30 density=0 newcomers=500");
    window.perform([Action::Step(499)]);
    let status = window.session.status();
    assert!(!status.settled && status.repeat.is_none() && window.session.cells().is_empty());
    window.perform([Action::GoTo(500)]);
    assert_eq!(window.session.cells().len(), 5);
}

#[test]
fn the_screensaver_takes_turns_with_the_harbour_unless_another_city_was_asked_for() {
    let usual = simulate("screensaver=true palette=age").setup;
    let harbour = Screensaver::new(&usual).next_city(&usual.settings).unwrap();
    let again = Screensaver::new(&usual).restarted().next_city(&harbour).unwrap();
    assert!(harbour.newcomers.is_some() && again.newcomers.is_none() && again.size() == usual.settings.size());
    for options in ["size=100", "glider", "newcomers=9"] {
        let setup = simulate(options).setup;
        assert!(Screensaver::new(&setup).next_city(&setup.settings).is_none(), "{options}");
    }
    assert_eq!(patience(&mut simulate("size=30 density=0 newcomers=5000")), None);
}
