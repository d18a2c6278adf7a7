//! The city as a model: glTF to be looked at, or STL to be printed. Both are made of what `scenery` gives the renderer.

mod cropping;
mod district;
mod field;
mod glb;
mod ground;
mod maps;
mod meshes;
mod parts;
mod plot;
mod relief;
mod skin;
mod solids;
#[cfg(test)]
mod tests;
mod windows;

use std::{
    io::{self, Write},
    path::Path,
};

pub(crate) use plot::ModelLimits;

use self::{glb::Glb, plot::ModelArea, relief::HeightField, skin::Skin};
use crate::{city::Snapshot, failure::Cancel, life::Rect, settings::Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModelFormat {
    Glb,
    Stl,
}

impl ModelFormat {
    pub fn of(path: &Path) -> Option<Self> {
        [Self::Glb, Self::Stl].into_iter().find(|format| format.extension() == super::extension(path))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Stl => "stl",
        }
    }
}

enum ModelContents {
    Glb(Glb),
    Stl(Skin),
}

pub(crate) struct Model {
    contents: ModelContents,
    pub lots: Rect,
    pub warning: Option<String>,
}

impl Model {
    pub fn new(
        format: ModelFormat,
        city: &Snapshot,
        settings: &Settings,
        room: ModelLimits,
        cancel: &Cancel,
    ) -> anyhow::Result<Self> {
        let print_size = (format == ModelFormat::Stl).then(|| settings.print_size());
        let plot = ModelArea::new(city, settings, print_size, room)?;
        let Some(print_size) = print_size else {
            let mut meshes = meshes::ModelMeshes::default();
            solids::add(&mut meshes, &plot, cancel)?;
            ground::add(&mut meshes, &plot, cancel)?;
            return Ok(Self { contents: ModelContents::Glb(Glb::new(meshes, &plot)?), lots: plot.lots, warning: None });
        };
        let relief = HeightField::new(&plot, print_size, cancel)?;
        anyhow::ensure!(!relief.is_blank(), plot.why_blank());
        let warning = plot.print_warning(print_size, relief.height());
        Ok(Self { contents: ModelContents::Stl(Skin::new(relief, cancel)?), lots: plot.lots, warning })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.contents {
            ModelContents::Glb(glb) => glb.write(out),
            ModelContents::Stl(skin) => skin.write_stl(out),
        }
    }
}
