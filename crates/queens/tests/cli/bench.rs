//! `queens bench`.

use crate::support::{answer, json};

#[test]
fn the_ladder_races_every_method() {
    let race = json("bench --ladder 6");
    let runs = race["runs"].as_array().unwrap();
    assert_eq!(runs.len(), 8);
    assert!(runs.iter().all(|run| run["count"] == "4"));
    assert_eq!(runs[2]["work"], "894");
    assert!(answer("bench --ladder 13 --time-limit 0.2").lines().nth(1).unwrap().contains("too slow"));
}

#[test]
fn a_projection_works_from_the_smallest_board_up() {
    for n in [0, 3, 17] {
        let projection = json(&format!("bench --project {n} --samples 4"));
        assert!(projection["core_hours"].as_f64().unwrap() > 0.0);
        assert!(projection["standard_error"].as_f64().unwrap() >= 0.0);
    }
}
