//! All of the page that needs no browser: links, handed files and fingers, with a clock that is wound by hand.

mod filming;
mod links;
mod story;

use std::cell::Cell;

use glam::DVec2;

use super::{host::WebHost, opening::Opening, request::BrowserRequest, rescue::Renewal, surface::PageSurface};
use crate::{
    app::{Action, Session, Touches, tests::PRESS},
    life::tests::remembered,
    store::{HandedFile, RescueCopy},
};

const ADDRESS: &str = "https://example.org/life/";
const EMPTY: &str = "paused&density=0&seed=1&view=0,90,40";

struct Tab {
    host: WebHost,
    seconds: Cell<f64>,
}

impl Tab {
    fn try_to_open(link: &str) -> Result<Self, String> {
        let mut opening = Opening::read(link.trim_start_matches(ADDRESS), false)?;
        while !opening.work()? {}
        Ok(Self::showing(opening))
    }

    fn showing(opening: Opening) -> Self {
        let viewport = PageSurface::of(780, 1600, 2.0, false, true).within(8192);
        Self { host: WebHost::new(opening.into_city().unwrap(), viewport, ADDRESS.into()), seconds: 0.0.into() }
    }

    fn open(link: &str) -> Self {
        Self::try_to_open(link).unwrap()
    }

    fn session(&mut self) -> &mut Session {
        &mut self.host.session
    }

    fn take_turn(&mut self) -> Option<f64> {
        self.host.work(|| self.seconds.replace(self.seconds.get() + 0.001))
    }

    fn settle(&mut self) {
        while self.take_turn() == Some(0.0) {}
        let viewport = self.session().viewport();
        self.session().advance(0.0, 10.0, viewport);
    }

    fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.session().perform(action);
            self.settle();
        }
    }

    fn stroke(&mut self, from: (i64, i64), to: (i64, i64)) {
        let [from, to] = [from, to].map(|(x, y)| self.session().point_at(x, y));
        self.perform([from, PRESS, to, Action::Release]);
    }

    fn drop_files(&mut self, files: &[(&str, &[u8])]) {
        self.host
            .open(files.iter().map(|&(name, bytes)| HandedFile { name: name.into(), bytes: bytes.into() }).collect());
        self.settle();
    }

    /// Each with its name.
    fn downloads(&mut self, action: Action) -> Vec<(String, Vec<u8>)> {
        self.perform([action]);
        let files = self.host.requests.extract_if(.., |request| matches!(request, BrowserRequest::Download { .. }));
        files
            .filter_map(
                |file| if let BrowserRequest::Download { name, bytes } = file { Some((name, bytes)) } else { None },
            )
            .collect()
    }

    fn download(&mut self, action: Action) -> Vec<u8> {
        self.downloads(action).pop().expect("something was downloaded").1
    }

    fn link(&mut self) -> Option<String> {
        self.perform([Action::CopyLink]);
        match self.host.requests.iter().rfind(|request| !matches!(request, BrowserRequest::RenewRescue(_))) {
            Some(BrowserRequest::Copy { text, .. }) => Some(text.clone()),
            Some(BrowserRequest::OfferFile) => None,
            other => panic!("no link, but {other:?}"),
        }
    }

    /// What the browser's storage holds.
    fn stored(&self) -> Option<RescueCopy> {
        match self.host.requests.iter().rfind(|request| matches!(request, BrowserRequest::RenewRescue(_)))? {
            BrowserRequest::RenewRescue(Renewal::Keep { bytes, .. }) => {
                Some(RescueCopy { name: "old".into(), bytes: Some(bytes[..].into()) })
            }
            _ => None,
        }
    }

    /// The same, once the tab has been hidden.
    fn rescue_copy(&mut self) -> Option<RescueCopy> {
        self.host.renew_rescue(|| self.seconds.get());
        self.stored()
    }

    fn assert_same_city(&self, other: &Self) {
        let [own, other] = [self, other].map(|tab| &tab.host.session.status().snapshot);
        assert_eq!((own.generation(), own.cells.population()), (other.generation(), other.cells.population()));
        assert!(own.buildings().eq(other.buildings()) && remembered(&own.cells) == remembered(&other.cells));
    }

    /// In points from the top left.
    fn place_of(&mut self, x: i64, y: i64) -> DVec2 {
        let Action::MovePointer(Some(point)) = self.session().point_at(x, y) else { panic!("it is out of sight") };
        DVec2::new(195.0, 400.0) * (DVec2::ONE + point * DVec2::new(1.0, -1.0))
    }
}

fn heightmap() -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 2, 1).write_header().unwrap().write_image_data(&[0, 200]).unwrap();
    bytes
}

#[test]
fn a_download_saves_the_drawing_and_opens_again() {
    let mut tab = Tab::open(EMPTY);
    tab.perform([Action::ToggleDraw]);
    tab.stroke((-4, 0), (4, 0));
    tab.perform([Action::Step(3), Action::Quit]);
    assert!(tab.session().has_unsaved_work() && !tab.session().is_asking(), "a page can't quit");
    assert!(tab.stored().is_some());

    let city = tab.download(Action::AskToSave(crate::export::CellFormat::City));
    assert!(!tab.session().has_unsaved_work() && tab.stored().is_none());
    let mut other = Tab::open("paused&size=9");
    other.drop_files(&[("renamed.txt", &city)]);
    other.assert_same_city(&tab);
}

#[test]
fn the_rescue_copy_follows_a_drawing_of_any_size_and_is_unsaved_once_opened() {
    let mut tab = Tab::open("paused&seed=2&view=0,90,40");
    let soup = String::from_utf8(tab.download(Action::AskToSave(crate::export::CellFormat::Rle))).unwrap();
    let mut tab = Tab::open(&format!("{EMPTY}&size=400"));
    let middle = tab.session().point_at(0, 0);
    tab.perform([Action::Paste(soup), middle, PRESS, Action::Step(2), Action::SelectAll, Action::Flip]);
    let wait = tab.take_turn().expect("it rests before it keeps the flip");
    tab.seconds.set(tab.seconds.get() + wait);
    tab.settle();
    assert!(tab.take_turn().is_none() && tab.link().is_none());

    let mut next = Tab::open("size=9");
    next.perform([Action::OpenRescued(tab.stored().unwrap())]);
    next.assert_same_city(&tab);
    let moved = matches!(&next.host.requests[..], [BrowserRequest::RenewRescue(Renewal::Keep { replaces: Some(old), .. })] if old == "old");
    assert!(moved && next.session().has_unsaved_work());
}

/// The fixture is never written again: every release must open it.
#[test]
fn a_rescue_copy_of_format_3_has_its_keyframes_and_the_stroke_that_was_set_aside() {
    let mut tab = Tab::open("size=9");
    tab.drop_files(&[("old.city", include_bytes!("../../tests/fixtures/version-3.city"))]);
    assert_eq!(tab.session().status().shot.keyframes.0.len(), 2);
    tab.perform([Action::Undo, Action::Undo, Action::Undo, Action::GoTo(8)]);
    assert_eq!(tab.session().cells(), [(-6, -6), (-5, -6), (-4, -6)]);
}

#[test]
fn each_city_that_a_shot_or_a_command_names_has_a_name_of_its_own() {
    let mut tab = Tab::open(EMPTY);
    let mut names = std::collections::BTreeSet::new();
    for pattern in ["3o!", "2o$2o!"] {
        tab.drop_files(&[("a.rle", format!("x = 3, y = 2\n{pattern}").as_bytes())]);
        let [(city, _), (_, scene)] = &tab.downloads(Action::SaveShot)[..] else { panic!("they go together") };
        assert!(String::from_utf8_lossy(scene).contains(city));
        names.extend([city.clone(), tab.downloads(Action::CopyCommand).remove(0).0]);
    }
    assert_eq!(names.len(), 4);
}

#[test]
fn a_scene_finds_its_files_only_among_those_that_came_with_it() {
    let scene: (&str, &[u8]) =
        ("Bay.TOML", b"pattern = '..\\shapes\\a b.rle'\nterrain = './coast.png'\nsize = 60\nmax-memory = '8G'");
    let (pattern, coast) = (("a b.rle", b"x = 40, y = 1\n40o!".as_slice()), heightmap());
    let mut tab = Tab::open(EMPTY);
    tab.drop_files(&[scene, pattern]);
    assert_eq!(tab.session().last_error(), "Bay.TOML: it names coast.png; open or drop that file together with it");
    tab.drop_files(&[pattern, pattern]);
    assert!(tab.session().last_error().starts_with("2 files came at once"));

    tab.drop_files(&[pattern, ("coast.png", &coast), scene]);
    assert!((1..40).contains(&tab.session().cells().len()), "the sea takes its western end");
    assert_eq!((tab.session().settings().size(), tab.session().settings().max_memory().0), ((60, 60), 256 << 20));
}

#[test]
fn a_picture_with_no_recipe_is_cells_or_a_heightmap_as_the_user_says() {
    let file = crate::store::HandedFile { name: "coast.png".into(), bytes: heightmap().into() };
    let answered = |query, answer: Action| {
        let mut tab = Tab::open(query);
        tab.drop_files(&[("coast.png", &heightmap())]);
        assert!(tab.session().is_asking() && tab.session().status().revision.city == 0);
        tab.perform([answer]);
        assert!(!tab.session().is_asking());
        (tab.session().cells(), i64::from(tab.session().settings().size().0))
    };
    for query in ["paused&size=60&border=infinite", "paused&pattern=glider"] {
        let (cells, width) = answered(query, Action::OpenHeightmap(file.clone()));
        assert!(cells.len() > 500 && cells.iter().all(|(x, _)| *x > -width / 4), "{query}");
        assert_eq!(answered(query, Action::OpenPicture(file.clone())).0, [(0, 0)]);
    }
    let mut tab = Tab::open(EMPTY);
    tab.drop_files(&[("old.png", include_bytes!("../../tests/fixtures/version-1.png"))]);
    assert!(!tab.session().is_asking() && !tab.session().cells().is_empty());
}

#[test]
fn a_turn_ends_on_time_however_much_is_left_to_do() {
    let mut tab = Tab::open("size=600&speed=max&seed=1");
    for work in [Action::Fit, Action::NewCity(crate::sim::tests::settings("size=2000 skip=1000000").into())] {
        tab.session().perform(work);
        let before = tab.seconds.get();
        assert!(tab.take_turn() == Some(0.0) && tab.seconds.get() < before + 0.01);
    }
}

#[test]
fn one_finger_orbits_and_two_keep_hold_of_the_ground() {
    let (mut tab, mut touches) = (Tab::open("paused&size=60&view=0,90,40"), Touches::default());
    let (west, east) = (tab.place_of(-3, 2), tab.place_of(3, 2));
    touches.touch(7, west, tab.session());
    touches.touch(8, east, tab.session());
    let moved = [west + DVec2::new(-50.0, 120.0), east + DVec2::new(20.0, 120.0)];
    touches.slide(7, moved[0], tab.session());
    touches.slide(8, moved[1], tab.session());
    touches.lift(7, false, tab.session());
    touches.slide(8, DVec2::ZERO, tab.session());
    touches.lift(8, false, tab.session());
    tab.settle();
    assert!(tab.place_of(-3, 2).distance(moved[0]) < 0.5 && tab.place_of(3, 2).distance(moved[1]) < 0.5);

    touches.touch(9, DVec2::new(100.0, 400.0), tab.session());
    touches.slide(9, DVec2::new(300.0, 400.0), tab.session());
    touches.lift(9, false, tab.session());
    tab.settle();
    assert!((tab.session().frame().camera.yaw - 170.0 / 4.0).abs() < 1e-6);
}

#[test]
fn a_pinch_draws_nothing_and_a_pattern_goes_where_the_finger_lifts() {
    let (mut tab, mut touches) = (Tab::open(EMPTY), Touches::default());
    let [a, b, c] = [(-5, 0), (-2, 0), (4, 6)].map(|(x, y)| tab.place_of(x, y));
    for tool in [Action::Hold("glider"), Action::ToggleDraw] {
        tab.perform([tool]);
        touches.touch(1, a, tab.session());
        touches.slide(1, a + 3.0, tab.session());
        touches.touch(2, c, tab.session());
        [1, 2].into_iter().for_each(|finger| touches.lift(finger, false, tab.session()));
        touches.touch(1, a, tab.session());
        touches.lift(1, true, tab.session());
    }
    tab.settle();
    assert!(tab.session().cells().is_empty());

    touches.touch(1, a, tab.session());
    touches.slide(1, b, tab.session());
    touches.lift(1, false, tab.session());
    touches.touch(1, c, tab.session());
    touches.lift(1, false, tab.session());
    tab.settle();
    assert_eq!(tab.session().cells(), [(-5, 0), (-4, 0), (-3, 0), (-2, 0), (4, 6)]);

    tab.perform([Action::Undo, Action::Undo, Action::Paste("2o$2o!".into())]);
    touches.touch(1, a, tab.session());
    touches.slide(1, c, tab.session());
    touches.lift(1, false, tab.session());
    tab.settle();
    assert_eq!(tab.session().cells(), [(3, 5), (4, 5), (3, 6), (4, 6)]);
}

#[test]
fn a_canvas_past_the_largest_texture_keeps_its_shape_and_its_points() {
    let viewport = PageSurface::of(6000, 3000, 3.0, false, false).within(4000);
    assert_eq!((viewport.size, viewport.pixels_per_point), ((4000, 2000), 2.0));
}

#[test]
fn a_dropped_map_gives_its_shape_to_the_grid_and_one_that_holds_only_heights_needs_no_question() {
    use crate::raster::tests::input;
    let mut tab = Tab::open("paused&size=60&density=1");
    let oblong = crate::store::HandedFile { name: "oblong.png".into(), bytes: input("oblong.png").into() };
    tab.perform([Action::OpenHeightmap(oblong)]);
    assert_eq!(tab.session().settings().size(), (60, 30));
    tab.drop_files(&[("N00E010.hgt.gz", &input("N00E010.hgt.gz"))]);
    assert!(
        !tab.session().is_asking() && tab.session().settings().size() == (60, 60) && tab.session().cells().len() > 900
    );
    for name in ["logo.jpg", "tile.webp", "land-f32.tif"] {
        tab.drop_files(&[(name, &input(name))]);
        assert!(tab.session().is_asking(), "{name}");
        tab.perform([Action::Cancel]);
    }
}
