//! Rules, each a table of what becomes of the middle of every 3×3 patch, and a count of states.

mod families;
mod isotropic;
mod names;
mod notation;
mod spec;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use names::NAMED_RULES;
pub(crate) use spec::{RuleError, RuleSpec, States};

/// 3×3 lots in reading order, from bit 8 in the north-west to bit 0 in the south-east, as MAP rules count them.
pub(crate) type PatchBits = usize;

/// The bit of a patch's middle lot.
pub(crate) const MIDDLE: PatchBits = 0b000_010_000;

const PATCHES: usize = 512;

/// The lots that count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neighbourhood {
    Moore,
    VonNeumann,
    /// On a square grid, by leaving out the north-east and the south-west.
    Hexagonal,
}

impl Neighbourhood {
    const fn lots(self) -> PatchBits {
        match self {
            Self::Moore => 0b111_101_111,
            Self::VonNeumann => 0b010_101_010,
            Self::Hexagonal => 0b110_101_011,
        }
    }

    pub const fn count(self, patch: PatchBits) -> u32 {
        (patch & self.lots()).count_ones()
    }

    const fn size(self) -> u32 {
        self.count(!0)
    }
}

/// A rule that only counts. Bit n of each set says that n live neighbours give a birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CountingRule {
    pub neighbourhood: Neighbourhood,
    pub birth: u16,
    pub survival: u16,
}

impl CountingRule {
    pub const fn rule(self) -> Rule {
        let (mut table, mut patch) = ([0; PATCHES / 64], 0);
        while patch < PATCHES {
            let set = if patch & MIDDLE == 0 { self.birth } else { self.survival };
            table[patch / 64] |= (set as u64 >> self.neighbourhood.count(patch) & 1) << (patch % 64);
            patch += 1;
        }
        Rule { table, states: 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    table: [u64; PATCHES / 64],
    /// Above two it is a Generations rule, under which a cell that dies passes through all the others.
    states: u16,
}

impl Rule {
    pub const MOST_STATES: u16 = 256;

    pub const LIFE: Self = CountingRule { neighbourhood: Neighbourhood::Moore, birth: 0b1000, survival: 0b1100 }.rule();

    pub const FROZEN: Self =
        CountingRule { neighbourhood: Neighbourhood::Moore, birth: 0, survival: 0b1_1111_1111 }.rule();

    pub(super) fn from_fn(mut lives: impl FnMut(PatchBits) -> bool) -> Self {
        let word = |word: usize| (0..64).fold(0, |bits, bit| bits | u64::from(lives(word * 64 + bit)) << bit);
        Self { table: std::array::from_fn(word), states: 2 }
    }

    pub(super) fn with_states(self, states: u16) -> Self {
        Self { states, ..self }
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// The two-state rule that takes a generation to the next. Under B0 the empty plane comes alive, so as in Golly the
    /// cells are kept inverted whenever it is: in every generation if it stays alive, and otherwise in the odd ones.
    pub fn as_run(&self, generation: u64) -> Self {
        let inverted = |patch: PatchBits| self.lives(patch ^ (PATCHES - 1));
        match (self.lives(0), self.alternates(), generation % 2) {
            (false, ..) => self.with_states(2),
            (true, false, _) => Self::from_fn(|patch| !inverted(patch)),
            (true, true, 0) => Self::from_fn(|patch| !self.lives(patch)),
            (true, true, _) => Self::from_fn(inverted),
        }
    }

    /// Whether it is run as one rule in even generations, and as another in odd ones.
    pub fn alternates(&self) -> bool {
        self.lives(0) && !self.lives(PATCHES - 1)
    }

    /// Whether the live cells alone decide what comes next. Leaps and the search for objects need that.
    pub fn is_plain(&self) -> bool {
        self.states == 2 && !self.alternates()
    }

    /// The name that `lifecity list` gives the rule.
    pub fn name(&self) -> Option<&'static str> {
        let spelling = self.to_string();
        NAMED_RULES.iter().find(|rule| rule.1 == spelling).map(|rule| rule.0)
    }

    /// Whether the middle lot is alive in the next generation, if it has no ruin and the rule is taken literally.
    pub fn lives(&self, patch: PatchBits) -> bool {
        self.table[patch / 64] >> (patch % 64) & 1 == 1
    }

    /// The rule as neighbour counts; none if it matters where the neighbours are.
    pub fn counts(&self) -> Option<CountingRule> {
        [Neighbourhood::Moore, Neighbourhood::VonNeumann, Neighbourhood::Hexagonal].into_iter().find_map(
            |neighbourhood| {
                let set = |middle: PatchBits| {
                    let living = (0..PATCHES).filter(|patch| patch & MIDDLE == middle && self.lives(*patch));
                    living.fold(0, |set, patch| set | 1 << neighbourhood.count(patch))
                };
                Some(CountingRule { neighbourhood, birth: set(0), survival: set(MIDDLE) })
                    .filter(|counts| counts.rule().table == self.table)
            },
        )
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.counts().map_or(Neighbourhood::Moore, |counts| counts.neighbourhood)
    }

    /// Whether cells survive among five or more neighbours, and so can settle wall to wall.
    pub fn packs_tightly(&self) -> bool {
        let rule = self.as_run(0);
        let always_survives = |count| {
            let mut patches = (0..PATCHES).filter(|patch| Neighbourhood::Moore.count(*patch) == count);
            patches.all(|patch| rule.lives(patch | MIDDLE))
        };
        (5..=8).any(always_survives)
    }
}
