//! Which panels are open.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Guide,
    Cities,
    Workbench,
    Launch,
    Mood,
    Record,
    /// The details of the building that was clicked.
    Card,
}

/// Where a panel stands on a wide screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Middle,
    Right,
}

impl Panel {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Guide => "Field guide",
            Self::Cities => "Cities",
            Self::Workbench => "Workbench",
            Self::Launch => "Launch",
            Self::Mood => "Mood",
            Self::Record => "Record",
            Self::Card => "Card",
        }
    }

    pub(super) fn side(self) -> Side {
        match self {
            Self::Mood | Self::Card => Side::Left,
            Self::Cities | Self::Launch => Side::Middle,
            Self::Guide | Self::Workbench | Self::Record => Side::Right,
        }
    }

    fn can_stand_beside(self, other: Self) -> bool {
        let hides_the_viewfinder = matches!([self, other], [Self::Card, Self::Record] | [Self::Record, Self::Card]);
        matches!([self.side(), other.side()], [Side::Left, Side::Right] | [Side::Right, Side::Left])
            && !hides_the_viewfinder
    }
}

/// Newest first.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Panels(Vec<Panel>);

impl Panels {
    /// Opens a panel, and closes those that are in its way.
    pub fn open(&mut self, panel: Panel) {
        self.0.retain(|other| panel.can_stand_beside(*other));
        self.0.insert(0, panel);
    }

    pub fn close(&mut self, panel: Panel) {
        self.0.retain(|other| *other != panel);
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.0.contains(&panel)
    }

    pub fn newest_first(&self) -> &[Panel] {
        &self.0
    }
}
