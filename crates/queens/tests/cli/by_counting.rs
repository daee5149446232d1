//! What is built on counts: `--per-square`, `--symmetric`, `list --skip` and `solve --uniform`.

use crate::support::{answer, assert_refused, json, queens};

fn numbers(text: &str) -> Vec<Vec<usize>> {
    text.lines().map(|line| line.split_whitespace().map(|word| word.parse().unwrap()).collect()).collect()
}

/// How many of some lists have each square.
fn tally(n: usize, lists: &str) -> Vec<Vec<usize>> {
    let mut table = vec![vec![0; n]; n];
    for list in numbers(lists) {
        list.iter().enumerate().for_each(|(row, column)| table[row][column - 1] += 1);
    }
    table
}

#[test]
fn a_per_square_table_tallies_the_list() {
    for (n, options) in [
        (1, ""),
        (3, ""),
        (12, ""),
        (13, ""),
        (13, "--block main-diagonals"),
        (13, "--block c2"),
        (9, "--place e5"),
        (9, "--block a1,i9"),
        (10, "--place b3 --block c7,j1"),
        (4, "--place b4,d3,a2,c1"),
        (8, "--place a1,h8"),
        (7, "--piece semiqueen"),
        (8, "--piece semiqueen --block a8"),
        (7, "--torus --block d4"),
        (11, "--piece superqueen"),
        (6, "--piece rook --block a1,b2"),
    ] {
        let listed = tally(n, &answer(&format!("list {n} {options}")));
        let can_split = !["torus", "superqueen", "rook"].iter().any(|word| options.contains(word));
        for method in &["auto", "colour-split"][..=usize::from(can_split)] {
            let table = answer(&format!("count {n} {options} --per-square --method {method}"));
            assert_eq!(numbers(&table), listed, "{n} {options} by {method}");
        }
    }
}

#[test]
fn a_per_square_table_as_json_and_as_a_picture() {
    let object = json("count 8 --per-square");
    assert_eq!((&object["per_square"][0][3], &object["count"]), (&"18".into(), &"92".into()));
    assert_eq!(object["matches_published"], true);
    let picture = answer("count 8 --per-square --format svg");
    assert!(picture.starts_with("<svg") && picture.contains("<title>d8: 18</title>"), "{picture}");
    assert_eq!(picture.matches("<rect").count(), 64);
}

#[test]
fn symmetric_solutions_match_the_published_values() {
    for (turn, sizes) in
        [("half-turn", &[0, 1, 2, 4, 5, 8, 17, 18]), ("quarter-turn", &[0, 1, 4, 5, 6, 13, 28, 29])]
    {
        for n in sizes {
            let object = json(&format!("count {n} --symmetric {turn}"));
            assert_eq!(
                (&object["matches_published"], &object["symmetric"]),
                (&true.into(), &turn.into()),
                "{n}"
            );
        }
    }
}

#[test]
fn a_jump_lands_where_the_list_does() {
    for board in ["13", "14 --place c9 --block a14,n1", "10 --piece semiqueen"] {
        let whole = answer(&format!("list {board}"));
        let all: Vec<_> = whole.lines().collect();
        for skip in [20_000, 20_001, all.len() / 2, all.len() - 1, all.len(), all.len() + 1, 1 << 31] {
            let part = answer(&format!("list {board} --skip {skip} --limit 3"));
            assert!(part.lines().eq(all.iter().copied().skip(skip).take(3)), "{board}, {skip}: {part}");
        }
    }
    assert_eq!(json("list 13 --skip 70000 --limit 1")["index"], "70000");
}

#[test]
fn uniform_samples_match_the_per_square_table() {
    let (draws, table) = (20_000.0, numbers(&answer("count 14 --per-square")));
    let drawn = tally(14, &answer("solve 14 --uniform --seed 1 --limit 20000"));
    for (&seen, &count) in drawn.iter().flatten().zip(table.iter().flatten()) {
        let expected = draws * count as f64 / 365_596.0;
        assert!((seen as f64 - expected).abs() < 4.5 * expected.sqrt(), "{seen} in place of {expected}");
    }
}

#[test]
fn uniform_samples_follow_their_seed_and_their_puzzle() {
    let draw = |seed| answer(&format!("solve 15 --place h8 --block a1 --uniform --seed {seed} --limit 5"));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    assert!(numbers(&draw(1)).iter().map(|list| list[7]).eq([8; 5]));
    assert_eq!(numbers(&answer("solve 20 --piece rook --place a1 --uniform --limit 2")).len(), 2);
    assert_eq!(json("solve 8 --uniform")["uniform"], true);
    let none = queens("solve 3 --uniform");
    assert!(none.status == 1 && none.out.is_empty() && none.err.contains("no solution"), "{}", none.err);
}

#[test]
fn what_does_not_go_together_is_refused() {
    for (args, cause) in [
        ("count 8 --per-square --unique", "of all solutions"),
        ("count 129 --per-square --piece rook", "up to 128 rows"),
        ("count 8 --format svg", "--per-square"),
        ("count 8 --symmetric half-turn --place a1", "moves the given pieces"),
        ("count 8 --symmetric half-turn --unique", "cannot also be unique"),
        ("solve 8 --limit 2", "--uniform"),
        ("solve 8 --uniform --first", "--first"),
        ("solve 8 --uniform --limit 9999999999", "at most 4000000"),
        ("solve 40 --uniform", "the limit is 32"),
    ] {
        assert_refused(args, cause);
    }
}
