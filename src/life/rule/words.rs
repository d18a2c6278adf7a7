//! A rule in plain English.

use super::{CountingRule, Neighbourhood, Rule};

/// A set of counts in words, such as "2 or 3".
fn listed(set: u16) -> String {
    let mut counts: Vec<String> = (0..9).filter(|count| set >> count & 1 == 1).map(|count| count.to_string()).collect();
    match (counts.pop().unwrap_or_default(), counts.is_empty()) {
        (last, true) => last,
        (last, false) => format!("{} or {last}", counts.join(", ")),
    }
}

fn neighbours(counts: &str) -> String {
    format!("{counts} live neighbour{}", if counts == "1" { "" } else { "s" })
}

fn generations(count: u16) -> String {
    if count == 1 { "one generation".into() } else { format!("{count} generations") }
}

impl Rule {
    pub fn in_words(&self) -> String {
        let more = match self.states() {
            2 if self.alternates() => {
                " All empty land would come alive, so in odd generations the dead cells are shown instead.".into()
            }
            2 if self.lives(0) => {
                " All empty land would come alive for good, so the dead cells are shown instead.".into()
            }
            2 => String::new(),
            states => format!(
                " A cell that dies stands as a ruin for {}, and nothing is born there meanwhile.",
                generations(states - 2)
            ),
        };
        self.table_in_words() + &more
    }

    /// Why a ruin in this state keeps its lot empty.
    pub fn ruin_in_words(&self, state: u8) -> String {
        format!("A ruin stands here. It is gone in {}.", generations(self.states().saturating_sub(state.into())))
    }

    fn table_in_words(&self) -> String {
        let Some(CountingRule { neighbourhood, birth, survival }) = self.counts() else {
            return "Whether a cell survives or is born depends on where its live neighbours are, not only on how many.".into();
        };
        let survival = match survival.count_ones() {
            0 => "No cell survives a generation.".into(),
            counts if counts > neighbourhood.size() => "No cell ever dies.".into(),
            _ => format!("A cell with {} survives, and any other dies.", neighbours(&listed(survival))),
        };
        let birth = match birth {
            0 => "None is ever born.".into(),
            _ => format!("A cell is born on an empty lot with {}.", neighbours(&listed(birth))),
        };
        let which = match neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::VonNeumann => " Only the four lots at its sides are neighbours.",
            Neighbourhood::Hexagonal => " The lots to its north-east and south-west are not neighbours.",
        };
        format!("{survival} {birth}{which}")
    }

    /// Why a lot with `count` neighbours `lives` next, or does not.
    pub fn reason(&self, is_alive: bool, count: u32, lives: bool) -> String {
        let has = format!("It has {}", neighbours(&count.to_string()));
        let event = if is_alive { "survival" } else { "a birth" };
        match self.counts().map(|counts| if is_alive { counts.survival } else { counts.birth }) {
            None => format!("{has}, placed in a way that {} {event}.", if lives { "allows" } else { "rules out" }),
            Some(0) => format!("{has}, but this rule never allows {event}."),
            Some(set) => format!("{has}, {} {event} takes {}.", if lives { "and" } else { "but" }, listed(set)),
        }
    }
}
