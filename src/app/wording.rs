//! Messages that were worded for the command line, for someone who has filled in a form.

/// Each flag, and the control that stands for it.
const CONTROLS: [(&str, &str); 11] = [
    ("size", "Size"),
    ("seed-fraction", "Sown area"),
    ("seed", "Seed"),
    ("density", "Density"),
    ("rule", "Rule"),
    ("border", "Border"),
    ("terrain", "Terrain"),
    ("sprawl", "Sprawl"),
    ("newcomers", "Newcomers"),
    ("text", "the words"),
    ("resolution", "Size"),
];

pub(super) fn naming_controls(message: &str) -> String {
    let named = |word: &str| {
        let (name, rest) = word.split_at(word.trim_end_matches([',', ';', '.', ':']).len());
        let control = CONTROLS.iter().find(|(flag, _)| name.strip_prefix("--") == Some(flag));
        control.map_or(word.into(), |(_, control)| format!("{control}{rest}"))
    };
    // What stands in quotes is the user's own.
    let parts = message.split('"').enumerate().map(|(index, part)| match index % 2 {
        0 => part.split(' ').map(named).collect::<Vec<_>>().join(" "),
        _ => part.into(),
    });
    parts.collect::<Vec<_>>().join("\"")
}
