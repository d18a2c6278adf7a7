//! The `record` command that gives what the window shows.

use std::path::Path;

use super::Still;
use crate::{
    settings::{Effect, OptionGroup, Settings, Terrain},
    store::{Content, Origin},
};

/// None if flags can't describe the city.
pub(crate) fn from_flags(still: &Still, picture: &str) -> Option<String> {
    let setup = Some(&still.setup).filter(|_| !still.is_edited)?;
    let is_saved = matches!(setup.content(), Some(Content::City(_)));
    let mut settings = still.settings.without(|option| is_saved && option.group == OptionGroup::Start);
    if let Some(Terrain::Embedded(_)) = settings.terrain {
        settings.terrain = Some(Terrain::File(dunce::canonicalize(setup.heightmap_file()?).ok()?));
    }
    if let Some(font) = settings.font.as_mut().filter(|font| font.path.is_some() || !is_saved) {
        font.path = Some(dunce::canonicalize(font.file()?).ok()?);
    }
    let pattern = match setup.source.as_ref().map(|source| source.origin.current()) {
        None | Some(Origin::Text) => None,
        Some(Origin::Builtin(name)) => Some(name.clone()),
        Some(Origin::File(path, _)) => {
            Some(dunce::canonicalize(path).ok().filter(|path| path.is_file())?.to_str()?.to_owned())
        }
        Some(Origin::Passing) => return None,
    };
    Some(command(pattern, &settings, setup.content(), still.generations_run(), picture))
}

/// For a city that has just been saved to `path`, view and all.
pub(crate) fn from_saved(still: &Still, path: &Path, picture: &str) -> String {
    let settings = still.settings.without(|option| option.group != OptionGroup::Picture || option.name == "font");
    command(Some(path.to_string_lossy().into_owned()), &settings, None, 0, picture)
}

fn command(
    pattern: Option<String>,
    settings: &Settings,
    content: Option<&Content>,
    generations: u64,
    picture: &str,
) -> String {
    let mut settings = settings.without(|option| {
        !matches!(option.group, OptionGroup::Start | OptionGroup::City | OptionGroup::Picture)
            || matches!(option.name, "skip" | "speed" | "camera" | "day-length")
    });
    for list in [&mut settings.hide, &mut settings.show] {
        *list = list.map(|effects| effects.with(Effect::Panel, false));
    }
    let stated = settings.stated().filter(|(option, value)| !Content::implies(content, &settings, option, value));
    let flags = stated.flat_map(|(option, value)| match (option.value_name, value.as_str()) {
        ("", "true") => vec![format!("--{}", option.name)],
        ("", _) => vec![format!("--{}={value}", option.name)],
        _ => vec![format!("--{}", option.name), value],
    });
    let words =
        pattern.into_iter().chain(flags).chain(["-g".into(), generations.to_string(), "-o".into(), picture.into()]);
    words.fold("lifecity record".into(), |command, word| command + " " + &quoted(&word))
}

fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.,:/=".contains(c)) {
        word.into()
    } else if cfg!(windows) {
        // The one kind of quotes that cmd.exe and PowerShell share.
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
