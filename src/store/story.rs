//! What a rescue copy holds beside its cells: how the city came to be so, and what is still to come.

use crate::{
    journal::{Journal, Stroke},
    settings::{Keyframes, Scene, Settings},
};

pub(crate) struct Story {
    /// The starting cells, as a recipe embeds them; empty for a soup.
    pub origin: Vec<u8>,
    /// `skip`, from the origin to where the keyframes count from; and the first `rule` and `newcomers`, if they changed.
    pub settings: Settings,
    pub keyframes: Keyframes,
    /// The entries that the saved cells have had, and the rest.
    pub past: Journal,
    pub ahead: Journal,
    /// Those that can be undone, oldest first. They hold what was set aside.
    pub strokes: Vec<Stroke>,
}

impl Story {
    /// As blocks of a `.city`.
    pub(super) fn to_blocks(&self) -> [Vec<u8>; 5] {
        let shot = Scene { keyframes: self.keyframes.clone(), ..Scene::of(self.settings.clone()) };
        let strokes = self.strokes.iter().flat_map(|Stroke { kept, tail }| {
            let tail = if tail.is_empty() { Vec::new() } else { tail.packed() };
            [*kept as u64, tail.len() as u64].into_iter().flat_map(u64::to_le_bytes).chain(tail)
        });
        [shot.to_toml().into(), self.origin.clone(), self.past.packed(), self.ahead.packed(), strokes.collect()]
    }

    /// For cells in this `generation`; none if it is damaged.
    pub(super) fn of_blocks([shot, origin, past, ahead, strokes]: [Vec<u8>; 5], generation: u64) -> Option<Self> {
        let (shot, past, ahead) = (Scene::read(&shot).ok()?, Journal::unpacked(&past)?, Journal::unpacked(&ahead)?);
        let story = Self {
            origin,
            settings: Settings { skip: Some(shot.settings.skip()), ..Settings::default() }
                .with_rules_of(&shot.settings),
            keyframes: shot.keyframes,
            past,
            ahead,
            strokes: read_strokes(&strokes)?,
        };
        let is_in_order = story.past.entries().last().is_none_or(|entry| entry.generation <= generation)
            && story.ahead.entries().first().is_none_or(|entry| entry.generation >= generation);
        (is_in_order && story.journal().can_undo(&story.strokes)).then_some(story)
    }

    pub fn journal(&self) -> Journal {
        [&self.past, &self.ahead].into_iter().flat_map(Journal::entries).cloned().collect()
    }
}

fn read_strokes(mut bytes: &[u8]) -> Option<Vec<Stroke>> {
    let mut strokes = Vec::new();
    while !bytes.is_empty() {
        let mut number = || usize::try_from(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)).ok();
        let (kept, length) = (number()?, number()?);
        let tail = if length == 0 { Journal::default() } else { Journal::unpacked(bytes.split_off(..length)?)? };
        strokes.push(Stroke { kept, tail });
    }
    Some(strokes)
}
