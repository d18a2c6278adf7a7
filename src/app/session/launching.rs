//! Aiming and launching.

use super::state::Session;
use crate::{
    app::{
        launcher::{AimRequest, TrajectoryEnd},
        subject::Subject,
        tool::Tool,
    },
    journal::{Brush, Edit},
    life::Rect,
    sim::Command,
};

impl Session {
    /// Brings the launch that the pointer would make up to date.
    pub(super) fn aim(&mut self) {
        // The pointer rests where it launched from, and a second aim there would pass for the first.
        let is_aiming = *self.pointer.tool() == Tool::Launch
            && (self.is_dragging() || !self.launcher.rests_at(self.pointer.position()));
        let to = is_aiming.then(|| self.lot_under_pointer()).flatten();
        let gesture = to.map(|to| {
            let target = self.building_under_pointer().map(|building| (building.x, building.y));
            let from = self.pointer.aiming_from();
            AimRequest { from, to, target }
        });
        self.launcher.point(gesture, &self.client.status().snapshot, self.settings.rule());
    }

    pub(super) fn launch(&mut self) {
        let (city, rule) = (self.status().snapshot.clone(), self.settings.rule());
        if !self.client.takes_edits() {
            return;
        }
        let Some(aim) = self.launcher.launch(city.generation(), self.pointer.position()) else {
            return self.messages.inform("Nothing can be launched from there. Try nearer to the buildings.".into());
        };
        let course = aim.course;
        self.subject = match course.map(|course| course.end) {
            Some(TrajectoryEnd::Cell((x, y))) => city.building(x, y).map(|building| Subject::at(building, &city, rule)),
            _ => None,
        };
        self.pointer.edit(Edit::Paint(Brush::Build, aim.cells.cells().collect()), &mut self.client);
        self.client.send(Command::Run);
        // Both ends of a course that ends in a building are worth seeing.
        let free = self.layout().free(true, true).shrink(70.0);
        if let Some(course) = course.filter(|course| matches!(course.end, TrajectoryEnd::Cell(_)))
            && [course.from, course.to]
                .into_iter()
                .any(|end| !self.on_screen(end, self.rig.goal()).is_some_and(|place| free.contains(place)))
        {
            self.bring_into_view(course.from.midpoint(course.to), self.picture().uncentring(self.rig.goal()));
        }
    }

    pub(super) fn launch_unaimed(&mut self) {
        /// Of the buildings in the middle of the view, the lasting ones are tried, from the nearest.
        const MOST_TRIED: usize = 12;
        const LASTING_AGE: u64 = 8;
        let (city, middle) = (self.status().snapshot.clone(), self.middle_of_the_view());
        let (x, y) = (middle.x.floor() as i64, middle.y.floor() as i64);
        let lasting = city.buildings_in(Rect::new(x, y, 1, 1).grown(40)).filter(|building| building.age >= LASTING_AGE);
        let mut near: Vec<_> = lasting.map(|building| (building.x, building.y)).collect();
        near.sort_by_key(|(east, south)| (east - x).pow(2) + (south - y).pow(2));
        let chosen = self.subject.iter().filter(|subject| subject.is_in(&city) && !subject.object.moves());
        let targets: Vec<_> =
            chosen.flat_map(|subject| subject.line.cells(&city).flatten()).chain(near).take(MOST_TRIED).collect();
        self.launcher.point_at_any(&targets, (x, y), &city, self.settings.rule());
        self.launch();
    }
}
