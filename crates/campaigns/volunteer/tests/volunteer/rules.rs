//! Each rule of `docs/long-counts/volunteers.md`, once.

use queens_campaign::format::{Origin, Word};
use queens_campaign::store::{Computed, Writer};
use queens_campaign::{Shard, State, withdraw};
use queens_protocol::{LeaseRequest, MAX_LEASES, Receipt, Shortage, Welcome};
use queens_volunteer::{Error, Settings};

use crate::rig::{LEASE, Q9, Rig, settings, with};

#[test]
fn a_lone_volunteer_is_told_to_wait_and_a_second_finishes() {
    let (mut rig, [a, b]) = with(0.0);
    let tasks = rig.work(&a, 0) as u64;
    let reply = rig.ask(&a, 1, &[]).unwrap();
    assert_eq!((reply.shortage, reply.me.awaiting), (Some(Shortage::Waiting), tasks));
    let overview = rig.coordinator.overview();
    assert_eq!((overview.awaiting, overview.done, overview.total), (tasks, 0, None));
    assert!(overview.map.chars().all(|cell| cell == 'a'));
    rig.work(&b, 0);
    let reply = rig.ask(&a, 1, &[]).unwrap();
    assert_eq!((reply.shortage, reply.me.accepted, reply.me.awaiting), (Some(Shortage::Finished), tasks, 0));
    assert_eq!((rig.on_disk().total(), rig.coordinator.overview().total), (Some(Q9), Some("352".into())));
}

#[test]
fn a_retried_result_counts_once_and_cannot_be_changed() {
    let (mut rig, [a, b]) = with(0.0);
    let task = rig.lease(&a, 1)[0];
    for error in [0, 0, 1] {
        assert_eq!(rig.report(&a, task, error), Ok(Receipt::Awaiting));
    }
    assert_eq!(rig.report(&b, task, 0), Ok(Receipt::Ignored), "nobody chooses a task");
    assert_eq!(rig.lease(&b, 1), [task]);
    for _ in 0..2 {
        assert_eq!(rig.report(&b, task, 0), Ok(Receipt::Accepted));
    }
    assert_eq!(rig.on_disk().standing(task).count(), 1);
    assert_eq!(rig.ask(&b, 0, &[]).unwrap().me.accepted, 1);
}

#[test]
fn a_lease_expires_unless_renewed_and_a_late_result_still_counts() {
    let (mut rig, [a, b, c]) = with(0.0);
    let task = rig.lease(&a, 1)[0];
    assert_eq!(rig.lease(&b, 1), [task]);
    rig.now += LEASE - 1;
    assert!(rig.ask(&a, 0, &[task]).unwrap().drop.is_empty());
    assert_ne!(rig.lease(&c, 1), [task]);
    rig.now += 1;
    assert_eq!(rig.lease(&c, 1), [task]);
    assert_eq!(
        (rig.report(&b, task, 0), rig.report(&a, task, 0)),
        (Ok(Receipt::Awaiting), Ok(Receipt::Accepted))
    );
    assert_eq!(rig.ask(&c, 0, &[task]).unwrap().drop, [task]);
}

#[test]
fn renewals_cannot_block_a_task_for_ever() {
    let (mut rig, [a, b, c]) = with(0.0);
    let task = rig.lease(&a, 1)[0];
    assert_eq!(rig.lease(&b, 1), [task]);
    for _ in 0..12 {
        rig.now += LEASE / 2;
        [&a, &b].into_iter().for_each(|who| drop(rig.ask(who, 0, &[task])));
    }
    assert_eq!(rig.lease(&c, 1), [task]);
}

#[test]
fn a_disagreement_goes_to_a_third_and_all_that_rested_on_the_liar_needs_another_opinion() {
    let (mut rig, [liar, a, b]) = with(0.0);
    let (earlier, disputed) = (rig.lease(&liar, 1)[0], rig.lease(&liar, 1)[0]);
    rig.report(&liar, earlier, 0).unwrap();
    rig.report(&liar, disputed, 8).unwrap();
    for task in rig.lease(&a, 2) {
        rig.report(&a, task, 0).unwrap();
    }
    assert!(matches!(rig.on_disk().state(earlier), State::Done(_)));
    assert_eq!((rig.check(), rig.lease(&b, 1)), (None, vec![disputed]));
    rig.report(&b, disputed, 0).unwrap();
    assert_eq!(rig.check_all(), [liar.id]);
    assert_eq!(rig.on_disk().state(earlier), State::Missing);
    rig.crash();
    assert!(matches!(rig.ask(&liar, 1, &[]), Err(Error::Forbidden(_))));
    rig.work(&a, 0);
    rig.work(&b, 0);
    assert_eq!(rig.on_disk().total(), Some(Q9));
}

#[test]
fn two_names_of_one_cheat_are_caught_by_the_servers_recount() {
    let (mut rig, [one, other, a, b]) = with(0.5);
    rig.work(&one, 8);
    rig.work(&other, 8);
    assert!(rig.on_disk().stretches().whole().done > 0);
    assert_eq!(rig.coordinator.overview().total, None);
    assert_eq!(rig.check_all().len(), 2);
    rig.work(&a, 0);
    rig.work(&b, 0);
    assert_eq!((rig.check_all(), rig.on_disk().total()), (vec![], Some(Q9)));
}

#[test]
fn cheats_who_outvote_an_honest_volunteer_only_expose_themselves() {
    let (mut rig, [honest, one, other]) = with(0.0);
    let task = rig.lease(&honest, 1)[0];
    rig.now += LEASE;
    for cheat in [&one, &other] {
        assert_eq!(rig.lease(cheat, 1), [task]);
    }
    assert_eq!(
        (rig.report(&one, task, 8), rig.report(&other, task, 8)),
        (Ok(Receipt::Awaiting), Ok(Receipt::Accepted))
    );
    assert_eq!(rig.report(&honest, task, 0), Ok(Receipt::Awaiting));
    let caught = rig.check_all();
    assert!(caught.len() == 2 && !caught.contains(&honest.id));
    assert_eq!(rig.on_disk().state(task), State::Done(rig.truth[task as usize].iter().sum()));
}

#[test]
fn the_organiser_invites_trusts_and_revokes_while_the_server_runs() {
    let mut rig = Rig::new(Settings { open: false, ..settings(1.0) });
    assert!(matches!(rig.coordinator.register("stranger", rig.now), Err(Error::Forbidden(_))));
    let [a, b] = ["a", "b"].map(|name| {
        let (volunteer, token) = rig.organiser().invite(name, false).unwrap();
        Welcome { id: volunteer.id, name: volunteer.name, token }
    });
    let task = rig.lease(&b, 1)[0];
    rig.report(&b, task, 8).unwrap();
    rig.organiser().revoke(b.id).unwrap();
    assert!(matches!(rig.ask(&b, 1, &[]), Err(Error::Forbidden(_))));
    rig.work(&a, 0);
    rig.organiser().trust(a.id, true).unwrap();
    assert_eq!(rig.ask(&a, 1, &[]).unwrap().shortage, Some(Shortage::Finished));
    assert_eq!(rig.on_disk().total(), Some(Q9));
}

#[test]
fn a_twice_plan_takes_nobodys_word() {
    let mut rig = Rig::planned(settings(0.0), 9, true);
    let [a, b] = ["a", "b"].map(|name| rig.join(name));
    rig.organiser().trust(a.id, true).unwrap();
    rig.work(&a, 0);
    assert_eq!(rig.on_disk().recorded_tasks().count(), 0);
    rig.work(&b, 0);
    assert_eq!(rig.on_disk().total(), Some(Q9));
}

#[test]
fn two_who_contradict_a_workers_result_are_recounted() {
    let mut rig = Rig::planned(settings(0.0), 9, true);
    let origins = &[Origin::new(&Word::new("node"), "test")];
    let computed = Computed { task: 5, subtotals: &rig.truth[5], seconds: 1.0, basis: "worker", origins };
    Writer::new(&rig.campaign).result(&mut rig.on_disk(), computed).unwrap();
    rig.coordinator.refresh(rig.now).unwrap();
    let [a, b] = ["a", "b"].map(|name| rig.join(name));
    for liar in [&a, &b] {
        let mut task = rig.lease(liar, 1)[0];
        while task != 5 {
            rig.report(liar, task, 0).unwrap();
            task = rig.lease(liar, 1)[0];
        }
        assert_eq!(rig.report(liar, 5, 8), Ok(Receipt::Awaiting));
    }
    assert_eq!(rig.check_all().len(), 2);
    assert_eq!(rig.on_disk().state(5), queens_campaign::State::Done(rig.truth[5].iter().sum()));
}

#[test]
fn a_withdrawal_by_another_process_reopens_tasks() {
    let (mut rig, [a, b]) = with(0.0);
    rig.work(&a, 0);
    rig.work(&b, 0);
    withdraw::task(&mut rig.on_disk(), 5, "").unwrap();
    rig.coordinator.refresh(rig.now).unwrap();
    assert_eq!(rig.lease(&a, 9), [5]);
}

#[test]
fn a_server_hands_out_only_its_shard() {
    let mut rig = Rig::new(Settings { shard: Shard { index: 1, count: 3 }, ..settings(0.0) });
    let [a, b] = ["a", "b"].map(|name| rig.join(name));
    let (tasks, scope) =
        (rig.work(&a, 0), queens_campaign::Scope::new(rig.campaign.plan(), rig.settings.shard));
    assert_eq!(rig.work(&b, 0), tasks);
    assert!(
        rig.on_disk().recorded_tasks().eq((0..rig.campaign.plan().len()).filter(|&task| scope.covers(task)))
    );
    assert_eq!(rig.ask(&a, 1, &[]).unwrap().shortage, Some(Shortage::Finished));
}

#[test]
fn a_slow_device_gets_cheap_tasks_and_the_dear_ones_go_to_others() {
    let mut rig = Rig::planned(settings(0.0), 14, false);
    let [slow, a, b] = ["slow", "a", "b"].map(|name| rig.join(name));
    rig.organiser().trust(slow.id, true).unwrap();
    let request = LeaseRequest { count: 500, holding: vec![], max_cost: Some(0.0), release: false };
    let reply = rig.coordinator.lease(&slow.token, &request, rig.now).unwrap();
    let mean = rig.coordinator.overview().mean_cost;
    assert!(!reply.leases.is_empty() && reply.leases.iter().all(|lease| lease.cost <= mean));
    assert_eq!(reply.shortage, Some(Shortage::TooDear));
    rig.now += LEASE;
    rig.work(&a, 0);
    rig.work(&b, 0);
    assert_eq!(rig.on_disk().total(), Some(365_596));
}

#[test]
fn nonsense_is_refused_whole() {
    let (mut rig, [a]) = with(0.0);
    let task = rig.lease(&a, 1)[0];
    let changes: [fn(&mut queens_protocol::Report); 7] = [
        |report| report.fingerprint = "0123456789abcdef".into(),
        |report| report.kernel = "k".repeat(101),
        |report| report.results[1].task = u64::MAX,
        |report| report.results[1].subtotals.push("0".into()),
        |report| report.results[1].subtotals[0] = "-1".into(),
        |report| report.results[1].subtotals[0] = (1u128 << 80).to_string(),
        |report| report.results[1].seconds = f64::NAN,
    ];
    for change in changes {
        let mut report = rig.report_of(task, 0);
        report.results.push(report.results[0].clone());
        change(&mut report);
        assert!(matches!(rig.coordinator.report(&a.token, &report, rig.now), Err(Error::Invalid(_))));
    }
    assert!(matches!(rig.ask(&a, 0, &[0; MAX_LEASES + 1]), Err(Error::Invalid(_))));
    assert_eq!(
        rig.ask(&a, 0, &[u64::MAX]).map(|reply| (reply.drop, reply.me.awaiting)),
        Ok((vec![u64::MAX], 0))
    );
    assert_eq!(rig.coordinator.identify("guess", rig.now), Err(Error::UnknownToken));
}

#[test]
fn a_backlog_spares_nobody_a_recount_and_disputes_go_first() {
    let mut rig = Rig::planned(settings(1.0), 12, false);
    let [ada, bob, liar] = ["Ada", "Bob", "Liar"].map(|name| rig.join(name));
    let disputed = rig.lease(&liar, 1)[0];
    let tasks = rig.work(&ada, 0);
    assert_eq!(rig.work(&bob, 0), tasks);
    assert_eq!((rig.coordinator.checks_due(), rig.on_disk().stretches().whole().done), (tasks, 0));

    rig.report(&liar, disputed, 8).unwrap();
    assert_eq!(rig.check(), Some(vec![liar.id]));
    assert!(!rig.coordinator.is_finished());

    rig.settings.check_share = 0.0;
    rig.crash();
    assert!(rig.coordinator.is_finished());
    assert_eq!(rig.coordinator.overview().total.as_deref(), Some("14200"));
}

#[test]
fn a_withdrawal_takes_the_total_back() {
    let mut rig = Rig::new(settings(0.0));
    let [ada, bob] = ["Ada", "Bob"].map(|name| rig.join(name));
    let finish = |rig: &mut Rig, error| {
        rig.work(&ada, error);
        rig.work(&bob, error);
        assert!(rig.coordinator.is_finished());
        rig.coordinator.overview().total.unwrap()
    };
    assert_eq!(finish(&mut rig, 0), Q9.to_string());
    queens_campaign::withdraw::task(&mut rig.on_disk(), 0, "").unwrap();
    rig.coordinator.refresh(rig.now).unwrap();
    assert!(!rig.coordinator.is_finished() && rig.coordinator.overview().total.is_none());
    assert_eq!(finish(&mut rig, 8), (Q9 + 8).to_string());
}
