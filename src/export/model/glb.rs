//! Binary glTF, with no extensions.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use anyhow::Context;
use glam::Vec3;
use serde_json::{Value, json};

use super::{
    meshes::{Finish, ModelMeshes, Primitive, PrimitiveKey, TextureImage, decoded},
    parts::PartKind,
    plot::ModelArea,
};

const BYTES: u32 = 5121;
const SHORTS: u32 = 5123;
const FLOATS: u32 = 5126;
const FOR_VERTICES: u32 = 34_962;
const FOR_INDICES: u32 = 34_963;

/// Vertices count from the nearest multiple of this, and the nodes are moved there, so that far plots keep their detail.
const ORIGIN_SPACING: i64 = 4096;

#[derive(Default)]
pub(super) struct Glb {
    json: String,
    binary: Vec<u8>,
    /// The document's lists, while it is being made.
    lists: BTreeMap<&'static str, Vec<Value>>,
}

#[derive(Clone, Copy)]
struct GltfMaterial {
    material: usize,
    /// What the material's own colour is. Vertices hold their share of it, so changing it repaints them all.
    colour: Vec3,
    is_mapped: bool,
}

fn material_name(PrimitiveKey { kind, finish, .. }: PrimitiveKey) -> String {
    match finish {
        Finish::Own => kind.name(),
        Finish::Lamps => "lamps".into(),
        Finish::Earth => "earth".into(),
        _ => format!("{} {finish:?}", kind.name().trim_end_matches('s')).to_lowercase(),
    }
}

impl Glb {
    pub fn new(meshes: ModelMeshes, plot: &ModelArea) -> anyhow::Result<Self> {
        let mut glb = Self::default();
        let paints = glb.add_materials(&meshes)?;
        let [x, z] = [plot.lots.x, plot.lots.y].map(|lot| lot - lot % ORIGIN_SPACING);
        let corner = Vec3::new((plot.lots.x - x) as f32, 0.0, (plot.lots.y - z) as f32);
        let mut primitives = BTreeMap::<PartKind, Vec<Value>>::new();
        for (surface, batches) in meshes.batches {
            let added = batches
                .into_iter()
                .map(|batch| glb.add_batch(&batch, surface, paints[&material_name(surface)], corner));
            primitives.entry(surface.kind).or_default().extend(added);
        }
        let mut nodes = Vec::new();
        for (kind, primitives) in primitives {
            let mesh = glb.list("meshes", json!({"name": kind.name(), "primitives": primitives}));
            nodes.push(glb.list("nodes", json!({"name": kind.name(), "mesh": mesh, "translation": [x, 0, z]})));
        }
        glb.list("scenes", json!({"name": format!("generation {}", plot.city.generation()), "nodes": nodes}));
        glb.list("buffers", json!({"byteLength": glb.binary.len()}));

        let mut document = json!(std::mem::take(&mut glb.lists));
        document["asset"] = json!({"version": "2.0", "generator": concat!("lifecity ", env!("CARGO_PKG_VERSION"))});
        document["scene"] = 0.into();
        glb.json = document.to_string();
        glb.json += &" ".repeat(glb.json.len().wrapping_neg() % 4);
        u32::try_from(glb.length())
            .ok()
            .context("the model would pass the 4 GiB that glTF can hold; choose fewer lots")?;
        Ok(glb)
    }

    fn length(&self) -> u64 {
        28 + self.json.len() as u64 + self.binary.len() as u64
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all([*b"glTF", 2u32.to_le_bytes(), (self.length() as u32).to_le_bytes()].as_flattened())?;
        [(*b"JSON", self.json.as_bytes()), (*b"BIN\0", &self.binary)].into_iter().try_for_each(|(name, chunk)| {
            out.write_all([(chunk.len() as u32).to_le_bytes(), name].as_flattened())?;
            out.write_all(chunk)
        })
    }

    /// Returns its place in the list.
    fn list(&mut self, name: &'static str, item: Value) -> usize {
        let list = self.lists.entry(name).or_default();
        list.push(item);
        list.len() - 1
    }

    fn add_bytes(&mut self, bytes: &[u8], mut view: Value) -> usize {
        (view["buffer"], view["byteOffset"], view["byteLength"]) =
            (0.into(), self.binary.len().into(), bytes.len().into());
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.list("bufferViews", view)
    }

    fn add_accessor<T: bytemuck::Pod>(&mut self, items: &[T], target: u32, mut accessor: Value) -> Value {
        accessor["bufferView"] = self.add_bytes(bytemuck::cast_slice(items), json!({"target": target})).into();
        accessor["count"] = items.len().into();
        self.list("accessors", accessor).into()
    }

    fn add_batch(
        &mut self,
        Primitive { vertices, indices }: &Primitive,
        surface: PrimitiveKey,
        paint: GltfMaterial,
        corner: Vec3,
    ) -> Value {
        let places: Vec<Vec3> = vertices.iter().map(|vertex| corner + vertex.place).collect();
        let (low, high) =
            places.iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), place| (low.min(*place), high.max(*place)));
        let accessor = json!({"componentType": FLOATS, "type": "VEC3", "min": low.to_array(), "max": high.to_array()});
        let mut attributes = json!({"POSITION": self.add_accessor(&places, FOR_VERTICES, accessor)});

        let share =
            |colour| (decoded(colour) / paint.colour * 255.0).round().extend(255.0).to_array().map(|byte| byte as u8);
        let shares: Vec<[u8; 4]> = vertices.iter().map(|vertex| share(vertex.colour)).collect();
        let accessor = json!({"componentType": BYTES, "type": "VEC4", "normalized": true});
        attributes["COLOR_0"] = self.add_accessor(&shares, FOR_VERTICES, accessor);
        if surface.is_smooth {
            let normals: Vec<_> = vertices.iter().map(|vertex| vertex.normal).collect();
            attributes["NORMAL"] =
                self.add_accessor(&normals, FOR_VERTICES, json!({"componentType": FLOATS, "type": "VEC3"}));
        }
        if paint.is_mapped {
            let texels: Vec<_> = vertices.iter().map(|vertex| vertex.texel).collect();
            attributes["TEXCOORD_0"] =
                self.add_accessor(&texels, FOR_VERTICES, json!({"componentType": FLOATS, "type": "VEC2"}));
        }
        let indices = self.add_accessor(indices, FOR_INDICES, json!({"componentType": SHORTS, "type": "SCALAR"}));
        json!({"attributes": attributes, "indices": indices, "material": paint.material})
    }

    fn add_texture(&mut self, picture: &TextureImage, repeats: bool) -> anyhow::Result<Value> {
        const LINEAR: u32 = 9729;
        const TRILINEAR: u32 = 9987;
        const REPEAT: u32 = 10_497;
        const CLAMP: u32 = 33_071;
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, picture.width, picture.pixels.len() as u32 / picture.width);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(picture.pixels.as_flattened())?;
        let (view, wrap) = (self.add_bytes(&png, json!({})), if repeats { REPEAT } else { CLAMP });
        let image = self.list("images", json!({"name": picture.name, "bufferView": view, "mimeType": "image/png"}));
        let sampler =
            self.list("samplers", json!({"magFilter": LINEAR, "minFilter": TRILINEAR, "wrapS": wrap, "wrapT": wrap}));
        Ok(json!({"index": self.list("textures", json!({"source": image, "sampler": sampler}))}))
    }

    /// By name.
    fn add_materials(&mut self, meshes: &ModelMeshes) -> anyhow::Result<BTreeMap<String, GltfMaterial>> {
        let mut brightest = BTreeMap::new();
        for (surface, batches) in &meshes.batches {
            let (_, colour) = brightest.entry(material_name(*surface)).or_insert((*surface, Vec3::splat(1e-3)));
            let vertices = batches.iter().flat_map(|batch| &batch.vertices);
            *colour = vertices.fold(*colour, |brightest, vertex| brightest.max(decoded(vertex.colour))).min(Vec3::ONE);
        }
        let windows = meshes.windows.iter().flatten().map(|picture| self.add_texture(picture, true));
        let (windows, mut paints) = (windows.collect::<Result<Vec<_>, _>>()?, BTreeMap::new());
        for (name, (PrimitiveKey { kind, finish, .. }, colour)) in brightest {
            let mut look =
                json!({"baseColorFactor": colour.extend(1.0).to_array(), "metallicFactor": 0, "roughnessFactor": 0.9});
            // Solids have no undersides.
            let mut material = json!({"name": name, "doubleSided": true});
            match (finish, meshes.maps.get(&kind), windows.as_slice()) {
                (Finish::Walls, _, [colour, roughness, sky]) => {
                    (look["baseColorTexture"], look["metallicRoughnessTexture"]) = (colour.clone(), roughness.clone());
                    (material["emissiveTexture"], material["emissiveFactor"]) = (sky.clone(), json!([1, 1, 1]));
                }
                (Finish::Own, Some(map), _) => look["baseColorTexture"] = self.add_texture(map, false)?,
                (Finish::Roofs, ..) => look["roughnessFactor"] = 0.65.into(),
                (Finish::Lamps, ..) => material["emissiveFactor"] = json!([0.3, 0.2, 0.08]),
                _ => {}
            }
            if (kind, finish) == (PartKind::Water, Finish::Own) {
                look["roughnessFactor"] = 0.08.into();
            }
            let is_mapped = look.get("baseColorTexture").is_some();
            material["pbrMetallicRoughness"] = look;
            paints.insert(name, GltfMaterial { material: self.list("materials", material), colour, is_mapped });
        }
        Ok(paints)
    }
}
