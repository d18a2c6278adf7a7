//! The commands and their flags, most of which come from the table of options.

use std::{ops::Range, path::PathBuf};

use anyhow::Context;
use clap::{
    Arg, ArgAction, ArgMatches, Command, ValueHint,
    builder::{PathBufValueParser, TypedValueParser},
    error::{ContextKind, ContextValue},
    value_parser,
};

use crate::{
    failure::BadOption,
    settings::{OPTIONS, OptionGroup, Settings},
};

const WINDOW_EXAMPLES: &str = "\
Examples:
  lifecity                                   a random 300x300 city; press H for the keys
  lifecity --size 500 --seed-fraction 0.1    sow only the middle tenth
  lifecity --seed-fraction 0.02 --sprawl 4   a small patch that spreads into a town
  lifecity --scene classroom                 an empty board to draw on, with the rule explained
  lifecity --density 0.2                     sow everywhere, but thinly
  lifecity --scene metropolis                an island city
  lifecity gosper-gun                        a built-in pattern, or any Life file
  lifecity record --size 300 -o demo.mp4     a 20-second film, with no window";

const RECORD_EXAMPLES: &str = "\
Examples:
  lifecity record --size 300 -o demo.mp4
  lifecity record --scene metropolis -g 400 --resolution 4k -o poster.png
  lifecity record acorn --camera follow -g 1200 --duration 12 -o acorn.gif
  lifecity record --scene poster.png --time 21:00 -o night.png
  lifecity record --scene word --text Anna -o anna.mp4
  lifecity record pulsar --loop --duration 6 -o pulsar.gif";

const SIM_EXAMPLES: &str = "\
Examples:
  lifecity sim --seed 7 -g 100 --json
  lifecity sim acorn -g 5206 -o cells.csv -o acorn.rle --stats growth.csv
  lifecity sim --seed 7 -g 600 -o city.glb
  lifecity sim --seed 7 -g 600 --region auto -o print.stl";

/// The picture's options that shape words or a model.
const ALSO_FOR_SIM: [&str; 7] = ["font", "style", "ground", "palette", "colours", "hide", "show"];

pub(super) fn command() -> Command {
    let output = |help| path("output", "FILE", help).short('o');
    let record = city_command(Command::new("record"), &[OptionGroup::Picture, OptionGroup::Length, OptionGroup::Film])
        .about("Record a film or a still; needs no display")
        .after_help(RECORD_EXAMPLES)
        .next_help_heading(heading(OptionGroup::Film))
        .arg(output("A film (.mp4, .webm, .gif), a still (.png), a sequence (dir/%05d.png), or - for Y4M on standard output").required(true))
        .arg(Arg::new("frames").long("frames").value_name("A..B").value_parser(frame_range).help("Only frames A to B-1, as they are in the whole film; needs --seed"));
    let sim = city_command(Command::new("sim"), &[OptionGroup::Length, OptionGroup::Model])
        .about("Simulate only; needs no display and no graphics driver")
        .after_help(SIM_EXAMPLES)
        .next_help_heading(heading(OptionGroup::Length))
        .arg(
            output(
                "Write the final state as .csv, .rle, .mc, .cells or .city, as a model (.glb, .stl), or with - as RLE on standard output; may be repeated",
            )
            .action(ArgAction::Append),
        )
        .arg(path("stats", "FILE.csv", "Write each generation's population, births and deaths").value_parser(PathBufValueParser::new().try_map(table_path)))
        .arg(path("census", "FILE.csv", "Write the still lifes, oscillators and spaceships of the last generation").value_parser(PathBufValueParser::new().try_map(table_path)))
        .arg(
            Arg::new("find-period")
                .long("find-period")
                .action(ArgAction::SetTrue)
                .help("Look on from the last generation for a repeat, and give its period and displacement"),
        )
        .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print the summary as JSON"));
    let shell = Arg::new("shell").required(true).value_parser(value_parser!(clap_complete::Shell));
    city_command(Command::new("lifecity"), &[OptionGroup::Picture, OptionGroup::Model, OptionGroup::Window])
        .version(env!("CARGO_PKG_VERSION"))
        .about("Conway's Life, seen as a growing city: each square of the grid is a lot, and each live cell a building.\nWith no command, it opens the window.")
        .after_help(WINDOW_EXAMPLES)
        .args_conflicts_with_subcommands(true)
        .subcommands([record, sim])
        .subcommand(
            Command::new("doctor")
                .about("Test each graphics backend, and say what works and what to try")
                .arg(Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print the report as JSON")),
        )
        .subcommand(Command::new("list").about("Show the built-in patterns, scenes, rules, styles and palettes"))
        .subcommand(Command::new("completions").about("Print a completion script for a shell").arg(shell))
        .subcommand(
            Command::new("man-pages")
                .hide(true)
                .about("Write the man pages into a folder, for packagers")
                .arg(Arg::new("folder").required(true).value_parser(value_parser!(PathBuf))),
        )
}

/// Exits if they are wrong.
pub(super) fn parse() -> ArgMatches {
    command().try_get_matches().unwrap_or_else(|mut error| {
        let needs_a_command = |flag: &str| ["-g", "--generations", "-o", "--output"].contains(&flag);
        let is_unknown = error.kind() == clap::error::ErrorKind::UnknownArgument;
        if is_unknown && error.get(ContextKind::InvalidArg).is_some_and(|flag| needs_a_command(&flag.to_string())) {
            let tip = "it belongs to `lifecity sim`, which writes cells, and `lifecity record`, which writes pictures";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
        error.exit()
    })
}

fn heading(group: OptionGroup) -> &'static str {
    match group {
        OptionGroup::Start | OptionGroup::City | OptionGroup::Machine => "The city",
        OptionGroup::Picture => "The picture",
        OptionGroup::Length | OptionGroup::Film => "The output",
        OptionGroup::Model => "Models",
        OptionGroup::Window => "The window",
    }
}

fn path(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value_name)
        .help(help)
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
        .allow_hyphen_values(true)
}

/// Adds the options of the city, and of the `extra` groups.
fn city_command(command: Command, extra: &[OptionGroup]) -> Command {
    let pattern = Arg::new("pattern").value_name("PATTERN").value_parser(value_parser!(PathBuf)).help(
        "A pattern file, a picture, a saved .city, - for standard input, a built-in name, an apgcode or a Catagolue link; without one, a random soup",
    );
    let offered = OPTIONS.iter().filter(|option| {
        matches!(option.group, OptionGroup::Start | OptionGroup::City | OptionGroup::Machine)
            || extra.contains(&option.group)
            || ALSO_FOR_SIM.contains(&option.name)
    });
    let flags = offered.map(|option| {
        let flag = Arg::new(option.name)
            .long(option.name)
            .short((option.name == "generations").then_some('g'))
            .help_heading(heading(option.group))
            .value_hint(if option.name == "font" { ValueHint::FilePath } else { ValueHint::Unknown });
        if option.value_name.is_empty() {
            return flag
                .help(option.help)
                .action(ArgAction::Set)
                .num_args(0..=1)
                .require_equals(true)
                .value_name("true|false")
                .default_missing_value("true");
        }
        let help = match (option.default)() {
            default if default.is_empty() => option.help.to_owned(),
            default => format!("{} [default: {default}]", option.help),
        };
        let check = move |value: &str| Settings::default().set(option.name, value).map(|()| value.to_owned());
        let action = if matches!(option.name, "hide" | "show") { ArgAction::Append } else { ArgAction::Set };
        flag.help(help).value_name(option.value_name).value_parser(check).allow_hyphen_values(true).action(action)
    });
    command
        .args_override_self(true)
        .max_term_width(120)
        .arg(pattern)
        .args(flags)
        .next_help_heading(heading(OptionGroup::City))
        .arg(path(
            "scene",
            "NAME|FILE",
            "Settings to start from: a built-in scene, a TOML file, or a PNG that lifecity made",
        ))
        .arg(
            path("save-scene", "FILE.toml", "Write the settings in force, seed included, and carry on")
                .value_parser(scene_path),
        )
}

/// Guards against a slip of the hand that would overwrite a pattern or a picture.
fn scene_path(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text))
        .filter(|path| crate::export::extension(path) == "toml")
        .ok_or("a scene is TOML; end the name with .toml")
}

fn table_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    Some(path).filter(|path| path.as_os_str() != "-").ok_or("it can't go to standard output; name a file")
}

fn frame_range(text: &str) -> Result<Range<u64>, &'static str> {
    let range =
        text.split_once("..").and_then(|(start, end)| Some(start.trim().parse().ok()?..end.trim().parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("use A..B with A below B, such as 0..300")
}

pub(super) fn flags(matches: &ArgMatches) -> Result<Settings, BadOption> {
    let mut flags = Settings::default();
    for option in OPTIONS {
        // Not every command has every option.
        if matches.ids().any(|id| id == option.name) {
            let values = matches.get_many::<String>(option.name).into_iter().flatten();
            let value = values.map(String::as_str).collect::<Vec<_>>().join(",");
            flags.set(option.name, &value).map_err(|cause| BadOption(format!("--{}: {cause}", option.name)))?;
        }
    }
    Ok(flags)
}

pub(super) fn completions(matches: &ArgMatches) -> String {
    let mut script = Vec::new();
    if let Some(shell) = matches.get_one::<clap_complete::Shell>("shell") {
        clap_complete::generate(*shell, &mut command(), "lifecity", &mut script);
    }
    String::from_utf8_lossy(&script).into_owned()
}

pub(super) fn write_man_pages(matches: &ArgMatches) -> anyhow::Result<()> {
    let folder = matches.get_one::<PathBuf>("folder").expect("it is required");
    clap_mangen::generate_to(command(), folder)
        .with_context(|| format!("cannot write into {}; name a folder that exists", crate::text::path(folder)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn switches_and_repeated_lists_reach_the_settings() {
        let matches = command().get_matches_from(
            "lifecity --paused acorn --fullscreen --screensaver --hide panel --hide shadows".split(' '),
        );
        let expected = crate::sim::tests::settings("paused=true fullscreen=true screensaver=true hide=shadows,panel");
        assert_eq!(flags(&matches).unwrap(), expected);
    }
}
