//! The patterns that come with the program.

use super::parsed::Pattern;

pub(crate) struct Builtin {
    pub name: &'static str,
    /// Plaintext whose two comment lines describe and credit it.
    text: &'static str,
}

macro_rules! builtins {
    ($($name:literal),* $(,)?) => {
        &[$(Builtin { name: $name, text: include_str!(concat!("../../assets/patterns/", $name, ".cells")) }),*]
    };
}

pub(crate) const BUILTIN_PATTERNS: &[Builtin] = builtins![
    "glider",
    "r-pentomino",
    "acorn",
    "gosper-gun",
    "rabbits",
    "diehard",
    "pi-heptomino",
    "pulsar",
    "pentadecathlon",
    "lightweight-spaceship",
    "switch-engine",
    "queen-bee-shuttle",
    "crossfire",
    "block",
    "beehive",
    "loaf",
    "boat",
    "tub",
    "pond",
    "eater",
    "blinker",
    "toad",
    "beacon",
    "clock",
];

impl Builtin {
    pub fn description(&self) -> String {
        self.text.lines().filter_map(|line| line.strip_prefix('!')).collect::<Vec<_>>().join(". ")
    }

    pub fn pattern(&self) -> Pattern {
        Pattern::read(self.text.as_bytes(), u64::MAX).expect("the built-in patterns are tested")
    }
}

pub(crate) fn builtin(name: &str) -> Option<&'static Builtin> {
    BUILTIN_PATTERNS.iter().find(|builtin| builtin.name.eq_ignore_ascii_case(name))
}
