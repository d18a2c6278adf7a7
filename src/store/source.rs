//! The cells that a city starts from, a pattern or a saved city, and where they came from.

use std::{
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use anyhow::Context;

use super::{SavedCity, city_file::MAGIC, reading::read_limited};
use crate::{
    pattern::{self, Pattern, names_an_apgcode},
    settings::{OptionInfo, Settings},
    text,
};

#[derive(Clone)]
pub(crate) enum Content {
    Pattern(Arc<Pattern>),
    City(Arc<SavedCity>),
}

impl Content {
    /// Whether a flag goes without saying beside this content. A file may say otherwise than a default, so with one
    /// the defaults are spelled out.
    pub fn implies(content: Option<&Self>, settings: &Settings, option: &OptionInfo, value: &str) -> bool {
        let may_differ = match content {
            None => false,
            Some(Self::Pattern(_)) => matches!(option.name, "rule" | "size" | "border"),
            Some(Self::City(_)) => option.name != "skip",
        };
        value.is_empty() || !may_differ && settings.is_default(option, value)
    }
}

/// How the same cells can be named again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    /// By a built-in name, an apgcode or a link to one.
    Builtin(String),
    /// By a path, for as long as its file has this time of change.
    File(PathBuf, Option<SystemTime>),
    /// By the words in the settings.
    Text,
    /// Piped in or embedded, so they can't.
    Passing,
}

impl Origin {
    pub(super) fn of_file(path: &Path) -> Self {
        Self::File(path.into(), path.metadata().and_then(|file| file.modified()).ok())
    }

    /// As it holds now: a file may have been saved over since it was read.
    pub fn current(&self) -> &Self {
        if matches!(self, Self::File(path, _) if *self != Self::of_file(path)) { &Self::Passing } else { self }
    }
}

/// The cells that a city starts from.
#[derive(Clone)]
pub(crate) struct Source {
    /// For messages.
    pub name: String,
    pub origin: Origin,
    pub content: Content,
}

impl Source {
    /// A built-in pattern, or the one that an apgcode or a link to one spells.
    pub fn builtin(name: &str) -> Option<Self> {
        let (name, pattern) = match pattern::builtin(name) {
            Some(builtin) => (builtin.name, builtin.pattern()),
            None => (name, Pattern::read(names_an_apgcode(name).then_some(name.as_bytes())?, 0).ok()?),
        };
        Some(Self {
            name: text::excerpt(name),
            origin: Origin::Builtin(name.into()),
            content: Content::Pattern(pattern.into()),
        })
    }

    pub fn read(mut input: impl Read, name: String, origin: Origin, memory_limit: u64) -> anyhow::Result<Self> {
        let mut read = || {
            let mut start = Vec::new();
            input.by_ref().take(MAGIC.len() as u64).read_to_end(&mut start)?;
            let whole = start.as_slice().chain(input.by_ref());
            anyhow::Ok(if start == MAGIC {
                Content::City(SavedCity::read(whole, memory_limit)?.into())
            } else {
                Content::Pattern(Pattern::read(&read_limited(whole, memory_limit)?, memory_limit)?.into())
            })
        };
        Ok(Self { content: read().context(name.clone())?, name, origin })
    }
}
