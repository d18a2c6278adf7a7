//! What is drawn over the city. It reads the session and answers with actions.

mod controls;
mod dialogs;
mod files;
mod go_to;
mod ground_marks;
mod labels;
pub(super) mod layout;
mod new_city;
mod readout;
mod rules;
mod shot;
mod style;
#[cfg(test)]
mod tests;
mod widgets;

pub(crate) use layout::Ui;
