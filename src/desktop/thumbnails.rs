//! The pictures of the scenes and styles. The page fetches them instead.

macro_rules! thumbnails {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../assets/thumbnails/", $name, ".webp")))),*]
    };
}

#[rustfmt::skip]
pub(super) const THUMBNAILS: &[(&str, &[u8])] = thumbnails![
    "lagoon", "growth", "metropolis", "valleys", "old-town", "reef", "ruins", "boomtown", "harbour", "night-lights", "classic",
    "classroom", "word", "pull-back", "time-lapse", "venice", "aegean", "neon"
];
