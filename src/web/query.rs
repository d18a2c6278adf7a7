//! From a link's query to a city. Nothing in it can name a file or another address.

use anyhow::{Context, anyhow, bail, ensure};

use super::limits::{MOST_MEMORY, USUAL_MEMORY};
use crate::{
    journal::{Journal, from_letters},
    pattern::BUILTIN_PATTERNS,
    settings::{Choice, Effect, OPTIONS, OptionGroup, SCENES, Settings, Terrain, switch},
    sim::{Request, Setup},
    store::{LoadedScene, Origin, Source},
    text,
};

/// The keys that are no options.
const SOURCES: [&str; 4] = ["scene", "pattern", "cells", "drawn"];

const DAMAGED: &str = "it is damaged or cut off; ask for the whole link again";

/// Whether it is a key that other sites add to a link that is followed from them.
fn is_tracker(key: &str) -> bool {
    matches!(key, "fbclid" | "gclid" | "msclkid" | "igshid" | "ref" | "referrer" | "referer")
        || ["utm_", "mc_", "_ga", "ref_"].iter().any(|start| key.starts_with(start))
}

pub(super) struct Query {
    request: Request,
    journal: Option<Journal>,
    pub warnings: Vec<String>,
    /// The one to try first.
    pub backend: Option<wgpu::Backend>,
}

pub(super) fn backend_named(name: &str) -> Result<wgpu::Backend, &'static str> {
    match name.to_lowercase().as_str() {
        "webgpu" => Ok(wgpu::Backend::BrowserWebGpu),
        "webgl2" => Ok(wgpu::Backend::Gl),
        _ => Err("use webgpu or webgl2"),
    }
}

/// Best first. Every browser on an iPhone is WebKit, whose WebGPU has not been seen to draw the city.
pub(super) fn backend_order(asked_for: Option<wgpu::Backend>, user_agent: &str) -> Vec<wgpu::Backends> {
    let is_webkit = user_agent.contains("AppleWebKit") && !user_agent.contains("Chrome/");
    let first = asked_for.or(is_webkit.then_some(wgpu::Backend::Gl)).map(Into::into);
    first.into_iter().chain([wgpu::Backends::BROWSER_WEBGPU, wgpu::Backends::GL]).collect()
}

impl Query {
    /// With `prefers_stillness`, the city starts paused unless the link says otherwise.
    pub fn read(query: &str, prefers_stillness: bool) -> anyhow::Result<Self> {
        let mut flags = Settings { paused: prefers_stillness.then_some(true), ..Settings::default() };
        flags.set("max-memory", USUAL_MEMORY).expect("it is a size");
        let request = Request { flags, ..Request::default() };
        let mut read = Self { request, journal: None, warnings: Vec::new(), backend: None };
        let mut pairs: Vec<(String, String)> = Vec::new();
        // A link that was copied out of a page's source has its ampersands escaped.
        for (key, value) in form_urlencoded::parse(query.trim_start_matches('?').replace("&amp;", "&").as_bytes()) {
            let key = text::plain(&key).trim().trim_start_matches("--").to_lowercase();
            match pairs.iter_mut().find(|(earlier, _)| *earlier == key && matches!(key.as_str(), "hide" | "show")) {
                Some((_, list)) => *list = format!("{list},{value}"),
                None => pairs.push((key, text::plain(&value).trim().into())),
            }
        }
        // The options come first, since they say how much a pattern may take.
        let (sources, options): (Vec<_>, Vec<_>) =
            pairs.into_iter().partition(|(key, _)| SOURCES.contains(&key.as_str()));
        for (key, value) in options.into_iter().chain(sources) {
            read.take(&key, &value).with_context(|| format!("{}={}", text::excerpt(&key), text::excerpt(&value)))?;
        }
        Ok(read)
    }

    fn take(&mut self, key: &str, value: &str) -> anyhow::Result<()> {
        let Request { scene, source, flags } = &mut self.request;
        let memory_limit = flags.max_memory().0;
        let from_link = |bytes: &[u8]| Source::read(bytes, "the link's pattern".into(), Origin::Passing, memory_limit);
        match (key, OPTIONS.iter().find(|option| option.name == key)) {
            ("scene", _) => {
                let builtin = LoadedScene::builtin(value)
                    .ok_or_else(|| not_built_in(value, SCENES.iter().map(|scene| scene.name)))?;
                *scene = builtin;
            }
            ("pattern", _) if value.ends_with('!') => *source = Some(from_link(value.as_bytes())?),
            ("pattern", _) => {
                let names = BUILTIN_PATTERNS.iter().map(|pattern| pattern.name);
                *source = Some(Source::builtin(value).ok_or_else(|| not_built_in(value, names))?);
            }
            ("cells", _) => {
                let cells = from_letters(value).filter(|cells| !cells.is_empty()).context(DAMAGED)?;
                *source = Some(from_link(&cells)?);
            }
            ("drawn", _) => self.journal = Some(Journal::from_letters(value).context(DAMAGED)?),
            ("graphics", _) => self.backend = Some(backend_named(value).map_err(|cause| anyhow!(cause))?),
            ("generations", _) => bail!("that is for films; to start at a later generation, use skip"),
            (_, Some(option)) if option.group == OptionGroup::Film => {
                bail!("that is for the command line; leave it out, and make films under Record")
            }
            (_, Some(option)) => {
                let is_bare_switch = option.value_name.is_empty() && value.is_empty();
                flags.set(key, if is_bare_switch { "true" } else { value }).map_err(|cause| anyhow!(cause))?;
                ensure!(
                    !matches!(flags.terrain, Some(Terrain::File(_))),
                    "a link can't name a file; use flat, hills or island, or drop the heightmap on the page"
                );
                ensure!(
                    flags.font.is_none(),
                    "a link can't name a file; drop the font on the page with a scene that names it"
                );
                ensure!(
                    flags.max_memory().0 <= MOST_MEMORY,
                    "a browser's tab can't hold that; use {} or less",
                    text::bytes(MOST_MEMORY)
                );
                if matches!(key, "threads" | "resolution" | "fullscreen") {
                    (option.clear)(flags);
                    self.warnings.push(format!("The link's \"{key}\" is left out: the browser decides that."));
                }
            }
            _ if key.is_empty() || is_tracker(key) => {}
            _ if let Ok(effect) = Effect::parse(key) => {
                let is_shown =
                    value.is_empty() || switch(value).map_err(|_| anyhow!("use hide={key} or show={key}"))?;
                flags.set_shown(effect, is_shown);
                let list = if is_shown { "show" } else { "hide" };
                self.warnings.push(format!("The link's \"{key}\" is taken to mean {list}={key}."));
            }
            _ => {
                // A slip of the hand would give the wrong city, but a stranger's key does no harm.
                let hint = text::did_you_mean(
                    key,
                    OPTIONS.iter().map(|option| option.name).chain(SOURCES).chain(["graphics", "doctor"]),
                );
                ensure!(hint.is_empty(), "there is no such setting{hint}");
                self.warnings
                    .push(format!("The link's \"{}\" is left out: there is no such setting.", text::excerpt(key)));
            }
        }
        Ok(())
    }

    pub fn resolve(self) -> anyhow::Result<Setup> {
        let setup = self.request.resolve()?;
        Ok(Setup { journal: self.journal.unwrap_or(setup.journal), ..setup })
    }
}

fn not_built_in<'a>(typed: &str, names: impl Iterator<Item = &'a str> + Clone) -> anyhow::Error {
    let (hint, names) = (text::did_you_mean(typed, names.clone()), names.collect::<Vec<_>>().join(", "));
    anyhow!(
        "none of that name is built in{hint}, and a link can't fetch one. Drop its file on the page, or use one of {names}"
    )
}
