//! Tiles whose colours spell metres, as the web serves real places.

use crate::raster::Pixels;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeightEncoding {
    Auto,
    /// Brightness, taken just as it is.
    Grey,
    TerrainRgb,
    Terrarium,
}

/// From below the deepest trench to above the highest peak. Tiles have stray pixels far outside it.
const ON_EARTH: std::ops::RangeInclusive<f64> = -11_100.0..=9000.0;

/// None if it is transparent.
fn colour(pixels: &Pixels, place: (usize, usize)) -> Option<[i32; 3]> {
    let [red, green, blue, opacity] = pixels.colour(place).map(|level| i32::from(level >> 8));
    (opacity >= 128).then_some([red, green, blue])
}

impl HeightEncoding {
    /// None for a void.
    pub(super) fn metres(self, pixels: &Pixels, place: (usize, usize)) -> Option<f64> {
        // Black is what tools leave where they have no data.
        let [red, green, blue] = colour(pixels, place).filter(|colour| *colour != [0; 3])?;
        let number = f64::from(red << 16 | green << 8 | blue);
        let metres = if self == Self::Terrarium { number / 256.0 - 32_768.0 } else { (number - 100_000.0) / 10.0 };
        ON_EARTH.contains(&metres).then_some(metres)
    }

    /// Whether nearly every colour of the picture is a height in this encoding.
    pub(super) fn fits(self, pixels: &Pixels) -> bool {
        let coloured =
            pixels.some_places().filter(|place| colour(pixels, *place).is_some_and(|colour| colour != [0; 3]));
        let (heights, all) = coloured
            .fold((0, 0), |(heights, all), place| (heights + u32::from(self.metres(pixels, place).is_some()), all + 1));
        pixels.channels >= 3 && all > 0 && 10 * heights >= 9 * all
    }

    /// The encoding of a tile; none for any other picture.
    pub(super) fn of(pixels: &Pixels) -> Option<Self> {
        let encoding = [Self::TerrainRgb, Self::Terrarium].into_iter().find(|encoding| encoding.fits(pixels))?;
        (has_carries(pixels) || encoding.is_level_tile(pixels)).then_some(encoding)
    }

    /// In a tile that spans too few metres to carry, one channel varies alone.
    fn is_level_tile(self, pixels: &Pixels) -> bool {
        let mut colours = pixels
            .some_places()
            .filter(|place| self.metres(pixels, *place).is_some())
            .filter_map(|place| colour(pixels, place));
        colours.next().is_some_and(|first| match self {
            Self::Terrarium => first[2] == 0 && colours.all(|[red, _, blue]| (red, blue) == (first[0], 0)),
            _ => first[0] > 0 && colours.all(|colour| colour[..2] == first[..2]),
        })
    }
}

/// Whether one channel wraps as the one before it steps, like the digits of a number. Paint never does that.
fn has_carries(pixels: &Pixels) -> bool {
    let (mut steps, mut carries) = ([0; 2], [0; 2]);
    let pairs = pixels.some_places().flat_map(|(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
    for (one, next) in pairs.filter(|(_, next)| next.0 < pixels.width && next.1 < pixels.height) {
        let (Some(one), Some(next)) = (colour(pixels, one), colour(pixels, next)) else { continue };
        if let Some(channel) = (0..2).find(|channel| one[*channel] != next[*channel]) {
            let [step, jump] = [channel, channel + 1].map(|channel| next[channel] - one[channel]);
            steps[channel] += 1;
            carries[channel] += u32::from(step.abs() <= 32 && -step.signum() * jump >= 128);
        }
    }
    // On gentle land every step carries. On the steepest the lower channel is noise, and one step in eight seems to.
    (0..2).any(|channel| carries[channel] >= 4 && 16 * carries[channel] >= steps[channel])
}
