use super::*;
use crate::sim::tests::simulate;

impl Tab {
    /// Opens the link, and holds the city, the view and the look to this one's.
    fn follow_link(&mut self) -> (Self, String) {
        let link = self.link().expect("it fits");
        let mut other = Self::open(&link);
        other.assert_same_city(self);
        let (own, theirs) = (self.session().frame(), other.session().frame());
        assert!(
            own.camera.eye().distance(theirs.camera.eye()) < 0.05 && own.camera.lens == theirs.camera.lens,
            "{link}"
        );
        assert_eq!((own.look, own.hour), (theirs.look, theirs.hour), "{link}");
        assert_eq!(self.session().status().is_running(), other.session().status().is_running());
        (other, link)
    }
}

#[test]
fn a_query_gives_the_city_that_its_flags_would() {
    for (query, options) in [
        ("?size=500&seed-fraction=0.1&seed=7", "size=500 seed-fraction=0.1 seed=7"),
        ("pattern=gosper-gun&skip=30&seed=1", "gosper-gun skip=30 seed=1"),
        ("--Size=+40&amp;seed=2&&utm_source=x&fbclid=y&rule=B36%2FS23&skip=9", "size=40 seed=2 rule=highlife skip=9"),
        ("pattern=b2o$2o$bo!&skip=50&seed=1", "r-pentomino skip=50 seed=1"),
    ] {
        let mut tab = Tab::open(query);
        assert!(tab.session().status().snapshot.buildings().eq(simulate(options).snapshot().buildings()), "{query}");
        assert!(tab.session().status().is_running() && tab.host.notices().is_empty());
    }
    let mut tab = Tab::open("scene=classic&size=9&hide=trees&hide=traffic&paused&threads=8&lti=1");
    let (look, zoning) = (tab.session().frame().look, tab.session().settings().zoning());
    assert!(
        !look.trees && !look.traffic && zoning == crate::city::Zoning::Classic && !tab.session().status().is_running()
    );
    assert!(
        matches!(&tab.host.notices()[..], [threads, other] if threads.contains("threads") && other.contains("lti"))
    );
}

#[test]
fn stillness_pauses_it_unless_the_link_says_otherwise() {
    for (query, is_running) in [("size=9", false), ("size=9&paused=false", true)] {
        let mut opening = Opening::read(query, true).unwrap();
        while !opening.work().unwrap() {}
        assert_eq!(Tab::showing(opening).session().status().is_running(), is_running);
    }
}

#[test]
fn a_bad_query_names_the_cause_and_the_way_out() {
    for (query, words) in [
        ("size=huge", "size=huge: use N or WxH"),
        ("sede=4", "did you mean seed?"),
        ("scene=metroplis", "(did you mean metropolis?)"),
        ("pattern=https://example.org/a.rle", "a link can't fetch one"),
        ("scene=../Cargo.toml", "a link can't fetch one"),
        ("terrain=coast.png", "a link can't name a file"),
        ("generations=9", "use skip"),
        ("fps=9", "that is for the command line"),
        ("max-memory=2G", "use 1G or less"),
        ("size=32768", "more than max-memory 256M; raise that limit in the link (max-memory=1G at most)"),
        ("size=200&terrain=hills&sea-level=1", "lower sea-level or raise max-slope"),
        ("cells=", "damaged or cut off"),
        ("cells=H4sIAAAA", "damaged or cut off"),
        ("drawn=%00", "damaged or cut off"),
    ] {
        let error = Tab::try_to_open(query).err().unwrap_or_default();
        assert!(error.contains(words), "{query}: {error}");
    }
}

#[test]
fn a_long_skip_can_be_cut_short_and_restarts_from_there() {
    let mut opening = Opening::read("pattern=gosper-gun&skip=1000000000000&engine=tiles&paused", false).unwrap();
    while opening.progress().is_none_or(|progress| progress[0] == 0) {
        assert!(!opening.work().unwrap());
    }
    let reached = opening.progress().unwrap()[0];
    opening.cut_short();
    assert!(opening.work().unwrap());
    let mut tab = Tab::showing(opening);
    tab.perform([Action::Step(5), Action::Restart]);
    assert_eq!(tab.session().status().snapshot.generation(), reached);
}

#[test]
fn a_link_says_no_more_than_it_must() {
    let mut tab =
        Tab::open("seed=7&size=90&paused&view=10,20,30&quality=high&title=A+%26+B&colours=ff0000&camera=orbit");
    tab.perform([Action::Step(12), Action::Zoom(1.0), Action::Set("quality", "auto".into())]);
    let query = "size=90&seed=7&skip=12&title=A+%26+B&colours=%23ff0000&view=10,20,30,-0.5,-0.5&paused";
    assert_eq!(tab.link().unwrap(), format!("{ADDRESS}?{query}"));
}

#[test]
fn a_link_reopens_any_kind_of_city_and_can_be_passed_on() {
    let saved = Tab::open("paused&size=20&skip=9&palette=mono&hide=trees&camera=tour")
        .download(Action::AskToSave(crate::export::CellFormat::City));
    for (query, file) in [
        ("scene=valleys&size=100&sprawl=2&time=21:00", &b""[..]),
        ("pattern=acorn&rule=highlife&lens=60", b""),
        ("pattern=glider&size=300", b""),
        ("", b"#CXRLE Pos=-7,3 Gen=40\nx = 3, y = 3, rule = B36/S23:T30,20\nb2o$2o$bo!"),
        ("", &saved),
    ] {
        let mut tab = Tab::open(&format!("paused&{query}"));
        if !file.is_empty() {
            tab.drop_files(&[("file", file)]);
        }
        tab.perform([Action::Step(33), Action::NextPalette, Action::Nudge(0.1, 0.2), Action::Zoom(0.7)]);
        let (mut other, link) = tab.follow_link();
        other.perform([Action::Step(2)]);
        other.follow_link();
        assert_eq!(link.contains("cells="), !file.is_empty(), "{link}");
    }
}

#[test]
fn what_does_not_fit_is_offered_as_a_file() {
    let mut tab = Tab::open("paused&seed=1");
    let soup = tab.download(Action::AskToSave(crate::export::CellFormat::Rle));
    tab.drop_files(&[("soup.rle", &soup)]);
    assert!(tab.session().cells().len() > 40_000 && tab.link().is_none());
}

#[test]
fn a_long_run_is_not_run_again_if_its_cells_fit_and_can_still_be_gone_back_over() {
    let (mut other, link) = Tab::open("paused&pattern=pulsar&skip=30000").follow_link();
    assert!(link.contains("cells=") && !link.contains("skip="), "{link}");
    other.follow_link().0.assert_same_city(&other);
    other.perform([Action::GoTo(1)]);
    other.assert_same_city(&Tab::open(&format!(
        "paused&pattern=pulsar&skip=1&seed={}",
        other.host.session.status().snapshot.plan.seed
    )));
}

/// People keep links, so this must always open as it does.
#[test]
fn a_link_from_an_earlier_release_still_opens() {
    let link = include_str!("../../../tests/fixtures/version-1.link").trim();
    let mut tab = Tab::open(link);
    assert_eq!(tab.session().status().snapshot.generation(), 2);
    let sprawl: Vec<_> = tab
        .session()
        .status()
        .snapshot
        .buildings()
        .filter(|building| building.sprawl)
        .map(|building| (building.x, building.y))
        .collect();
    assert_eq!(sprawl, [(8, -8)]);
    assert_eq!(tab.session().cells(), [(8, -8), (0, 0), (1, 0), (0, 1), (1, 1), (-6, 4), (-6, 5), (-6, 6)]);
}

#[test]
fn a_drawing_on_a_soup_makes_a_short_link_even_if_the_whole_soup_was_moved() {
    let mut tab = Tab::open("paused&seed=3&view=0,90,60");
    tab.perform([Action::ToggleDraw]);
    tab.stroke((-8, 0), (8, 5));
    tab.perform([Action::Step(4), Action::SelectAll, Action::Turn, Action::Step(4)]);
    let (mut other, link) = tab.follow_link();
    assert!(link.len() < 250 && !other.session().has_unsaved_work(), "{link}");
}

#[test]
fn a_link_that_has_no_room_for_the_past_holds_the_cells_and_says_so() {
    let soup = Tab::open("paused&seed=1").download(Action::AskToSave(crate::export::CellFormat::Rle));
    let mut tab = Tab::open(EMPTY);
    tab.drop_files(&[("soup.rle", &soup)]);
    tab.perform([Action::SelectAll, Action::DeleteSelection, Action::GoTo(5000)]);
    let mut other = Tab::open(&tab.link().unwrap());
    other.assert_same_city(&tab);
    assert!(
        matches!(tab.host.requests.last(), Some(BrowserRequest::Copy { message, .. }) if message.contains("can't go back"))
    );
    other.perform([Action::GoTo(3)]);
    assert_eq!(other.host.notices(), ["This city begins at generation 5,000."]);
}

#[test]
fn a_link_keeps_what_its_city_needs_to_open_and_a_fitted_map_is_fitted_again() {
    let mut tab = Tab::open("paused&seed=1&size=30&max-memory=600M&engine=tiles&map");
    let mut other = Tab::open(&tab.link().unwrap());
    assert_eq!(other.session().settings().max_memory().0, 600 << 20);
    assert!(
        other.session().settings().engine == Some(crate::life::Engine::Tiles)
            && other.session().settings().view.is_none()
    );
}

#[test]
fn only_a_trackers_key_is_dropped_in_silence() {
    let mut tab = Tab::open("size=9&reflections=false&grid-lines&ref=news&ref_src=x&refund=1");
    let look = tab.session().frame().look;
    assert!(!look.reflections && look.grid_lines);
    assert!(
        matches!(&tab.host.notices()[..], [first, _, last] if first.contains("hide=reflections") && last.contains("refund"))
    );
}

#[test]
fn a_link_keeps_newcomers_labels_and_the_ship_that_is_followed() {
    let mut tab = Tab::open("size=80&density=0&seed=3&newcomers=40&skip=50&follow=0,0&show=labels&paused");
    tab.perform([Action::Step(70)]);
    let (mut other, link) = tab.follow_link();
    [&mut tab, &mut other].into_iter().for_each(|tab| tab.perform([Action::Step(45)]));
    other.assert_same_city(&tab);
    assert!(other.session().frame().camera.target.distance(tab.session().frame().camera.target) < 0.05);
    assert!(link.contains("newcomers=40") && link.contains("labels"), "{link}");
}
