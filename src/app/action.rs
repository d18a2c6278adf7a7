//! Everything that a user can ask of the window. Keys, mouse and controls all come down to these.

use std::{path::PathBuf, sync::Arc};

use glam::DVec2;

use super::{launcher::Craft, panels::Panel, recorder::Footage};
use crate::{
    export::{CellFormat, ModelFormat},
    journal::Brush,
    life::Rule,
    settings::{Effect, Settings},
    sim::KeyframeEdit,
    store::{HandedFile, RescueCopy},
};

const ZOOM_PER_NOTCH: f64 = 0.88;
const POINTS_PER_NOTCH: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MouseButton {
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    ToggleRun,
    Step(i64),
    /// Opens or closes the question of which generation to go to.
    AskWhereTo(bool),
    GoTo(u64),
    /// Moves this many notches up or down the usual speeds.
    ChangeSpeed(i32),

    Restart,
    NewRandom,
    /// The usual soup, whatever this city is.
    NewLagoon,
    NewCity(Box<Settings>),
    BuildWord(String),
    /// A file, or the name of a built-in pattern.
    Open(PathBuf),
    OpenScene(PathBuf),
    OpenHanded(Arc<[HandedFile]>),
    /// Answers to whether an image is cells or a heightmap, where it came with no recipe and no flag.
    OpenPicture(HandedFile),
    OpenHeightmap(HandedFile),
    AskToOpen,
    AskToSave(CellFormat),
    AskToExport(ModelFormat),
    /// Unless it `replaces` a file of that name, it takes the next that is free.
    Save {
        path: PathBuf,
        replaces: bool,
    },
    /// Answers to a save that would lose something.
    SaveAnyway,
    SaveAsCity,
    /// Answers to the offer of a rescue copy.
    OpenRescued(RescueCopy),
    DeleteRescued(PathBuf),
    LeaveRescued,
    /// Copies the selection, or else the card's subject, or else the whole city.
    Copy,
    Cut,
    CopyCommand,
    CopyLink,
    AskToPaste,
    Paste(String),
    Screenshot,

    /// Changes an option that can change while the city runs, by its flag's name.
    Set(&'static str, String),
    Show(Effect, bool),
    NextPalette,
    ToggleMap,
    /// These two are edits, which can be undone.
    SetRule(Rule),
    SetNewcomers(bool),

    Fit,
    /// Pans by shares of the picture's height, rightward and upward.
    Nudge(f64, f64),
    /// Multiplies the distance.
    Zoom(f64),
    /// To a point of the picture, which runs from -1 to 1 rightward and upward; none if it left.
    MovePointer(Option<DVec2>),
    Press {
        button: MouseButton,
        shift: bool,
    },
    Release,
    /// Ends a drag that was cut short, which is then no click and launches nothing.
    AbandonDrag,

    /// Rides with the convoy on the card, if there is one.
    ToggleRide,

    Toggle(Panel),
    /// These two act on the card's subject.
    ToggleFollow,
    NextOne,
    /// To the nearest object that has this apgcode.
    FlyTo(String),
    PickCraft(Craft),
    /// Launches at the building that was last chosen, or else at one in the middle of the view.
    LaunchForMe,
    /// The same with a glider, from the card.
    Wreck,
    DismissBanner,

    SetRecordSize((u32, u32)),
    Record(Footage),
    /// Keeps what has been filmed.
    StopRecording,
    CancelRecording,

    ToggleDraw,
    ToggleSelect,
    SelectAll,
    DeleteSelection,
    PickBrush(Option<Brush>),
    /// Picks up a built-in pattern, to place with a click.
    Hold(&'static str),
    Turn,
    Flip,
    Undo,
    Redo,

    AddKeyframe,
    EditKeyframe(KeyframeEdit),
    VisitKeyframe(usize),
    PlayShot,
    StopShot,
    SaveShot,

    /// Shows an error about what was typed in a field.
    Complain(String),
    ToggleHelp,
    ToggleControls,
    /// Leaves a button that brings them back.
    HideControls,
    ToggleFullscreen,
    /// Goes ahead with what was waiting because of unsaved drawing.
    Discard,
    Cancel,
    Quit,
}

impl Action {
    /// For a wheel that is turned away from the user.
    pub fn zoom_by_notches(notches: f64) -> Self {
        Self::Zoom(ZOOM_PER_NOTCH.powf(notches))
    }

    pub fn zoom_by_points(points: f64) -> Self {
        Self::zoom_by_notches(points / POINTS_PER_NOTCH)
    }

    pub fn discards_the_city(&self) -> bool {
        matches!(
            self,
            Self::NewRandom
                | Self::NewLagoon
                | Self::NewCity(_)
                | Self::BuildWord(_)
                | Self::Open(_)
                | Self::OpenScene(_)
                | Self::OpenHanded(_)
                | Self::OpenPicture(_)
                | Self::OpenHeightmap(_)
                | Self::OpenRescued(_)
                | Self::Quit
        )
    }

    /// Whether it takes the camera, the clock or the keyframes from a shot that is playing.
    pub fn interrupts_a_shot(&self) -> bool {
        let moves_the_camera = matches!(
            self,
            Self::Fit
                | Self::Nudge(..)
                | Self::Zoom(_)
                | Self::Press { .. }
                | Self::ToggleFollow
                | Self::ToggleRide
                | Self::NextOne
                | Self::FlyTo(_)
        );
        let moves_in_time =
            matches!(self, Self::Step(_) | Self::GoTo(_) | Self::ChangeSpeed(_) | Self::Undo | Self::Redo);
        let is_about_it =
            matches!(self, Self::AddKeyframe | Self::EditKeyframe(_) | Self::VisitKeyframe(_) | Self::StopShot);
        moves_the_camera
            || moves_in_time
            || is_about_it
            || matches!(self, Self::Set("time" | "weather" | "lens" | "camera" | "speed", _))
    }

    /// Whether holding its key down does it again.
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Step(_) | Self::ChangeSpeed(_) | Self::Nudge(..) | Self::Zoom(_) | Self::Undo | Self::Redo)
    }
}
