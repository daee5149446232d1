#![allow(missing_docs, dead_code)]
mod aligned; mod bits; mod cancel; mod colour_split; mod simd;
pub use cancel::*; pub use simd::Kernel;
use std::sync::atomic::*;
pub static STATS: [AtomicU64; 16] = [const { AtomicU64::new(0) }; 16];
#[inline(always)]
pub fn stat(i: usize, v: u64) { STATS[i].store(STATS[i].load(Ordering::Relaxed) + v, Ordering::Relaxed); }
static K: std::sync::LazyLock<Vec<usize>> = std::sync::LazyLock::new(|| [("FAIL",3),("FILL",380),("MINB",2),("THR",50),("NB",16),("NQ",256),("NP",128),("BAND",16),("A",0),("LA",0),("LC",0),("X",0),("Y",0),("Z",0)].iter().map(|(k,d)| std::env::var(k).map_or(*d, |v| v.parse().unwrap())).collect());
pub fn knob(i: usize) -> usize { K[i] }
pub fn exp(k: Kernel, n: usize, every: usize) -> u128 { k.run(colour_split::plan::Exp(n, every)).unwrap() }
