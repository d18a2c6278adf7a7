//! A sort for many things with few keys.

/// Keys are below `key_count`. Things with equal keys keep their order.
pub(crate) fn sorted_by_counting<T: Copy>(things: &[T], key_count: usize, key: impl Fn(&T) -> usize) -> Vec<T> {
    let (mut next, mut total) = (vec![0u32; key_count], 0);
    things.iter().for_each(|thing| next[key(thing)] += 1);
    for count in &mut next {
        total += std::mem::replace(count, total);
    }
    let mut sorted = things.to_vec();
    for thing in things {
        let place = &mut next[key(thing)];
        sorted[*place as usize] = *thing;
        *place += 1;
    }
    sorted
}
