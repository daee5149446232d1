//! The weights, checked where no whole count can be run, and the numbering, which must never drift.

use super::{Grain, NUMBERING_VERSION, Plan};
use crate::Size;
use crate::colour_split::region::{RankedSet, Region};

fn plan(n: usize, grain: Grain) -> Plan {
    Plan::new(Size::new(n).unwrap(), grain)
}

fn binomial(n: usize, k: usize) -> u128 {
    if k > n { 0 } else { (0..k).fold(1, |value, i| value * (n - i) as u128 / (i + 1) as u128) }
}

/// The region's value if every term were 1.
fn weight(region: Region<'_>) -> u128 {
    let of_even_rows = |&even_rows: &RankedSet| {
        let rows: u64 = region.odd_rows.iter().map(|&odd_rows| region.row_weight(even_rows, odd_rows)).sum();
        let [even, odd] = region.columns.map(|sets| {
            let mut by_weight = [0; 5];
            sets.iter().for_each(|set| by_weight[set.column_weight(even_rows) as usize] += 1);
            by_weight
        });
        let columns: u64 = (0..25).map(|i| even[i / 5] * odd[i % 5] * (i / 5).min(i % 5) as u64).sum();
        u128::from(rows) * u128::from(columns)
    };
    region.even_rows.iter().map(of_even_rows).sum()
}

#[test]
fn weights_add_up_to_the_number_of_terms() {
    for n in 0..=Size::MAX {
        let terms =
            (0..=n / 2).map(|a| (binomial(n.div_ceil(2), a + n % 2) * binomial(n / 2, a)).pow(2)).sum();
        let uneven = Grain { even_rows: 37, odd_rows: 9000, columns: 5000 };
        let grains = [Some(uneven), (n <= 24).then(|| Grain::coarse(n))];
        for plan in grains.into_iter().flatten().map(|grain| plan(n, grain)) {
            let total: u128 = (0..plan.len()).map(|number| weight(plan.task(number).region)).sum();
            assert_eq!(total, terms, "n = {n}, {:?}", plan.grain());
        }
    }
}

#[test]
fn plans_can_have_hundreds_of_tasks_from_14_up() {
    for n in 14..=Size::MAX {
        assert!(plan(n, Grain::coarse(n)).refined_to(300).len() >= 300);
    }
}

#[test]
fn tasks_are_picked_in_proportion_to_cost() {
    let plan = plan(21, Grain::coarse(21)).refined_to(1000);
    let costs: Vec<f64> = (0..plan.len()).map(|number| plan.task(number).cost()).collect();
    assert!((costs.iter().sum::<f64>() / plan.cost() - 1.0).abs() < 1e-9);
    for share in [0.0, 0.1, 0.5, 0.9, 1.0] {
        let before: f64 = costs[..plan.task_at(share).unwrap().0 as usize].iter().sum();
        assert!((before / plan.cost() - share).abs() < 0.01, "{share}");
    }
}

/// FNV-1a over the sets of a thousand tasks, with their ranks and copies.
fn fingerprint(plan: &Plan) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for turn in 0..1000 {
        let region = plan.task((u128::from(plan.len()) * turn / 1000) as u64).region;
        for set in [region.even_rows, region.odd_rows, region.columns[0], region.columns[1]].concat() {
            for number in [set.lines, set.rank, set.copies.into()] {
                hash = (hash ^ u64::from(number)).wrapping_mul(0x100_0000_01b3);
            }
        }
    }
    hash
}

/// If this fails, stored task values no longer mean what they did. Keep the old numbering working.
#[test]
fn numbering_version_1_is_frozen() {
    assert_eq!(NUMBERING_VERSION, 1);
    let grain = Grain { even_rows: 16, odd_rows: 64, columns: 256 };
    let actual = [20, 22, 29, 32].map(|n| plan(n, grain)).map(|plan| (plan.len(), fingerprint(&plan)));
    assert_eq!(
        actual,
        [
            (69, 4132235502088266555),
            (531, 14143003814764335300),
            (3885467, 616216604208610979),
            (663032354, 13578937290004806468)
        ]
    );
}
