//! Pairs the solids of two generations, so that the shader can move each from one pose to the other.

use glam::Vec2;

use crate::scenery::{AnimatedSolid, Animation, Growing, Lod, Material, Pose, Shape, Solid, WATER_LEVEL};

/// What drives a solid's lerp factor. New land is up before the old starts down, so none dips between.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Animator {
    Buildings,
    /// Buildings so distant that they follow the land's transition.
    FarBuildings,
    /// How much the frame shows of an even generation, and of an odd one.
    Even,
    Odd,
    /// The building's own age, along a curve that levels off or one that does not.
    Levelling,
    Unbounded,
    Land,
    Rising,
    Sinking,
}

/// A solid on its way from one pose to another.
#[derive(Clone, Copy)]
pub(super) struct Morph<'a> {
    pub from: &'a Solid,
    pub to: &'a Solid,
    pub animator: Animator,
    pub growing: Option<&'a Growing>,
}

/// Whether it is part of the land, which never changes shape but only rises and sinks.
fn is_land(solid: &Solid, animator: Animator) -> bool {
    animator == Animator::Land
        && matches!(solid.material, Material::Paving | Material::Lawn | Material::Scrub | Material::Quay)
}

fn is_same(one: &Solid, other: &Solid, animator: Animator) -> bool {
    let kind = |solid: &Solid| (solid.shape, solid.lod, solid.motion, solid.turn, solid.material.has_windows());
    let is_in_place = one.pose == other.pose || (one.shape == Shape::Crown && one.pose.centre == other.pose.centre);
    kind(one) == kind(other)
        && (one.material == other.material || one.material.has_windows())
        && (animator != Animator::Land || is_in_place)
}

/// The pose that a solid appears from or vanishes to. If its whole lot does so, it shrinks toward the height `foot`.
fn absent(solid: &Solid, animator: Animator, foot: Option<f32>) -> Solid {
    /// Land goes this far under, so that lawns and walls keep their places on it.
    const DEPTH: f32 = 0.06 - WATER_LEVEL;
    let Pose { centre, bottom, top, .. } = solid.pose;
    let pose = if is_land(solid, animator) {
        let depth = DEPTH + if top > 0.05 { top } else { 0.0 };
        Pose { bottom: bottom - depth, top: top - depth, ..solid.pose }
    } else {
        let (centre, level) = foot.map_or((centre, bottom), |foot| (Vec2::ZERO, foot));
        Pose { centre, half_size: Vec2::ZERO, bottom: level, top: level, ..solid.pose }
    };
    solid.posed(pose)
}

/// The height of a lot's lowest solid. Finer LODs are ignored, so that leaving them out changes nothing else.
fn foot<'a>(solids: impl Iterator<Item = &'a Solid>) -> Option<f32> {
    solids.filter(|solid| solid.lod <= Lod::Footing).map(|solid| solid.pose.bottom).reduce(f32::min)
}

/// Adds the morphs of a lot that has the same solids at both ends of a transition.
pub(super) fn steady(pieces: &[AnimatedSolid], animator: Animator, mut add: impl FnMut(Morph)) {
    let is_blinking = pieces.first().is_some_and(|piece| matches!(piece.change, Animation::Blinks { .. }));
    let foot = foot(pieces.iter().take_while(|_| is_blinking).map(|piece| &piece.solid));
    for AnimatedSolid { solid, change } in pieces {
        match change {
            Animation::None => add(Morph { from: solid, to: solid, animator, growing: None }),
            Animation::Blinks { is_odd } => {
                let (from, animator) =
                    (&absent(solid, animator, foot), if *is_odd { Animator::Odd } else { Animator::Even });
                add(Morph { from, to: solid, animator, growing: None });
            }
            Animation::Grows(growing) => {
                let mut to = solid.posed(growing.pose);
                (to.colour, to.accent) = (growing.colour, growing.accent);
                let animator = if growing.curve.levelling > 0.0 { Animator::Levelling } else { Animator::Unbounded };
                add(Morph { from: solid, to: &to, animator, growing: Some(growing) });
            }
        }
    }
}

/// Adds the morphs of a lot that changes. It uses up the `old` solids.
pub(super) fn changing(old: &mut Vec<Solid>, new: &[Solid], animator: Animator, mut add: impl FnMut(Morph)) {
    /// A building this many times as high as the other is another building, and none of its parts are the other's.
    const UNLIKE: f32 = 1.8;
    let height = |solids: &[Solid]| {
        let masses = solids.iter().filter(|solid| solid.lod == Lod::Mass);
        masses
            .map(|solid| solid.pose.top)
            .reduce(f32::max)
            .zip(foot(solids.iter()))
            .map_or(0.0, |(top, foot)| top - foot)
    };
    let is_replaced = || height(old).max(height(new)) > UNLIKE * height(old).min(height(new));
    let is_whole = animator != Animator::Land && (old.is_empty() || new.is_empty() || is_replaced());
    let foot = foot(old.iter().chain(new).take_while(|_| is_whole));
    let animator_of = |solid: &Solid, half: Animator| match (animator, is_land(solid, animator)) {
        (Animator::Buildings | Animator::FarBuildings, _) => animator,
        (_, true) => half,
        // What stands on the land comes after it, and goes before it.
        (_, false) if half == Animator::Rising => Animator::Sinking,
        (_, false) => Animator::Rising,
    };
    // Old solids before this index have been matched.
    let mut first = 0;
    for to in new {
        match old[first..].iter().position(|from| !is_whole && is_same(from, to, animator)) {
            Some(skipped) => {
                old[first..=first + skipped].rotate_right(skipped.min(1));
                add(Morph { from: &old[first], to, animator, growing: None });
                first += 1;
            }
            None => add(Morph {
                from: &absent(to, animator, foot),
                to,
                animator: animator_of(to, Animator::Rising),
                growing: None,
            }),
        }
    }
    for from in &old[first..] {
        add(Morph {
            to: &absent(from, animator, foot),
            animator: animator_of(from, Animator::Sinking),
            from,
            growing: None,
        });
    }
    old.clear();
}
