//! What is drawn over the city. It reads the session and answers with actions.

mod card;
mod cities;
mod course;
mod dialogs;
mod dock;
mod files;
mod form;
mod go_to;
mod ground_marks;
mod guide;
mod hint;
mod icons;
mod inputs;
pub(super) mod interface;
mod keyframe_pictures;
mod labels;
mod launch;
mod mood;
mod new_city;
mod notices;
mod outline;
mod overlay;
mod readout;
mod record;
mod rules;
mod shot;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod timeline;
mod view_options;
mod workbench;

pub(crate) use interface::Ui;
