//! The rules that go by a name.

use std::sync::LazyLock;

/// The well-known ones: name, rule and what it looks like.
pub(crate) const NAMED_RULES: &[(&str, &str, &str)] = &[
    ("life", "B3/S23", "Conway's Life"),
    ("highlife", "B36/S23", "like Life, with a replicator"),
    ("maze", "B3/S12345", "grows winding terraces"),
    ("mazectric", "B3/S1234", "a maze with longer, straighter streets"),
    ("coral", "B3/S45678", "slow, dense growth"),
    ("day-and-night", "B3678/S34678", "built and empty land behave alike"),
    ("walled-cities", "B45678/S2345", "busy towns inside still walls"),
    ("life-without-death", "B3/S012345678", "nothing is ever pulled down"),
    ("coagulations", "B378/S235678", "a spreading, clotting mass"),
    ("assimilation", "B345/S4567", "lasting diamonds"),
    ("diamoeba", "B35678/S5678", "diamonds with restless edges"),
    ("anneal", "B4678/S35678", "blobs that smooth out"),
    ("morley", "B368/S245", "many slow spaceships"),
    ("2x2", "B36/S125", "blocks and small oscillators"),
    ("34-life", "B34/S34", "explodes"),
    ("seeds", "B2/S", "nothing survives, yet it fills the plane"),
    ("replicator", "B1357/S1357", "every pattern copies itself"),
    ("drylife", "B37/S23", "like Life, but soups slowly grow"),
    ("pedestrian-life", "B38/S23", "like Life, with a slow oblique spaceship"),
    ("honeylife", "B38/S238", "like Life, rich in beehives"),
    ("eightlife", "B3/S238", "like Life, with a few more oscillators"),
    ("dotlife", "B3/S023", "lone cells survive"),
    ("lowlife", "B3/S13", "settles quickly into specks"),
    ("lowdeath", "B368/S238", "like HighLife, with its replicator"),
    ("flock", "B3/S12", "settles into dominoes"),
    ("amoeba", "B357/S1358", "chaotic blobs"),
    ("pseudo-life", "B357/S238", "looks like Life, but shares few patterns"),
    ("long-life", "B345/S5", "oscillators of very long periods"),
    ("stains", "B3678/S235678", "blots that set solid"),
    ("vote", "B5678/S45678", "each lot joins the majority"),
    ("gnarl", "B1/S1", "one cell grows a lattice"),
    ("serviettes", "B234/S", "lace, from any small start"),
    ("live-free-or-die", "B2/S0", "only lone cells survive"),
    ("fredkin", "B1357/S02468", "every pattern copies itself, and keeps the original"),
    ("tlife", "B3/S2-i34q", "like Life, but the T shape flies"),
    ("just-friends", "B2-a/S12", "a birth needs two parents that don't touch"),
    ("brians-brain", "B2/S/C3", "fleets of ships, each with wrecks astern"),
    ("star-wars", "B2/S345/C4", "lasting forts that launch ships"),
    ("living-on-the-edge", "B3/S345/C6", "towns that grow outward through their own ruins"),
    ("burst", "B3468/S0235678/C9", "solid towns with crumbling outskirts"),
    ("fireworks", "B13/S2/C21", "rings that leave long trails of ruins"),
    ("frozen", "B/S012345678", "nothing is born or dies, so words and logos stay"),
];

/// The rest, a line each: the name, a tab, and the rule or else its family.
const OTHER_NAMES: &str = include_str!("../../../assets/rule-names.tsv");

pub(super) fn other_names() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    OTHER_NAMES.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once('\t'))
}

/// No typo is guessed in a shorter name: those of different rules are often a letter apart, as `tlife` and `life` are.
const SHORTEST_GUESS: usize = 7;

/// A name without its word separators. Runs of signs are kept, as in `Conway--` and `Conway+-1`.
fn plain(name: &str) -> String {
    let name = name.replace("&amp;", "").replace([' ', '_', '\'', '’', '&'], "");
    if name.contains("--") || name.contains("+-") { name } else { name.replace('-', "") }
}

/// The spelling of the rule that has this name, or "a … rule" for a family that is not supported. Case counts only
/// between names that are otherwise the same.
pub(super) fn look_up(name: &str) -> Option<&'static str> {
    static BY_NAME: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        NAMED_RULES
            .iter()
            .map(|rule| (rule.0, rule.1))
            .chain(other_names())
            .map(|(name, rule)| (plain(name), rule))
            .collect()
    });
    let name = plain(name);
    let mut alike = BY_NAME.iter().filter(|(known, _)| known.eq_ignore_ascii_case(&name));
    alike.clone().find(|(known, _)| *known == name).or(alike.next()).map(|(_, rule)| *rule)
}

/// The known name that is one typo away. Anything further off is likely to be another rule.
pub(super) fn misspelt(name: &str) -> Option<&'static str> {
    let name = plain(name);
    let is_near = |known: String| {
        let has_same_start = known.chars().next() == name.chars().next();
        name.len().max(known.len()) >= SHORTEST_GUESS && has_same_start && strsim::osa_distance(&name, &known) == 1
    };
    NAMED_RULES.iter().map(|rule| rule.0).find(|known| name.len() < 40 && is_near(plain(known)))
}
