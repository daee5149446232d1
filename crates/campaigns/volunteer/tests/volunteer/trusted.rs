//! Trusted machines do the recounts.

use queens_protocol::Receipt;

use crate::rig::{Q9, Rig, settings, with};

#[test]
fn they_take_the_recounts_first_and_can_finish_without_the_server() {
    for twice in [false, true] {
        let mut rig = Rig::planned(settings(1.0), 9, twice);
        let [a, b, other, own] = ["a", "b", "other", "own"].map(|name| rig.join(name));
        rig.organiser().trust(own.id, true).unwrap();
        let picked = rig.lease(&a, 3);
        rig.lease(&b, 3);
        for (who, &task) in [&a, &b].into_iter().flat_map(|who| picked.iter().map(move |task| (who, task))) {
            assert_eq!(rig.report(who, task, 0), Ok(Receipt::Awaiting));
        }
        assert!(rig.lease(&other, 16).iter().all(|task| !picked.contains(task)));
        let taken = rig.lease(&own, 2);
        let left = rig.coordinator.next_check().unwrap().task;
        assert!(taken.iter().all(|task| picked.contains(task)) && !taken.contains(&left));
        taken.into_iter().for_each(|task| assert_eq!(rig.report(&own, task, 0), Ok(Receipt::Accepted)));
        for who in [&a, &b, &own] {
            rig.work(who, 0);
        }
        assert_eq!((rig.coordinator.checks_due(), rig.on_disk().total()), (0, Some(Q9)));
    }
}

#[test]
fn one_that_differs_has_the_server_decide_and_one_that_is_silent_holds_nothing_up() {
    let (mut rig, [one, other, own]) = with(1.0);
    rig.organiser().trust(own.id, true).unwrap();
    rig.work(&one, 8);
    rig.work(&other, 8);
    let held = rig.lease(&own, 512);
    assert!(held.len() == rig.truth.len() && rig.coordinator.next_check().is_some());
    assert_eq!(rig.report(&own, held[3], 0), Ok(Receipt::Awaiting));
    assert_eq!(rig.coordinator.next_check().unwrap().task, held[3]);
    let caught = rig.check_all();
    assert!(caught.len() == 2 && !caught.contains(&own.id));
}
