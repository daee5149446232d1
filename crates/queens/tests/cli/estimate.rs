//! `queens estimate`.

use crate::support::{answer, json, queens};

#[test]
fn a_seed_repeats_an_estimate_on_any_number_of_threads() {
    let args = "estimate 40 --samples 20000 --seed 5";
    assert_eq!(answer(&format!("{args} --threads 1")), answer(&format!("{args} --threads 3")));
    assert_ne!(answer(args), answer("estimate 40 --samples 20000 --seed 6"));
}

#[test]
fn the_samples_and_seed_of_a_timed_run_repeat_it() {
    // A busy machine may need longer to take enough samples for an error bar.
    let mut runs = [0.5, 4.0, 32.0, 256.0]
        .into_iter()
        .map(|seconds| queens(&format!("estimate 10 --time-limit {seconds} --json")));
    let timed: serde_json::Value =
        serde_json::from_str(&runs.find(|run| run.status != 3).unwrap().out).unwrap();
    let again = json(&format!(
        "estimate 10 --samples {} --seed {}",
        timed["samples"],
        timed["seed"].as_str().unwrap()
    ));
    assert_eq!(
        (&again["estimate"], &again["standard_error"]),
        (&timed["estimate"], &timed["standard_error"])
    );
}

#[test]
fn small_boards_are_exact_and_the_largest_outgrows_a_float() {
    assert_eq!(answer("estimate 8"), "92 ± 0\n");
    assert_eq!(answer("estimate 3"), "0 ± 0\n");
    let estimate = json("estimate 1000 --samples 30000 --seed 1")["estimate"].as_str().unwrap().to_owned();
    assert!(["e2157", "e2158"].iter().any(|exponent| estimate.ends_with(exponent)), "{estimate}");
}

#[test]
fn refusals_name_the_cause() {
    for (args, status, cause) in [
        ("estimate 1001", 2, "the limit is 1000"),
        ("estimate 20 --threads 0", 2, "threads"),
        ("estimate -4", 2, "negative"),
        ("estimate 20 --samples 0", 2, "from 1 to"),
        ("estimate 500 --samples 1 --seed 1", 3, "more samples"),
        ("estimate 500 --samples 100000000 --time-limit 0.1", 3, "time limit"),
    ] {
        let run = queens(args);
        assert_eq!((run.status, run.out.as_str()), (status, ""), "{args}");
        assert!(run.err.contains(cause), "{args}: {}", run.err);
    }
}
