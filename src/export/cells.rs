//! A city's cells as a table, a pattern or a saved city.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use anyhow::ensure;

use crate::{
    city::Snapshot,
    failure::{BadOption, Cancel, bad_option},
    life::{Border, Rect, Rule},
    pattern::{self, Comments, MAX_CELLS, MAX_COORDINATE, MAX_PLAINTEXT_LOTS, MAX_STATED_GENERATION, RleHeader},
    raster::MAX_INPUT_BYTES,
    settings::Settings,
    sim::Setup,
    store::{Content, Origin, OutputFile, SavedCity, is_same_file, is_standard_input},
    text,
};

const WAY_OUT: &str = "a .city keeps everything";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellFormat {
    Csv,
    Rle,
    Plaintext,
    Macrocell,
    City,
}

impl CellFormat {
    pub fn of(path: &Path) -> Result<Self, BadOption> {
        let mut formats = [Self::Csv, Self::Rle, Self::Plaintext, Self::Macrocell, Self::City].into_iter();
        let Some(format) = formats.find(|format| format.extension() == super::extension(path)) else {
            bad_option!(
                "{}: the extension chooses the format; use .city, .rle, .mc, .cells or .csv, or .glb or .stl for a model (`lifecity record` makes pictures)",
                text::path(path)
            )
        };
        Ok(format)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Macrocell => "mc",
            Self::City => "city",
        }
    }

    /// What this format would lose that changes how the city goes on, or that keeps it from being opened again.
    pub fn losses(self, city: &Snapshot, rule: Rule) -> Option<String> {
        if !self.is_pattern() {
            return None;
        }
        let (border, is_plaintext) = (city.plan.grid.border, self == Self::Plaintext);
        let readable = Rect::new(0, 0, 1, 1).grown(MAX_COORDINATE);
        let lost = [
            (is_plaintext && rule != Rule::LIFE, "the rule"),
            (is_plaintext && !matches!(border, Border::Infinite | Border::Alive), "the grid"),
            (is_plaintext && city.cells.ruin_count() > 0, "the ruins"),
            (border == Border::Alive, "the alive border"),
            (!city.plan.land.is_flat(), "the terrain"),
            (city.cells.records().any(|(_, record)| record.sprawl.is_some()), "sprawl"),
        ];
        let unread = [
            (city.cells.population() + city.cells.ruin_count() > MAX_CELLS, "over 50 million cells"),
            (
                !is_plaintext && city.cells.bounds().is_some_and(|cells| !readable.encloses(&cells)),
                "a position this far out",
            ),
            (!is_plaintext && city.generation() > MAX_STATED_GENERATION, "a generation past 2^61"),
        ];
        let listed = |opening: &str, things: &[(bool, &str)]| {
            let things: Vec<&str> = things.iter().filter(|thing| thing.0).map(|thing| thing.1).collect();
            (!things.is_empty()).then(|| format!("{opening} {}; ", things.join(" or ")))
        };
        let reasons =
            [listed("this format can't hold", &lost), listed("lifecity can't read back a pattern with", &unread)];
        let reasons: String = reasons.into_iter().flatten().collect();
        (!reasons.is_empty()).then(|| reasons + WAY_OUT)
    }

    /// A warning if a file of so many `bytes` is too long to be opened again.
    pub fn excess(self, bytes: u64) -> Option<String> {
        (self.is_pattern() && bytes > MAX_INPUT_BYTES)
            .then(|| format!("lifecity can't read back a pattern of over 256 MiB; {WAY_OUT}"))
    }

    fn is_pattern(self) -> bool {
        matches!(self, Self::Rle | Self::Plaintext | Self::Macrocell)
    }

    /// The one in which this content could be written again with nothing lost.
    pub fn keeping(content: &Content) -> Option<Self> {
        let pattern = match content {
            Content::City(city) => return city.story.is_none().then_some(Self::City),
            Content::Pattern(pattern) => pattern,
        };
        pattern.format.map(|format| match format {
            pattern::PatternFormat::Rle => Self::Rle,
            pattern::PatternFormat::Plaintext => Self::Plaintext,
            pattern::PatternFormat::Macrocell => Self::Macrocell,
        })
    }

    /// The comments of the pattern that a file at `path` would replace.
    fn comments_at<'a>(self, path: &Path, setup: &'a Setup) -> Option<&'a Comments> {
        let source = setup.source.as_ref().filter(|source| Self::keeping(&source.content) == Some(self))?;
        let is_replaced = match &source.origin {
            Origin::File(own, _) => is_same_file(own, path),
            origin => *origin == Origin::Passing && is_standard_input(path),
        };
        if let Content::Pattern(pattern) = &source.content
            && is_replaced
        {
            Some(&pattern.comments)
        } else {
            None
        }
    }

    pub fn write(
        self,
        file: &OutputFile,
        (city, setup): (&Snapshot, &Setup),
        settings: &Settings,
        cancel: &Cancel,
    ) -> anyhow::Result<()> {
        if self == Self::Plaintext {
            let (width, height) =
                city.cells.bounds().map_or((0, 0), |bounds| (bounds.width as u64, bounds.height as u64));
            ensure!(
                (width + 1).saturating_mul(height) <= MAX_PLAINTEXT_LOTS,
                "the cells span {width}x{height} lots, too many for plaintext; save them as .rle"
            );
        }
        let comments = self.comments_at(file.name(), setup);
        file.write_unless(cancel, |out| self.write_to(out, city, settings, setup.is_pattern(), comments))
    }

    pub fn write_to(
        self,
        out: &mut dyn Write,
        city: &Snapshot,
        settings: &Settings,
        is_pattern: bool,
        comments: Option<&Comments>,
    ) -> io::Result<()> {
        let header = || RleHeader { comments, ..header_of(city, settings.rule()) };
        match self {
            Self::Csv => write_csv(out, city),
            Self::Rle => pattern::write_rle(out, &header(), city.cells.states()),
            Self::Macrocell => pattern::write_macrocell(out, &header(), city.cells.states()),
            Self::City => SavedCity::new(settings, Arc::clone(&city.cells), is_pattern).write(out),
            Self::Plaintext => pattern::write_plaintext(out, city.cells.bounds(), comments, places(city)),
        }
    }
}

fn header_of(city: &Snapshot, rule: Rule) -> RleHeader<'static> {
    RleHeader {
        bounds: city.cells.bounds_with_ruins(),
        rule,
        grid: Some(city.plan.grid),
        generation: city.generation(),
        comments: None,
    }
}

fn places(city: &Snapshot) -> impl Iterator<Item = (i64, i64)> {
    city.cells.live_lots().map(|(x, y, _)| (x, y))
}

pub(crate) fn rle_of(out: &mut dyn Write, city: &Snapshot, rule: Rule) -> io::Result<()> {
    pattern::write_rle(out, &header_of(city, rule), city.cells.states())
}

fn write_csv(out: &mut dyn Write, city: &Snapshot) -> io::Result<()> {
    let rounded = |size: f64| (size * 1e6).round() / 1e6;
    writeln!(out, "x,y,age,zone,height,width,sprawl")?;
    city.buildings().try_for_each(|b| {
        writeln!(
            out,
            "{},{},{},{},{},{},{}",
            b.x,
            b.y,
            b.age,
            b.zone.name(),
            rounded(b.height),
            rounded(b.width),
            u8::from(b.sprawl)
        )
    })
}
