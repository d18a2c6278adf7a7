use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4};

use super::{bytes_of, city};
use crate::{
    city::Snapshot,
    export::model::{ModelFormat, meshes::encoded},
    scenery::Colour,
    settings::Settings,
};

struct Face {
    node: String,
    material: String,
    corners: [DVec3; 3],
    colour: Colour,
}

impl Face {
    fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / 3.0
    }

    fn is_of_a_building(&self) -> bool {
        self.node.ends_with("buildings") || self.node.ends_with("towers")
    }
}

/// As the `gltf` crate reads them.
fn faces(city: &(Snapshot, Settings)) -> Vec<Face> {
    let (file, mut faces) = (gltf::Gltf::from_slice(&bytes_of(ModelFormat::Glb, city)).unwrap(), Vec::new());
    assert_eq!(file.extensions_used().count(), 0);
    for node in file.default_scene().unwrap().nodes() {
        let origin = Vec3::from(node.transform().decomposed().0).as_dvec3();
        for primitive in node.mesh().unwrap().primitives() {
            let (reader, material) = (primitive.reader(|_| file.blob.as_deref()), primitive.material());
            let places: Vec<_> =
                reader.read_positions().unwrap().map(|place| origin + Vec3::from(place).as_dvec3()).collect();
            let shares: Vec<_> = reader.read_colors(0).unwrap().into_rgb_f32().collect();
            let indices: Vec<_> = reader.read_indices().unwrap().into_u32().map(|index| index as usize).collect();
            let colour = Vec4::from(material.pbr_metallic_roughness().base_color_factor()).truncate();
            faces.extend(indices.as_chunks::<3>().0.iter().map(|indices| Face {
                node: node.name().unwrap().into(),
                material: material.name().unwrap().into(),
                corners: indices.map(|index| places[index]),
                colour: encoded(colour * Vec3::from(shares[indices[0]])),
            }));
        }
    }
    faces
}

/// The top of the buildings' faces that belong to each lot, and the node that has it.
fn tops(faces: &[Face]) -> BTreeMap<(i64, i64), (f64, &str)> {
    let mut tops = BTreeMap::new();
    for face in faces.iter().filter(|face| face.is_of_a_building()) {
        let (lot, top) =
            (face.middle().xz().floor(), face.corners.iter().map(|corner| corner.y).fold(f64::MIN, f64::max));
        let is_within = |point: DVec3, reach: f64| (point.xz() - lot - 0.5).abs().max_element() < reach;
        // A terrace's chimneys stand on its party walls.
        let is_cap = face.corners.iter().all(|corner| corner.y == top && is_within(*corner, 0.5));
        if is_cap || is_within(face.middle(), 0.42) {
            let known = tops.entry((lot.x as i64, lot.y as i64)).or_insert((top, face.node.as_str()));
            *known = if top > known.0 { (top, &face.node) } else { *known };
        }
    }
    tops
}

#[test]
fn each_cells_building_is_at_its_place_and_height_under_its_zones_name() {
    for options in [
        "size=70",
        "size=90 skip=301",
        "size=70 skip=80 sprawl=6",
        "size=70 skip=200 terrain=island",
        "size=40 skip=100 ground=fields hide=facades",
        "size=40 skip=7 growth=linear",
        "size=90 skip=300 region=-31,-7,45,38",
        "glider skip=4000002",
    ] {
        let city =
            city(&format!("{options}{}geography,landmarks", if options.contains("hide=") { "," } else { " hide=" }));
        let (faces, land) = (faces(&city), &city.0.plan.land);
        let (tops, lots) = (
            tops(&faces),
            city.1.region.and_then(crate::settings::ModelRegion::lots).or(city.0.cells.bounds()).unwrap(),
        );
        assert!(city.0.buildings_in(lots).count() >= 5, "{options}");
        for building in city.0.buildings_in(lots) {
            let (top, node) = tops[&(building.x, building.y)];
            let expected = land.height(building.x, building.y) + building.height;
            assert!((top - expected).abs() < 0.005, "{options}: {top} in {node} for {building:?}");
            let kind = if building.height > 3.9 { "towers" } else { "buildings" };
            assert_eq!(node, format!("{} {kind}", building.zone.name()), "{options}");
        }
        // A roof means a live cell here too. Galleries cross the corners of dead lots.
        for face in faces.iter().filter(|face| face.material.ends_with("roofs")) {
            let lot = face.middle().xz().floor();
            let is_inside = (face.middle().xz() - lot - 0.5).abs().max_element() < 0.25;
            let is_live =
                city.0.building(lot.x as i64, lot.y as i64).is_some() && lots.contains(lot.x as i64, lot.y as i64);
            assert!(is_live || !is_inside, "{options}: a roof on {lot}");
        }
    }
}

#[test]
fn houses_on_banks_and_blocks_are_modelled_and_end_at_the_edge_of_the_slab() {
    let area = |faces: &[Face], is_counted: fn(&Face) -> bool| {
        let counted = faces.iter().filter(|face| is_counted(face));
        counted.map(|Face { corners: [a, b, c], .. }| (b - a).cross(c - a).y.max(0.0) / 2.0).sum::<f64>()
    };
    let [spread, plain] =
        ["", "hide=geography"].map(|hidden| faces(&city(&format!("skip=3000 region=-50,-50,100,100 {hidden}"))));
    let is_roof: fn(&Face) -> bool = |face| face.material.ends_with("roofs");
    let is_land: fn(&Face) -> bool = |face| face.node == "islands";
    assert!(
        area(&spread, is_roof) > 4.0 * area(&plain, is_roof) && area(&spread, is_land) > 1.5 * area(&plain, is_land)
    );

    for options in
        ["size=90 skip=2000", "skip=2000 region=-31,-7,45,38", "size=70 skip=200 sprawl=9 region=-8,-9,21,19"]
    {
        let faces = faces(&city(options));
        let bounds = |is_counted: fn(&Face) -> bool| {
            let corners =
                faces.iter().filter(|face| is_counted(face)).flat_map(|face| face.corners.map(|corner| corner.xz()));
            corners.fold([DVec2::MAX, DVec2::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
        };
        let (slab, houses) = (bounds(|face| face.node == "water"), bounds(Face::is_of_a_building));
        assert!(
            houses[0].cmpge(slab[0] - 1e-3).all() && houses[1].cmple(slab[1] + 1e-3).all(),
            "{options}: {houses:?}"
        );
        let land = bounds(|face| face.node == "islands");
        assert!(options.contains("region") || land[0].cmpgt(slab[0]).all() && land[1].cmplt(slab[1]).all(), "{land:?}");
    }
}

#[test]
fn nodes_and_materials_are_named_for_what_the_flags_leave_in() {
    let names = |options: &str, name: fn(Face) -> String| {
        let faces = faces(&city(&format!("size=80 skip=900 {options}")));
        let names: BTreeSet<_> = faces.into_iter().filter(|face| !face.is_of_a_building()).map(name).collect();
        Vec::from_iter(names).join(", ")
    };
    assert_eq!(names("", |face| face.node), "boats, bridges, islands, lawns, quays, street furniture, trees, water");
    assert_eq!(
        names("hide=trees,traffic", |face| face.node),
        "bridges, islands, lawns, quays, street furniture, water"
    );
    assert_eq!(names("terrain=island", |face| face.material), "earth, streets, terrain, trees, water");
    assert_eq!(names("hide=ground-history", |face| face.node), "terrain");
    let faces = faces(&city("size=2 density=1 rule=frozen skip=2000 zoning=classic"));
    let materials: BTreeSet<_> = faces.iter().map(|face| face.material.as_str()).collect();
    assert!(
        ["walls", "roofs", "trim"].iter().all(|part| materials.contains(&*format!("commercial tower {part}"))),
        "{materials:?}"
    );
}

#[test]
fn a_model_has_its_styles_shapes_and_colours() {
    let [venice, aegean, neon] =
        ["venice", "aegean", "neon"].map(|style| faces(&city(&format!("size=80 seed=7 skip=600 style={style}"))));
    let top = |faces: &[Face]| faces.iter().map(|face| face.middle().y).fold(0.0, f64::max);
    let count = |faces: &[Face], is_it: fn(Colour) -> bool| {
        faces.iter().filter(|face| face.is_of_a_building() && is_it(face.colour)).count()
    };
    let is_blue = |[red, _, blue]: Colour| red < 40 && blue > 170;
    let is_pink = |[red, green, blue]: Colour| red > 230 && green < 80 && blue > 150;
    assert!(top(&aegean) < top(&venice) && count(&aegean, is_blue) > 200 && count(&venice, is_blue) == 0);
    assert!(count(&neon, is_pink) > 200 && count(&venice, is_pink) == 0);
}

#[test]
fn walls_have_the_palettes_colours_and_faces_look_outward() {
    let faces = faces(&city("glider hide=facades,ground-history colours=#2080e0"));
    let walls: Vec<_> = faces.iter().filter(|face| face.material == "residential building walls").collect();
    assert!(walls.len() == 5 * 8 && walls.iter().all(|face| face.colour == [0x20, 0x80, 0xe0]));
    for face in &faces {
        let [first, second, third] = face.corners;
        let inside =
            if face.is_of_a_building() { (first.floor() + 0.5).with_y(0.2) } else { DVec3::new(1.0, -0.5, 1.0) };
        assert!((second - first).cross(third - first).dot(first - inside) > 0.0, "{}: {first}", face.material);
    }
}

#[test]
fn a_region_cuts_the_ground_at_its_edge_and_keeps_all_of_it_inside() {
    let paved = |options: &str| {
        let faces = faces(&city(&format!("size=100 skip=600 {options}")));
        let level = faces.iter().filter(|face| face.node == "islands");
        let area: f64 = level.map(|Face { corners: [a, b, c], .. }| (b - a).cross(c - a).y / 2.0).sum();
        let ground =
            faces.iter().filter(|face| ["islands", "quays", "lawns", "bridges", "water"].contains(&&*face.node));
        let eastings: Vec<f64> = ground.flat_map(|face| face.corners.map(|corner| corner.x)).collect();
        (area, eastings.iter().copied().fold(f64::MAX, f64::min), eastings.iter().copied().fold(f64::MIN, f64::max))
    };
    let (whole, west, east) = (paved(""), paved("region=-60,-60,63,120"), paved("region=3,-60,57,120"));
    assert_eq!([west.1, west.2, east.1, east.2], [-60.0, 3.0, 3.0, 60.0]);
    assert!(whole.0 > 500.0 && (west.0 + east.0 - whole.0).abs() < whole.0 / 1000.0, "{whole:?} {west:?} {east:?}");
}
