//! Holds the window, its links, its shots and its rescue copies to a list of edits and the plain stepper.

use proptest::prelude::*;

use super::*;
use crate::{
    export::CellFormat,
    journal::Brush,
    life::{
        Lot, Rule,
        tests::{Plain, seeded},
    },
    sim::KeyframeEdit,
    store::Content,
};

type Place = (i64, i64);

#[derive(Clone, Copy, Debug)]
enum Way {
    SavedCity,
    Link,
    Shot,
    Rescue,
}

#[derive(Clone, Debug)]
enum Move {
    /// Along a row. It goes on for so many lots in each of so many generations.
    Stroke {
        brush: Brush,
        from: Place,
        lots: i64,
        generations: u64,
    },
    /// Of the cells in a square of four lots.
    Flip(Place),
    Delete(Place),
    Rule(&'static str),
    Step(i64),
    Seek(u64),
    Restart,
    Undo,
    Redo,
    AddKeyframe,
    RemoveKeyframe,
    VisitKeyframe(prop::sample::Index),
    Reopen(Way),
}

fn any_move() -> impl Strategy<Value = Move> {
    let (brushes, place) = (vec![Brush::Build, Brush::Build, Brush::Clear, Brush::Sprawl], || (-8..1i64, -7..4i64));
    let stroke = (prop::sample::select(brushes), place(), 1..4i64, 1..4u64);
    prop_oneof![
        5 => stroke.prop_map(|(brush, from, lots, generations)| Move::Stroke { brush, from, lots, generations }),
        1 => place().prop_map(Move::Flip),
        1 => place().prop_map(Move::Delete),
        2 => prop::sample::select(vec!["life", "highlife", "maze", "frozen"]).prop_map(Move::Rule),
        4 => (-6..9i64).prop_map(Move::Step),
        2 => (0..30u64).prop_map(Move::Seek),
        2 => (130..400u64).prop_map(Move::Seek),
        1 => Just(Move::Restart),
        5 => Just(Move::Undo),
        3 => Just(Move::Redo),
        2 => Just(Move::AddKeyframe),
        1 => Just(Move::RemoveKeyframe),
        1 => any::<prop::sample::Index>().prop_map(Move::VisitKeyframe),
        2 => prop::sample::select(vec![Way::SavedCity, Way::Link, Way::Shot, Way::Rescue, Way::Rescue]).prop_map(Move::Reopen),
    ]
}

#[derive(Clone, Copy)]
enum Change {
    Dab(Place, Brush),
    Rule(Rule),
}

/// What undo puts back.
#[derive(Clone, Default)]
struct Work {
    edits: Vec<(u64, Change)>,
    /// The generation of each keyframe.
    keyframes: Vec<u64>,
}

struct Model {
    origin: Plain,
    present: Plain,
    /// The generation that it opened on.
    start: u64,
    work: Work,
    /// The other work, and the generations that undoing and redoing go to.
    done: Vec<(Work, Option<[u64; 2]>)>,
    undone: Vec<(Work, Option<[u64; 2]>)>,
}

/// Returns whether that changed anything.
fn apply(city: &mut Plain, change: Change) -> bool {
    let (place, brush) = match change {
        Change::Dab(place, brush) => (place, brush),
        Change::Rule(rule) => return std::mem::replace(&mut city.rule, rule) != rule,
    };
    let (old, alive) = (city.at(place.0, place.1), brush != Brush::Clear);
    let changed = if alive == old.alive { old.changed } else { Some(city.generation) };
    let new = Lot { alive, changed, sprawl: alive && old.sprawl || brush == Brush::Sprawl, ruin: 0 };
    city.lots.insert(place, new);
    new != old
}

impl Model {
    fn at(&self, generation: u64) -> Plain {
        let mut city = self.origin.clone();
        for &(then, change) in self.work.edits.iter().filter(|edit| edit.0 <= generation) {
            (city.generation..then).for_each(|_| city.step());
            apply(&mut city, change);
        }
        (city.generation..generation).for_each(|_| city.step());
        city
    }

    fn seek(&mut self, generation: u64) {
        self.present = self.at(generation.max(self.origin.generation));
    }

    /// `is_open` says whether its stroke has changed anything yet.
    fn draw(&mut self, dabs: impl IntoIterator<Item = (Place, Brush)>, is_open: &mut bool) {
        self.edit(dabs.into_iter().map(|(place, brush)| Change::Dab(place, brush)), is_open);
    }

    fn edit(&mut self, changes: impl IntoIterator<Item = Change>, is_open: &mut bool) {
        let now = self.present.generation;
        for change in changes.into_iter().filter(|change| apply(&mut self.present, *change)) {
            if !std::mem::replace(is_open, true) {
                self.done.push((self.work.clone(), Some([now; 2])));
            }
            self.done.last_mut().unwrap().1.as_mut().unwrap()[1] = now;
            self.work.edits.retain(|edit| edit.0 <= now);
            self.work.edits.push((now, change));
            self.undone.clear();
        }
    }

    fn rearrange(&mut self, (left, top): Place, flips: bool) {
        let square = (top..top + 4).flat_map(|y| (left..left + 4).map(move |x| (x, y)));
        let mut dabs = Vec::new();
        for (x, y) in square {
            let (old, new) =
                (self.present.at(x, y), if flips { self.present.at(2 * left + 3 - x, y) } else { Lot::default() });
            dabs.extend((!new.alive || old.sprawl && !new.sprawl).then_some(((x, y), Brush::Clear)));
            dabs.extend(new.alive.then_some(((x, y), if new.sprawl { Brush::Sprawl } else { Brush::Build })));
        }
        self.draw(dabs, &mut false);
    }

    fn change_keyframes(&mut self, change: impl FnOnce(&mut Vec<u64>)) {
        self.done.push((self.work.clone(), None));
        self.undone.clear();
        change(&mut self.work.keyframes);
    }

    fn swap(&mut self, is_redo: bool) {
        let (from, to) = if is_redo { (&mut self.undone, &mut self.done) } else { (&mut self.done, &mut self.undone) };
        if let Some((work, generations)) = from.pop() {
            to.push((std::mem::replace(&mut self.work, work), generations));
            generations.into_iter().for_each(|generations| self.seek(generations[usize::from(is_redo)]));
        }
    }
}

impl Tab {
    fn assert_shows(&mut self, city: &Plain) {
        self.settle();
        assert_eq!(self.session().settings().rule(), city.rule);
        let cells = &self.session().status().snapshot.cells;
        assert_eq!(cells.generation, city.generation);
        assert_eq!(remembered(cells), city.remembered(), "in generation {}", city.generation);
    }

    fn keyframe_generations(&mut self) -> Vec<u64> {
        let shot = &self.session().status().shot;
        shot.keyframes.0.iter().map(|keyframe| shot.start + keyframe.generations.unwrap()).collect()
    }

    /// Another tab, with the city that this one keeps in that way; none if there is nothing to rescue, or if a
    /// saved city is too large for a link.
    fn reopened(&mut self, way: Way) -> Option<Self> {
        let mut other = Self::open("paused&size=9");
        match way {
            Way::SavedCity => other.drop_files(&[("a.city", &self.download(Action::AskToSave(CellFormat::City)))]),
            Way::Link => {
                let link = self.link();
                let is_from_a_file = matches!(self.session().status().setup.content(), Some(Content::City(_)));
                // A link that held only the cells would lack the story.
                let is_whole = |request: &BrowserRequest| matches!(request, BrowserRequest::Copy { message, .. } if !message.contains("can't"));
                let has_story = link.is_some()
                    && self
                        .host
                        .requests
                        .iter()
                        .rfind(|request| matches!(request, BrowserRequest::Copy { .. }))
                        .is_some_and(is_whole);
                assert!(has_story || is_from_a_file);
                other = Self::open(&link.filter(|_| has_story)?);
            }
            Way::Shot => {
                let files = self.downloads(Action::SaveShot);
                other.drop_files(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>());
                other.perform([Action::StopShot]);
            }
            Way::Rescue => other.perform([Action::OpenRescued(self.rescue_copy()?)]),
        }
        other.perform([Action::Set("camera", "fixed".into())]);
        Some(other)
    }
}

fn make(next: Move, tab: &mut Tab, model: &mut Model) {
    let (now, session) = (model.present.generation, tab.session());
    match next {
        Move::Stroke { brush, from: (x, y), lots, generations } => {
            let mut is_open = false;
            [Action::PickBrush(Some(brush)), session.point_at(x, y), PRESS]
                .into_iter()
                .for_each(|it| session.perform(it));
            for (generation, x) in (now..now + generations).zip((x..).step_by(lots as usize)) {
                if generation > now {
                    session.perform(Action::Step(1));
                    model.seek(generation);
                }
                session.perform(session.point_at(x + lots, y));
                model.draw((x..=x + lots).map(|x| ((x, y), brush)), &mut is_open);
            }
            session.perform(Action::Release);
        }
        Move::Flip((x, y)) | Move::Delete((x, y)) => {
            let (flips, [from, to]) =
                (matches!(next, Move::Flip(_)), [0, 3].map(|by| session.point_at(x + by, y + by)));
            let change = if flips { Action::Flip } else { Action::DeleteSelection };
            let actions = [Action::PickBrush(None), Action::ToggleSelect, from, PRESS, to, Action::Release, change];
            actions.into_iter().for_each(|action| session.perform(action));
            model.rearrange((x, y), flips);
        }
        // The maze would outgrow the plain stepper.
        Move::Rule("maze") if model.origin.grid.bounds().is_none() => {}
        Move::Rule(name) => {
            let rule = crate::sim::tests::settings(&format!("rule={name}")).rule();
            session.perform(Action::SetRule(rule));
            model.edit([Change::Rule(rule)], &mut false);
        }
        Move::Step(steps) => {
            session.perform(Action::Step(steps));
            model.seek(now.saturating_add_signed(steps));
        }
        Move::Seek(generation) => {
            // The plain stepper can't follow gliders far across the plane.
            let generation = if model.origin.grid.bounds().is_some() { generation } else { generation % 150 };
            session.perform(Action::GoTo(generation));
            model.seek(generation);
        }
        Move::Restart => {
            session.perform(Action::Restart);
            model.seek(model.work.edits.first().map_or(model.start, |edit| edit.0.min(model.start)));
        }
        Move::Undo | Move::Redo => {
            let is_redo = matches!(next, Move::Redo);
            session.perform(if is_redo { Action::Redo } else { Action::Undo });
            model.swap(is_redo);
        }
        Move::AddKeyframe => {
            tab.settle();
            tab.session().perform(Action::AddKeyframe);
            model.change_keyframes(|keyframes| keyframes.push(now.max(keyframes.last().copied().unwrap_or(0))));
        }
        Move::RemoveKeyframe | Move::VisitKeyframe(_) if model.work.keyframes.is_empty() => {}
        Move::RemoveKeyframe => {
            session.perform(Action::EditKeyframe(KeyframeEdit::Remove(0)));
            model.change_keyframes(|keyframes| drop(keyframes.drain(..1)));
        }
        Move::VisitKeyframe(index) => {
            let index = index.index(model.work.keyframes.len());
            tab.settle();
            tab.session().perform(Action::VisitKeyframe(index));
            model.seek(model.work.keyframes[index]);
        }
        Move::Reopen(way) => {
            tab.settle();
            let start = tab.session().status().shot.start;
            let Some(other) = tab.reopened(way) else { return };
            (*tab, model.undone) = (other, Vec::new());
            // Only a rescue copy can undo, and only strokes.
            model.done.retain(|(_, generations)| matches!(way, Way::Rescue) && generations.is_some());
            model.done.iter_mut().for_each(|(work, _)| work.keyframes.clone_from(&model.work.keyframes));
            match way {
                Way::SavedCity => {
                    (model.origin, model.start, model.work) = (model.present.clone(), now, Work::default())
                }
                Way::Link => (model.start, model.work.keyframes) = (now, Vec::new()),
                Way::Rescue => model.start = start,
                Way::Shot => {
                    model.start = start;
                    model.seek(start);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn whatever_is_done_the_city_is_its_origin_replayed_with_the_journal(
        seed in 0..1000u64,
        city in prop::sample::select(vec![
            "size=22x18",
            "size=22x18&border=wrap&sprawl=1&skip=7",
            "size=20&border=alive&rule=highlife",
            "size=10&border=infinite&skip=3",
            "size=10&border=infinite&engine=hash",
            "pattern=r-pentomino&size=22&skip=5",
        ]),
        checkpoint_bytes in prop::sample::select(vec![1, 1, 30_000, 1 << 30]),
        moves in prop::collection::vec((any_move(), prop::bool::weighted(0.6)), 1..36),
    ) {
        let mut tab = Tab::open(&format!("paused&seed={seed}&view=0,90,70,0,0&{city}"));
        let start = tab.session().status().snapshot.generation();
        tab.perform([Action::GoTo(0)]);
        let origin = Plain::of(&tab.host.session.status().snapshot.cells, tab.host.session.settings().rule());
        let (done, undone) = (Vec::new(), Vec::new());
        let mut model = Model { present: origin.clone(), origin, start, work: Work::default(), done, undone };
        for (next, is_waited_for) in [(Move::Restart, true)].into_iter().chain(moves) {
            let is_another_city = matches!(next, Move::Restart | Move::Reopen(_));
            make(next, &mut tab, &mut model);
            if is_another_city {
                tab.host.worker.set_checkpoint_budget(checkpoint_bytes);
            }
            // Otherwise the next is given while this one is still on its way.
            if is_waited_for {
                tab.assert_shows(&model.present);
                prop_assert_eq!(tab.keyframe_generations(), &model.work.keyframes[..]);
            }
        }

        tab.assert_shows(&model.present);
        let last_edit = model.work.edits.last().map_or(0, |edit| edit.0).max(model.origin.generation);
        let story = [last_edit + 9, model.origin.generation, last_edit].map(|generation| model.at(generation));
        for way in [Way::Rescue, Way::Link, Way::Shot] {
            let Some(mut other) = tab.reopened(way) else { continue };
            if !matches!(way, Way::Shot) {
                other.assert_shows(&model.present);
            }
            if !matches!(way, Way::Link) {
                prop_assert_eq!(other.keyframe_generations(), &model.work.keyframes[..]);
            }
            for city in &story {
                other.perform([Action::GoTo(city.generation)]);
                other.assert_shows(city);
            }
        }
    }
}
