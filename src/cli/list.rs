//! `lifecity list`.

use crate::{life::NAMED_RULES, pattern::BUILTIN_PATTERNS, scenery::STYLES, settings::SCENES, view::PALETTES};

pub(super) fn listing() -> String {
    let section = |heading: &str, rows: &mut dyn Iterator<Item = (&str, String)>| {
        rows.fold(format!("{heading}\n"), |text, (name, about)| text + &format!("  {name:<23}{about}\n"))
    };
    [
        section(
            "Patterns (lifecity NAME)",
            &mut BUILTIN_PATTERNS.iter().map(|pattern| (pattern.name, pattern.description())),
        ),
        section("Scenes (--scene NAME)", &mut SCENES.iter().map(|scene| (scene.name, scene.description().to_owned()))),
        section(
            "Rules (--rule NAME)",
            &mut NAMED_RULES.iter().map(|(name, rule, about)| (*name, format!("{rule:<19}{about}"))),
        ),
        section("Styles (--style NAME)", &mut STYLES.iter().map(|style| (style.name, style.description.to_owned()))),
        section("Palettes (--palette NAME)", &mut PALETTES.iter().map(|(name, about, _)| (*name, (*about).to_owned()))),
    ]
    .join("\n")
}
