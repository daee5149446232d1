//! A count beside the published one.

use super::{Console, Verdict};

/// Warns loudly if a count differs from the published one.
pub fn compare(count: impl ToString, published: Option<impl ToString>, console: &Console) -> Verdict {
    match (count.to_string(), published.map(|published| published.to_string())) {
        (count, Some(published)) if count != published => {
            console.warning(format_args!(
                "THE COUNT {count} DIFFERS FROM THE PUBLISHED {published}. Do not rely on it: the program, this machine \
                 or the publication is at fault. Please count again with another --kernel, and report it."
            ));
            Verdict::No
        }
        _ => Verdict::Answer,
    }
}

#[cfg(test)]
mod tests {
    use queens_library::Counter;
    use queens_library::report::CountReport;

    use super::*;

    #[test]
    fn a_count_that_differs_from_the_published_one_is_a_definite_no() {
        let (mut count, console) = (Counter::new(8).run().unwrap(), Console::new(true, false));
        assert_eq!(compare(&count.solutions, count.published, &console), Verdict::Answer);
        count.solutions = 9_007_199_254_740_993.into();
        assert_eq!(compare(&count.solutions, count.published, &console), Verdict::No);
        let json = serde_json::to_value(CountReport::new(8, &count)).unwrap();
        assert_eq!((&json["count"], &json["matches_published"]), (&"9007199254740993".into(), &false.into()));
    }
}
