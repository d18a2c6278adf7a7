//! The one rule for what an output may replace: never another output, and an input only as a later version of itself.

use std::path::{Path, PathBuf};

use clap::ArgMatches;

use crate::{
    export::{CellFormat, Sequence, extension},
    failure::{BadOption, bad_option},
    sim::Request,
    store::{Content, Opened, Source, is_same_file, is_standard_input},
    text,
};

/// The kinds of file that are both read and written.
#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Cells(CellFormat),
    Scene,
    /// A picture with a recipe.
    Still,
}

struct InputFile {
    role: &'static str,
    path: PathBuf,
    /// The output that would keep all that it holds; or why none would, if that is not plain.
    successor: Result<FileKind, &'static str>,
}

struct Output {
    flag: &'static str,
    path: PathBuf,
    kind: Option<FileKind>,
}

/// Call it with all that was opened, before the `pattern` is laid over the scene.
pub(super) fn check(matches: &ArgMatches, request: &Request, pattern: Option<&Opened>) -> Result<(), BadOption> {
    let (inputs, outputs) = (inputs(matches, request, pattern), outputs(matches));
    for Output { flag, path, kind } in &outputs {
        let is_replaced = |input: &&InputFile| match input.path == Path::new("-") {
            true => is_standard_input(path),
            false => is_same_file(path, &input.path),
        };
        if let Some(input) =
            inputs.iter().filter(is_replaced).find(|input| kind.is_none() || input.successor.ok() != *kind)
        {
            let (role, loss) = (input.role, input.successor.err().unwrap_or_default());
            bad_option!("{flag} would replace the {role} {}{loss}; choose another name", text::path(path));
        }
    }
    // The frames of a sequence can be many, and are not one another.
    let singles = outputs.iter().filter(|output| output.flag != FRAME);
    for single in singles {
        // The same output twice over loses nothing.
        let clashes = |other: &&Output| {
            (other.flag != single.flag || other.path.extension() != single.path.extension())
                && is_same_file(&single.path, &other.path)
        };
        if let Some(other) = outputs.iter().find(clashes) {
            let path = text::path(&single.path);
            bad_option!("{} and {} both write {path}; give each a file of its own", single.flag, other.flag);
        }
    }
    Ok(())
}

const FRAME: &str = "a frame of -o";

fn named<'a>(matches: &'a ArgMatches, id: &str) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
    matches.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten()
}

fn outputs(matches: &ArgMatches) -> Vec<Output> {
    let scenes = named(matches, "save-scene").map(|path| ("--save-scene", path.clone(), Some(FileKind::Scene)));
    let tables = ["--stats", "--census"].into_iter();
    let tables = tables.flat_map(|flag| named(matches, &flag[2..]).map(move |path| (flag, path.clone(), None)));
    let frames = matches.try_get_one::<std::ops::Range<u64>>("frames").ok().flatten().cloned().unwrap_or(0..u64::MAX);
    let results = named(matches, "output").filter(|path| *path != Path::new("-")).flat_map(|path| {
        let is_picture = extension(path) == "png";
        match Sequence::named_by(path).filter(|_| is_picture) {
            Some(sequence) => sequence.existing(&frames).map(|frame| (FRAME, frame, None)).collect(),
            None => vec![(
                "-o",
                path.clone(),
                CellFormat::of(path).ok().map(FileKind::Cells).or(is_picture.then_some(FileKind::Still)),
            )],
        }
    });
    results.chain(tables).chain(scenes).map(|(flag, path, kind)| Output { flag, path, kind }).collect()
}

/// With the files that a scene names, even where flags overrule them.
fn inputs(matches: &ArgMatches, Request { scene, flags, .. }: &Request, pattern: Option<&Opened>) -> Vec<InputFile> {
    let successor = |opened: &Opened| match opened {
        Opened::Scene(_) => Ok(FileKind::Still),
        Opened::Cells(source) => CellFormat::keeping(&source.content).map(FileKind::Cells).ok_or(""),
    };
    let role = |opened: &Opened| match opened {
        Opened::Cells(Source { content: Content::Pattern(pattern), .. }) if pattern.picture_size.is_none() => "pattern",
        Opened::Cells(Source { content: Content::City(_), .. }) => "saved city",
        _ => "picture",
    };
    let given = named(matches, "pattern").zip(pattern).filter(|(_, opened)| !opened.is_builtin());
    let has_other_cells = pattern.is_some() || flags.text.is_some();
    let advanced = |opened: &Opened| match named(matches, "save-scene").next() {
        Some(_) if matches!(opened, Opened::Cells(_)) => Err(", which the saved scene starts from"),
        _ => successor(opened),
    };
    let mut inputs: Vec<_> = given.map(|(path, opened)| (role(opened), path.clone(), advanced(opened))).collect();
    if let Some((path, opened)) = &scene.pattern_file {
        let successor = match () {
            () if !scene.journal.is_empty() || !scene.keyframes.is_empty() => {
                Err(", which the scene's shot starts from")
            }
            // It may have been given again as the pattern.
            () if has_other_cells && !inputs.iter().any(|(_, given, _)| is_same_file(given, path)) => {
                Err(", which the scene names")
            }
            () => advanced(opened),
        };
        inputs.push((role(opened), path.clone(), successor));
    }
    if let Some(path) = named(matches, "scene").next().filter(|_| scene.builtin.is_none()) {
        let successor = match () {
            () if scene.is_recipe && has_other_cells => Err(", and lose the cells in its recipe"),
            () if scene.is_recipe => Ok(FileKind::Still),
            () if scene.keyframes.under(flags) != scene.keyframes => {
                Err(", and lose the keys of its keyframes that the flags overrule")
            }
            () if has_other_cells && !scene.journal.is_empty() => Err(", and lose its drawing"),
            () => Ok(FileKind::Scene),
        };
        inputs.push(("scene", path.clone(), successor));
    }
    for mut settings in [flags.clone(), scene.settings.clone()] {
        let role = |option| if option == "terrain" { "heightmap" } else { option };
        inputs.extend(settings.paths().map(|(option, path)| (role(option), path.clone(), Err(""))));
    }
    inputs.into_iter().map(|(role, path, successor)| InputFile { role, path, successor }).collect()
}
