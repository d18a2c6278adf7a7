//! Bit-sliced arithmetic on a number for each lot of a tile, kept as a plane per bit, lowest first.

use super::Plane;

/// Finds the maximum bit by bit from the highest, keeping the lots that could still have it.
pub(super) fn greatest(numbers: &[Plane]) -> u64 {
    let mut candidates = [!0; 64];
    numbers.iter().rev().fold(0, |number, plane| {
        let with_bit = std::array::from_fn(|row| candidates[row] & plane[row]);
        let is_set = with_bit != [0; 64];
        candidates = if is_set { with_bit } else { candidates };
        number << 1 | u64::from(is_set)
    })
}

/// Finds the minimum among some `lots` in the same way.
pub(super) fn least(numbers: &[Plane], lots: &Plane) -> Option<u64> {
    let mut candidates = Some(*lots).filter(|lots| *lots != [0; 64])?;
    Some(numbers.iter().rev().fold(0, |number, plane| {
        let without_bit = std::array::from_fn(|row| candidates[row] & !plane[row]);
        let is_set = without_bit == [0; 64];
        candidates = if is_set { candidates } else { without_bit };
        number << 1 | u64::from(is_set)
    }))
}

/// Adds `amount` to the numbers of some `lots`.
pub(super) fn add(numbers: &mut Vec<Plane>, lots: &Plane, amount: u64) {
    let terms = numbers.clone();
    set_to_sum(numbers, lots, amount + greatest(&terms), amount, |bit| terms.get(bit).copied().unwrap_or([0; 64]));
}

/// Sets the numbers of some `lots` to `whole` less their `parts`.
pub(super) fn set_to_difference(numbers: &mut Vec<Plane>, lots: &Plane, whole: u64, parts: &[Plane]) {
    set_to_sum(numbers, lots, whole, whole + 1, |bit| parts.get(bit).map_or([!0; 64], |plane| plane.map(|row| !row)));
}

/// No sum is over `most`.
fn set_to_sum(numbers: &mut Vec<Plane>, lots: &Plane, most: u64, constant: u64, term: impl Fn(usize) -> Plane) {
    numbers.resize(numbers.len().max((u64::BITS - most.leading_zeros()) as usize), [0; 64]);
    let mut carries = [0; 64];
    for (bit, plane) in numbers.iter_mut().enumerate() {
        let (term, constant) = (term(bit), (constant >> bit & 1).wrapping_neg());
        for row in 0..64 {
            let half = term[row] ^ constant;
            plane[row] ^= (plane[row] ^ half ^ carries[row]) & lots[row];
            carries[row] = term[row] & constant | half & carries[row];
        }
    }
    while numbers.pop_if(|plane| *plane == [0; 64]).is_some() {}
}
