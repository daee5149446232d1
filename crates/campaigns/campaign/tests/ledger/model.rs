//! Random histories of several folders, against a model that never reads a file.

use std::collections::BTreeSet;
use std::fs;

use queens_campaign::audit::{self, Audit};
use queens_campaign::format::Word;
use queens_campaign::{Shard, State, withdraw};
use queens_runtime::Error;
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::files::{DISGUISES, disguise};
use crate::support::{Folder, NUMBERINGS, Rigged, files, never, states, subtotals};

const HOSTS: [&str; 4] = ["node-a", "node-b", "faulty-a", "faulty-b"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Answer {
    serial: u64,
    task: u64,
    subtotals: Vec<u128>,
    host: &'static str,
    computations: usize,
}

/// What a folder knows.
#[derive(Clone, Default)]
struct Model {
    answers: BTreeSet<Answer>,
    struck: BTreeSet<u64>,
    withdrawn: BTreeSet<&'static str>,
}

impl Model {
    fn standing(&self, task: u64) -> Vec<Answer> {
        let stands = |answer: &&Answer| {
            answer.task == task
                && !self.struck.contains(&answer.serial)
                && !self.withdrawn.contains(answer.host)
        };
        self.answers.iter().filter(stands).cloned().collect()
    }

    fn state(&self, task: u64, twice: bool) -> State {
        let standing = self.standing(task);
        let Some(first) = standing.first() else { return State::Missing };
        if standing.iter().any(|answer| answer.subtotals != first.subtotals) {
            State::Conflict
        } else if twice && standing.iter().map(|answer| answer.computations).sum::<usize>() == 1 {
            State::Once(first.subtotals.iter().sum())
        } else {
            State::Done(first.subtotals.iter().sum())
        }
    }

    fn wants(&self, task: u64, twice: bool) -> bool {
        matches!(self.state(task, twice), State::Missing | State::Once(_))
    }
}

struct World {
    random: Pcg64,
    twice: bool,
    truth: Vec<Vec<u128>>,
    folders: Vec<Folder>,
    models: Vec<Model>,
}

impl World {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u64() as usize % bound
    }

    fn engine(&mut self, at: usize, host: &str) -> Rigged {
        let faulty = |_: &u64| host.starts_with("faulty") && self.random.next_u64().is_multiple_of(6);
        self.folders[at].honest().wrong_about(self.folders[at].tasks().filter(faulty))
    }

    /// One that is in conflict, more often than not.
    fn task(&mut self, at: usize) -> u64 {
        let conflict =
            self.folders[at].tasks().find(|&task| self.models[at].state(task, self.twice) == State::Conflict);
        conflict.filter(|_| self.below(3) > 0).unwrap_or_else(|| self.below(self.truth.len()) as u64)
    }

    fn work(&mut self, at: usize, host: &'static str, crash: bool) {
        let (mut engine, before) = (self.engine(at, host), files(self.folders[at].path()));
        if crash {
            engine.lifetime = self.below(self.truth.len() / 2);
        }
        let outcome = self.folders[at].work(host, &mut engine, self.random.next_u64());
        if self.models[at].withdrawn.contains(host) {
            return assert!(matches!(outcome, Err(Error::Invalid(_))) && engine.done.is_empty());
        }
        match outcome {
            Ok(recorded) => assert_eq!(recorded, engine.done.len() as u64),
            Err(_) => {
                assert_eq!(engine.done.len(), engine.lifetime);
                // The crash came while the last line was being written.
                let new = files(self.folders[at].path()).into_iter().filter(|file| !before.contains(file));
                let (spares, own): (Vec<_>, Vec<_>) =
                    new.partition(|file| file.to_string_lossy().ends_with(".conflicts.txt"));
                spares.iter().for_each(|file| fs::remove_file(file).unwrap());
                let new = &own[0];
                let bytes = fs::read(new).unwrap();
                fs::write(new, &bytes[..bytes.len() - 2 - self.below(40)]).unwrap();
                engine.done.pop();
                self.folders[at].ledger().safeguard(&never()).unwrap();
            }
        }
        let model = &mut self.models[at];
        for (task, subtotals) in engine.done {
            assert!(model.wants(task, self.twice), "task {task} was done needlessly");
            model.answers.insert(Answer {
                serial: self.random.next_u64(),
                task,
                subtotals,
                host,
                computations: 1,
            });
        }
        assert!(outcome.is_err() || !self.folders[at].tasks().any(|task| model.wants(task, self.twice)));
    }

    fn recount(&mut self, at: usize, host: &'static str) {
        let (task, mut engine) = (self.task(at), self.engine(at, host));
        let (outcome, model) = (self.folders[at].recount(host, task, &mut engine), &mut self.models[at]);
        if model.withdrawn.contains(host) {
            return assert!(matches!(outcome, Err(Error::Invalid(_))));
        }
        let (_, subtotals) = engine.done.pop().unwrap();
        let (agreeing, differing): (Vec<_>, Vec<_>) =
            model.standing(task).into_iter().partition(|answer| answer.subtotals == subtotals);
        let second_opinion = !differing.is_empty() && agreeing.iter().all(|answer| answer.host == host);
        if second_opinion && subtotals != self.truth[task as usize] {
            return assert!(matches!(outcome, Err(Error::Machine(_))));
        }
        assert_eq!(outcome.unwrap().overruled.len(), differing.len());
        model.struck.extend(differing.iter().map(|answer| answer.serial));
        let (serial, computations) = (self.random.next_u64(), 1 + usize::from(second_opinion));
        model.answers.insert(Answer { serial, task, subtotals, host, computations });
    }

    fn withdraw_task(&mut self, at: usize) {
        let task = self.task(at);
        let standing = self.models[at].standing(task);
        assert_eq!(withdraw::task(&mut self.folders[at].ledger(), task, "doubt"), Ok(!standing.is_empty()));
        self.models[at].struck.extend(standing.iter().map(|answer| answer.serial));
    }

    fn withdraw_host(&mut self, at: usize, host: &'static str) {
        withdraw::host(&mut self.folders[at].ledger(), &Word::new(host), "doubt").unwrap();
        self.models[at].withdrawn.insert(host);
    }

    fn merge(&mut self, at: usize, from: usize) {
        self.folders[at].merge(&self.folders[from]).unwrap();
        let merged = files(self.folders[at].path());
        assert_eq!(self.folders[at].merge(&self.folders[from]).unwrap().new, 0);
        assert_eq!(files(self.folders[at].path()), merged);
        let (other, model) = (self.models[from].clone(), &mut self.models[at]);
        model.answers.extend(other.answers);
        model.struck.extend(other.struck);
        model.withdrawn.extend(other.withdrawn);
    }

    /// Hides one file for a while. A ledger that follows the folder must notice, and recover, and no task
    /// may get a value by it.
    fn mislay(&mut self, at: usize) {
        let mut paths = files(self.folders[at].path());
        paths.retain(|path| !path.ends_with("plan.txt"));
        if paths.is_empty() {
            return;
        }
        let (path, pattern) = (&paths[self.below(paths.len())], DISGUISES[self.below(DISGUISES.len())]);
        let folder = Folder::copy_of(self.folders[at].path());
        let path = folder.path().join(path.strip_prefix(self.folders[at].path()).unwrap());
        let (mut followed, hidden) = (folder.ledger(), disguise(&path, pattern));
        followed.refresh(&never()).unwrap();
        let fresh = folder.ledger();
        assert_eq!((followed.damage().count, fresh.damage().count), (1, 1));
        assert_eq!(states(&followed), states(&fresh));
        for (task, state) in (0..).zip(states(&fresh)) {
            assert!(!matches!(state, State::Done(_)) || state == self.models[at].state(task, self.twice));
        }
        fs::rename(hidden, path).unwrap();
        followed.refresh(&never()).unwrap();
        assert_eq!(states(&followed), states(&self.folders[at].ledger()));
    }

    /// An audit of every subtotal must find just the tasks that have a wrong result.
    fn audit(&mut self, at: usize) {
        let options = audit::Options {
            sample: Some(100_000),
            seed: self.random.next_u64(),
            shard: Shard::WHOLE,
            method: audit::AuditMethod::Plain,
        };
        let (campaign, never) = (&self.folders[at].campaign, never());
        let reference = queens_plan::Reference::new(campaign.plan(), &never).unwrap();
        let mut audit = Audit::check(campaign, &reference, options, &never).unwrap();
        audit
            .recount(
                vec![Box::new(|task, piece, cancel| reference.piece(task, piece, cancel))],
                &never,
                |_| {},
            )
            .unwrap();
        let wrong = |&task: &u64| {
            self.models[at].standing(task).iter().any(|answer| answer.subtotals != self.truth[task as usize])
        };
        let wrong: BTreeSet<u64> = self.folders[at].tasks().filter(wrong).collect();
        assert_eq!(audit.mismatches().map(|(claim, _)| claim.task).collect::<BTreeSet<_>>(), wrong);
        assert_eq!(audit.has_fault(), !wrong.is_empty());
    }

    fn step(&mut self) {
        let (at, host) = (self.below(self.folders.len()), HOSTS[self.below(HOSTS.len())]);
        match self.below(18) {
            0 => self.work(at, host, false),
            1..=4 => self.work(at, host, true),
            5..=7 => self.recount(at, host),
            8 => self.withdraw_task(at),
            9 if self.below(2) == 0 => self.withdraw_host(at, host),
            9 | 10 => self.audit(at),
            11 => {
                self.folders.push(Folder::copy_of(self.folders[at].path()));
                self.models.push(self.models[at].clone());
            }
            12 | 13 => self.mislay(at),
            _ => {
                let from = self.below(self.folders.len());
                self.merge(at, from);
            }
        }
        self.check(at);
    }

    fn check(&self, at: usize) {
        let ledger = self.folders[at].ledger();
        let expected: Vec<_> =
            self.folders[at].tasks().map(|task| self.models[at].state(task, self.twice)).collect();
        assert_eq!(states(&ledger), expected);
        let values =
            expected.iter().map(|state| if let State::Done(value) = state { Some(*value) } else { None });
        assert_eq!(
            ledger.total(),
            values.clone().try_fold(0u128, |sum, value| Some(sum.wrapping_add(value?)))
        );
        assert_eq!(ledger.stretches().whole().done, values.flatten().count() as u64);
        let conflicts = self.folders[at].tasks().filter(|&task| expected[task as usize] == State::Conflict);
        assert_eq!(ledger.stretches().conflicts(), &conflicts.collect());
        assert_eq!(ledger.damage().count, 0);
    }
}

fn live_through(seed: u64) {
    println!("seed {seed}");
    let (kind, twice) = ((seed / 2 % (1 + u64::from(*NUMBERINGS.end()))) as u32, seed % 2 == 1);
    let plan = || if kind == 0 { (Folder::plan(10, twice), 724) } else { Folder::in_numbering(kind, twice) };
    let (folders, total) = (Vec::from([(); 3].map(|()| plan().0)), Some(plan().1));
    let truth = folders[0].tasks().map(|task| subtotals(folders[0].campaign.plan().task(task))).collect();
    let mut world = World {
        random: Pcg64::seed_from_u64(seed),
        twice,
        truth,
        folders,
        models: vec![Model::default(); 3],
    };
    (0..40).for_each(|_| world.step());

    // Gathered in opposite orders, two folders end alike.
    let all = 0..world.folders.len();
    all.clone().skip(2).chain([1]).for_each(|from| world.merge(0, from));
    all.clone().rev().for_each(|from| world.merge(1, from));
    (0..2).for_each(|at| world.check(at));
    assert_eq!(states(&world.folders[0].ledger()), states(&world.folders[1].ledger()));
    world.audit(0);

    // Once the faulty hosts are out, the total is right, and no old copy can spoil it.
    HOSTS[2..].iter().for_each(|host| world.withdraw_host(0, host));
    assert_eq!(world.folders[0].finish(), total);
    for old in &world.folders[1..] {
        world.folders[0].merge(old).unwrap();
        old.merge(&world.folders[0]).unwrap();
        assert_eq!([old, &world.folders[0]].map(|folder| folder.ledger().total()), [total; 2]);
    }
}

#[test]
fn folders_behave_like_the_model() {
    (0..27).for_each(live_through);
}

#[test]
#[ignore = "many more histories"]
fn folders_behave_like_the_model_at_length() {
    (27..400).for_each(live_through);
}
