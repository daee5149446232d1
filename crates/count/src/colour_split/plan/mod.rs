mod layer;
use super::region::*;
use crate::simd::*;
use crate::*;
pub struct Exp(pub usize, pub usize);
impl Job for Exp {
    type Output = u128;
    fn run<S: Simd>(self, simd: S) -> u128 {
        let (n, every) = (self.0, self.1);
        let mut total = 0;
        let mut ws = Default::default();
        for layer in layer::layers(n) {
            let t = std::time::Instant::now();
            for s in &STATS { s.store(0, std::sync::atomic::Ordering::Relaxed); }
            let a = layer.even_rows[0].lines.count_ones();
            if knob(8) != 0 && knob(8) != a as usize { continue }
            let mut cells = 0;
            let nb = layer.even_rows.len().div_ceil(knob(7));
            let mut sub = 0;
            for (i, band) in layer.even_rows.rchunks(layer.even_rows.len().div_ceil(nb)).enumerate() {
                if i % every != (every / 2).min(nb/4) { continue }
                let top = band.last().unwrap().rank;
                let cut = |v: &'_ [RankedSet]| v.partition_point(|s| s.rank <= top);
                let lim = |v: &'_ [RankedSet], k: usize| { let c = cut(v); if k == 0 || k >= c { 0..c } else { (c-k)/2..(c-k)/2+k } };
                let region = Region { n, even_rows: band, odd_rows: &layer.odd_rows[lim(&layer.odd_rows, knob(9))], columns: [&layer.columns[0][lim(&layer.columns[0], knob(10))], &layer.columns[1][lim(&layer.columns[1], knob(10))]] };
                cells += band.len() * region.odd_rows.len() * region.columns[0].len() * region.columns[1].len();
                sub += super::sum::sum(simd, region, &mut ws, &CancelToken::new()).unwrap();
            }
            total += sub;
            let e = t.elapsed().as_secs_f64();
            let s = |i: usize| STATS[i].load(std::sync::atomic::Ordering::Relaxed) as f64;
            if e > 0.003 { eprintln!("a={a} {e:.3}s cells {:.2e} ns/cell {:.2} | sparse tests {:.2e} fills {:.2e} hits {:.2e} stored {:.2e} | dense tests {:.2e} runs {:.2e} cut {:.2e} fills {:.2e} stored {:.2e} fill {:.2} | {sub}", cells as f64, e*1e9/cells as f64, s(0), s(1), s(2), s(9), s(3), s(4), s(5), s(6), s(7), s(7)/512./s(8)); }
        }
        total
    }
}
