//! Instance buffers. The chunks of a group of tiles share buffers, in which like runs lie together, so that
//! one draw call serves many chunks.
//!
//! The order of drawing depends only on which chunks are in sight. Where they happen to lie decides how many draws
//! that takes, and never a pixel.

use std::{cmp::Reverse, sync::Arc};

use rustc_hash::FxHashMap;

use super::{gpu::Gpu, owned::Buffer};
use crate::{
    life::TileKey,
    prepare::{Instance, Pack, Run, Tempo, VisibleChunk},
    scenery::sorted_by_counting,
};

/// A buffer's size limit, unless one run is larger. Small buffers are quick to make, and easy to reuse.
const MOST_BUFFER_BYTES: usize = 2 << 20;

/// About what is uploaded at once. It is copied more than once, and this much stays in the processor's cache.
const SLICE_BYTES: usize = 192 << 10;

/// A group is repacked ahead of time once more than this many of its chunks lie apart, or have left gaps. With
/// twice as many apart, that is done at once.
const MOST_STRAYS: usize = 2;

/// Groups start this many tiles before the origin, so that neither a small grid nor a pattern at the origin is split.
const GROUP_OFFSET: i32 = 2;

type GroupKey = (Tempo, [i32; 2]);

/// A buffer's index, and the index of an instance in it.
type BufferPlace = (usize, u32);

/// A chunk with instances, and its place among the visible ones.
#[derive(Clone, Copy)]
struct Member<'a> {
    index: usize,
    chunk: &'a VisibleChunk,
}

/// Groups the chunks. Groups are ordered by their nearest chunks, and members in row-major order.
fn groups(chunks: &[VisibleChunk], group_tiles: i32) -> Vec<(GroupKey, Vec<Member<'_>>)> {
    let (mut groups, mut places) = (Vec::<(GroupKey, Vec<Member>)>::new(), FxHashMap::default());
    for (index, chunk) in chunks.iter().enumerate().filter(|(_, chunk)| !chunk.pack.runs.is_empty()) {
        let key = (chunk.tempo, [chunk.key.x, chunk.key.y].map(|tile| (tile + GROUP_OFFSET).div_euclid(group_tiles)));
        let place = *places.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(Member { index, chunk });
    }
    groups.iter_mut().for_each(|(_, members)| members.sort_unstable_by_key(|member| member.chunk.key));
    groups
}

/// Each run as (pack index, run index): like runs together, and then pack by pack.
fn in_drawing_order<'a>(packs: impl Iterator<Item = &'a Pack> + Clone) -> Vec<(usize, usize)> {
    let numbered =
        |(pack, own): (usize, &'a Pack)| own.runs.iter().enumerate().map(move |(run, own)| (own.order, pack, run));
    let mut runs = Vec::with_capacity(packs.clone().map(|pack| pack.runs.len()).sum());
    packs.enumerate().for_each(|pack| runs.extend(numbered(pack)));
    let orders = runs.iter().map(|(order, ..)| usize::from(*order) + 1).max().unwrap_or(0);
    sorted_by_counting(&runs, orders, |(order, ..)| usize::from(*order))
        .into_iter()
        .map(|(_, pack, run)| (pack, run))
        .collect()
}

fn bytes_of(pack: &Pack) -> usize {
    size_of_val(pack.instances.as_slice())
}

/// Buffers that are no longer drawn from, latest last. Making one costs more than filling it.
#[derive(Default)]
struct SpareBuffers(Vec<Buffer>);

impl SpareBuffers {
    fn take(&mut self, gpu: &Gpu, bytes: usize) -> Buffer {
        let size = bytes.next_power_of_two();
        match self.0.iter().rposition(|buffer| buffer.size() == size as u64) {
            Some(place) => self.0.remove(place),
            None => gpu.buffer("instances", size, wgpu::BufferUsages::VERTEX),
        }
    }

    fn keep(&mut self, batches: impl IntoIterator<Item = Batch>) {
        self.0.extend(batches.into_iter().flat_map(|batch| batch.buffers));
    }

    fn trim(&mut self, mut room: usize) {
        let fits = |buffer: &&Buffer| room.checked_sub(buffer.size() as usize).inspect(|left| room = *left).is_some();
        let kept = self.0.iter().rev().take_while(fits).count();
        self.0.drain(..self.0.len() - kept);
    }
}

/// Some chunks of one group, written together.
struct Batch {
    /// The packs in row-major order, each with the buffer position of each of its runs.
    packs: Vec<(TileKey, Arc<Pack>, Vec<BufferPlace>)>,
    /// The bytes that each buffer is to hold, and those buffers that have been written to.
    sizes: Vec<usize>,
    buffers: Vec<Buffer>,
    /// The runs that are still to be written, last first.
    unsent: Vec<(usize, usize)>,
}

impl Batch {
    fn new(members: &[Member]) -> Self {
        let placeless = |Member { chunk, .. }: &Member| {
            (chunk.key, Arc::clone(&chunk.pack), Vec::with_capacity(chunk.pack.runs.len()))
        };
        let (mut packs, mut sizes) = (members.iter().map(placeless).collect::<Vec<_>>(), vec![0]);
        let mut unsent = in_drawing_order(members.iter().map(|member| &*member.chunk.pack));
        for &(pack, run) in &unsent {
            let (_, pack, places) = &mut packs[pack];
            let bytes = pack.runs[run].instances().len() * size_of::<Instance>();
            if sizes.last().is_some_and(|size| *size > 0 && size + bytes > MOST_BUFFER_BYTES) {
                sizes.push(0);
            }
            let buffer = sizes.len() - 1;
            places.push((buffer, (sizes[buffer] / size_of::<Instance>()) as u32));
            sizes[buffer] += bytes;
        }
        unsent.reverse();
        Self { packs, sizes, buffers: Vec::new(), unsent }
    }

    fn places_of(&self, member: &Member) -> Option<&[BufferPlace]> {
        // A tile can have both an island and a reef's trees.
        let key = member.chunk.key;
        let mut on_tile =
            self.packs[self.packs.partition_point(|pack| pack.0 < key)..].iter().take_while(|pack| pack.0 == key);
        on_tile.find(|(_, pack, _)| Arc::ptr_eq(pack, &member.chunk.pack)).map(|(.., places)| &places[..])
    }

    fn count_held(&self, members: &[Member]) -> usize {
        members.iter().filter(|member| self.places_of(member).is_some()).count()
    }

    fn bytes(&self) -> usize {
        self.sizes.iter().sum()
    }

    /// Writes the next few runs. Returns whether any were left.
    fn send_slice(&mut self, gpu: &Gpu, spare: &mut SpareBuffers) -> bool {
        let Some(&(pack, run)) = self.unsent.last() else { return false };
        let ((buffer, first), mut pieces, mut bytes) = (self.packs[pack].2[run], Vec::new(), 0);
        while let Some((pack, run)) =
            self.unsent.pop_if(|(pack, run)| bytes < SLICE_BYTES && self.packs[*pack].2[*run].0 == buffer)
        {
            let pack = &self.packs[pack].1;
            let instances = pack.runs[run].instances();
            let piece: &[u8] = bytemuck::cast_slice(&pack.instances[instances.start as usize..instances.end as usize]);
            bytes += piece.len();
            pieces.push(piece);
        }
        if buffer == self.buffers.len() {
            self.buffers.push(spare.take(gpu, self.sizes[buffer]));
        }
        gpu.write_pieces(&self.buffers[buffer], first as usize * size_of::<Instance>(), &pieces);
        true
    }

    fn sent(mut self, gpu: &Gpu, spare: &mut SpareBuffers) -> Self {
        while self.send_slice(gpu, spare) {}
        self
    }
}

fn held_by_none<'a>(batches: &[Batch], members: &[Member<'a>]) -> Vec<Member<'a>> {
    members.iter().copied().filter(|member| batches.iter().all(|batch| batch.places_of(member).is_none())).collect()
}

/// One run of a visible chunk, and where it lies.
pub(super) struct Segment {
    pub chunk: usize,
    /// The run, with its instances indexed from the start of the buffer.
    pub run: Run,
    pub buffer: usize,
    /// Whether it starts where the segment before it ends.
    pub follows_last: bool,
}

pub(super) struct Batches {
    /// A group's side, in tiles.
    group_tiles: i32,
    groups: FxHashMap<GroupKey, Vec<Batch>>,
    /// Batches for the upcoming frame, not all uploaded yet.
    staged: Vec<(GroupKey, Batch)>,
    spare: SpareBuffers,
    /// The packs of the visible chunks that the rest was worked out for.
    shown: Option<Vec<Arc<Pack>>>,
    /// In the order of drawing, and the buffers that they name, with the bytes that are used.
    segments: Vec<Segment>,
    /// Where each span of like runs ends among the segments.
    span_ends: Vec<usize>,
    pub buffers: Vec<(wgpu::Buffer, usize)>,
}

impl Batches {
    pub fn new(group_tiles: i32) -> Self {
        let (groups, staged, spare, shown, segments, span_ends, buffers) = Default::default();
        Self { group_tiles, groups, staged, spare, shown, segments, span_ends, buffers }
    }

    /// The segments, in spans whose runs are alike, so that a view can pass over many at once.
    pub fn spans(&self) -> impl Iterator<Item = &[Segment]> {
        self.span_ends.iter().scan(0, |start, end| Some(&self.segments[std::mem::replace(start, *end)..*end]))
    }

    /// Uploads whatever of these chunks has not been uploaded ahead.
    pub fn commit(&mut self, gpu: &Gpu, chunks: &[VisibleChunk]) {
        let packs = || chunks.iter().map(|chunk| &chunk.pack);
        if self.shown.as_ref().is_some_and(|shown| shown.iter().map(Arc::as_ptr).eq(packs().map(Arc::as_ptr))) {
            return;
        }
        self.shown = Some(packs().cloned().collect());
        self.segments.clear();
        self.buffers.clear();
        let mut earlier = std::mem::take(&mut self.groups);
        for (key, members) in groups(chunks, self.group_tiles) {
            let batches = self.batches_for(gpu, key, &members, earlier.remove(&key).unwrap_or_default());
            self.add_segments(&members, &batches);
            self.groups.insert(key, batches);
        }
        let spans = self.segments.chunk_by(|one, other| one.run.order == other.run.order);
        self.span_ends = spans.scan(0, |end, span| Some(*end + span.len()).inspect(|sum| *end = *sum)).collect();
        self.spare.keep(earlier.into_values().flatten());
        self.spare.trim(2 * self.groups.values().flatten().map(Batch::bytes).sum::<usize>());
    }

    /// Batches that hold all of a group between them, the most useful first.
    fn batches_for(&mut self, gpu: &Gpu, key: GroupKey, members: &[Member], mut known: Vec<Batch>) -> Vec<Batch> {
        let missing = held_by_none(&known, members);
        let is_due = |(staged_for, batch): &(GroupKey, Batch)| {
            *staged_for == key
                && (batch.count_held(&missing) > 0
                    || batch.unsent.is_empty() && batch.count_held(members) == members.len())
        };
        if let Some(place) = self.staged.iter().position(is_due) {
            known.insert(0, self.staged.remove(place).1.sent(gpu, &mut self.spare));
        }
        known.sort_by_cached_key(|batch| Reverse(batch.count_held(members)));
        let (mut batches, mut missing) = (Vec::new(), members.to_vec());
        for batch in known {
            let before = missing.len();
            missing.retain(|member| batch.places_of(member).is_none());
            if missing.len() < before { batches.push(batch) } else { self.spare.keep([batch]) }
        }
        // A few chunks must not keep large buffers alive, nor many split the draws.
        let bytes = |members: &[Member]| members.iter().map(|member| bytes_of(&member.chunk.pack)).sum::<usize>();
        let is_wasteful = batches.iter().map(Batch::bytes).sum::<usize>() + bytes(&missing) > 2 * bytes(members);
        let strays = members.len() - batches.first().map_or(0, |batch| batch.count_held(members));
        if !missing.is_empty() && (is_wasteful || strays > 2 * MOST_STRAYS) {
            self.spare.keep(batches.drain(..));
            missing = members.to_vec();
        }
        if !missing.is_empty() {
            batches.push(Batch::new(&missing).sent(gpu, &mut self.spare));
        }
        batches
    }

    fn add_segments(&mut self, members: &[Member], batches: &[Batch]) {
        let mut first_buffers = Vec::new();
        for batch in batches {
            first_buffers.push(self.buffers.len());
            self.buffers.extend(batch.buffers.iter().map(|buffer| buffer.0.clone()).zip(batch.sizes.iter().copied()));
        }
        let find = |member| {
            batches.iter().zip(&first_buffers).find_map(|(batch, first)| Some((*first, batch.places_of(member)?)))
        };
        let places: Vec<_> = members.iter().map(|member| find(member).expect("the batches hold the group")).collect();
        let mut last_end = None;
        for (member, run) in in_drawing_order(members.iter().map(|member| &*member.chunk.pack)) {
            let (Member { index, chunk }, (first_buffer, places)) = (members[member], places[member]);
            let (buffer, first) = (first_buffer + places[run].0, places[run].1);
            let run = chunk.pack.runs[run];
            let run = Run { starts: run.starts.map(|start| first + start - run.starts[0]), ..run };
            let follows_last = last_end.replace((buffer, run.instances().end)) == Some((buffer, first));
            self.segments.push(Segment { chunk: index, run, buffer, follows_last });
        }
    }

    /// Plans the uploads for the upcoming frame's chunks, in place of any that were planned.
    pub fn stage(&mut self, chunks: &[VisibleChunk]) {
        let mut earlier = std::mem::take(&mut self.staged);
        for (key, members) in groups(chunks, self.group_tiles) {
            let batches = self.groups.get(&key).map_or(&[][..], Vec::as_slice);
            let is_tidy = batches.iter().any(|batch| {
                let held = batch.count_held(&members);
                members.len().max(batch.packs.len()) - held <= MOST_STRAYS.min(held)
            });
            let wanted = if is_tidy { held_by_none(batches, &members) } else { members };
            let is_same = |(_, batch): &(_, Batch)| [batch.count_held(&wanted), batch.packs.len()] == [wanted.len(); 2];
            match earlier.iter().position(is_same) {
                Some(place) => self.staged.push(earlier.remove(place)),
                None if wanted.is_empty() => {}
                None => self.staged.push((key, Batch::new(&wanted))),
            }
        }
        self.spare.keep(earlier.into_iter().map(|(_, batch)| batch));
    }

    /// Uploads a slice of what is staged. Returns whether there was any.
    pub fn send_staged(&mut self, gpu: &Gpu) -> bool {
        let Some((_, batch)) = self.staged.iter_mut().find(|(_, batch)| !batch.unsent.is_empty()) else { return false };
        batch.send_slice(gpu, &mut self.spare);
        // A finished batch may hold the current chunks in fewer draw calls, so the next commit must look again.
        self.shown.take_if(|_| batch.unsent.is_empty());
        true
    }
}
