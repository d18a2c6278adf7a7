//! What buildings are used for.

/// What a building is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Zone {
    /// Homes. Every newborn is one.
    Residential,
    /// Offices and shops.
    Commercial,
    /// Works.
    Industrial,
}

impl Zone {
    pub(crate) const ALL: [Self; 3] = [Self::Residential, Self::Commercial, Self::Industrial];

    /// The name in lower case, as in CSV and JSON.
    pub fn name(self) -> &'static str {
        ["residential", "commercial", "industrial"][self as usize]
    }
}
