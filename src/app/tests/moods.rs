//! Styles, weathers and rides in the window.

use super::*;
use crate::view::{CameraMove, WeatherKind, opening_camera};

#[test]
fn neon_brings_its_night_unless_an_hour_has_been_chosen_and_the_next_city_keeps_the_mood() {
    let set = |name, value: &str| Action::Set(name, value.into());
    let mut window = Harness::new("size=40");
    window.perform([set("style", "neon"), set("weather", "rain"), Action::NewRandom, Action::ToggleRun]);
    let frame = window.session.frame();
    assert_eq!((frame.look.style.name, frame.weather, frame.hour), ("neon", WeatherKind::Rain.into(), 22.0));
    window.perform([Action::ToggleRun, set("style", "venice")]);
    assert_eq!(window.session.frame().hour, 16.5);
    window.perform([set("time", "09:00"), set("style", "neon")]);
    assert_eq!(window.session.frame().hour, 9.0);
}

#[test]
fn a_keyframe_keeps_its_weather() {
    let mut window = Harness::new("size=40 weather=snow");
    window.perform([Action::AddKeyframe, Action::Set("weather", "mist".into()), Action::AddKeyframe]);
    for (index, kind) in [(0, WeatherKind::Snow), (1, WeatherKind::Mist)] {
        window.perform([Action::VisitKeyframe(index)]);
        assert_eq!(window.session.frame().weather, kind.into());
    }
}

#[test]
fn a_ride_goes_down_to_the_water_a_screenshot_has_its_very_view_and_esc_returns() {
    let mut window = Harness::new("size=120 skip=900 speed=0.5 view=30,35,70");
    let before = window.session.camera();
    window.perform([Action::ToggleRide]);
    assert!(window.session.status().is_running() && window.session.rig.kind() == Some(CameraMove::Ride));
    window.perform([Action::Nudge(0.08, 0.0), Action::ToggleRun]);
    let riding = window.session.camera();
    assert!(riding.eye().y < 0.6, "{riding:?}");

    let drag = [0.0, 0.4].map(|x| Action::MovePointer(Some(DVec2::new(x, 0.0))));
    window.perform([drag[0].clone(), PRESS, drag[1].clone(), Action::Release, Action::Screenshot]);
    let turned = window.session.camera();
    assert!(turned.eye().distance(riding.eye()) < 1e-9 && (riding.yaw - turned.yaw - 19.9).abs() < 0.5, "{turned:?}");
    let Job::Screenshot(still) = window.job() else { panic!("no screenshot") };
    let stated = crate::settings::Scene::read(crate::settings::Scene::of(still.settings.clone()).to_toml().as_bytes())
        .unwrap()
        .settings;
    let shot = opening_camera(&still.city, stated.view, false, stated.picture());
    assert!(shot.eye().distance(turned.eye()) < 0.02 && shot.target.distance(turned.target) < 0.02, "{shot:?}");

    window.perform([Action::Cancel]);
    assert!(window.session.camera().shows_the_same_as(&before) && window.session.settings().camera.is_none());
}

#[test]
fn from_a_convoys_card_the_ride_goes_along_astern() {
    let mut window = Harness::new("glider speed=0.5 view=0,90,30,1,1");
    window.perform([window.session.point_at(1, 2), PRESS, Action::Release, Action::ToggleRide]);
    let (camera, rig) = (window.session.camera(), &window.session.rig);
    assert!(rig.is_riding() && rig.chase().is_some() && camera.eye().y < 1.0, "{camera:?}");
    assert!(camera.axes()[2].dot(DVec3::new(1.0, 0.0, 1.0).normalize()) > 0.9, "it heads south-east");
    window.perform([Action::ToggleRide]);
    assert!(!window.session.rig.is_riding() && window.session.camera().pitch > 20.0);
}
