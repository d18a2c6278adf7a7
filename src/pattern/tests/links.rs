//! Catagolue's links, the periods of apgcodes, and files that were meant for other programs.

use super::{cells, refusal};
use crate::{life::Rule, pattern::parsed::Pattern};

fn read(text: &str) -> Pattern {
    Pattern::read(text.as_bytes(), u64::MAX).unwrap()
}

#[test]
fn a_link_gives_its_rule_wherever_it_stands() {
    for text in [
        "https://catagolue.hatsya.com/object/xq7_137/b368s245",
        "See [this](http://catagolue.appspot.com/object/xq7_137/b368s245/).",
        "[url=https://catagolue.hatsya.com/object/xq7_137/b368s245?x=1]xq7_137[/url]",
        "xq7_137/b368s245",
    ] {
        let pattern = read(text);
        assert_eq!((pattern.rule.unwrap().to_string(), pattern.warnings.len()), ("B368/S245".into(), 0), "{text}");
        assert_eq!(pattern.check_period(pattern.rule.unwrap()), Ok(()));
    }
    assert!(refusal("https://catagolue.hatsya.com/object/xq1_3_03/g3b2s").contains("two states"));
}

#[test]
fn a_period_must_be_the_least_and_only_a_spaceship_moves() {
    let holds = |code| read(code).check_period(Rule::LIFE).is_ok();
    assert!(["xs4_33", "xp2_7", "xq4_153", "xp15_4r4z4r4", "xq4_6frc"].into_iter().all(holds));
    assert!(
        !["xs3_7", "xp4_7", "xq2_7", "xp4_153", "xq8_153", "xp0_7", "xp999999999999_33", "xp9_1"]
            .into_iter()
            .any(holds)
    );
}

#[test]
fn the_states_of_a_generations_rule_are_read_in_every_format_and_only_state_1_is_alive() {
    let ample = "B2/S/C256".parse::<crate::life::RuleSpec>().unwrap().rule;
    for (text, states, is_supported) in [
        ("x = 4, y = 1, rule = /2/3\nA2BA!", [2, 2], true),
        ("x = 4, y = 1, rule = Brian's Brain\no2Bo!", [2, 2], true),
        ("x = 4, y = 1, rule = B2/S34/C256H:T9,9\nApAyOA!", [25, 255], true),
        ("x = 4, y = 1, rule = R2,C5,S2,B3\nADCA!", [4, 3], false),
        ("#MCell 4.20\n#GAME Generations\n#RULE 345/2/60\n#L AaAbBA", [25, 50], true),
    ] {
        assert_eq!(cells(text), [(0, 0), (3, 0)], "{text}");
        assert_eq!(read(text).sorted(ample), [(0, 0, 1), (1, 0, states[0]), (2, 0, states[1]), (3, 0, 1)], "{text}");
        assert!(
            read(text).check_support(false, false).is_ok() == is_supported
                && read(text).lost_states(Rule::LIFE).is_some()
        );
    }
    assert_eq!(read("[M2]\n#R 345/2/4\n1 1 3 2 1").sorted(ample), [(-1, 0, 1), (0, 0, 3), (-1, 1, 2), (0, 1, 1)]);
    for text in ["x = 2, y = 1, rule = /2/3\nAC!", "[M2]\n#R /2/3\n1 1 3 2 1"] {
        assert!(refusal(text).contains("in state 3, but the rule has only 3 states"), "{text}");
    }
}

#[test]
fn only_a_script_that_adds_cells_is_warned_of() {
    let warns = |script: &str| !read(&format!("x = 1, y = 1\no!\n{script}")).warnings.is_empty();
    assert!(warns("#C [[ ZOOM 4\n#C PASTET 10 paste glider 3 3 ]]") && warns("#C [[ RANDFILL ]]"));
    assert!(!warns("#C [[ ZOOM 4 LABEL 0 0 4 \"PASTE here\" ]] PASTE it"));
}
