use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;

fn canonical(text: &str) -> String {
    text.parse::<RuleSpec>().unwrap().rule.to_string()
}

#[test]
fn every_usual_spelling_is_read() {
    for text in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s32b3",
        "23/3",
        "B3 / S23",
        "B3/23",
        "Life",
        "Conway's Life",
        "LifeHistory",
        "B3_S23",
        "23/3/2",
        "B3/S23/C2",
        "g2b3s23",
        "B3aceijknqry/S2-a2a3",
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==",
    ] {
        assert_eq!(canonical(text), "B3/S23", "{text}");
    }
    for (text, rule) in [
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S8", "B/S8"),
        ("Day & Night", "B3678/S34678"),
        ("HighLife", "B36/S23"),
        ("DryLife", "B37/S23"),
        ("b2-a_s12", "B2-a/S12"),
        ("b2cekin/s4qa", "B2-a/S4aq"),
        ("34/2h", "B2/S34H"),
        ("b2s013v", "B2/S013V"),
        ("B2/S34HSuper", "B2/S34H"),
        ("AntiLife", "B0123478/S01234678"),
        ("/2/3", "B2/S/C3"),
        ("b2/s/3", "B2/S/C3"),
        ("Brian's Brain", "B2/S/C3"),
        ("g4b2s345", "B2/S345/C4"),
        ("G4/B2/S345", "B2/S345/C4"),
        ("Star Wars", "B2/S345/C4"),
        ("12/34/3V", "B34/S12/C3V"),
        ("B2/S34H/G256", "B2/S34/C256H"),
        ("12/2-a/5", "B2-a/S12/C5"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA/3", "B3/S23/C3"),
    ] {
        assert_eq!(canonical(text), rule);
    }
    for (name, rule, _) in NAMED_RULES {
        assert_eq!(canonical(name), *rule);
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (text, cause) in [
        ("B03/S23/C3", "B0"),
        ("/2/257", "2 to 256 states"),
        ("B2/S/C1", "2 to 256 states"),
        ("B2/S34/C3L", "triangular"),
        ("B39/S23", "9 neighbours"),
        ("B5/S2V", "a cell has 4"),
        ("B1k/S", "the letters for 1 are ce"),
        ("B3/S8c", "8 takes no letters"),
        ("B3-/S", "has 3-"),
        ("B2o/S2m34H", "non-totalistic hexagonal"),
        ("B45/S34L", "triangular"),
        ("5,34,45,34,58", "Larger than Life"),
        ("3D4,7/5,8", "three-dimensional"),
        ("W30", "Wolfram"),
        ("Critters", "Margolus"),
        ("B3/S23|B36/S23", "alternating"),
        ("23/3/1-2-1", "extended Generations"),
        ("b3s23d1-2", "extended Generations"),
        ("R2,C0,S2-3,B3", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAA", "MAP"),
        ("hihglife", "did you mean highlife"),
        ("", "unknown"),
        ("bé", "unknown"),
        ("B3/S23:K20*,10*", "one twist"),
        ("B3/S23:K0,10", "both sizes"),
        ("B3/S23:T20+3,10+1", "one shift"),
        ("B3/S23:S20,10", "one size"),
        ("B3/S23:Q20", "unknown grid"),
        ("B3/S23:P99999", "32768"),
    ] {
        let message = text.parse::<RuleSpec>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn a_grid_is_spelt_back_as_golly_does_and_as_the_flag_takes_it() {
    for (typed, suffix, border) in [
        (":K20,10", ":K20,10*", "klein"),
        (":k20*+3,10", ":K20*+1,10", "klein-ns+1"),
        (":K21*+1,10", ":K21*,10", "klein-ns"),
        (":C9", ":C9,9", "cross-surface"),
        (":S30", ":S30", "sphere"),
        (":T20+23,10", ":T20+3,10", "wrap-ns+3"),
        (":T20,10-4", ":T20,10-4", "wrap-we-4"),
        (":T20+20,10", ":T20,10", "wrap"),
        (":T0,10", ":T0,10", "tube-ns"),
        (":P10,0", ":P10,0", "strip-we"),
    ] {
        let grid = format!("B3/S23{typed}").parse::<RuleSpec>().unwrap().grid.unwrap();
        assert_eq!((&*grid.suffix(), &*grid.border.to_string(), border.parse()), (suffix, border, Ok(grid.border)));
    }
}

#[test]
fn an_unknown_name_is_not_taken_for_a_family_or_for_another_rule() {
    for name in [
        "WireWorld",
        "Maple",
        "W110-table",
        "jlife",
        "DraughtLife",
        "Brain",
        "Banks-II",
        "g3ometry",
        "Star-Peace",
        "b3s23-test",
    ] {
        let message = name.parse::<RuleSpec>().unwrap_err().to_string();
        assert!(message.contains("rule table") && !message.contains("did you mean"), "{message}");
    }
}

#[test]
fn every_arrangement_has_a_letter_of_its_own() {
    assert_eq!(
        (0..=8).map(|count| isotropic::letters_for(count).len()).collect::<Vec<_>>(),
        [1, 2, 6, 10, 13, 10, 6, 2, 1]
    );
}

#[test]
fn any_rule_is_read_back_from_its_spelling() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..40 {
        let (salt, mut kinds): (u64, _) = (rng.random(), std::collections::HashMap::new());
        let isotropic = Rule::from_fn(|patch| {
            let kind = (patch & MIDDLE, patch.count_ones(), isotropic::letter_of(patch));
            patch != 0 && *kinds.entry(kind).or_insert_with(|| rng.random_bool((salt % 7 + 1) as f64 / 8.0))
        });
        for (rule, start) in [(isotropic, "B"), (Rule::from_fn(|patch| patch != 0 && rng.random()), "MAP")] {
            assert!(rule.to_string().starts_with(start) && rule.to_string().parse::<RuleSpec>().unwrap().rule == rule);
        }
    }
}

#[test]
fn a_rule_is_told_in_words() {
    let rule = |text: &str| text.parse::<RuleSpec>().unwrap().rule;
    assert_eq!(
        rule("highlife").in_words(),
        "A cell with 2 or 3 live neighbours survives, and any other dies. A cell is born on an empty lot with 3 or 6 live neighbours."
    );
    assert_eq!(Rule::FROZEN.in_words(), "No cell ever dies. None is ever born.");
    assert_eq!(Rule::LIFE.reason(true, 1, false), "It has 1 live neighbour, but survival takes 2 or 3.");
    assert_eq!(
        rule("tlife").reason(true, 2, false),
        "It has 2 live neighbours, placed in a way that rules out survival."
    );
}

#[test]
fn every_name_gives_its_own_rule_or_names_its_family() {
    for (name, meaning) in names::other_names() {
        match (name.parse::<RuleSpec>(), meaning.parse::<RuleSpec>()) {
            (Ok(named), Ok(meant)) => assert_eq!(named, meant, "{name}"),
            (Err(error), Err(_)) => assert!(
                error.to_string().contains("not supported") && !error.to_string().contains("unknown"),
                "{error}"
            ),
            _ => panic!("{name}"),
        }
    }
    let spelt = |name: &str| name.parse::<RuleSpec>().unwrap().rule.to_string();
    assert_eq!(
        ["conway", "CONWAY++", "Conway--", "Day &amp; Night", "super"].map(spelt),
        ["B3/S23", "B3/S234c", "B3/S2-ei3", "B3678/S34678", "B3/S23"]
    );
    assert!(spelt("BoatLife") != spelt("boatLife") && spelt("BoatLife") == spelt("boatlife"));
}
