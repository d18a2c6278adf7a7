//! The one table of keys. It drives the keyboard and the help, and a test holds the manual to it.

use super::{
    action::Action::{self, *},
    launcher::Craft,
    panels::Panel,
    viewport::ShellKind,
};
use crate::export::CellFormat;

pub(super) struct Binding {
    /// As the help shows them.
    pub input: &'static str,
    pub meaning: &'static str,
    /// Keys in lower case, with `ctrl+` and `shift+` where they matter. Empty for the mouse.
    keys: &'static [(&'static str, Action)],
}

impl Binding {
    pub fn works_in(&self, shell: ShellKind) -> bool {
        self.keys.iter().all(|(_, action)| shell.offers(action))
    }
}

macro_rules! bindings {
    ($($input:literal, $meaning:literal $(, $key:literal => $action:expr)*;)*) => {
        &[$(Binding { input: $input, meaning: $meaning, keys: &[$(($key, $action)),*] }),*]
    };
}

const NUDGE: f64 = 0.08;
const ZOOM: f64 = 1.25;

pub(super) static BINDINGS: &[Binding] = bindings! {
    "Click", "Open the card of a building";
    "Drag", "Orbit; on the map, pan";
    "Right-drag, Shift-drag, arrows", "Pan", "arrowleft" => Nudge(-NUDGE, 0.0), "arrowright" => Nudge(NUDGE, 0.0),
        "arrowup" => Nudge(0.0, NUDGE), "arrowdown" => Nudge(0.0, -NUDGE);
    "Wheel, pinch, [ ]", "Zoom toward the cursor", "[" => Zoom(ZOOM), "]" => Zoom(1.0 / ZOOM);
    "F; M", "Fit the city; map or city", "f" => Fit, "m" => ToggleMap;
    "I; O; W", "Field guide; Cities; Workbench", "i" => Toggle(Panel::Guide), "o" => Toggle(Panel::Cities), "w" => Toggle(Panel::Workbench);
    "A; E; V", "Launch; Mood; Record", "a" => Toggle(Panel::Launch), "e" => Toggle(Panel::Mood), "v" => Toggle(Panel::Record);
    "B", "Ride: drag looks round, the arrows steer and set the pace", "b" => ToggleRide;
    "1, 2, 3, 4", "Launch a glider, a spaceship, an acorn or a gun", "1" => PickCraft(Craft::Glider), "2" => PickCraft(Craft::Spaceship),
        "3" => PickCraft(Craft::Acorn), "4" => PickCraft(Craft::Gun);
    "U; J", "Follow the object on the card; fly to the next one", "u" => ToggleFollow, "j" => NextOne;
    "Tab, Shift+Tab", "Go from control to control";
    "Space, Enter", "Run or pause", "space" => ToggleRun, "enter" => ToggleRun;
    ". and ,", "One generation on, or back", "." => Step(1), "," => Step(-1);
    "G", "Go to a generation", "g" => AskWhereTo(true);
    "+ and -", "Faster, slower", "+" => ChangeSpeed(1), "=" => ChangeSpeed(1), "-" => ChangeSpeed(-1);
    "R, N", "Restart; new random city", "r" => Restart, "n" => NewRandom;
    "C", "Next palette", "c" => NextPalette;
    "D", "Draw mode: drag builds, right-drag clears", "d" => ToggleDraw;
    "S", "Select mode: drag a rectangle, then drag it to move it", "s" => ToggleSelect;
    "Ctrl+A, Delete", "Select all, delete the selection", "ctrl+a" => SelectAll, "delete" => DeleteSelection, "backspace" => DeleteSelection;
    "T, X", "Turn or flip the selection, or the pattern in hand", "t" => Turn, "x" => Flip;
    "Ctrl+Z, Ctrl+Shift+Z", "Undo, redo", "ctrl+z" => Undo, "ctrl+shift+z" => Redo, "ctrl+y" => Redo;
    "Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, paste RLE", "ctrl+c" => Copy, "ctrl+x" => Cut, "ctrl+v" => AskToPaste;
    "Ctrl+O, Ctrl+S", "Open, save", "ctrl+o" => AskToOpen, "ctrl+s" => AskToSave(CellFormat::City);
    "K", "Copy the record command for this view", "k" => CopyCommand;
    "Ctrl+K", "Add a keyframe here", "ctrl+k" => AddKeyframe;
    "L", "Copy a link to this city and view", "l" => CopyLink;
    "F12", "Save a screenshot", "f12" => Screenshot;
    "H or F1; P", "Help; hide or show the controls", "h" => ToggleHelp, "f1" => ToggleHelp, "p" => ToggleControls;
    "F11", "Fullscreen", "f11" => ToggleFullscreen;
    "Esc", "Cancel; end a ride; close the newest panel; leave fullscreen", "escape" => Cancel;
    "Ctrl+Q", "Quit", "ctrl+q" => Quit;
};

/// `key` and `place` are as browsers name them, such as `n` and `KeyN`.
pub(crate) fn action_for(key: &str, place: &str, ctrl: bool, shift: bool) -> Option<Action> {
    let key = match place {
        _ if key == " " => "space",
        // Some layouts have digits only with Shift.
        "Digit1" | "Digit2" | "Digit3" | "Digit4" if !shift => &place[5..],
        _ if key.is_ascii() => key,
        // On a layout with no Latin letters, go by where the key is.
        "BracketLeft" => "[",
        "BracketRight" => "]",
        "Comma" => ",",
        "Period" => ".",
        _ => place.strip_prefix("Key")?,
    };
    let chord = format!(
        "{}{}{}",
        if ctrl { "ctrl+" } else { "" },
        if ctrl && shift { "shift+" } else { "" },
        key.to_lowercase()
    );
    BINDINGS.iter().flat_map(|binding| binding.keys).find(|(keys, _)| *keys == chord).map(|(_, action)| action.clone())
}

/// The key that does this, as a tooltip names it.
pub(super) fn key_for(action: &Action) -> Option<String> {
    let (chord, _) = BINDINGS.iter().flat_map(|binding| binding.keys).find(|(_, bound)| bound == action)?;
    Some(chord.split_inclusive('+').map(|key| key[..1].to_uppercase() + &key[1..]).collect())
}

#[cfg(test)]
pub(super) fn bound_actions() -> impl Iterator<Item = Action> {
    BINDINGS.iter().flat_map(|binding| binding.keys).map(|(_, action)| action.clone())
}
