//! Prefetching. Awake tiles are scattered in memory, which the processor can't predict.

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn prefetch_x86(_sse2: Sse2, place: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place);
    }
);

/// Only a hint, and a no-op on some processors.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(super) fn prefetch<S: Simd, T>(simd: S, place: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        prefetch_x86(sse2, std::ptr::from_ref(place).cast());
    }
}
