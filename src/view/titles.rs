//! Titles that follow one another.

use glam::FloatExt;

/// How long a title takes to fade, where there is time.
const FADE_SECONDS: f64 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title {
    pub words: String,
    pub opacity: f64,
}

impl Title {
    pub fn whole(words: &str) -> Self {
        Self { words: words.into(), opacity: 1.0 }
    }
}

/// Each title with the second from which it is fully shown. The first is at 0.
#[derive(Clone)]
pub(super) struct Titles(Vec<(f64, String)>);

impl Titles {
    /// `standing` shows until the first of the `stated`. In a loop, the opening title comes round again.
    pub fn new<'a>(standing: &'a str, stated: impl Iterator<Item = (f64, &'a str)>, loop_seconds: Option<f64>) -> Self {
        let mut titles = vec![(0.0, standing.to_owned())];
        for (at, words) in stated.filter(|(at, _)| loop_seconds.is_none_or(|end| *at < end)) {
            titles.pop_if(|_| at == 0.0);
            titles.push((at, words.into()));
        }
        titles.extend(loop_seconds.map(|end| (end, titles[0].1.clone())));
        titles.dedup_by(|later, earlier| later.1 == earlier.1);
        Self(titles)
    }

    /// One fades out and the next fades in just before its time.
    pub fn at(&self, seconds: f64) -> Title {
        let index = self.0.partition_point(|(at, _)| *at <= seconds + 1e-9).saturating_sub(1);
        let (since, words) = &self.0[index];
        let Some((until, next)) = self.0.get(index + 1) else { return Title::whole(words) };
        let fade = FADE_SECONDS.min((until - since) / 3.0);
        let gone_at = if next.is_empty() { *until } else { until - fade };
        match seconds < gone_at {
            true => Title { words: words.clone(), opacity: seconds.smoothstep(gone_at, gone_at - fade) },
            false => Title { words: next.clone(), opacity: seconds.smoothstep(gone_at, *until) },
        }
    }
}
