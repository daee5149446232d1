#![allow(missing_docs)]
use queens_count::{colour_split::*, *};
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let k = *Kernel::ALL.iter().find(|k| k.name() == a[1]).unwrap();
    let n = a[2].parse().unwrap();
    let e = |k: &str, d: u64| std::env::var(k).map_or(d, |v| v.parse().unwrap());
    let g = Grain::coarse(n);
    let g = Grain {
        even_rows: e("GE", g.even_rows as u64) as u16,
        odd_rows: e("GO", g.odd_rows as u64) as u16,
        columns: e("GC", g.columns as u64) as u16,
    };
    let plan = Plan::new(Size::new(n).unwrap(), g);
    let mut w = Worker::new(k, e("MEM", ample_memory(n) >> 20) << 20).unwrap();
    let t = std::time::Instant::now();
    let mut total = 0;
    let mut tests = 0;
    if a.len() == 3 {
        for i in 0..plan.len() {
            let f = w.run(&plan.task(i), &CancelToken::new(), |_| ()).unwrap();
            total += f.value;
            tests += f.tests;
        }
        eprintln!("ns/cell tests {:.3e}", tests as f64);
        println!("{total} {:.3}s", t.elapsed().as_secs_f64());
        return;
    }
    let mut sum = 0.0;
    let mut line = String::new();
    let shares: Vec<f64> = if a[3].contains('.') {
        a[3..].iter().map(|s| s.parse().unwrap()).collect()
    } else {
        let k: usize = a[3].parse().unwrap();
        (0..k).map(|i| (i as f64 + 0.5) / k as f64).collect()
    };
    for &s in &shares {
        let (i, each) = plan.task_at(s).unwrap();
        let task = plan.task(i);
        let c = CancelToken::new();
        let (mut tm, mut cells, mut last) = ([0.0; 3], [0.0; 3], std::time::Instant::now());
        let _ = w.run(&task, &c, |s| {
            let (k, x) = match s {
                Step::StoredHeavy(x) => (0, x),
                Step::StoredLean(x) => (1, x),
                Step::Summed(x) => (2, x),
            };
            tm[k] += last.elapsed().as_secs_f64();
            last = std::time::Instant::now();
            cells[k] += x as f64;
            if tm[2] > e("MS", 300) as f64 / 1e3 {
                c.cancel()
            }
        });
        let p: Vec<f64> = (0..3).map(|k| tm[k] / cells[k] * task.cells() as f64).collect();
        let all: f64 = p.iter().sum();
        sum += all / each;
        line += &format!(" [{}q {:.0}+{:.0}+{:.0} x{:.1}]", task.heavy(), p[0], p[1], p[2], all / each);
    }
    eprintln!("ns/cell{line}");
    println!(
        "hours {:.3}s of model {:.1}",
        sum / shares.len() as f64 * plan.cost() / 3600.,
        plan.cost() / 3600.
    );
}
