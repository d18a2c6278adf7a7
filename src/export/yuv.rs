//! RGB to 4:2:0 video, and the Y4M stream that carries it.

use std::io::{self, Write};

use super::FilmSpec;
use crate::render::Image;

/// The shares of red and of blue in brightness.
#[derive(Clone, Copy)]
pub(super) struct Matrix(f32, f32);

pub(super) const BT709: Matrix = Matrix(0.2126, 0.0722);

/// What Y4M is defined to hold, as it has no way to say otherwise.
pub(super) const BT601: Matrix = Matrix(0.299, 0.114);

/// The planes Y, Cb and Cr, in video range. Encoders only label colours, so they are converted here.
pub(super) fn planes(image: &Image, Matrix(red, blue): Matrix) -> [Vec<u8>; 3] {
    let green = 1.0 - red - blue;
    let weights =
        |weights: [f32; 3], range: f32| weights.map(|weight| (weight * range / 255.0 * 65_536.0).round() as i32);
    let luma = weights([red, green, blue], 219.0);
    let chroma = [
        weights([-red, -green, 1.0 - blue], 112.0 / (1.0 - blue)),
        weights([1.0 - red, -green, -blue], 112.0 / (1.0 - red)),
    ];
    let weigh =
        |colour: [i32; 3], weights: [i32; 3]| colour[0] * weights[0] + colour[1] * weights[1] + colour[2] * weights[2];

    let (pixels, width) = (image.rgb.as_chunks::<3>().0, image.width as usize);
    let brightness =
        pixels.iter().map(|pixel| (16 + ((weigh(pixel.map(i32::from), luma) + (1 << 15)) >> 16)) as u8).collect();
    let (mut blueness, mut redness) = (Vec::new(), Vec::new());
    for rows in pixels.chunks(2 * width) {
        for (upper, lower) in rows[..width].chunks(2).zip(rows[rows.len() - width..].chunks(2)) {
            let corners = [upper[0], upper[upper.len() - 1], lower[0], lower[lower.len() - 1]];
            let sum = std::array::from_fn(|channel| corners.iter().map(|pixel| i32::from(pixel[channel])).sum());
            let [blue, red] = chroma.map(|weights| (128 + ((weigh(sum, weights) + (1 << 17)) >> 18)) as u8);
            blueness.push(blue);
            redness.push(red);
        }
    }
    [brightness, blueness, redness]
}

/// The planes one after another, as an encoder for [`super::Mp4Writer`] must be given them.
pub(crate) fn video_frame(image: &Image) -> Vec<u8> {
    planes(image, BT709).concat()
}

pub(super) fn write_y4m_header(out: &mut dyn Write, spec: &FilmSpec) -> io::Result<()> {
    let ((width, height), (frames, seconds)) = (spec.size, spec.frame_rate());
    writeln!(out, "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED")
}

pub(super) fn write_y4m_frame(out: &mut dyn Write, image: &Image, matrix: Matrix) -> io::Result<()> {
    out.write_all(b"FRAME\n")?;
    planes(image, matrix).iter().try_for_each(|plane| out.write_all(plane))?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_come_out_at_their_standard_values_on_odd_sizes_too() {
        for (colour, expected) in [
            ([255; 3], [235, 128, 128]),
            ([0; 3], [16, 128, 128]),
            ([255, 0, 0], [63, 102, 240]),
            ([0, 255, 0], [173, 42, 26]),
        ] {
            let planes = planes(&Image { width: 3, height: 3, rgb: colour.repeat(9), alpha: None }, BT709);
            assert_eq!(planes, [vec![expected[0]; 9], vec![expected[1]; 4], vec![expected[2]; 4]]);
        }
    }
}
