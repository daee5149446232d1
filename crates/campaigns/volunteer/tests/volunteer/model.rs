//! Seeded runs of lease, report, expire, lie, hoard, crash and lose files, against a model of who has said what.

use std::collections::{HashMap, HashSet};

use queens_campaign::State;
use queens_protocol::{Receipt, Shortage, Welcome};
use queens_volunteer::Error;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::rig::{LEASE, Q9, Rig, settings};

const HONEST: usize = 3;
const LIARS: usize = 2;

#[derive(Default)]
struct Model {
    /// The tasks that each volunteer has been given and has not reported.
    in_hand: [Vec<u64>; HONEST + LIARS],
    /// The errors in each stored result, by task and volunteer.
    said: HashMap<(u64, usize), HashSet<u128>>,
    dropped: HashSet<usize>,
}

impl Model {
    /// Every standing result is the server's, or is what two volunteers in good standing said. And no result of theirs
    /// is ever lost: it is accepted, or it awaits.
    fn check(&self, rig: &mut Rig, volunteers: &[Welcome], lies_can_pass: bool) {
        let ledger = rig.on_disk();
        for who in (0..volunteers.len()).filter(|who| !self.dropped.contains(who)) {
            let said = self.said.keys().filter(|&&(_, by)| by == who);
            let is_done = |&&(task, _): &&(u64, usize)| matches!(ledger.state(task), State::Done(_));
            let (accepted, awaiting) = rig.figures(&volunteers[who]);
            assert_eq!(accepted + awaiting, said.clone().count() as u64);
            assert!(accepted <= said.filter(is_done).count() as u64);
        }
        assert_eq!(ledger.stretches().whole().done, rig.coordinator.overview().done);
        for (task, truth) in (0..).zip(&rig.truth) {
            assert_ne!(ledger.state(task), State::Conflict);
            for entry in ledger.standing(task) {
                let error = entry.value() - truth.iter().sum::<u128>();
                assert!(error == 0 || lies_can_pass);
                let hosts: Vec<&str> = ledger.origins(entry).map(|origin| origin.host.as_str()).collect();
                let vouches = |&who: &usize| {
                    hosts.iter().any(|host| host.ends_with(&volunteers[who].id.to_string()))
                        && !self.dropped.contains(&who)
                        && self.said[&(task, who)].contains(&error)
                };
                assert!(
                    hosts[0] == "server" && error == 0 || (0..volunteers.len()).filter(vouches).count() == 2
                );
            }
        }
    }
}

/// Liars who collude tell the same lie. They are sure to be caught only if the server checks everything.
fn run(seed: u64, collude: bool, check_share: f64) -> usize {
    let (mut rig, mut model, mut random) =
        (Rig::new(settings(check_share)), Model::default(), Pcg64::seed_from_u64(seed));
    let volunteers: Vec<Welcome> =
        (0..HONEST + LIARS).map(|who| rig.join(&format!("volunteer-{who}"))).collect();
    let hoarder = rig.join("hoarder");
    let lies_can_pass = collude && check_share < 1.0;
    let mut below = |bound: usize| random.next_u64() as usize % bound;
    for _ in 0..400 {
        let who = below(volunteers.len());
        let (volunteer, banned) = (&volunteers[who], model.dropped.contains(&who));
        match below(24) {
            0..=5 => match rig.ask(volunteer, below(4) as u32, &model.in_hand[who]) {
                Ok(reply) => {
                    assert!(
                        !banned && reply.leases.iter().all(|lease| !model.in_hand[who].contains(&lease.task))
                    );
                    model.in_hand[who].extend(reply.leases.iter().map(|lease| lease.task));
                }
                Err(error) => assert!(banned && matches!(error, Error::Forbidden(_))),
            },
            6..=14 if !model.in_hand[who].is_empty() && !banned => {
                let task = model.in_hand[who].swap_remove(below(model.in_hand[who].len()));
                let error = if who < HONEST || below(4) > 0 {
                    0
                } else if collude {
                    8
                } else {
                    8 * who as u128
                };
                for _ in 0..1 + below(2) {
                    assert_ne!(rig.report(volunteer, task, error).unwrap(), Receipt::Ignored);
                }
                model.said.entry((task, who)).or_default().insert(error);
            }
            15 => model.in_hand[who].clear(),
            16 => rig.now += LEASE / 2 * (1 + below(2) as u64),
            17 => {
                let awaiting = rig.coordinator.overview().awaiting;
                rig.crash();
                assert_eq!(rig.coordinator.overview().awaiting, awaiting, "an acknowledged result was lost");
                model.check(&mut rig, &volunteers, lies_can_pass);
            }
            18 => drop(rig.lease(&hoarder, 512)),
            19 => rig.now = [rig.now + 864_000_000, rig.now - 864_000_000][below(2)],
            20 if below(3) == 0 => {
                let _ = std::fs::remove_dir_all(rig.dir.path().join("records"));
                rig.tick(0);
                model.check(&mut rig, &volunteers, lies_can_pass);
            }
            _ => {
                for caught in rig.check().into_iter().flatten() {
                    let who = volunteers.iter().position(|volunteer| volunteer.id == caught).unwrap();
                    assert!(
                        model
                            .said
                            .iter()
                            .any(|(&(_, by), errors)| by == who && errors.iter().any(|&error| error > 0))
                    );
                    model.dropped.insert(who);
                }
            }
        }
    }
    model.check(&mut rig, &volunteers, lies_can_pass);
    // The honest volunteers alone can always finish, whatever the hoarder takes.
    let finished = (0..10).any(|_| {
        rig.now += LEASE;
        rig.lease(&hoarder, 512);
        volunteers[..HONEST].iter().for_each(|volunteer| _ = rig.work(volunteer, 0));
        rig.check_all();
        rig.ask(&volunteers[0], 1, &[]).unwrap().shortage == Some(Shortage::Finished)
    });
    let total = rig.on_disk().total();
    assert!(finished && (total == Some(Q9) || lies_can_pass && total.is_some()), "seed {seed}: {total:?}");
    model.dropped.len()
}

#[test]
fn liars_on_their_own_never_get_a_wrong_result_in() {
    assert!((0..12).map(|seed| run(seed, false, 0.0)).sum::<usize>() > 0);
}

#[test]
fn nor_do_two_who_collude_if_the_server_checks_everything() {
    assert!((100..112).map(|seed| run(seed, true, 1.0)).sum::<usize>() > 0);
}

#[test]
fn with_some_checks_nothing_rests_on_one_who_was_caught() {
    assert!((200..212).map(|seed| run(seed, true, 0.3)).sum::<usize>() > 0);
}
