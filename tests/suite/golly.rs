//! The engine and the RLE writer, against Golly's.

use crate::place::{Place, output};

#[test]
#[ignore = "needs bgolly"]
fn golly_continues_an_exported_city_to_the_same_cells() {
    let place = Place::new();
    for city in [
        "--border infinite",
        "--border wrap",
        "--border dead",
        "--border wrap --rule highlife",
        "--border infinite --rule day-and-night",
    ] {
        let city = format!("--size 131x70 --seed-fraction 0.6 --seed 5 {city}");
        place.run(&format!("sim {city} -g 3 -o start.rle"));
        output(&mut place.tool("bgolly", "-m 400 -i 397 -o golly.rle start.rle"));
        // Golly's file has no position; on a bounded grid, the shape still depends on where the cells began.
        let shape = |arguments: &str| {
            let cells = place.cells(arguments);
            let left = cells.iter().map(|cell| cell.0).min().unwrap();
            cells.iter().map(|(x, y)| (x - left, y - cells[0].1)).collect::<Vec<_>>()
        };
        assert!(shape("golly.rle") == shape(&format!("{city} -g 400")), "{city}");
    }
}
