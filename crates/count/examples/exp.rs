#![allow(missing_docs)]
use queens_count::*;
fn main() { let a: Vec<String> = std::env::args().collect();
 let k = *Kernel::ALL.iter().find(|k| k.name() == a[1]).unwrap();
 let t = std::time::Instant::now();
 println!("{} {:.3}s", exp(k, a[2].parse().unwrap(), a.get(3).map_or(1, |s| s.parse().unwrap())), t.elapsed().as_secs_f64()); }
