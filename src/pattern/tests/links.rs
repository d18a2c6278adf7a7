//! Catagolue's links, the periods of apgcodes, and files that were meant for other programs.

use super::{cells, refusal};
use crate::{life::Rule, pattern::Pattern};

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
fn only_state_1_of_a_generations_rule_is_alive_in_every_format() {
    for text in [
        "x = 4, y = 1, rule = /2/3\nAB.A!",
        "x = 4, y = 1, rule = Brian's Brain\nA2BA!",
        "x = 4, y = 1, rule = B2/S34/C200H:T9,9\nApAqBA!",
        "x = 4, y = 1, rule = R2,C5,S2,B3\nADCA!",
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L AaABA",
    ] {
        assert_eq!(cells(text), [(0, 0), (3, 0)], "{text}");
        assert!(read(text).check_support(false, false).is_err() && read(text).check_support(true, false).is_ok());
    }
    assert_eq!(cells("[M2]\n#R 345/2/4\n1 1 3 2 1"), [(-1, 0), (0, 1)]);
}

#[test]
fn only_a_script_that_adds_cells_is_warned_of() {
    let warns = |script: &str| !read(&format!("x = 1, y = 1\no!\n{script}")).warnings.is_empty();
    assert!(warns("#C [[ ZOOM 4\n#C PASTET 10 paste glider 3 3 ]]") && warns("#C [[ RANDFILL ]]"));
    assert!(!warns("#C [[ ZOOM 4 LABEL 0 0 4 \"PASTE here\" ]] PASTE it"));
}
