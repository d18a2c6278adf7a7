//! The map, the selection, and replaying a drawing.

use super::*;
use crate::{app::outcomes::copy_rle, life::Rect, settings::Effect};

const GLIDER: [(i64, i64); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Harness {
    fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.perform([
            self.session.point_at(from.0, from.1),
            PRESS,
            self.session.point_at(to.0, to.1),
            Action::Release,
        ]);
    }

    fn with_a_selected_glider(options: &str) -> Self {
        let mut window = Self::new(&format!("density=0 view=0,90,60,0,0 {options}"));
        window.draw_a_glider();
        window.perform([Action::Release, Action::ToggleSelect]);
        window.drag((-1, -1), (2, 1));
        window
    }
}

#[test]
fn a_selection_is_moved_turned_flipped_and_deleted_and_each_is_one_undo() {
    for options in ["size=40", "border=infinite map=true"] {
        let mut window = Harness::with_a_selected_glider(options);
        let state = |window: &Harness| (window.session.cells(), window.session.pointer.selection().unwrap());
        let mut states = vec![state(&window)];
        window.drag((0, 0), (1, 5));
        states.push(state(&window));
        for action in [Action::Turn, Action::Flip, Action::DeleteSelection] {
            window.perform([action]);
            states.push(state(&window));
        }
        let (wide, tall) = (Rect::new(0, 4, 4, 3), Rect::new(0, 4, 3, 4));
        let expected = [
            (GLIDER.to_vec(), Rect::new(-1, -1, 4, 3)),
            (GLIDER.map(|(x, y)| (x + 1, y + 5)).to_vec(), wide),
            (vec![(0, 4), (0, 5), (2, 5), (0, 6), (1, 6)], tall),
            (vec![(2, 4), (0, 5), (2, 5), (1, 6), (2, 6)], tall),
            (vec![], tall),
        ];
        assert_eq!(states, expected);
        for (action, index) in
            [3, 2, 1, 0].map(|index| (Action::Undo, index)).into_iter().chain((1..5).map(|index| (Action::Redo, index)))
        {
            window.perform([action]);
            assert_eq!(state(&window), expected[index]);
        }
    }
}

#[test]
fn four_turns_bring_a_selection_back_and_a_move_stops_at_the_edge() {
    let mut window = Harness::with_a_selected_glider("size=20");
    window.perform(vec![Action::Turn; 4]);
    assert_eq!(window.session.cells(), GLIDER);
    window.drag((0, 0), (25, 0));
    assert_eq!(window.session.cells(), GLIDER.map(|(x, y)| (x + 7, y)));

    let mut window = Harness::new("size=9x3 density=1");
    window.perform([Action::SelectAll, Action::Turn]);
    assert!(window.session.last_error().contains("18 of the cells would fall") && window.session.cells().len() == 27);
    assert_eq!(window.session.pointer.selection(), Some(Rect::centred(9, 3)));
}

#[test]
fn sprawl_moves_with_its_cells() {
    let mut window = Harness::with_a_selected_glider("size=40");
    window.perform([
        Action::PickBrush(Some(Brush::Sprawl)),
        window.session.point_at(0, 1),
        PRESS,
        Action::Release,
        Action::SelectAll,
    ]);
    window.drag((0, 0), (1, 0));
    let sprawl = window.session.status().snapshot.buildings().filter(|building| building.sprawl);
    assert_eq!(sprawl.map(|building| (building.x, building.y)).collect::<Vec<_>>(), [(1, 1)]);
    assert_eq!(window.session.cells(), GLIDER.map(|(x, y)| (x + 1, y)));
}

#[test]
fn cutting_copies_only_the_selection_as_it_was() {
    let mut window = Harness::with_a_selected_glider("size=40");
    window.perform([
        Action::Hold("block"),
        window.session.point_at(9, 9),
        PRESS,
        Action::Release,
        Action::ToggleSelect,
    ]);
    window.drag((-3, -3), (3, 3));
    [Action::Step(4), Action::Cut].into_iter().for_each(|action| window.session.perform(action));
    window.settle();
    let Job::CopyRle(still) = window.job() else { panic!("nothing was copied") };
    let [Event::ToCopy { text, .. }] = &copy_rle(&still).unwrap()[..] else { panic!("nothing was copied") };
    assert_eq!(text, "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_eq!(window.session.cells(), [(8, 8), (9, 8), (8, 9), (9, 9)]);
}

#[test]
fn restart_replays_what_was_drawn_even_after_a_leap() {
    for far in [300, 1_000_000_000] {
        let mut window = Harness::new("density=0 border=infinite view=0,90,60,0,0");
        window.draw_a_glider();
        window.perform([
            Action::Step(50),
            Action::Hold("pulsar"),
            window.session.point_at(-12, 3),
            PRESS,
            Action::GoTo(far),
        ]);
        let ending = remembered(&window.session.status().snapshot.cells);
        window.perform([Action::Restart]);
        assert!(!window.session.is_asking() && window.session.has_unsaved_work() && window.session.cells() == GLIDER);
        window.perform([Action::Step(50)]);
        assert_eq!(window.session.cells().len(), 5 + 48);
        window.perform([Action::Restart, Action::GoTo(far)]);
        assert!(remembered(&window.session.status().snapshot.cells) == ending);
    }
}

#[test]
fn the_map_is_north_up_and_pans_and_the_city_comes_back_at_its_angle() {
    let mut window = Harness::new("size=80 terrain=hills view=40,25,50,3,4");
    window.perform([Action::ToggleMap]);
    window.drag((3, 4), (9, 2));
    let (frame, camera) = (window.session.frame(), window.session.camera());
    assert!(frame.look.is_map && (camera.yaw, camera.pitch) == (0.0, 90.0));
    assert!(camera.target.distance(DVec3::new(-2.5, 0.0, 6.5)) < 1e-6, "{camera:?}");
    window.perform([Action::Show(Effect::Forecast, true), Action::ToggleMap]);
    assert!(!window.session.frame().look.is_map && window.session.camera().yaw == 40.0);
}

#[test]
fn a_view_of_the_map_leaves_no_gap_for_the_panel() {
    let mut window = Harness::new("size=41 map=true");
    window.perform([Action::Toggle(Panel::Workbench), Action::Fit]);
    let on_screen = window.session.camera().target;
    window.perform([Action::Zoom(1.0), Action::Screenshot, Action::AddKeyframe, Action::VisitKeyframe(0)]);
    let Job::Screenshot(still) = window.job() else { panic!("no screenshot was taken") };
    let view = still.settings.view.unwrap();
    assert!(on_screen.x > 5.0 && view.lot == Some((0.0, 0.0)), "{view:?}");
    assert_eq!(window.session.client.shot().keyframes.0[0].view, Some(view));
    let mut reopened = Harness::new(&format!("size=41 map=true lens=28 view=0,90,{},0,0", view.distance));
    reopened.perform([Action::Toggle(Panel::Workbench)]);
    assert!([window, reopened].iter().all(|window| window.session.camera().target.distance(on_screen) < 0.01));
}

#[test]
fn the_classroom_opens_paused_with_a_brush_that_turns_cells_on_and_off() {
    let mut window = Harness::new("size=40");
    window.perform([Action::ToggleRun, Action::OpenScene("classroom".into())]);
    assert!(!window.session.status().is_running() && window.session.frame().look.forecast.is_some());
    [(1, 1), (2, 1), (1, 1)].into_iter().for_each(|lot| window.drag(lot, lot));
    assert_eq!(window.session.cells(), [(2, 1)]);
}
